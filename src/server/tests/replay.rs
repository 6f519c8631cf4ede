//! Replays what a real API server answered. `REPLAY=FILE cargo test --lib replays_the_named -- --ignored` takes any file.

use crate::recordings::{kept, named};
use crate::report::{Caveat, PatchType, Subresource};
use crate::schema::Definition;
use crate::server::validation::compare::differences;
use crate::server::{Answer, Cause, Context, Refusal, create_new, patch, scale_of};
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

/// A message without what is not stable or not prose: dumps of Go values, and their diffs.
fn prose(message: &str) -> String {
    if let Some(rest) = message.strip_prefix(" \"\" is invalid: patch: Invalid value: \"") {
        let cause = rest.rsplit_once("}\": ").or(rest.rsplit_once("]\": ")).map_or(rest, |parts| parts.1);
        // A named string type, such as `v1.Protocol`, is `string` in the schema.
        return cause.split([':', ' ']).take(4).collect();
    }
    let is_diff = |(index, line): &(usize, &str)| {
        *index > 0 && line.starts_with([' ', '+', '-', '@']) && !line.starts_with(" doesn't")
    };
    let message: String = message.lines().enumerate().filter(|line| !is_diff(line)).map(|(_, line)| line).collect();
    let (mut prose, mut rest) = (String::new(), message.as_str());
    while let Some((before, after)) = rest.split_once(" value: ") {
        let mut values = serde_json::Deserializer::from_str(after).into_iter::<Value>();
        let is_dump = matches!(values.next(), Some(Ok(Value::Object(_) | Value::Array(_) | Value::Null)));
        prose = prose + before + " value: ";
        rest = &after[if is_dump { values.byte_offset() } else { 0 }..];
    }
    prose + rest
}

/// Each fault's text must be in the recorded message, with nothing left over. Their order follows Go's maps.
fn expect_wording(refusal: &Refusal, recorded: &str) -> Verdict {
    let (mut ours, mut theirs) = (prose(&refusal.message), prose(recorded));
    if let Cause::Invalid(faults) = &refusal.cause {
        let mut texts: Vec<_> = faults.iter().map(|fault| prose(&fault.to_string())).collect();
        texts.sort_by_key(|text| std::cmp::Reverse(text.len()));
        for text in texts {
            expect(&format!("has `{text}`"), theirs.contains(&text), true)?;
            (ours, theirs) = (ours.replacen(&text, "", 1), theirs.replacen(&text, "", 1));
        }
    }
    expect("wording", ours, theirs)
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
            // The server decodes the body as the other kind before it objects to the change of kind.
            if case["name"] != "cm-kind-secret" {
                expect_wording(refusal, text_of(&want["error"])).map_err(messages)?;
            }
        }
        Ok(stored) => {
            expect("removed", stored.removed, want["removed"] == true)?;
            if !stored.removed {
                let moved = |object| {
                    text_at(object, "metadata.resourceVersion")
                        != text_at(&case["document"], "metadata.resourceVersion")
                };
                let scale = scale_of(&stored.object, None).filter(|_| case["subresource"] == "scale");
                let mut got = scale.unwrap_or(stored.object.clone());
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
    let created = create_new(&manifest, &Context { now, ..*context }).result.map_err(|refusal| refusal.message)?;
    let [got, want] = [created.object, document.clone()].map(|mut object| {
        let made_up = ["metadata.resourceVersion", "spec.clusterIP", "spec.clusterIPs", "spec.healthCheckNodePort"];
        made_up.iter().for_each(|field| clear(&mut object, field));
        crate::value::edit::each(&mut object, "spec.ports[].nodePort", &mut |port| *port = 0.into());
        object
    });
    expect_object("created", &got, &want)
}

/// A case holds its definition, or names a file: in the folder `CRDS`, or else among the kept ones.
fn definition_of(case: &Value) -> Option<Definition> {
    let (schema, document) = (case.get("schema")?, &case["document"]);
    let read = |crd: &Value| Definition::read(crd, text_at(document, "apiVersion")).map(Some);
    let Some(name) = schema.as_str() else { return read(schema).unwrap() };
    let folder = std::env::var("CRDS").unwrap_or("tests/recordings/custom-schemas".into());
    let text = std::fs::read_to_string(std::path::Path::new(&folder).join(name)).unwrap();
    let parsed = || read(&crate::text::objects(crate::text::read_value(&text)?.documents)[0].value);
    Definition::remembered(&text, document, &parsed).unwrap()
}

/// Tells also whether the answer has a doubt.
fn check_case(case: &Value) -> (Verdict, bool) {
    let (document, definition) = (&case["document"], definition_of(case));
    let context = Context { definition: definition.as_ref(), ..Context::default() };
    let patch_type = PatchType::from_name(text_of(&case["type"])).unwrap();
    let subresource = Subresource::from_name(text_of(&case["subresource"]));
    let answer = patch(document, &case["patch"], patch_type, subresource, &context);
    let has_doubt = answer.caveats.iter().any(Caveat::is_doubt);
    let creation = || case.get("manifest").map_or(Ok(()), |manifest| check_creation(manifest, document, &context));
    (check_answer(case, answer).and_then(|()| creation()), has_doubt)
}

/// Gives the share of the accepted cases whose answer has a doubt.
fn replay(cases: Vec<Value>) -> f64 {
    let (mut agreeing, mut doubted) = (0, 0);
    for case in &cases {
        match check_case(case) {
            (Ok(()), has_doubt) => (agreeing, doubted) = (agreeing + 1, doubted + usize::from(has_doubt)),
            (Err(verdict), has_doubt) => {
                println!(
                    "# {} {} {}\n  {verdict}\n  has a doubt: {has_doubt}",
                    case["name"], case["document"]["kind"], case["patch"]
                )
            }
        }
    }
    println!("{agreeing} of {} agree, {doubted} with a doubt", cases.len());
    assert_eq!(agreeing, cases.len());
    doubted as f64 / cases.iter().filter(|case| case["expect"]["code"] == 200).count() as f64
}

#[test]
fn replays_the_rules_of_the_server() {
    replay(kept("server"));
    replay(kept("rules"));
}

#[test]
fn replays_everyday_edits_and_seldom_doubts_them() {
    assert!(replay(kept("everyday")) <= 0.02);
}

#[test]
fn replays_reported_mistakes() {
    replay(kept("stories"));
    replay(kept("stories-kinds"));
}

#[test]
fn replays_the_rules_of_further_kinds() {
    replay(kept("kinds"));
}

#[test]
fn replays_the_rules_of_schemas_and_doubts_none() {
    assert_eq!(replay(kept("custom-rules")), 0.0);
}

#[test]
fn replays_the_lessons() {
    replay(kept("lessons-patching"));
}

#[test]
#[ignore = "needs REPLAY to name a recording"]
fn replays_the_named_file() {
    replay(named());
}
