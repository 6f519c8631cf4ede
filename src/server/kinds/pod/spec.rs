//! What holds for a Pod's spec at every endpoint.

use crate::server::validation::formats::Quantity;
use crate::server::validation::formats::names::subdomain;
use crate::server::validation::node::Node;
use crate::server::validation::pod;
use crate::value::{Value, entries_of, go_quote, items_of};
use std::collections::HashSet;

pub const LISTS: [&str; 2] = ["containers", "initContainers"];

pub fn quality_of_service(spec: &Value) -> &'static str {
    let containers = LISTS.iter().flat_map(|list| items_of(&spec[list]));
    let owners: Vec<_> =
        if entries_of(&spec["resources"]).next().is_some() { vec![spec] } else { containers.collect() };
    let amounts = |owner: &Value, name: &str| {
        ["requests", "limits"].map(|side| Quantity::nanos_of(&owner["resources"][side][name]))
    };
    let pairs: Vec<_> = owners.iter().flat_map(|owner| [amounts(owner, "cpu"), amounts(owner, "memory")]).collect();
    match () {
        () if pairs.iter().all(|pair| *pair == [0, 0]) => "BestEffort",
        () if pairs.iter().all(|[request, limit]| request == limit && *limit > 0) => "Guaranteed",
        () => "Burstable",
    }
}

pub fn check_as_a_whole(object: Node) {
    let spec = object.get("spec");
    pod::check_special_annotations(object.get("metadata.annotations"));
    let annotations = object.get("metadata.annotations");
    let mirror = annotations.key("kubernetes.io/config.mirror");
    if mirror.is_set() && !spec.has("nodeName") {
        mirror.invalid("must set spec.nodeName if mirror pod annotation is set");
    }
    pod::check_spec(spec);
    check_ephemeral_claims(spec.get("volumes"), object.text_at("metadata.name"));
    for list in LISTS {
        spec.each(list, |container| {
            let image = container.get("image");
            if image.text().trim() != image.text() {
                image.invalid("must not have leading or trailing whitespace");
            }
        });
    }
}

/// The claim of an ephemeral volume is named after the Pod and the volume.
fn check_ephemeral_claims(volumes: Node, pod_name: &str) {
    let mut claims = HashSet::new();
    for volume in volumes.items().filter(|volume| volume.has("ephemeral") && !volume.text_at("name").is_empty()) {
        let claim = format!("{pod_name}-{}", volume.text_at("name"));
        for complaint in subdomain(&claim) {
            volume.get("name").invalid(&format!("PVC name {}: {complaint}", go_quote(&claim)));
        }
        claims.insert(claim);
    }
    for volume in volumes.items() {
        let claim = volume.get("persistentVolumeClaim.claimName");
        if claims.contains(claim.text()) {
            claim.invalid("must not reference a PVC that gets created for an ephemeral volume");
        }
    }
}
