//! A PersistentVolume, a claim, and a StorageClass.

use super::related::Related;
use super::sheet::{ANNOTATIONS, LABELS, NAME, NAMESPACE, Sheet};
use super::volumes::source;
use crate::apiserver::display::{fill, is_default_class, is_set, storage_class, values_at};
use crate::schema::kinds::POD;
use crate::value::{Value, items_of, text_of};

const FINALIZERS: &str = "Finalizers:\t{metadata.finalizers:go|[]}\n";

fn class_and_status(sheet: &mut Sheet, object: &Value) {
    sheet.line(&format!("StorageClass:\t{}", storage_class(object)));
    if is_set(&object["metadata"]["deletionTimestamp"]) {
        sheet.fill(object, "Status:\tTerminating (lasts {metadata.deletionTimestamp:age})\n");
    } else {
        sheet.fill(object, "Status:\t{status.phase}\n");
    }
}

pub fn volume(sheet: &mut Sheet, volume: &Value) {
    let spec = &volume["spec"];
    sheet.fill_all(volume, &[NAME, LABELS, ANNOTATIONS, FINALIZERS]);
    class_and_status(sheet, volume);
    sheet.line(&format!("Claim:\t{}", fill("{namespace}/{name?}", &spec["claimRef"], 0)));
    sheet.fill(
        spec,
        "Reclaim Policy:\t{persistentVolumeReclaimPolicy}\n\
         Access Modes:\t{accessModes:modes}\n\
         VolumeMode:\t{volumeMode?}\n\
         Capacity:\t{capacity.storage|0}\n",
    );
    let affinity = &spec["nodeAffinity"]["required"];
    sheet.line(if affinity.is_null() { "Node Affinity:\t<none>" } else { "Node Affinity:\t\n  Required Terms:\t" });
    terms(sheet, &affinity["nodeSelectorTerms"], "matchExpressions", "    ");
    sheet.fill(volume, "Message:\t{status.message}\nSource:\n");
    source(sheet, spec);
}

fn terms(sheet: &mut Sheet, terms: &Value, field: &str, indent: &str) {
    let requirement_text = |requirement: &Value| {
        let operator = requirement["operator"].as_str().unwrap_or("In").to_lowercase();
        format!("{} {operator}{}", text_of(&requirement["key"]), fill(" [{values:spaced?}]", requirement, 0))
    };
    for (position, term) in items_of(terms).iter().enumerate() {
        let requirements: Vec<String> = items_of(&term[field]).iter().map(requirement_text).collect();
        sheet.list(&format!("{indent}Term {position}"), &requirements);
    }
}

pub fn claim(sheet: &mut Sheet, claim: &Value, related: &mut Related) {
    let spec = &claim["spec"];
    sheet.fill_all(claim, &[NAME, NAMESPACE]);
    class_and_status(sheet, claim);
    sheet.fill_all(claim, &["Volume:\t{spec.volumeName}\n", LABELS, ANNOTATIONS, FINALIZERS]);
    if is_set(&spec["volumeName"]) {
        sheet.fill(&claim["status"], "Capacity:\t{capacity.storage|0}\nAccess Modes:\t{accessModes:modes}\n");
    } else {
        sheet.write("Capacity:\t\nAccess Modes:\t\n");
    }
    sheet.fill(spec, "VolumeMode:\t{volumeMode?}\n");
    if spec["dataSource"].is_object() {
        sheet.fill(&spec["dataSource"], "DataSource:\n  APIGroup:\t{apiGroup?}\n  Kind:\t{kind}\n  Name:\t{name}\n");
    }
    let users = related.all(POD).into_iter().filter(|pod| uses(pod, claim));
    sheet.list("Used By", &users.map(|pod| text_of(&pod["metadata"]["name"]).into()).collect::<Vec<String>>());
    sheet.section(
        "Conditions:\n  Type\tStatus\tLastProbeTime\tLastTransitionTime\tReason\tMessage\n  \
         ----\t------\t-----------------\t------------------\t------\t-------\n",
        &claim["status"]["conditions"],
        "  {type} \t{status} \t{lastProbeTime:time} \t{lastTransitionTime:time} \t{reason} \t{message}\n",
    );
}

/// A Pod names a claim, or owns that of its ephemeral volume.
fn uses(pod: &Value, claim: &Value) -> bool {
    values_at(pod, "spec.volumes[].persistentVolumeClaim.claimName").contains(&&claim["metadata"]["name"])
        || values_at(claim, "metadata.ownerReferences[].uid").contains(&&pod["metadata"]["uid"])
}

pub fn class(sheet: &mut Sheet, class: &Value) {
    sheet.fill(class, NAME);
    sheet.line(if is_default_class(class) { "IsDefaultClass:\tYes" } else { "IsDefaultClass:\tNo" });
    sheet.fill(
        class,
        "Annotations:\t{metadata.annotations:pairs|<none>}\n\
         Provisioner:\t{provisioner}\n\
         Parameters:\t{parameters:pairs|<none>}\n\
         AllowVolumeExpansion:\t{allowVolumeExpansion:title|<unset>}\n",
    );
    if !is_set(&class["mountOptions"]) {
        sheet.line("MountOptions:\t<none>");
    }
    sheet.section("MountOptions:\n", &class["mountOptions"], "  {}\n");
    sheet.fill(class, "ReclaimPolicy:\t{reclaimPolicy?}\nVolumeBindingMode:\t{volumeBindingMode?}\n");
    if is_set(&class["allowedTopologies"]) {
        sheet.line("AllowedTopologies:\t");
        terms(sheet, &class["allowedTopologies"], "matchLabelExpressions", "  ");
    }
}
