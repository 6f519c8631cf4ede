//! The spec of a claim, alone or as a template, and what it shares with a volume's.

use super::formats::Quantity;
use super::formats::names::subdomain;
use super::node::Node;
use super::selector::check_selector;
use crate::value::go_quote;

pub const CLASS_ANNOTATION: &str = "volume.beta.kubernetes.io/storage-class";

pub fn check_claim_spec(spec: Node) {
    let modes = spec.get("accessModes");
    if !modes.is_set() {
        modes.required("at least 1 access mode is required");
    }
    spec.with("selector", check_selector);
    check_access_modes(modes);
    let storage = spec.get("resources.requests.storage").named("resources[storage]");
    if storage.is_set() {
        check_positive(storage);
    } else {
        storage.required("");
    }
    check_class_and_mode(spec);
    if !spec.text_at("volumeAttributesClassName").is_empty() {
        spec.get("volumeAttributesClassName").conforms(subdomain);
    }
    if spec.has("dataSource") && spec.has("dataSourceRef") && spec.value["dataSource"] != spec.value["dataSourceRef"] {
        spec.invalid_as(spec.value["dataSource"].clone(), "must match dataSourceRef");
    }
    for field in ["dataSource", "dataSourceRef"] {
        spec.with(field, |source| {
            source.require_all(&["name", "kind"]);
            if source.text_at("apiGroup").is_empty() && source.text_at("kind") != "PersistentVolumeClaim" {
                source.invalid_as(
                    source.text_at("kind").into(),
                    "must be 'PersistentVolumeClaim' when referencing the default apiGroup",
                );
            } else if !source.text_at("apiGroup").is_empty() {
                source.get("apiGroup").conforms(subdomain);
            }
        });
    }
}

pub fn check_positive(amount: Node) {
    if Quantity::nanos_of(amount.value) <= 0 {
        amount.invalid("must be greater than zero");
    }
}

pub fn check_access_modes(modes: Node) {
    const MODES: [&str; 4] = ["ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"];
    for mode in modes.items() {
        mode.unnamed().one_of(&MODES);
    }
    let has_any = |wanted: &[&str]| modes.items().any(|mode| wanted.contains(&mode.text()));
    if has_any(&MODES[3..]) && has_any(&MODES[..3]) {
        modes.forbidden("may not use ReadWriteOncePod with other access modes");
    }
}

pub fn check_class_and_mode(spec: Node) {
    if !spec.text_at("storageClassName").is_empty() {
        spec.get("storageClassName").conforms(subdomain);
    }
    spec.get("volumeMode").one_of(&["Block", "Filesystem"]);
}

pub fn warn_of_class_annotation(object: Node) {
    let annotations = object.get("metadata.annotations");
    let class = annotations.key(CLASS_ANNOTATION);
    if class.is_set() {
        class.warn("deprecated since v1.8; use \"storageClassName\" attribute instead");
    }
}

pub fn warn_of_fractional_storage(spec: Node) {
    warn_of_fraction(spec.get("resources.requests").key("storage"));
    warn_of_fraction(spec.get("resources.limits").key("storage"));
}

pub fn warn_of_fraction(bytes: Node) {
    if Quantity::of(bytes.value).is_some_and(|quantity| !quantity.is_whole()) {
        bytes.warn(&format!("fractional byte value {} is invalid, must be an integer", go_quote(bytes.text())));
    }
}
