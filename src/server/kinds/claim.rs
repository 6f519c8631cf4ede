//! A PersistentVolumeClaim.

use super::rules::{Deferred, KindRules};
use crate::schema::{Gate, Release};
use crate::server::validation::claim::{
    CLASS_ANNOTATION, check_claim_spec, warn_of_class_annotation, warn_of_fractional_storage,
};
use crate::server::validation::compare::{differences, same};
use crate::server::validation::formats::Quantity;
use crate::server::validation::node::Node;
use crate::server::validation::pod::round_amounts;
use crate::value::Value;
use crate::value::edit::{clear, copy, fill, get, include, text_at};

const STORAGE: &str = "resources.requests.storage";
const RESIZING: &str = "the fields that track a resize";

pub const RULES: KindRules = KindRules {
    recreation: |claim, field| match field {
        "resources" if claim["status"]["phase"] != "Bound" => {
            "Only a claim that is bound can grow. Wait until it is, or delete it and create it again."
        }
        _ => {
            "Create another claim and copy the data. Deleting this one deletes its volume too, unless the volume's \
             reclaim policy is `Retain`."
        }
    },
    defaults,
    drop_gated,
    prepare,
    // A new claim is stored without its phase. In a cluster, controllers soon annotate it.
    has_unstored_default: |claim| {
        get(claim, "status.phase") == "Pending" && get(claim, "metadata.annotations").is_null()
    },
    check,
    check_status: |status| {
        crate::server::validation::pod::check_amounts(status.get("capacity"));
        status.get("allocatedResources").doubt(RESIZING);
        status.get("allocatedResourceStatuses").doubt(RESIZING);
    },
    returns_deleted: true,
    unchecked_status: &[RESIZING],
    deferred: Deferred::All,
    ..KindRules::MODELLED
};

pub fn defaults(claim: &mut Value) {
    fill(claim, "spec.volumeMode", "Filesystem");
    fill(claim, "status.phase", "Pending");
    round_amounts(claim, &["spec.resources.limits", "spec.resources.requests", "status.capacity"]);
}

fn drop_gated(claim: &mut Value, _old: &Value, release: &Release) {
    let is_from_other_namespace = !get(claim, "spec.dataSourceRef.namespace").is_null();
    if is_from_other_namespace && !release.is_on(Gate::CrossNamespaceVolumeDataSource) {
        clear(claim, "spec.dataSourceRef");
    }
}

fn prepare(claim: &mut Value, old: Option<&Value>) {
    if old.is_none() {
        include(claim, "metadata.finalizers", "kubernetes.io/pvc-protection".into());
    }

    // The older field takes only claims and snapshots, and anything else in it is dropped.
    let source = (text_at(claim, "spec.dataSource.apiGroup"), text_at(claim, "spec.dataSource.kind"));
    let is_known = matches!(source, ("", "PersistentVolumeClaim") | ("snapshot.storage.k8s.io", "VolumeSnapshot"));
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
        check_update(spec, claim.get("metadata.annotations").key(CLASS_ANNOTATION));
    }
    warn_of_fractional_storage(spec);
    warn_of_class_annotation(claim);
}

fn check_update(spec: Node, annotation: Node) {
    let (old, status) = (spec.old(), &spec.old_object()["status"]);
    let mut fixed = spec.value.clone();
    // The class may be set once, and only to what the old annotation said, which may then go.
    let class = &spec.value["storageClassName"];
    let takes_over = old["storageClassName"].is_null() && !class.is_null() && class == annotation.old();
    if annotation.text() != crate::value::text_of(annotation.old()) && (annotation.is_set() || !takes_over) {
        annotation.named(CLASS_ANNOTATION).invalid("field is immutable");
    }
    let settable = ["volumeName", "storageClassName"].into_iter().filter(|field| old[field].is_null());
    let settable = settable.filter(|field| *field == "volumeName" || takes_over || annotation.old().is_null());
    for field in settable {
        copy(&mut fixed, field, old);
    }
    if status["phase"] == "Bound" {
        copy(&mut fixed, STORAGE, old);
        copy(&mut fixed, "volumeAttributesClassName", old);
    }
    if !same(&fixed, old)
        && let Some(place) = differences(&fixed, old).first()
    {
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
    let attributes = spec.get("volumeAttributesClassName");
    if attributes.changed() && attributes.text().is_empty() && !status["currentVolumeAttributesClassName"].is_null() {
        let nothing = if attributes.is_set() { "empty string" } else { "nil" };
        attributes.forbidden(&format!(
            "update to {nothing} is forbidden when status.currentVolumeAttributesClassName is not nil"
        ));
    }
}
