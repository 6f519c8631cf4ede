//! Replays sequences of applies and other writes, and compares whole objects with their `managedFields`.

use super::*;
use crate::patch::differences;
use crate::recordings;
use crate::value::{Map, edit, entries_of, equal, items_of};

/// An object without what a cluster picks for itself: uids, times, versions, addresses, the order of managers.
fn comparable(object: &Value) -> Value {
    let uid = object["metadata"]["uid"].as_str().unwrap_or("\0");
    let mut object: Value = serde_json::from_str(&object.to_string().replace(uid, "own-uid")).unwrap();
    for field in ["uid", "resourceVersion", "creationTimestamp"] {
        edit::clear(&mut object["metadata"], field);
    }
    if let Some(time) = object.pointer_mut("/metadata/deletionTimestamp") {
        *time = "2025-01-01T00:00:00Z".into();
    }
    object.sort_all_objects();
    if let Some(Value::Array(entries)) = object.pointer_mut("/metadata/managedFields") {
        entries.iter_mut().for_each(|entry| edit::clear(entry, "time"));
        entries.sort_by_key(Value::to_string);
    }
    if object["kind"] == "Service" && !matches!(text_of(&object["spec"]["clusterIP"]), "" | "None") {
        object["spec"]["clusterIP"] = "10.96.0.10".into();
        object["spec"]["clusterIPs"] = vec!["10.96.0.10"].into();
    }
    let ports = object.pointer_mut("/spec/ports").and_then(Value::as_array_mut).into_iter().flatten();
    ports.filter_map(|port| port.get_mut("nodePort")).for_each(|number| *number = 30000.into());
    object
}

fn objects(cluster: &Cluster) -> Value {
    let all = cluster.store().objects().map(|(_, object)| object.value());
    let entry = |object: Value| {
        (format!("{} {}", text_of(&object["kind"]), text_of(&object["metadata"]["name"])), comparable(&object))
    };
    all.filter(|object| object["metadata"]["namespace"] == "demo").map(entry).collect::<Map>().into()
}

/// The server lists a conflict's managers and fields in no fixed order.
fn conflicts(error: &str) -> Option<Vec<String>> {
    let listed = error.split_once("Apply failed with")?.1.split("\nPlease review").next()?;
    let mut lines: Vec<_> = listed.replacen(": ", "\n", 1).trim().lines().map(String::from).collect();
    lines.sort();
    Some(lines)
}

/// A long message goes on to quote Go values, so only its start counts.
fn opening(text: &str, length: usize) -> String {
    text.chars().take(length).collect()
}

fn same<T: PartialEq + std::fmt::Debug>(what: &str, got: T, wanted: T) -> Result<(), String> {
    if got == wanted { Ok(()) } else { Err(format!("{what}: got {got:?}, want {wanted:?}")) }
}

fn check_step(cluster: &mut Cluster, step: &Value, wanted: &mut Value) -> Result<(), String> {
    let reply = run(cluster, text_of(&step["command"]), Input { stdin: step["stdin"].as_str(), files: &[] });
    cluster.settle();
    let error = reply.error.as_ref().map(|error| error.problem.message.as_str());
    let verdict = |error: &str| conflicts(error).unwrap_or_else(|| vec![opening(error, 30)]);
    same("error", error.map(verdict), step["error"].as_str().map(verdict))
        .map_err(|why| format!("{why}\n{error:?}"))?;
    if let (None, Some(output)) = (error, step["output"].as_str()) {
        same("output", reply.stdout.trim(), output)?;
        let warnings = items_of(&step["warnings"]).iter().map(|warning| opening(text_of(warning), 130));
        same("warnings", reply.warnings.iter().map(|it| opening(it, 130)).collect(), Vec::from_iter(warnings))?;
    }
    for (id, object) in entries_of(&step["changed"]) {
        edit::put(wanted, id, if object.is_null() { Value::Null } else { comparable(object) });
    }
    let got = objects(cluster);
    if equal(&got, wanted) {
        return Ok(());
    }
    let found = differences(wanted, &got, Default::default());
    let path = found.first().map(|difference| difference.path().clone()).unwrap_or_default();
    let [got, wanted] = [&got, &*wanted].map(|objects| path.get(objects).map(Value::to_string));
    Err(format!("{}\n   got {}\n  want {}", path.pointer(), got.unwrap_or_default(), wanted.unwrap_or_default()))
}

fn sequence(case: &Value) -> Result<(), String> {
    let definition = case["schema"].as_str().map(|name| {
        std::fs::read_to_string(format!("{}/tests/recordings/applies-{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    });
    let namespace = "apiVersion: v1\nkind: Namespace\nmetadata: {name: demo}";
    let mut cluster = cluster_of(&format!("{namespace}\n---\n{}", definition.unwrap_or_default()));
    let mut wanted = Map::new().into();
    items_of(&case["steps"]).iter().enumerate().try_for_each(|(index, step)| {
        let command = opening(text_of(&step["command"]), 80);
        check_step(&mut cluster, step, &mut wanted).map_err(|why| format!("step {}, {command}: {why}", index + 1))
    })
}

#[test]
fn random_sequences() {
    replay(recordings::kept("applies"), sequence);
}

#[test]
fn stories() {
    replay(recordings::kept("apply-stories"), sequence);
}

#[test]
#[ignore = "replays the file that REPLAY names"]
fn fresh_recording() {
    replay(recordings::named(), sequence);
}
