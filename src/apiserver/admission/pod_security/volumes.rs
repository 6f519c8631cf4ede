//! The types of a Pod's volumes.

use super::check::{Pod, Violation, counted, sorted, uses};
use crate::value::{Value, entries_of, items_of, text_of};

const ALLOWED: [&str; 9] = [
    "configMap",
    "csi",
    "downwardAPI",
    "emptyDir",
    "ephemeral",
    "image",
    "persistentVolumeClaim",
    "projected",
    "secret",
];

pub fn no_host_path(pod: &Pod) -> Option<Violation> {
    let volumes = items_of(&pod.spec["volumes"]).iter().filter(|volume| !volume["hostPath"].is_null());
    let names: Vec<_> = volumes.map(|volume| text_of(&volume["name"])).collect();
    if names.is_empty() { None } else { Some(Violation::new("hostPath volumes", counted("volume", &names))) }
}

pub fn allowed_types(pod: &Pod) -> Option<Violation> {
    let volumes = items_of(&pod.spec["volumes"]).iter();
    let forbidden: Vec<_> = volumes.filter(|volume| !ALLOWED.contains(&type_of(volume))).collect();
    if forbidden.is_empty() {
        return None;
    }
    let names: Vec<_> = forbidden.iter().map(|volume| text_of(&volume["name"])).collect();
    let types = counted("restricted volume type", &sorted(forbidden.iter().map(|volume| type_of(volume))));
    let detail = format!("{} {} {types}", counted("volume", &names), uses(names.len()));
    Some(Violation::new("restricted volume types", detail))
}

fn type_of(volume: &Value) -> &str {
    entries_of(volume).map(|(key, _)| key.as_str()).find(|key| *key != "name").unwrap_or("unknown")
}
