//! Values are planted in Secrets by every route, and then searched for in all that Share hands out.

use super::Redaction;
use crate::report::Format;
use crate::share::{self, Params};
use crate::text;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

const MANIFEST: &str = "apiVersion: v1\nkind: Secret\nmetadata: {name: NAME}";
/// Each puts `PLAIN`, or the same as `ENCODED`, into the Secret `NAME`. No name in them looks like a credential's.
const ROUTES: &[&str] = &[
    "kubectl create secret generic NAME --from-literal=a=PLAIN",
    "DSN=PLAIN\nkubectl create secret generic NAME --from-literal=dsn=$DSN",
    "export X='PLAIN'\nkubectl create secret generic NAME --from-literal \"url=db://app@host/?x=${X}\"",
    "A=PLAIN\nB=\"$A\"\nkubectl create secret generic NAME --from-literal=b=\"$B\" -n missing",
    "V=PLAIN\nkubectl apply -f - <<EOF\nMANIFEST\nstringData:\n  a: $V\nEOF",
    "V=ENCODED\ncat <<EOF | kubectl create -f -\nMANIFEST\ndata:\n  a: ${V}\nEOF",
    "echo -n PLAIN > NAME.txt\nkubectl create secret generic NAME --from-file=NAME.txt",
    "echo PLAIN > NAME.txt\nkubectl create secret generic NAME --from-file=a=NAME.txt --dry-run=server",
    "cat > NAME.env <<EOF\nA=PLAIN\nB=on\nEOF\nkubectl create secret generic NAME --from-env-file=NAME.env",
    "H=db\ncat > NAME.ini <<EOF\nhost = $H\nx = PLAIN\nEOF\nkubectl create secret generic NAME --from-file=NAME.ini",
    "V=PLAIN\nkubectl create secret generic NAME --from-literal=a=$V --dry-run=client -o yaml",
    "V=PLAIN\nkubectl create secret generic NAME --from-literal=a=$V\nkubectl delete secret NAME",
    "V=PLAIN\nkubectl create secret generic NAME\nkubectl patch secret NAME -p \"{\\\"stringData\\\":{\\\"a\\\":\\\"$V\\\"}}\"",
    "printf 'PLAIN' > NAME.txt\nkubectl get cm absent && kubectl create secret generic NAME --from-file ./NAME.txt",
    "V=PLAIN\nkubectl get cm absent && kubectl create secret generic NAME --from-literal=a=$V",
];

fn planted(random: &mut fastrand::Rng) -> String {
    let mut word = |length: usize| (0..length).map(|_| random.alphanumeric()).collect::<String>();
    let (start, end) = (word(6), word(5));
    format!("{start}{}{end}", ["", "-", ".", "/", "_", "+", "@"][random.usize(..7)])
}

fn filled(route: &str, name: &str, value: &str) -> String {
    let route = route.replace("MANIFEST", MANIFEST).replace("NAME", name);
    route.replace("PLAIN", value).replace("ENCODED", &STANDARD.encode(value))
}

fn all_that_is_shared(params: &Params) -> String {
    let decoded = share::read(&share::write(params)).unwrap();
    let page = "https://example.org/";
    format!("{decoded:?}\n{}\n{}", share::markdown(page, params, ""), share::embed_code(page, params))
}

#[test]
fn no_planted_value_is_left_in_a_link_in_markdown_or_in_embed_code() {
    for seed in 0..4 * ROUTES.len() {
        let mut random = fastrand::Rng::with_seed(seed as u64);
        let values = [planted(&mut random), planted(&mut random)];
        let first = filled(ROUTES[seed % ROUTES.len()], "first", &values[0]);
        let second = filled(ROUTES[random.usize(..3)], "second", &values[1]);
        let script = format!("{}{first}\n{second}\n", if random.bool() { "echo \"Creating:\"\n" } else { "" });
        let objects =
            json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}, "data": {"a": values[1]}});
        let words = format!("Why is it {} and not {}?", values[1], STANDARD.encode(&values[1]));
        let lesson = json!({
            "title": words,
            "inputs": {"objects": objects.to_string()},
            "task": {"ask": "Do it.", "goals": {&words: {"a": values[1]}}, "solution": {"command": script}},
        });
        let params = match seed / ROUTES.len() {
            0 => Params::of(&[("objects", &objects.to_string()), ("command", &script), ("title", &words)]),
            1 => Params::of(&[("objects", "{ unreadable"), ("unsent", &script), ("note", &words)]),
            2 => Params::of(&[("document", &objects.to_string()), ("patch", &script)]),
            _ => Params::of(&[("source", &text::write(&lesson, Format::Yaml))]),
        };
        assert!(values.iter().any(|value| all_that_is_shared(&params).contains(value)));

        let redaction = Redaction::of(&params, &Params::default());
        let later = redaction.hide_in(&Params::of(&[("note", &words)]));
        let shared = format!("{} {:?}", all_that_is_shared(&redaction.redacted.updated(&later)), redaction.secrets);
        for value in &values {
            let is_left = shared.contains(value) || shared.contains(&STANDARD.encode(value));
            assert!(!is_left, "seed {seed}: {value} is in {shared}");
        }
        assert!(!redaction.secrets.is_empty() && !redaction.is_incomplete(), "seed {seed}: {shared}");
    }
}

#[test]
fn a_value_that_is_also_a_name_goes_only_where_the_secret_gets_it() {
    let script = "NS=shop\nU=postgres\nkubectl create namespace $NS\nkubectl create configmap postgres -n $NS\n\
        kubectl create secret generic db -n $NS --from-literal=user=$U --from-literal=database=shop\n";
    let redacted = share::redact(&Params::of(&[("command", script)]), &Params::default());
    let unnumbered = redacted.text("command").replace(char::is_numeric, "");
    assert_eq!(unnumbered, script.replace("U=postgres", "U=REDACTED-").replace("database=shop", "database=REDACTED-"));
}
