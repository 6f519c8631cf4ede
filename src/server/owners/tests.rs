//! Replays sequences of requests that a real API server answered, each from the object that the real one then held.

use super::MANAGED_FIELDS;
use crate::recordings;
use crate::report::{PatchType, Subresource};
use crate::schema::Definition;
use crate::server::validation::compare::differences;
use crate::server::{self, Answer, Cause, Context, WriteOptions};
use crate::value::edit::{clear, each, get, text_at};
use crate::value::{Path, Value, items_of, text_of};
use serde_json::json;

fn send(stored: &Value, step: &Value, definition: Option<&Definition>) -> Answer {
    let options =
        WriteOptions { field_manager: step["manager"].as_str(), force: step["force"] == true, ..Default::default() };
    let (body, context) = (&step["body"], &Context { definition, options, ..Context::default() });
    let subresource = Subresource::from_name(text_of(&step["subresource"]));
    match text_of(&step["verb"]) {
        "create" => server::create_new(body, context),
        "apply" if stored.is_null() => server::apply_new(body, context),
        "update" => server::update(stored, body, subresource, context),
        name => server::patch(stored, body, PatchType::from_name(name).unwrap(), subresource, context),
    }
}

/// Without what a cluster picks for itself.
fn comparable(object: &Value) -> Value {
    let mut object: Value =
        serde_json::from_str(&object.to_string().replace(text_at(object, "metadata.uid"), "")).unwrap();
    for field in ["metadata.resourceVersion", "metadata.creationTimestamp", "status.lastPhaseTransitionTime"] {
        clear(&mut object, field);
    }
    for field in ["clusterIP", "clusterIPs[]", "healthCheckNodePort", "ports[].nodePort"] {
        each(&mut object, &format!("spec.{field}"), &mut |value| *value = (*value == "None").into());
    }
    each(&mut object, "status.conditions[]", &mut |condition| {
        ["lastTransitionTime", "lastProbeTime"].iter().for_each(|field| clear(condition, field));
    });
    each(&mut object, "metadata.managedFields[]", &mut |entry| clear(entry, "time"));
    each(&mut object, MANAGED_FIELDS, &mut |entries| entries.as_array_mut().unwrap().sort_by_key(server_order));
    object
}

fn server_order(entry: &Value) -> (String, usize) {
    (["manager", "operation", "subresource"].map(|field| text_of(&entry[field])).join(" "), entry.to_string().len())
}

fn sorted_lines(message: &str) -> Vec<&str> {
    let mut lines: Vec<_> = message.lines().collect();
    lines.sort_unstable();
    lines
}

fn check(stored: &Value, step: &Value, answer: Answer) -> Result<(), String> {
    let (want, error) = (&step["object"], text_of(&step["error"]));
    let got = match answer.result {
        // Validation has recordings of its own, and Go reports faults and misfits in no fixed order.
        Err(refusal) if step["code"] == refusal.code => {
            let is_worded = !matches!(refusal.cause, Cause::Invalid(_) | Cause::WrongType { .. });
            let is_same = !is_worded || sorted_lines(&refusal.message) == sorted_lines(error);
            return if is_same { Ok(()) } else { Err(format!("said {}\n  want {error}", refusal.message)) };
        }
        Err(refusal) => return Err(format!("refused: {}\n  want {} {error}", refusal.message, step["code"])),
        Ok(_) if want.is_null() => return Err(format!("accepted, want {error}")),
        Ok(got) => got.object,
    };
    let [ours, theirs] = [&got, want].map(comparable);
    if let Some(path) = differences(&ours, &theirs).first() {
        return Err(format!("at {path}: got {}, want {}", json!(path.get(&ours)), json!(path.get(&theirs))));
    }
    // Storage may lack a default or hold an empty map that the object does not show, and then a no-op is written.
    let is_no_op = !stored.is_null() && differences(&theirs, &comparable(stored)).is_empty();
    if is_no_op && matches!(text_of(&want["kind"]), "Job" | "PersistentVolumeClaim" | "Gizmo") {
        return Ok(());
    }
    let is_written = |object| get(object, "metadata.resourceVersion") != get(stored, "metadata.resourceVersion");
    if is_written(&got) == is_written(want) { Ok(()) } else { Err(format!("written: {}", is_written(&got))) }
}

fn replay(cases: &[Value]) {
    let (mut failures, mut count) = (Vec::new(), 0);
    for case in cases {
        let definition = case.get("schema").map(|schema| Definition::read(schema, "").unwrap());
        let mut stored = &Value::Null;
        for (index, step) in items_of(&case["steps"]).iter().enumerate() {
            if let Err(why) = check(stored, step, send(stored, step, definition.as_ref())) {
                let kind = &case["steps"][0]["body"]["kind"];
                failures.push(format!(
                    "{} step {index} ({} {} of {kind}): {why}",
                    case["name"], step["verb"], step["subresource"]
                ));
            }
            (stored, count) = (step.get("later").or(step.get("object")).unwrap_or(stored), count + 1);
        }
    }
    println!("{}\n{} of {count} requests agree", failures.join("\n"), count - failures.len());
    assert!(failures.is_empty() && count > cases.len());
}

#[test]
fn replays_applies_and_the_writes_between_them() {
    replay(&recordings::kept("applies-requests"));
}

#[test]
fn replays_full_updates() {
    replay(&recordings::kept("updates"));
}

#[test]
#[ignore = "replays the recording that REPLAY names"]
fn replays_the_named_requests() {
    replay(&recordings::named());
}

fn config_map(data: Value) -> Value {
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "x"}, "data": data})
}

fn applied_by(manager: &str, stored: &Value, body: Value) -> Answer {
    send(stored, &json!({"verb": "apply", "manager": manager, "body": body}), None)
}

fn managers(object: &Value) -> Vec<&str> {
    items_of(get(object, MANAGED_FIELDS)).iter().map(|entry| text_of(&entry["manager"])).collect()
}

#[test]
fn an_apply_tells_what_it_pruned_and_who_holds_the_rest() {
    let first = applied_by("a", &Value::Null, config_map(json!({"own": "1", "shared": "1"}))).result.unwrap();
    let second = applied_by("b", &first.object, config_map(json!({"shared": "1"}))).result.unwrap();
    assert!(second.changed && second.object["data"] == first.object["data"]);
    let applied = applied_by("a", &second.object, config_map(json!({"new": "1"}))).applied.unwrap();
    assert_eq!(applied.pruned, [Path::of(&["data", "own"])]);
    let kept: Vec<_> = applied.kept.iter().map(|it| (it.path.to_string(), it.managers[0].name.as_str())).collect();
    assert_eq!(kept, [("data.shared".into(), "b")]);
}

#[test]
fn an_untracked_object_stays_so_until_it_is_applied() {
    let stored = server::create_new(&config_map(json!({"k": "1"})), &Context::default()).result.unwrap().object;
    let patch = json!({"verb": "merge", "manager": "a", "body": {"data": {"k": "2"}}});
    let stored = send(&stored, &patch, None).result.unwrap().object;
    assert!(managers(&stored).is_empty());
    let conflict = applied_by("a", &stored, config_map(json!({"k": "3"}))).applied.unwrap().conflicts.remove(0);
    assert_eq!((conflict.manager.name.as_str(), conflict.live), ("before-first-apply", Some(Path::of(&["data", "k"]))));
}

#[test]
fn the_oldest_of_more_than_ten_updaters_become_one() {
    let mut stored = applied_by("z", &Value::Null, config_map(json!({"own": "1"}))).result.unwrap().object;
    for name in "bcdefghijklm".chars().map(String::from) {
        let patch = json!({"verb": "merge", "manager": name, "body": {"data": {&name: "2"}}});
        stored = send(&stored, &patch, None).result.unwrap().object;
    }
    assert_eq!(managers(&stored).join(" "), "z ancient-changes e f g h i j k l m");
}

#[test]
fn malformed_owners_refuse_an_apply_and_are_named() {
    let mut stored = applied_by("a", &Value::Null, config_map(json!({"k": "1"}))).result.unwrap().object;
    stored["metadata"]["managedFields"][0]["fieldsV1"] = json!({"data": {}});
    let answer = applied_by("a", &stored, config_map(json!({})));
    assert!(matches!(answer.result.unwrap_err().cause, Cause::UnreadableOwners));
    assert!(answer.unreadable_owners.unwrap().ends_with("missing colon: data"));
}

#[test]
fn a_custom_resource_without_its_definition_keeps_the_keys_that_its_owners_show() {
    let fields = json!({"f:spec": {"f:ports": {"k:{\"id\":1}": {".": {}, "f:id": {}}}}});
    let entry = json!({"manager": "a", "operation": "Apply", "apiVersion": "a.io/v1", "fieldsType": "FieldsV1", "fieldsV1": fields});
    let with = |metadata, id| json!({"apiVersion": "a.io/v1", "kind": "A", "metadata": metadata, "spec": {"ports": [{"id": id}]}});
    let stored = with(json!({"name": "x", "resourceVersion": "1", "managedFields": [entry]}), 1);
    let object = applied_by("b", &stored, with(json!({"name": "x"}), 2)).result.unwrap().object;
    let owners = server::field_owners(&object, None).unwrap();
    let owners: Vec<_> = owners.iter().map(|it| format!("{} {}", it.path, it.managers[0].name)).collect();
    assert_eq!(owners, ["spec.ports[0] a", "spec.ports[0].id a", "spec.ports[1] b", "spec.ports[1].id b"]);
}
