//! Replays what a real API server answered. `REPLAY=FILE cargo test --lib replays_the_named -- --ignored` takes any file.

use crate::report::{PatchType, Subresource};
use crate::schema::Definition;
use crate::server::compare::differences;
use crate::server::{Answer, Context, create, patch};
use crate::value::edit::{clear, copy, text_at};
use crate::value::{Value, items_of, text_of};
use std::collections::BTreeSet;

type Verdict = Result<(), String>;

fn expect<T: PartialEq + std::fmt::Debug>(what: &str, got: T, want: T) -> Verdict {
    if got == want { Ok(()) } else { Err(format!("{what}:\n     got {got:?}\n    want {want:?}")) }
}

fn expect_object(what: &str, got: &Value, want: &Value) -> Verdict {
    let show = |value: Option<&Value>| value.map_or("nothing".into(), Value::to_string);
    match differences(got, want).first() {
        Some(path) => Err(format!("{what} at {path}: got {}, want {}", show(path.get(got)), show(path.get(want)))),
        None => expect(what, got.to_string().len(), want.to_string().len()),
    }
}

fn texts(list: &Value) -> BTreeSet<String> {
    items_of(list).iter().map(|text| text_of(text).to_owned()).filter(|text| !text.is_empty()).collect()
}

/// A message's words, less what is not stable or not prose: dumps of Go values, and the order of its faults, which
/// follows Go's maps.
fn wording(message: &str) -> Vec<String> {
    // A diff of Go values may follow a fault: its lines start with a space, a sign or `@@`, and the last is empty.
    let is_diff = |line: &str| {
        line.starts_with([' ', '+', '-', '@']) && !line.starts_with(" \"\" is") && !line.starts_with(" doesn't")
    };
    let message = &message.lines().filter(|line| !is_diff(line)).collect::<Vec<_>>().join(" ");
    let message = match message.strip_prefix(" \"\" is invalid: patch: Invalid value: \"") {
        // A named string type, such as `v1.Protocol`, is `string` in the schema.
        Some(rest) => {
            return vec![
                rest.rsplit_once("}\": ")
                    .or(rest.rsplit_once("]\": "))
                    .map_or(rest, |parts| parts.1)
                    .split([':', ' '])
                    .take(4)
                    .collect(),
            ];
        }
        None => message.as_str(),
    };
    let mut prose = String::new();
    let mut rest = message;
    while let Some((before, after)) = rest.split_once(" value: ") {
        let mut values = serde_json::Deserializer::from_str(after).into_iter::<Value>();
        let is_dump = matches!(values.next(), Some(Ok(Value::Object(_) | Value::Array(_))));
        prose += before;
        rest = &after[if is_dump { values.byte_offset() } else { 0 }..];
    }
    let mut words: Vec<_> =
        (prose + rest).split([' ', ',', '[', ']']).filter(|word| !word.is_empty()).map(String::from).collect();
    words.sort_unstable();
    words
}

/// A cluster picks new addresses and node ports at random, so only their presence is compared.
fn adopt_allocations(got: &mut Value, want: &Value, case: &Value) {
    let given = format!("{}{}", case["document"], case["patch"]);
    for path in differences(got, want) {
        let is_allocated =
            matches!(path.field(), Some("nodePort" | "healthCheckNodePort" | "clusterIP" | "clusterIPs"));
        if let (Some(ours), Some(theirs)) = (path.get_mut(got), path.get(want))
            && is_allocated
            && !given.contains(&theirs.to_string())
        {
            *ours = theirs.clone();
        }
    }
}

fn check_answer(case: &Value, answer: Answer) -> Verdict {
    let want = &case["expect"];
    let code = answer.result.as_ref().map_or_else(|refusal| refusal.code, |_| 200);
    let said = answer.result.as_ref().err().map(|refusal| &refusal.message);
    let messages = |verdict: String| format!("{verdict}\n     got {said:?}\n    want {:?}", want["error"].as_str());
    expect("code", u64::from(code), want["code"].as_u64().unwrap()).map_err(messages)?;
    match &answer.result {
        Err(refusal) => {
            expect("fields", refusal.problem().fields.into_iter().collect(), texts(&want["fields"]))
                .map_err(messages)?;
            if wording(&refusal.message) != wording(text_of(&want["error"])) {
                return Err(messages("wording".into()));
            }
        }
        Ok(stored) => {
            expect("removed", stored.removed, want["removed"] == true)?;
            if !stored.removed {
                let moved = |object| {
                    text_at(object, "metadata.resourceVersion")
                        != text_at(&case["document"], "metadata.resourceVersion")
                };
                let mut got = stored.object.clone();
                copy(&mut got, "metadata.resourceVersion", &want["result"]);
                adopt_allocations(&mut got, &want["result"], case);
                expect_object("result", &got, &want["result"])?;
                expect("version moved", moved(&stored.object), moved(&want["result"]))?;
            }
        }
    }
    expect("warnings", answer.warnings.into_iter().collect(), texts(&want["warnings"]))?;
    expect("own faults", answer.own_faults.iter().map(ToString::to_string).collect(), Vec::<String>::new())
}

/// Creating the manifest gives the recorded document, but for what a cluster makes up.
fn check_creation(manifest: &Value, document: &Value, context: &Context) -> Verdict {
    let mut manifest = manifest.clone();
    copy(&mut manifest, "metadata.uid", document);
    copy(&mut manifest, "metadata.namespace", document);
    let now = Some(text_at(document, "metadata.creationTimestamp"));
    let created = create(&manifest, &Context { now, ..*context });
    expect("creation", created.refusal.map(|refusal| refusal.message), None)?;
    let [got, want] = [created.object, document.clone()].map(|mut object| {
        let made_up = ["metadata.resourceVersion", "spec.clusterIP", "spec.clusterIPs", "spec.healthCheckNodePort"];
        made_up.iter().for_each(|field| clear(&mut object, field));
        crate::value::edit::each(&mut object, "spec.ports[].nodePort", &mut |port| *port = 0.into());
        object
    });
    expect_object("created", &got, &want)
}

fn check_case(case: &Value) -> Verdict {
    let document = &case["document"];
    let definition = case.get("schema").map(|crd| Definition::read(crd, text_at(document, "apiVersion")).unwrap());
    let context = Context { definition: definition.as_ref(), ..Context::default() };
    let patch_type = PatchType::from_name(text_of(&case["type"])).unwrap();
    let subresource = Subresource::from_name(text_of(&case["subresource"]));
    check_answer(case, patch(document, &case["patch"], patch_type, subresource, &context))?;
    case.get("manifest").map_or(Ok(()), |manifest| check_creation(manifest, document, &context))
}

fn replay(file: &str) {
    let text = std::fs::read_to_string(file).unwrap();
    let cases: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let mut agreeing = 0;
    for case in &cases {
        match check_case(case) {
            Ok(()) => agreeing += 1,
            Err(verdict) => println!("# {} {} {}\n  {verdict}", case["name"], case["document"]["kind"], case["patch"]),
        }
    }
    println!("{file}: {agreeing} of {}", cases.len());
    assert!(agreeing > 0 && agreeing == cases.len());
}

#[test]
fn replays_the_rules_of_the_server() {
    replay("tests/recordings/server.jsonl");
}

#[test]
fn replays_everyday_edits() {
    replay("tests/recordings/everyday.jsonl");
}

#[test]
fn replays_reported_mistakes() {
    replay("tests/recordings/stories.jsonl");
}

#[test]
fn replays_further_rules() {
    replay("tests/recordings/rules.jsonl");
}

#[test]
fn replays_the_lessons() {
    replay("tests/recordings/lessons-patching.jsonl");
}

#[test]
#[ignore = "needs REPLAY to name a recording"]
fn replays_the_named_file() {
    replay(&std::env::var("REPLAY").unwrap());
}
