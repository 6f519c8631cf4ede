//! PersistentVolume and StorageClass.

use super::Kind;
use super::claim::{check_access_modes, check_class_and_mode, check_positive, warn_of_class_annotation};
use crate::server::validation::formats::names::qualified_name;
use crate::server::validation::node::Node;
use crate::server::validation::pod::{check_node_selector, round_amounts, warn_of_node_label};
use crate::value::edit::{fill, get, include, set};
use crate::value::{Value, entries_of, sort_by};

pub const VOLUME_RULES: Kind = Kind {
    defaults: default_volume,
    prepare: prepare_volume,
    check: check_volume,
    unchecked: &["the fields and defaults of the volume's source"],
    unchecked_status: &["This kind's `lastPhaseTransitionTime` is left as it was sent."],
    ..Kind::PLAIN
};

pub const CLASS_RULES: Kind = Kind {
    defaults: |class| {
        fill(class, "reclaimPolicy", "Delete");
        fill(class, "volumeBindingMode", "Immediate");
    },
    check: check_class,
    unchecked: &["`allowedTopologies` and the size of `parameters`"],
    ..Kind::PLAIN
};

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

fn check_volume(volume: Node) {
    let spec = volume.get("spec");
    let (modes, capacity, policy) =
        (spec.get("accessModes"), spec.get("capacity"), spec.get("persistentVolumeReclaimPolicy"));
    [modes, capacity].iter().filter(|field| !field.is_set()).for_each(|field| field.required(""));
    check_access_modes(modes);
    if !capacity.has("storage") || capacity.entries().count() > 1 {
        capacity.holding(&crate::value::edit::empty_map()).unsupported(&["storage"]);
    }
    for (_, amount) in capacity.entries() {
        if amount.text().starts_with('-') {
            amount.invalid("must be a valid resource quantity");
        }
        check_positive(amount);
    }
    policy.one_of(&["Delete", "Recycle", "Retain"]);
    spec.with("nodeAffinity", |affinity| match affinity.has("required") {
        true => check_node_selector(affinity.get("required")),
        false => affinity.get("required").required("must specify required node constraints"),
    });

    check_class_and_mode(spec);
    check_source(spec);
    spec.unnamed().get("volumeMode").immutable();
    if !spec.get("nodeAffinity").old().is_null() {
        spec.unnamed().get("nodeAffinity").immutable();
    }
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
    if spec.has("local") && !spec.has("nodeAffinity") && present.len() == 1 {
        spec.get("nodeAffinity").required("Local volume requires node affinity");
    }
    if spec.has("volumeAttributesClassName") && !spec.has("csi") {
        spec.get("csi").required("has to be specified when using volumeAttributesClassName");
    }
    if let Some(source) =
        sources(spec.value).chain(sources(spec.old())).map(|field| spec.get(field)).find(Node::changed)
    {
        source.named("persistentvolumesource").forbidden("spec.persistentvolumesource is immutable after creation");
    }
}

fn check_class(class: Node) {
    let provisioner = class.get("provisioner");
    provisioner.require_format(|name| qualified_name(&name.to_lowercase()));
    if !class.text_at("reclaimPolicy").is_empty() {
        class.get("reclaimPolicy").one_of(&["Delete", "Retain"]);
    }
    class.get("volumeBindingMode").one_of(&["Immediate", "WaitForFirstConsumer"]);
    for field in ["parameters", "provisioner", "reclaimPolicy"].into_iter().filter(|field| class.get(field).changed()) {
        class.get(field).forbidden(&format!("updates to {field} are forbidden."));
    }
    class.get("volumeBindingMode").immutable();
}
