//! When two answers are the same, and where they differ if not.

use crate::value::edit::{clear, each, text_at};
use crate::value::{Value, items_of, text_of};
use std::fmt::Debug;

/// The first difference from the recording, if there is one.
pub type Agreement = Result<(), String>;

pub fn same<T: PartialEq + Debug>(what: &str, got: T, want: T) -> Agreement {
    if got == want { Ok(()) } else { Err(format!("{what}\n   got {got:?}\n  want {want:?}")) }
}

pub fn same_text(what: &str, got: &str, want: &str) -> Agreement {
    if got == want { Ok(()) } else { Err(format!("{what}\n--- got\n{got}\n--- want\n{want}")) }
}

/// The order of keys does not count.
pub fn same_value(place: &str, got: &Value, want: &Value) -> Agreement {
    match (got, want) {
        _ if got == want => return Ok(()),
        (Value::Object(ours), Value::Object(theirs)) => {
            for key in ours.keys().chain(theirs.keys()) {
                same_value(&format!("{place}/{key}"), &got[key], &want[key])?;
            }
        }
        (Value::Array(ours), Value::Array(theirs)) if ours.len() == theirs.len() => {
            for index in 0..ours.len() {
                same_value(&format!("{place}/{index}"), &got[index], &want[index])?;
            }
        }
        _ => {}
    }
    Err(format!("{place}\n   got {got}\n  want {want}"))
}

/// Checks a case's steps in order. Names all that differ, and shows how the first does.
pub fn each_step<'a>(case: &'a Value, mut check: impl FnMut(&'a Value) -> Agreement) -> Agreement {
    let mut numbers = Vec::new();
    let mut first = None;
    for (index, step) in case["steps"].as_array().unwrap().iter().enumerate() {
        if let Err(difference) = check(step) {
            numbers.push((index + 1).to_string());
            let action = text_of(step.get("command").unwrap_or(&step["verb"]));
            first.get_or_insert(format!("`{action}`: {difference}"));
        }
    }
    match first {
        Some(difference) => Err(format!("step {}: {difference}", numbers.join(", "))),
        None => Ok(()),
    }
}

pub fn texts(list: &Value) -> Vec<String> {
    items_of(list).iter().map(|text| text_of(text).to_owned()).collect()
}

pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort();
    items
}

/// An object without what a cluster picks for itself: its uid, times, version and addresses, and the order of managers.
pub fn without_picked_values(object: &Value) -> Value {
    let mut text = object.to_string();
    let uid = text_at(object, "metadata.uid");
    if !uid.is_empty() {
        text = text.replace(uid, "own-uid");
    }
    let mut object: Value = serde_json::from_str(&text).unwrap();
    object.sort_all_objects();
    for field in
        ["metadata.uid", "metadata.resourceVersion", "metadata.creationTimestamp", "status.lastPhaseTransitionTime"]
    {
        clear(&mut object, field);
    }
    for field in [
        "metadata.deletionTimestamp",
        "spec.clusterIP",
        "spec.clusterIPs[]",
        "spec.healthCheckNodePort",
        "spec.ports[].nodePort",
    ] {
        each(&mut object, field, &mut |value| {
            if *value != "None" && *value != "" {
                *value = "picked".into();
            }
        });
    }
    each(&mut object, "status.conditions[]", &mut |condition| {
        clear(condition, "lastTransitionTime");
        clear(condition, "lastProbeTime");
    });
    each(&mut object, "metadata.managedFields[]", &mut |entry| clear(entry, "time"));
    each(&mut object, "metadata.managedFields", &mut |entries| {
        entries.as_array_mut().unwrap().sort_by_key(Value::to_string);
    });
    object
}

/// The server finds faults and conflicts in the order of Go's maps, so their order does not count.
pub fn in_any_order(message: &str) -> Vec<&str> {
    if let Some((subject, faults)) = message.split_once(" is invalid: [") {
        let faults = faults.strip_suffix(']').unwrap_or(faults);
        return [vec![subject], sorted(faults.split(", "))].concat();
    }
    match message.split_once(" conflicts: ") {
        Some((count, conflicts)) => [vec![count], sorted(conflicts.lines())].concat(),
        None => sorted(message.lines()),
    }
}

/// For the API server's own messages.
pub fn same_message(got: &str, want: &str) -> Agreement {
    same("error", in_any_order(&prose(got)), in_any_order(&prose(want)))
}

/// A message without what is not stable or not prose: dumps of Go values, and their diffs.
fn prose(message: &str) -> String {
    if let Some(dump_and_cause) = message.strip_prefix(" \"\" is invalid: patch: Invalid value: \"") {
        let parts = dump_and_cause.rsplit_once("}\": ").or(dump_and_cause.rsplit_once("]\": "));
        let cause = parts.map_or(dump_and_cause, |(_, cause)| cause);
        // A named string type, such as `v1.Protocol`, is `string` in the schema.
        return cause.split([':', ' ']).take(4).collect();
    }
    let is_diff = |line: &str| line.starts_with([' ', '+', '-', '@']) && !line.starts_with(" doesn't");
    let mut lines = message.lines();
    let mut without_diffs = lines.next().unwrap_or_default().to_owned();
    without_diffs.extend(lines.filter(|line| !is_diff(line)));

    let mut prose = String::new();
    let mut rest = without_diffs.as_str();
    while let Some((before, after)) = rest.split_once(" value: ") {
        prose = prose + before + " value: ";
        let mut values = serde_json::Deserializer::from_str(after).into_iter::<Value>();
        let is_dump = matches!(values.next(), Some(Ok(Value::Object(_) | Value::Array(_) | Value::Null)));
        rest = if is_dump { &after[values.byte_offset()..] } else { after };
    }
    prose + rest
}
