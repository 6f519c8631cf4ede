//! Random edits of keyed and unkeyed lists, conditions and maps. The oracle makes each edit by plain code on the
//! object, and shares nothing with the patch algorithms or with the search for differences.

use super::tests::{by, run};
use super::{Finding, Method};
use crate::report::{PatchType, Subresource};
use crate::value::Value;
use fastrand::Rng;
use serde_json::json;

const WORDS: [&str; 4] = ["get", "list", "watch", "patch"];

/// An object, and the places in it that edits go to.
struct Subject {
    object: Value,
    maps: &'static [&'static str],
    word_lists: &'static [&'static str],
    /// A list of entries, and the field that tells them apart.
    entry_list: Option<(&'static str, &'static str)>,
    subresource: Option<Subresource>,
}

fn subjects() -> [Subject; 3] {
    let metadata =
        json!({"name": "x", "namespace": "default", "resourceVersion": "7", "labels": {"k": "get", "get": "x"}});
    let rule = |resource| json!({"apiGroups": [""], "resources": [resource], "verbs": ["get", "list"]});
    let container = |name| {
        let env = json!([{"name": "one", "value": "get"}, {"name": "two", "value": "get"}]);
        json!({"name": name, "image": "x", "args": ["get", "list"], "env": env})
    };
    let template = json!({"spec": {"containers": [container("a"), container("b")]}});
    let conditions = json!([{"type": "one", "value": "get"}, {"type": "two", "value": "get"}]);
    [
        Subject {
            object: json!({"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "Role", "metadata": metadata, "rules": [rule("pods"), rule("secrets")]}),
            maps: &["/metadata/labels"],
            word_lists: &["/rules/0/verbs", "/rules/1/verbs"],
            entry_list: None,
            subresource: None,
        },
        Subject {
            object: json!({"apiVersion": "v1", "kind": "PodTemplate", "metadata": metadata, "template": template}),
            maps: &["/metadata/labels"],
            word_lists: &["/template/spec/containers/0/args", "/template/spec/containers/1/args"],
            entry_list: Some(("/template/spec/containers/1/env", "name")),
            subresource: None,
        },
        Subject {
            object: json!({"apiVersion": "a.io/v1", "kind": "Thing", "metadata": metadata, "status": {"conditions": conditions, "seen": {"k": "get", "get": "x"}, "steps": ["get", "list"]}}),
            maps: &["/status/seen"],
            word_lists: &["/status/steps"],
            entry_list: Some(("/status/conditions", "type")),
            subresource: Some(Subresource::Status),
        },
    ]
}

/// A JSON Patch operation that sets a key, appends an item, or removes a key or a list's second item.
fn random_operation(random: &mut Rng, subject: &Subject, writer: &str) -> Value {
    let word = WORDS[random.usize(..WORDS.len())];
    let map = subject.maps[random.usize(..subject.maps.len())];
    let list = subject.word_lists[random.usize(..subject.word_lists.len())];
    let add = |path: String, value: Value| json!({"op": "add", "path": path, "value": value});
    let remove = |path: String| json!({"op": "remove", "path": path});
    match (random.usize(..8), subject.entry_list) {
        (0, _) => add(format!("{map}/k"), word.into()),
        (1, _) => add(format!("{map}/{word}"), word.into()),
        (2, _) => remove(format!("{map}/get")),
        (3, _) => remove(format!("{list}/1")),
        (4, Some((entries, key))) => add(format!("{entries}/-"), json!({key: writer, "value": word})),
        (5, Some((entries, _))) => add(format!("{entries}/{}/value", random.usize(..2)), word.into()),
        (6, Some((entries, _))) => remove(format!("{entries}/1")),
        _ => add(format!("{list}/-"), word.into()),
    }
}

fn make(object: &mut Value, operation: &Value) -> Option<()> {
    let (parent, last) = operation["path"].as_str()?.rsplit_once('/')?;
    match (object.pointer_mut(parent)?, operation.get("value")) {
        (Value::Array(items), Some(value)) => items.push(value.clone()),
        (Value::Array(items), None) if items.len() > 1 => drop(items.remove(1)),
        (Value::Object(map), Some(value)) => drop(map.insert(last.into(), value.clone())),
        (Value::Object(map), None) => drop(map.shift_remove(last)?),
        _ => return None,
    }
    Some(())
}

/// Without the server's bookkeeping, and with each list that edits go to in one order.
fn content(subject: &Subject, object: &Value) -> Value {
    let mut object = object.clone();
    object["metadata"] = object["metadata"]["labels"].clone();
    for list in subject.word_lists.iter().chain(subject.entry_list.iter().map(|(list, _)| list)) {
        if let Some(Value::Array(items)) = object.pointer_mut(list) {
            items.sort_by_key(|item| {
                format!("{} {} {} {}", item["name"], item["type"], item["value"], item.as_str().unwrap_or(""))
            });
        }
    }
    object
}

#[test]
fn an_update_is_lost_exactly_if_no_order_of_the_edits_gives_what_is_stored() {
    let subjects = subjects();
    let mut lost = 0;
    let mut kept = 0;
    for seed in 0..900 {
        let random = &mut Rng::with_seed(seed);
        let subject = &subjects[random.usize(..subjects.len())];
        let operations = ["a", "b"].map(|writer| random_operation(random, subject, writer));
        let methods = [by(PatchType::Merge), by(PatchType::Json), Method::default(), by(PatchType::Strategic)];
        let choices = if subject.subresource.is_some() { 2 } else { methods.len() };
        let locks = random.usize(..4) == 0;
        let method =
            Method { locks, retries: locks, subresource: subject.subresource, ..methods[random.usize(..choices)] };
        let race = run(&subject.object, operations.clone().map(|operation| json!([operation])), method);

        let in_turn = |order: [usize; 2]| {
            let mut object = race.steps[0].stored.clone()?;
            order.into_iter().try_for_each(|writer| make(&mut object, &operations[writer]))?;
            Some(content(subject, &object))
        };
        let serial: Vec<_> = [[0, 1], [1, 0]].into_iter().filter_map(in_turn).collect();
        let is_judged = |finding: &Finding| {
            matches!(finding, Finding::Lost { .. } | Finding::OrderMatters { .. } | Finding::StaleIndex { .. })
        };
        if serial.is_empty() || !race.findings.iter().all(is_judged) {
            continue;
        }
        let stored = content(subject, race.steps.last().unwrap().stored.as_ref().unwrap());
        let is_lost = race.findings.iter().any(|finding| matches!(finding, Finding::Lost { .. }));
        assert_eq!(is_lost, !serial.contains(&stored), "seed {seed}: {operations:?} {method:?} {:?}", race.findings);
        assert!(!(locks && is_lost), "seed {seed}");
        *(if is_lost { &mut lost } else { &mut kept }) += 1;
    }
    assert!(lost > 80 && kept > 400, "{lost} lost, {kept} kept");
}
