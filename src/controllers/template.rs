//! Pod templates: how they are told apart, and the names and labels that come of them.

use crate::apiserver::names::{LETTERS, generated_name, hash_of, mix};
use crate::value::edit::put_in;
use crate::value::{Value, items_of, text_of};

pub const TEMPLATE_HASH: &str = "pod-template-hash";
pub const REVISION_HASH: &str = "controller-revision-hash";
pub const JOB_TRACKING: &str = "batch.kubernetes.io/job-tracking";
pub const JOB_INDEX: &str = "batch.kubernetes.io/job-completion-index";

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

/// The name of the Pod at one place among its siblings. Each kind of owner has a run of serials to itself, far from the
/// low ones that a user's `generateName` takes, so that Pods of another family never get in the way.
pub fn pod_name(owner_kind: &str, prefix: &str, place: u64) -> String {
    let first_serial = 1_000_000 + hash_of(owner_kind) % 10_000_000;
    generated_name(prefix, first_serial + place)
}

pub fn set_label(object: &mut Value, name: &str, value: &str) {
    put_in(object, "metadata.labels", name, value.into());
}

pub fn images(pod_spec: &Value) -> impl Iterator<Item = &str> {
    let containers = items_of(&pod_spec["initContainers"]).iter().chain(items_of(&pod_spec["containers"]));
    containers.map(|container| text_of(&container["image"]))
}
