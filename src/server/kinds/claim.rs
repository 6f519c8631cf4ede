//! A PersistentVolumeClaim, alone or as a template.

use super::Kind;
use crate::server::compare::{differences, same};
use crate::server::validation::formats::Quantity;
use crate::server::validation::formats::names::subdomain;
use crate::server::validation::node::Node;
use crate::server::validation::pod::{round_amounts, warn_of_fraction};
use crate::server::validation::selector::check_selector;
use crate::value::Value;
use crate::value::edit::{clear, copy, fill, get, include, text_at};

pub const RULES: Kind = Kind {
    defaults,
    prepare,
    // A new claim is stored without its phase. In a cluster, controllers soon annotate it.
    has_unstored_default: |claim| {
        get(claim, "status.phase") == "Pending" && get(claim, "metadata.annotations").is_null()
    },
    check,
    unchecked: &["the default StorageClass, and whether the claim's class lets it grow"],
    ..Kind::PLAIN
};

pub fn defaults(claim: &mut Value) {
    fill(claim, "spec.volumeMode", "Filesystem");
    fill(claim, "status.phase", "Pending");
    round_amounts(claim, &["spec.resources.limits", "spec.resources.requests", "status.capacity"]);
}

fn prepare(claim: &mut Value, old: Option<&Value>) {
    if old.is_none() {
        include(claim, "metadata.finalizers", "kubernetes.io/pvc-protection".into());
    }
    // A source in another namespace is a feature that is off.
    if !get(claim, "spec.dataSourceRef.namespace").is_null() {
        clear(claim, "spec.dataSourceRef");
    }
    // The older field takes only claims and snapshots, and anything else in it is dropped.
    let is_known = matches!(text_at(claim, "spec.dataSource.kind"), "PersistentVolumeClaim" | "VolumeSnapshot");
    if !is_known && get(claim, "spec.dataSourceRef").is_null() {
        clear(claim, "spec.dataSource");
    }
    fill(claim, "spec.dataSourceRef", get(claim, "spec.dataSource").clone());
    fill(claim, "spec.dataSource", get(claim, "spec.dataSourceRef").clone());
}

fn check(claim: Node) {
    let spec = claim.get("spec");
    check_claim_spec(spec);
    if claim.is_update() {
        check_update(spec);
    }
    warn_of_fractional_storage(spec);
    warn_of_class_annotation(claim);
}

pub fn warn_of_class_annotation(object: Node) {
    let annotations = object.get("metadata.annotations");
    let class = annotations.key("volume.beta.kubernetes.io/storage-class");
    if class.is_set() {
        class.warn("deprecated since v1.8; use \"storageClassName\" attribute instead");
    }
}

pub fn check_claim_spec(spec: Node) {
    let modes = spec.get("accessModes");
    if !modes.is_set() {
        modes.required("at least 1 access mode is required");
    }
    spec.with("selector", check_selector);
    check_access_modes(modes);
    let storage = spec.get("resources.requests.storage").named("resources[storage]");
    match storage.is_set() {
        true => check_positive(storage),
        false => storage.required(""),
    }
    check_class_and_mode(spec);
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
    modes.items().for_each(|mode| mode.unnamed().one_of(&MODES));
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

fn check_update(spec: Node) {
    const STORAGE: &str = "resources.requests.storage";
    let (old, status) = (spec.old(), &spec.old_object()["status"]);
    let mut fixed = spec.value.clone();
    let settable = ["volumeName", "storageClassName"].into_iter().filter(|field| old[field].is_null());
    let resizable = [STORAGE, "volumeAttributesClassName"].into_iter().filter(|_| status["phase"] == "Bound");
    settable.chain(resizable).for_each(|field| copy(&mut fixed, field, old));
    if let Some(place) = differences(&fixed, old).first().filter(|_| !same(&fixed, old)) {
        let rule =
            "spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims";
        spec.forbidden_for(place, rule);
    }
    let [asked, before, capacity] =
        [get(spec.value, STORAGE), get(old, STORAGE), get(status, "capacity.storage")].map(Quantity::nanos_of);
    if asked < before && asked <= capacity {
        spec.get(STORAGE).forbidden("field can not be less than status.capacity");
    }
    spec.unnamed().get("volumeMode").immutable();
}

pub fn warn_of_fractional_storage(spec: Node) {
    warn_of_fraction(spec.get("resources.requests").key("storage"));
    warn_of_fraction(spec.get("resources.limits").key("storage"));
}
