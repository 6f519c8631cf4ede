//! Volumes.

use super::check_alternatives;
use super::env::{VOLUME_FIELDS, check_field_reference, check_resource_reference};
use crate::server::validation::claim::check_claim_spec;
use crate::server::validation::formats::Quantity;
use crate::server::validation::formats::names::{descending_path, dns_label, file_path, no_backsteps, subdomain};
use crate::server::validation::metadata::{check_annotations, check_labels};
use crate::server::validation::node::Node;
use crate::value::{Value, items_of, text_of};
use std::collections::{HashMap, HashSet};

/// The volumes that have no fault, by name. Only these can be mounted.
pub type Volumes<'a> = HashMap<&'a str, &'a Value>;

/// Of two sources, the server blames the one that comes later here.
#[rustfmt::skip]
const SOURCES: [&str; 30] = [
    "emptyDir", "hostPath", "gitRepo", "gcePersistentDisk", "awsElasticBlockStore", "secret", "nfs", "iscsi",
    "glusterfs", "flocker", "persistentVolumeClaim", "rbd", "cinder", "cephfs", "quobyte", "downwardAPI", "fc",
    "flexVolume", "configMap", "azureFile", "vsphereVolume", "photonPersistentDisk", "portworxVolume", "azureDisk",
    "storageos", "projected", "scaleIO", "csi", "ephemeral", "image",
];
#[rustfmt::skip]
const CHECKED: [&str; 12] = [
    "emptyDir", "hostPath", "gitRepo", "secret", "configMap", "nfs", "persistentVolumeClaim", "downwardAPI", "projected",
    "csi", "ephemeral", "image",
];
pub const PULL_POLICIES: [&str; 3] = ["Always", "IfNotPresent", "Never"];
const HOST_PATH_TYPES: [&str; 8] =
    ["", "BlockDevice", "CharDevice", "Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket"];

pub fn check_volumes<'a>(volumes: Node<'a>) -> Volumes<'a> {
    let mut sound = Volumes::new();
    for (volume, value) in volumes.items().zip(items_of(volumes.value)) {
        let faults = volume.fault_count();
        let name = volume.get("name");
        if !check_alternatives(volume, &SOURCES, "volume", &check_inline_source) {
            volume.required("must specify a volume type");
        }
        for source in SOURCES.into_iter().filter(|source| value.get(source).is_some() && !CHECKED.contains(source)) {
            volume.get(source).doubt_if_new(volumes, source, "the rules of this volume type");
        }
        name.require_format(dns_label);
        if sound.contains_key(name.text()) {
            name.duplicate();
        }
        if volume.fault_count() == faults {
            sound.insert(text_of(&value["name"]), value);
        }
    }
    sound
}

/// A PersistentVolume names its secrets in another way.
fn check_inline_source(kind: &str, source: Node) {
    check_source(kind, source);
    source.with("nodePublishSecretRef", |secret| {
        if secret.get("name").require().is_some() {
            secret.unnamed().get("name").conforms(subdomain);
        }
    });
}

pub fn check_source(kind: &str, source: Node) {
    match kind {
        "emptyDir" if Quantity::nanos_of(&source.value["sizeLimit"]) < 0 => {
            source.get("sizeLimit").forbidden("SizeLimit field must be a valid resource quantity");
        }
        "hostPath" => {
            if let Some(path) = source.get("path").require() {
                path.conforms(no_backsteps);
                source.get("type").one_of(&HOST_PATH_TYPES);
            }
        }
        "gitRepo" => {
            source.require_all(&["repository"]);
            source.get("directory").conforms(descending_path);
        }
        "secret" | "configMap" => {
            source.require_all(&[if kind == "secret" { "secretName" } else { "name" }]);
            check_mode(source.get("defaultMode"));
            source.each("items", check_key_to_path);
        }
        "nfs" => {
            source.require_all(&["server", "path"]);
            if !source.text_at("path").starts_with('/') {
                source.get("path").invalid("must be an absolute path");
            }
        }
        "persistentVolumeClaim" => source.require_all(&["claimName"]),
        "downwardAPI" => {
            check_mode(source.get("defaultMode"));
            check_pod_files(source);
        }
        "projected" => check_projected(source),
        "csi" => {
            if source.text_at("driver").len() > 63 {
                source.get("driver").too_long(63);
            }
            let driver = source.get("driver");
            driver.require();
            driver.text_conforms(driver.text(), |name| subdomain(&name.to_ascii_lowercase()));
        }
        "ephemeral" => check_claim_template(source.get("volumeClaimTemplate")),
        "image" => {
            // A template may leave it to whoever makes the Pod.
            if source.object()["kind"] == "Pod" {
                source.require_all(&["reference"]);
            }
            source.get("pullPolicy").one_of(&PULL_POLICIES);
        }
        _ => {}
    }
}

fn check_mode(mode: Node) {
    if !(0..=0o777).contains(&mode.int()) {
        mode.invalid("must be a number between 0 and 0777 (octal), both inclusive");
    }
}

fn check_key_to_path(item: Node) {
    item.require_all(&["key"]);
    item.get("path").require_format(file_path);
    check_mode(item.get("mode"));
}

fn check_pod_files(source: Node) {
    for file in source.get("items").unnamed().items().map(Node::unnamed) {
        let resource = file.get("resourceFieldRef");
        file.get("path").require_format(file_path);
        if file.has("fieldRef") {
            check_field_reference(file.get("fieldRef"), &VOLUME_FIELDS);
            if resource.is_set() {
                file.invalid_as("resource".into(), "fieldRef and resourceFieldRef can not be specified simultaneously");
            }
        } else if !resource.is_set() {
            file.required("one of fieldRef and resourceFieldRef is required");
        } else if resource.get("containerName").require().is_some() {
            check_resource_reference(resource);
        }
        check_mode(file.get("mode"));
    }
}

fn check_projected(projected: Node) {
    check_mode(projected.get("defaultMode"));
    let mut paths = HashSet::new();
    for source in projected.get("sources").items() {
        for kind in ["secret", "configMap", "downwardAPI"].into_iter().filter(|kind| source.has(kind)) {
            let files = source.get(kind);
            if kind == "downwardAPI" {
                check_pod_files(files);
            } else {
                files.require_all(&["name"]);
                files.each("items", check_key_to_path);
            }
            for path in items_of(&files.value["items"]).iter().map(|item| text_of(&item["path"])) {
                if !path.is_empty() && !paths.insert(path.to_owned()) {
                    let shown = if kind == "downwardAPI" { path } else { files.text_at("name") };
                    projected.invalid_as(shown.into(), "conflicting duplicate paths");
                }
            }
        }
        source.with("serviceAccountToken", |token| {
            let lifetime = token.get("expirationSeconds");
            if lifetime.int() < 600 {
                lifetime.invalid("may not specify a duration less than 10 minutes");
            } else if lifetime.int() > 1 << 32 {
                lifetime.invalid("may not specify a duration larger than 2^32 seconds");
            }
        });
        if source.has("serviceAccountToken") {
            projected.suffixed("path").holding(&source.value["serviceAccountToken"]["path"]).require_format(file_path);
        }
        for kind in ["clusterTrustBundle", "podCertificate"] {
            source.with(kind, |source| source.doubt("the rules of this kind of source"));
        }
        if source.count_of(&["secret", "configMap", "downwardAPI", "serviceAccountToken"]) > 1 {
            source.forbidden("may not specify more than 1 volume type per source");
        }
    }
}

fn check_claim_template(template: Node) {
    if !template.is_set() {
        return template.required("");
    }
    let metadata = template.get("metadata");
    check_annotations(metadata.get("annotations"));
    check_labels(metadata.get("labels"));
    for (field, _) in metadata.entries().filter(|(field, _)| !matches!(*field, "labels" | "annotations")) {
        metadata.property(field).named(if field == "uid" { "uID" } else { field }).forbidden("cannot be set");
    }
    check_claim_spec(template.get("spec"));
}
