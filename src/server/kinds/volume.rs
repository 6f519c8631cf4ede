//! A PersistentVolume.

use super::rules::{Deferred, KindRules};
use crate::server::validation::claim::{
    check_access_modes, check_class_and_mode, check_positive, warn_of_class_annotation,
};
use crate::server::validation::formats::names::{dns_label, no_backsteps, subdomain};
use crate::server::validation::node::Node;
use crate::server::validation::pod::{
    check_node_selector, check_volume_source, current_node_label, round_amounts, warn_of_node_label,
};
use crate::value::edit::{each, fill, get, include, set};
use crate::value::{Value, entries_of, items_of, sort_by, text_of};

pub const RULES: KindRules = KindRules {
    recreation: |_, _| {
        "See that its `persistentVolumeReclaimPolicy` is `Retain`, so that the data stays. Then delete it and create \
         it again."
    },
    defaults: default_volume,
    prepare: prepare_volume,
    check,
    deferred: Deferred::Main,
    returns_deleted: true,
    unchecked: &[VENDORS],
    unchecked_status: &["when `lastPhaseTransitionTime` moves: it is left as it was sent"],
    ..KindRules::MODELLED
};

const VENDORS: &str = "the fields and defaults of vendor-specific volume types";

/// Every other field of a volume's spec is a source.
const SETTINGS: [&str; 9] = [
    "capacity",
    "accessModes",
    "claimRef",
    "persistentVolumeReclaimPolicy",
    "storageClassName",
    "mountOptions",
    "volumeMode",
    "nodeAffinity",
    "volumeAttributesClassName",
];

/// Of two sources, the server blames the one that comes later here. Vendors' sources stand at the gap.
const SOURCE_ORDER: [&str; 5] = ["hostPath", "nfs", "", "local", "csi"];

fn default_volume(volume: &mut Value) {
    fill(volume, "spec.hostPath.type", "");
    fill(volume, "spec.persistentVolumeReclaimPolicy", "Retain");
    fill(volume, "spec.volumeMode", "Filesystem");
    fill(volume, "status.phase", "Pending");
    round_amounts(volume, &["spec.capacity"]);
}

fn prepare_volume(volume: &mut Value, old: Option<&Value>) {
    if old.is_none() {
        include(volume, "metadata.finalizers", "kubernetes.io/pv-protection".into());
        set(volume, "status.lastPhaseTransitionTime", get(volume, "metadata.creationTimestamp").clone());
    }
}

fn check(volume: Node) {
    let spec = volume.get("spec");
    let modes = spec.get("accessModes");
    let capacity = spec.get("capacity");
    let policy = spec.get("persistentVolumeReclaimPolicy");
    for field in [modes, capacity] {
        if !field.is_set() {
            field.required("");
        }
    }
    check_access_modes(modes);
    if !capacity.has("storage") || capacity.entries().count() > 1 {
        capacity.unsupported_as(capacity.value.clone(), vec!["storage".into()]);
    }
    for (_, amount) in capacity.entries() {
        if amount.text().starts_with('-') {
            amount.invalid("must be a valid resource quantity");
        }
        check_positive(amount);
    }
    policy.one_of(&["Delete", "Recycle", "Retain"]);
    spec.with("nodeAffinity", |affinity| {
        let required = affinity.get("required");
        if required.is_set() {
            check_node_selector(required);
        } else {
            required.required("must specify required node constraints");
        }
    });

    let path = spec.text_at("hostPath.path");
    let is_root = path.starts_with('/') && path.split('/').all(|segment| matches!(segment, "" | "."));
    if is_root && policy.text() == "Recycle" {
        policy.forbidden("may not be 'recycle' for a hostPath mount of '/'");
    }
    check_class_and_mode(spec);
    check_source(spec);
    spec.unnamed().get("volumeMode").immutable();
    check_affinity_kept(spec.unnamed().get("nodeAffinity"));
    check_attributes_class(spec.get("volumeAttributesClassName"));
    warn_of_class_annotation(volume);
    if policy.text() == "Recycle" {
        policy.warn("The Recycle reclaim policy is deprecated. Instead, the recommended approach is to use dynamic provisioning.");
    }
    spec.each("nodeAffinity.required.nodeSelectorTerms", |term| {
        term.each("matchExpressions", |requirement| warn_of_node_label(requirement.get("key")));
    });
}

fn check_source(spec: Node) {
    let sources = |spec| entries_of(spec).map(|(field, _)| field.as_str()).filter(|field| !SETTINGS.contains(field));
    if sources(spec.value).next().is_none() {
        spec.required("must specify a volume type");
    }
    let mut present: Vec<_> = sources(spec.value).collect();
    let rank = |field: &str| SOURCE_ORDER.iter().position(|known| *known == field).unwrap_or(2);
    sort_by(&mut present, |a, b| rank(a).cmp(&rank(b)));
    for field in present.iter().skip(1) {
        spec.get(field).forbidden("may not specify more than 1 volume type");
    }
    if present.first() == Some(&"local") && !spec.has("nodeAffinity") {
        spec.get("nodeAffinity").required("Local volume requires node affinity");
    }
    if spec.has("volumeAttributesClassName") && !spec.has("csi") {
        spec.get("csi").required("has to be specified when using volumeAttributesClassName");
    }
    if let Some(field) = present.first() {
        check_source_fields(field, spec.get(field));
    }
    // A volume may be given the secret that lets it grow.
    let gains_secret = |source: &Node| {
        let mut rest = source.value.clone();
        crate::value::edit::clear(&mut rest, "controllerExpandSecretRef");
        rest == *source.old()
    };
    let all = sources(spec.value).chain(sources(spec.old())).map(|field| spec.get(field));
    if let Some(source) = all.filter(Node::changed).find(|source| !gains_secret(source)) {
        source.named("persistentvolumesource").forbidden("spec.persistentvolumesource is immutable after creation");
    }
}

fn check_source_fields(kind: &str, source: Node) {
    match kind {
        "local" => source.get("path").require_format(no_backsteps),
        "hostPath" | "nfs" => check_volume_source(kind, source),
        "csi" => {
            check_volume_source(kind, source);
            source.get("volumeHandle").require();
            for field in [
                "controllerPublishSecretRef",
                "controllerExpandSecretRef",
                "nodePublishSecretRef",
                "nodeExpandSecretRef",
            ] {
                source.with(field, |secret| {
                    secret.get("name").require_format(subdomain);
                    secret.get("namespace").require_format(dns_label);
                });
            }
        }
        _ => source.doubt(VENDORS),
    }
}

/// Once set, the affinity may change only from a beta label to the label that replaced it.
fn check_affinity_kept(affinity: Node) {
    let old_terms = items_of(get(affinity.old(), "required.nodeSelectorTerms"));
    let mut old_keys = old_terms.iter().flat_map(|term| items_of(&term["matchExpressions"])).map(|old| &old["key"]);
    let mut undone = affinity.value.clone();
    each(&mut undone, "required.nodeSelectorTerms[].matchExpressions[].key", &mut |key| {
        if let Some(old) = old_keys.next().filter(|old| current_node_label(text_of(old)) == key.as_str()) {
            *key = old.clone();
        }
    });
    if !affinity.old().is_null() && undone != *affinity.old() {
        affinity.invalid_as(affinity.value.clone(), "field is immutable, except for updating from beta label to GA");
    }
}

fn check_attributes_class(class: Node) {
    match class.value.as_str() {
        Some("") => class.required("an empty string is disallowed"),
        None if !class.old().is_null() => class.forbidden("update from non-nil value to nil is forbidden"),
        _ => class.conforms(subdomain),
    }
}
