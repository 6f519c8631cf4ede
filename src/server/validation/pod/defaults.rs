//! What the server fills into a Pod spec, and what it takes out.

use super::CONTAINER_LISTS;
use crate::schema::{Gate, Release};
use crate::server::validation::formats::Quantity;
use crate::value::edit::{each, empty_map, fill, put, text_at};
use crate::value::{Value, entries_of};

const PROBES: [&str; 3] = ["livenessProbe", "readinessProbe", "startupProbe"];
const FILE_MODE: i64 = 0o644;

const VOLUME_DEFAULTS: [(&str, &str); 13] = [
    ("hostPath.type", ""),
    ("downwardAPI.items[].fieldRef.apiVersion", "v1"),
    ("projected.sources[].downwardAPI.items[].fieldRef.apiVersion", "v1"),
    ("ephemeral.volumeClaimTemplate.spec.volumeMode", "Filesystem"),
    ("iscsi.iscsiInterface", "default"),
    ("rbd.pool", "rbd"),
    ("rbd.user", "admin"),
    ("rbd.keyring", "/etc/ceph/keyring"),
    ("azureDisk.cachingMode", "ReadWrite"),
    ("azureDisk.fsType", "ext4"),
    ("azureDisk.kind", "Shared"),
    ("scaleIO.storageMode", "ThinProvisioned"),
    ("scaleIO.fsType", "xfs"),
];

pub fn default_spec(spec: &mut Value) {
    each(spec, "volumes[]", &mut default_volume);
    each_container(spec, &mut default_container);
    fill(spec, "restartPolicy", "Always");
    fill(spec, "terminationGracePeriodSeconds", 30);
    fill(spec, "dnsPolicy", "ClusterFirst");
    // `serviceAccount` is an old name, and the new one wins.
    fill(spec, "serviceAccountName", spec["serviceAccount"].clone());
    put(spec, "serviceAccount", spec["serviceAccountName"].clone());
    fill(spec, "securityContext", empty_map());
    fill(spec, "schedulerName", "default-scheduler");
    round_amounts(spec, &["overhead", "resources.limits", "resources.requests"]);
}

/// `place` is where the object has its Pod spec.
pub fn default_gated_spec(object: &mut Value, release: &Release, place: &str) {
    if release.is_on(Gate::ImageVolume) {
        each(object, &format!("{place}.volumes[].image"), &mut |image| {
            fill(image, "pullPolicy", pull_policy(text_at(image, "reference")));
        });
    }
}

pub fn each_container(spec: &mut Value, visit: &mut dyn FnMut(&mut Value)) {
    for list in CONTAINER_LISTS {
        spec.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten().for_each(&mut *visit);
    }
}

fn default_container(container: &mut Value) {
    fill(container, "terminationMessagePath", "/dev/termination-log");
    fill(container, "terminationMessagePolicy", "File");
    fill(container, "imagePullPolicy", pull_policy(text_at(container, "image")));
    fill(container, "ports[].protocol", "TCP");
    fill(container, "env[].valueFrom.fieldRef.apiVersion", "v1");
    fill(container, "env[].valueFrom.fileKeyRef.optional", false);
    round_amounts(container, &["resources.limits", "resources.requests"]);
    for probe in PROBES {
        each(container, probe, &mut default_probe);
    }
    for hook in ["lifecycle.postStart", "lifecycle.preStop"] {
        each(container, hook, &mut default_handler);
    }
}

fn pull_policy(image: &str) -> &'static str {
    if is_latest(image) { "Always" } else { "IfNotPresent" }
}

/// Whether the image's tag is `latest`, said or implied. A name that does not parse has no tag.
fn is_latest(image: &str) -> bool {
    let (name, digest) = image.split_once('@').map_or((image, None), |(name, digest)| (name, Some(digest)));
    let (repository, tag) = match name.rsplit_once(':') {
        Some((repository, tag)) if !tag.contains('/') => (repository, Some(tag)),
        _ => (name, None),
    };
    let is_host = |host: &str| host.contains(['.', ':']) || host.contains(|letter: char| letter.is_ascii_uppercase());
    let path = repository.split_once('/').filter(|(host, _)| is_host(host)).map_or(repository, |(_, path)| path);
    let is_letter = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit();
    let is_component = |part: &str| {
        part.starts_with(is_letter)
            && part.ends_with(is_letter)
            && part.chars().all(|c| is_letter(c) || "._-".contains(c))
    };
    let parses = path.split('/').all(is_component)
        && !repository.contains(['$', '{', '<', ' '])
        && digest.is_none_or(|digest| digest.len() >= "sha256:".len() + 64);
    parses && tag.map_or(digest.is_none(), |tag| tag == "latest")
}

fn default_probe(probe: &mut Value) {
    default_handler(probe);
    fill(probe, "grpc.service", "");
    for (field, default) in
        [("timeoutSeconds", 1), ("periodSeconds", 10), ("successThreshold", 1), ("failureThreshold", 3)]
    {
        fill(probe, field, default);
    }
}

fn default_handler(handler: &mut Value) {
    fill(handler, "httpGet.path", "/");
    fill(handler, "httpGet.scheme", "HTTP");
}

fn default_volume(volume: &mut Value) {
    if entries_of(volume).all(|(key, _)| key == "name") {
        fill(volume, "emptyDir", empty_map());
    }
    for source in ["secret", "configMap", "downwardAPI", "projected"] {
        each(volume, source, &mut |source| fill(source, "defaultMode", FILE_MODE));
    }
    for (field, default) in VOLUME_DEFAULTS {
        fill(volume, field, default);
    }
    fill(volume, "azureDisk.readOnly", false);
    fill(volume, "projected.sources[].serviceAccountToken.expirationSeconds", 3600);
    each(volume, "ephemeral.volumeClaimTemplate.spec.resources", &mut |resources| {
        round_amounts(resources, &["limits", "requests"]);
    });
}

/// Rounds every amount in the maps at `fields` up to a thousandth.
pub fn round_amounts(value: &mut Value, fields: &[&str]) {
    for field in fields {
        each(value, field, &mut |amounts| {
            for amount in amounts.as_object_mut().into_iter().flat_map(|map| map.values_mut()) {
                if let Some(quantity) = Quantity::of(amount) {
                    *amount = quantity.rounded_to_milli().canonical().into();
                }
            }
        });
    }
}
