//! Pod templates: how they are told apart, and the names and labels that come of them.

use crate::value::edit::{clear, put_in};
use crate::value::{Value, items_of, text_of};

pub const TEMPLATE_HASH: &str = "pod-template-hash";
pub const REVISION_HASH: &str = "controller-revision-hash";
pub const JOB_TRACKING: &str = "batch.kubernetes.io/job-tracking";
pub const JOB_INDEX: &str = "batch.kubernetes.io/job-completion-index";

/// The letters of generated names. They spell no words.
const LETTERS: &[u8; 27] = b"bcdfghjklmnpqrstvwxz2456789";

pub fn hash_of(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| mix(hash, byte.into()))
}

fn mix(hash: u64, other: u64) -> u64 {
    (hash.rotate_left(23) ^ other).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Equal for templates that differ only in key order, nulls, and what a controller adds to its copy.
pub fn fingerprint(template: &Value) -> u64 {
    match template {
        Value::Object(map) => {
            let own = map.iter().filter(|(key, value)| !value.is_null() && *key != TEMPLATE_HASH && *key != "$patch");
            own.fold(1, |sum, (key, value)| sum.wrapping_add(mix(hash_of(key), fingerprint(value)).rotate_left(29)))
        }
        Value::Array(items) => items.iter().map(fingerprint).fold(2, mix),
        Value::String(text) => hash_of(text),
        other => mix(hash_of(&other.to_string()), 3),
    }
}

/// A hash that looks like a cluster's. It is not the one that a cluster would work out.
pub fn hash_text(template: &Value, collisions: u64) -> String {
    let digits = (mix(fingerprint(template), collisions) >> 32).to_string();
    digits.bytes().map(|digit| char::from(LETTERS[usize::from(digit) % LETTERS.len()])).collect()
}

/// The name that `generateName` gives. Different serials give different names.
pub fn generated_name(prefix: &str, serial: u64) -> String {
    const NAMES: u64 = 27u64.pow(5);
    let number = (hash_of(prefix) % NAMES + serial * 8_868_091) % NAMES;
    let suffix = (0..5).map(|place| char::from(LETTERS[(number / 27u64.pow(place) % 27) as usize]));
    prefix.chars().take(58).chain(suffix).collect()
}

pub fn set_label(object: &mut Value, name: &str, value: &str) {
    put_in(object, "metadata.labels", name, value.into());
}

pub fn images(pod_spec: &Value) -> impl Iterator<Item = &str> {
    let containers = items_of(&pod_spec["initContainers"]).iter().chain(items_of(&pod_spec["containers"]));
    containers.map(|container| text_of(&container["image"]))
}

/// The best guess at the template that a Pod was made from.
pub fn template_of(pod: &Value) -> Value {
    let metadata = &pod["metadata"];
    let mut template = serde_json::json!({"metadata": {"labels": metadata["labels"]}, "spec": pod["spec"]});
    ["nodeName", "ephemeralContainers"].iter().for_each(|field| clear(&mut template["spec"], field));
    template
}
