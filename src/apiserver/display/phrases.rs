//! Times, addresses and the like, in kubectl's spelling.

use crate::server::validation::formats::time;
use crate::value::{Value, entries_of, items_of, sort_by, text_of};
use std::collections::BTreeSet;

pub fn sorted_entries(map: &Value) -> Vec<(&str, &Value)> {
    let mut entries: Vec<_> = entries_of(map).map(|(key, value)| (key.as_str(), value)).collect();
    sort_by(&mut entries, |a, b| a.0.cmp(b.0));
    entries
}

pub fn listed(items: Vec<String>) -> String {
    if items.is_empty() { "<none>".into() } else { items.join(",") }
}

/// `None` unless `start` is a time.
pub fn age(start: &Value, now: i64) -> Option<String> {
    Some(duration(now - time::seconds(start.as_str()?)?))
}

/// Two units for a short time, and one for a long one.
pub fn duration(seconds: i64) -> String {
    const MINUTE: (i64, &str) = (60, "m");
    const HOUR: (i64, &str) = (3600, "h");
    const DAY: (i64, &str) = (86_400, "d");
    const YEAR: (i64, &str) = (365 * DAY.0, "y");
    if seconds < -1 {
        return "<invalid>".into();
    }
    let seconds = seconds.max(0);
    let scales = [
        (2 * MINUTE.0, (1, "s"), None),
        (10 * MINUTE.0, MINUTE, Some((1, "s"))),
        (3 * HOUR.0, MINUTE, None),
        (8 * HOUR.0, HOUR, Some(MINUTE)),
        (2 * DAY.0, HOUR, None),
        (8 * DAY.0, DAY, Some(HOUR)),
        (2 * YEAR.0, DAY, None),
        (8 * YEAR.0, YEAR, Some(DAY)),
    ];
    let (_, (size, unit), finer) = scales.into_iter().find(|(limit, ..)| seconds < *limit).unwrap_or((0, YEAR, None));
    match finer {
        Some((small, small_unit)) if seconds % size >= small => {
            format!("{}{unit}{}{small_unit}", seconds / size, seconds % size / small)
        }
        _ => format!("{}{unit}", seconds / size),
    }
}

/// `Wed, 01 Jan 2025 00:00:00 +0000`
pub fn long_time(value: &Value) -> Option<String> {
    const WEEKDAYS_FROM_EPOCH: [&str; 7] = ["Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed"];
    const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    let seconds = time::seconds(value.as_str()?)?;
    let [year, month, day, hour, minute, second] = time::parts(seconds);
    let weekday = WEEKDAYS_FROM_EPOCH[seconds.div_euclid(86_400).rem_euclid(7) as usize];
    let month = MONTHS.get(usize::try_from(month - 1).ok()?)?;
    Some(format!("{weekday}, {day:02} {month} {year:04} {hour:02}:{minute:02}:{second:02} +0000"))
}

pub fn access_modes(modes: &Value) -> String {
    let short =
        [("ReadWriteOnce", "RWO"), ("ReadOnlyMany", "ROX"), ("ReadWriteMany", "RWX"), ("ReadWriteOncePod", "RWOP")];
    let present = short.iter().filter(|(long, _)| items_of(modes).iter().any(|mode| mode == long));
    present.map(|(_, short)| *short).collect::<Vec<_>>().join(",")
}

/// Of a claim or a volume. The old annotation wins.
pub fn storage_class(object: &Value) -> &str {
    let annotated = object["metadata"]["annotations"]["volume.beta.kubernetes.io/storage-class"].as_str();
    annotated.unwrap_or(text_of(&object["spec"]["storageClassName"]))
}

pub fn is_default_class(class: &Value) -> bool {
    let marks = ["storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class"];
    marks.iter().any(|mark| class["metadata"]["annotations"][mark] == "true")
}

pub fn node_roles(node: &Value) -> String {
    let mut roles = BTreeSet::new();
    for (key, value) in entries_of(&node["metadata"]["labels"]) {
        if key == "kubernetes.io/role" {
            roles.insert(text_of(value));
        }
        roles.extend(key.strip_prefix("node-role.kubernetes.io/"));
    }
    roles.remove("");
    listed(roles.into_iter().map(String::from).collect())
}

pub fn host_and_port(host: &str, port: &str) -> String {
    if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
}

/// The first three, and how many more there are.
pub fn endpoint_list(items: &[String]) -> String {
    match items.split_at_checked(3) {
        Some((shown, more)) if !more.is_empty() => format!("{} + {} more...", shown.join(","), more.len()),
        _ => items.join(","),
    }
}
