//! What the columns of `kubectl get` have in common.

use crate::server::validation::formats::time;
use crate::value::edit::{get, text_at};
use crate::value::{Value, items_of};

/// Each cell with its heading.
pub type Row = Vec<(&'static str, String)>;

pub fn count(object: &Value, field: &str) -> String {
    get(object, field).as_i64().unwrap_or(0).to_string()
}

pub fn text_or(object: &Value, field: &str, absent: &str) -> String {
    get(object, field).as_str().unwrap_or(absent).into()
}

pub fn ready(workload: &Value) -> (&'static str, String) {
    ("READY", format!("{}/{}", count(workload, "status.readyReplicas"), count(workload, "spec.replicas")))
}

pub fn age(object: &Value, now: i64) -> (&'static str, String) {
    ("AGE", since(&object["metadata"]["creationTimestamp"], now).unwrap_or("<unknown>".into()))
}

pub fn is_terminating(object: &Value) -> bool {
    object["metadata"]["deletionTimestamp"].is_string()
}

pub fn phase(object: &Value) -> String {
    if is_terminating(object) { "Terminating" } else { text_at(object, "status.phase") }.into()
}

pub fn access_modes(modes: &Value) -> String {
    let short =
        [("ReadWriteOnce", "RWO"), ("ReadOnlyMany", "ROX"), ("ReadWriteMany", "RWX"), ("ReadWriteOncePod", "RWOP")];
    let present = short.iter().filter(|(long, _)| items_of(modes).iter().any(|mode| mode == long));
    present.map(|(_, short)| *short).collect::<Vec<_>>().join(",")
}

pub fn listed(items: Vec<String>) -> String {
    if items.is_empty() { "<none>".into() } else { items.join(",") }
}

/// kubectl shows two units for a short time, and one for a long one.
pub fn since(start: &Value, now: i64) -> Option<String> {
    const MINUTE: (i64, &str) = (60, "m");
    const HOUR: (i64, &str) = (3600, "h");
    const DAY: (i64, &str) = (86_400, "d");
    const YEAR: (i64, &str) = (365 * DAY.0, "y");
    let seconds = (now - time::seconds(start.as_str()?)?).max(0);
    let scales = [
        (2 * MINUTE.0, (1, "s"), None),
        (10 * MINUTE.0, MINUTE, Some((1, "s"))),
        (3 * HOUR.0, MINUTE, None),
        (8 * HOUR.0, HOUR, Some(MINUTE)),
        (2 * DAY.0, HOUR, None),
        (8 * DAY.0, DAY, Some(HOUR)),
        (2 * YEAR.0, DAY, None),
        (8 * YEAR.0, YEAR, Some(DAY)),
        (i64::MAX, YEAR, None),
    ];
    let (_, (size, unit), finer) = scales.into_iter().find(|(limit, ..)| seconds < *limit)?;
    let rest = finer.map(|(small, unit)| (seconds % size / small, unit)).filter(|(count, _)| *count > 0);
    Some(format!("{}{unit}{}", seconds / size, rest.map(|(count, unit)| format!("{count}{unit}")).unwrap_or_default()))
}
