use super::*;
use crate::kubectl::read_patch_command;
use crate::share::tests::link;
use crate::text;
use crate::value::text_of;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

/// `hunter2`, which is `aHVudGVyMg==` in base64, must not survive.
const SECRET: &str = "apiVersion: v1\ndata:\n  pin: aHVudGVyMg==\nkind: Secret\nmetadata:\n  name: db\n";

fn find_secrets(params: &Params) -> Vec<Secret> {
    super::find_secrets(params, &Params::default())
}

fn redact(params: &Params) -> Params {
    super::redact(params, &Params::default())
}

/// Redacts, and checks that nothing is left to see or to find. Returns the last text.
fn redacted(texts: &[(&str, &str)]) -> String {
    let params = link(texts);
    let (name, text) = texts[texts.len() - 1];
    assert!(find_secrets(&params).iter().any(|secret| secret.param == name), "not found in {text}");
    let redacted = redact(&params);
    let shown = format!("{redacted:?} {:?}", find_secrets(&params));
    assert!(!shown.contains("hunter2") && !shown.contains("aHVudGVyMg"), "{shown}");
    assert_eq!(find_secrets(&redacted), [], "{redacted:?}");
    redacted.get(name).unwrap().into()
}

#[test]
fn hides_secrets_in_documents_that_still_read() {
    for text in [
        SECRET,
        r#"{"kind":"Secret","stringData":{"a":"hunter2"}}"#,
        "kind: List\nitems:\n- kind: Secret\n  data:\n    a: |\n      aHVudGVyMg==\n",
        "kind: SecretList\nitems:\n- data: {a: aHVudGVyMg==}\n",
        "metadata:\n  annotations:\n    last-applied: |\n      {\"data\":{\"a\":\"aHVudGVyMg==\"},\"kind\":\"Secret\"}\n",
        &format!("$ kubectl get secret db -o yaml\n{SECRET}apiVersion: v1\ndata: {{a: b}}\nkind: ConfigMap\n"),
        "kind: Secret\ndata:\n  a: aHVudGVyMg==\ndata: {}\n",
        "env:\n- name: DB_PASSWORD\n  value: two hunter2\n",
        "httpHeaders: [{name: Authorization, value: Bearer hunter2}]",
        "args: [--db-password, hunter2, --token=hunter2]",
        "data:\n  app.ini: |\n    api_key = hunter2\n    url = postgres://app:hunter2@db/app\n",
        "a: 1 # password: hunter2\n",
        "key: |\n  -----BEGIN RSA PRIVATE KEY-----\n  hunter2\n  hunter2\n  -----END RSA PRIVATE KEY-----\n",
        "a: eyJhbGciOiJIUzI1NiJ9.hunter2.signature",
        "repo: https://ghp_0123456789ABCDEFhunter2@example.com/a",
        r#"[{"op":"add","path":"/spec/clientSecret","value":"hunter2"}]"#,
    ] {
        text::read_value(&redacted(&[("document", text)])).unwrap();
    }
}

#[test]
fn hides_secrets_in_text_that_does_not_parse() {
    for text in [
        &format!("{SECRET}\tbroken"),
        "kind: Secret\nstringData:\n  a: |\n    hunter2\n b: [",
        r#"{"kind": "Secret", "data": {"a": "aHVudGVyMg==", "b": "hunter2""#,
        "{\n\"stringData\": {\n\"a\": \"hunter2\"\n// c\n}}",
        "env:\n- name: TOKEN\n  value: hunter2\n  ]",
        "password: |\n  hunter2\n]",
    ] {
        redacted(&[("document", text)]);
    }
}

#[test]
fn a_patch_for_a_secret_is_secret_too() {
    for patch in [
        "data: {pin: aHVudGVyMg==}",
        r#"[{"op":"test","path":"/data/pin","value":"aHVudGVyMg=="}]"#,
        r#"[{"op":"add","path":"/data","value":{"a":"aHVudGVyMg=="}}]"#,
        r#"[{"op":"test","path":"/data/pin","value":"aHVudGVyMg=="}"#,
    ] {
        assert!(redacted(&[("document", SECRET), ("patch", patch)]).contains(&STANDARD.encode("REDACTED-1")));
    }
}

#[test]
fn a_fragment_of_a_secret_is_one() {
    redacted(&[("document", "type: Opaque\ndata: {pin: aHVudGVyMg==}")]);
    redacted(&[("kind", "Secret"), ("document", "data: {pin: aHVudGVyMg==}")]);
    redacted(&[("document", "type: Opaque\ndata: {}"), ("patch", "data: {pin: aHVudGVyMg==}")]);
}

#[test]
fn a_json_patch_is_read_by_the_object_that_it_is_for() {
    let pod = "{kind: Pod, metadata: {}, env: [{name: MODE, value: a}, {name: DB_PASSWORD, value: ''}]}";
    let set = |index| format!(r#"{{"op":"replace","path":"/env/{index}/value","value":"hunter2"}}"#);
    let list = format!("kind: List\nitems: [{pod}]");
    for (document, patch) in [
        (pod, format!("[{}]", set(1))),
        (&list, format!("[{}]", set(1))),
        (pod, format!(r#"[{{"op":"remove","path":"/env/0"}},{}]"#, set(0))),
        ("a: 1", format!(r#"[{{"op":"test","path":"/env/0/name","value":"API_TOKEN"}},{}]"#, set(0))),
    ] {
        redacted(&[("document", document), ("patch", &patch)]);
        redacted(&[("objects", document), ("command", &format!("kubectl patch pod a --type json -p '{patch}'"))]);
        let encoded = redacted(&[("document", document), ("patch", &STANDARD.encode(&patch))]);
        assert!(String::from_utf8(STANDARD.decode(encoded).unwrap()).unwrap().contains("REDACTED-1"));
    }
    assert_eq!(find_secrets(&link(&[("patch", &format!("[{}]", set(0))), ("document", pod)])), []);
}

#[test]
fn what_is_public_is_no_secret() {
    let public = link(&[("document", SECRET)]);
    assert_eq!(super::find_secrets(&public, &public), []);
    let mine = link(&[("document", SECRET), ("patch", "stringData: {pin: mine}")]);
    assert_eq!(
        super::redact(&mine, &public),
        link(&[("document", SECRET), ("patch", "stringData: {pin: REDACTED-1}")])
    );
}

#[test]
fn a_redacted_command_still_runs() {
    for command in [
        r#"kubectl patch secret db -p '{"data":{"a":"aHVudGVyMg=="}}' --token hunter2"#,
        r#"kubectl patch secret/db -p="{\"stringData\":{\"a\":\"it's hunter2\"}}""#,
        "kubectl patch secret db --patch-file /dev/stdin <<EOF\ndata:\n  a: aHVudGVyMg==\nEOF",
    ] {
        let command = read_patch_command(&redacted(&[("command", command)])).unwrap().unwrap();
        assert!(text::read_patch(&command.patch.unwrap()).is_ok() && command.notes.is_empty());
    }
    redacted(&[("command", "kubectl create secret generic db --from-literal=a=hunter2 --from-literal b=hunter2")]);
    redacted(&[("command", r#"kubectl patch secret db -p '{"data":{"a":"aHVudGVyMg=="}}"#)]);
    redacted(&[("command", r#"kubectl patch secret db -p {"data": {"a": "aHVudGVyMg=="}}"#)]);
}

#[test]
fn stand_ins_keep_what_the_server_would_notice() {
    let text = "kind: Secret\ndata: {a: YQ==, b: Yg==, c: YQ==, bad: '!', empty: '', .dockerconfigjson: e30=}";
    let secret = text::read(&redacted(&[("document", text)])).unwrap().documents.remove(0);
    let decoded = |key: &str| STANDARD.decode(text_of(&secret["data"][key]));
    assert!(decoded("a").unwrap() == decoded("c").unwrap() && decoded("a").unwrap() != decoded("b").unwrap());
    assert!(decoded("bad").is_err() && secret["data"]["empty"] == "");
    assert!(serde_json::from_slice::<crate::value::Map>(&decoded(".dockerconfigjson").unwrap()).is_ok());
}

#[test]
fn harmless_texts_are_left_exactly_as_they_are() {
    for text in [
        include_str!("../../../tests/samples/web-deployment.yaml"),
        include_str!("../../../tests/samples/web-deployment.json"),
        "kind: ConfigMap # mine\ndata: {mode: prod}",
        "automountServiceAccountToken: false\nexistingSecret: db\nsecret:\n  secretName: db\nimage: a/secret:1",
        "env:\n- {name: PASSWORD, value: $(OTHER)}\n- {name: TOKEN, valueFrom: {secretKeyRef: {name: a, key: b}}}",
        "properties:\n  password: {type: string}\n  token:\n    type: string",
        "kind: Secret\nmetadata:\n  managedFields:\n  - fieldsV1:\n      f:data:\n        f:password: {}",
        "kubectl delete secret db -n shop",
    ] {
        let params = link(&[("document", text)]);
        assert_eq!((find_secrets(&params), redact(&params)), (vec![], params));
    }
}
