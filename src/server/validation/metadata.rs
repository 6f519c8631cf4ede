//! The rules for every object's `metadata`.

use super::formats::Format;
use super::formats::names::{completed, dns_label, label_value, qualified_name};
use super::node::Node;
use crate::schema::{group_of, version_of};
use crate::value::edit::each;
use crate::value::{Value, go_quote, items_of, sort_by, text_of};
use std::collections::HashSet;

const MAX_ANNOTATION_BYTES: usize = 256 * 1024;
const STANDARD_FINALIZERS: [&str; 3] = ["kubernetes", "orphan", "foregroundDeletion"];

/// Whether a finalizer's name needs a domain.
#[derive(Clone, Copy)]
pub enum Finalizers {
    Qualified,
    PreferQualified,
    Any,
}

pub fn check(metadata: Node, name: Format, domains: Finalizers) {
    if !metadata.has("name") {
        metadata.get("name").required("name or generateName is required");
    }
    check_fields(metadata, name);
    let finalizers = metadata.get("finalizers");
    if metadata.is_update() {
        if !metadata.old()["deletionTimestamp"].is_null() {
            forbid_new_finalizers(finalizers);
        }
        for field in ["uid", "deletionTimestamp", "deletionGracePeriodSeconds"] {
            metadata.get(field).immutable();
        }
    }
    check_finalizer_domains(finalizers, domains);
}

/// What holds for an embedded object too.
pub fn check_fields(metadata: Node, name: Format) {
    metadata.get("name").conforms(name);
    metadata.get("namespace").conforms(dns_label);
    metadata.get("generation").non_negative();
    check_labels(metadata.get("labels"));
    check_annotations(metadata.get("annotations"));
    check_owners(metadata.get("ownerReferences"));
    check_finalizers(metadata.get("finalizers"));
}

pub fn check_name_prefix(prefix: Node, name: Format) {
    if prefix.is_set() {
        for complaint in &name(&completed(prefix.text())) {
            prefix.invalid(complaint);
        }
    }
}

pub fn check_labels(labels: Node) {
    for (key, value) in labels.entries() {
        value.unnamed().text_conforms(key, qualified_name);
        value.unnamed().conforms(label_value);
    }
}

pub fn check_annotations(annotations: Node) {
    let mut bytes = 0;
    for (key, value) in annotations.entries() {
        for complaint in qualified_name(&key.to_ascii_lowercase()) {
            value.unnamed().invalid_as(key.into(), &complaint);
        }
        bytes += key.len() + value.text().len();
    }
    if bytes > MAX_ANNOTATION_BYTES {
        annotations.too_long(MAX_ANNOTATION_BYTES);
    }
}

fn check_owners(owners: Node) {
    let mut controller = None;
    for owner in owners.items().map(Node::unnamed) {
        let api_version = owner.text_at("apiVersion");
        let kind = owner.text_at("kind");
        if version_of(api_version).is_empty() || version_of(api_version).contains('/') {
            owner.get("apiVersion").invalid("version must not be empty");
        }
        for field in ["kind", "name", "uid"].into_iter().filter(|field| owner.text_at(field).is_empty()) {
            owner.get(field).invalid("must not be empty");
        }
        if (group_of(api_version), version_of(api_version), kind) == ("", "v1", "Event") {
            owner.invalid("/v1, Kind=Event is disallowed from being an owner");
        }
        if owner.get("controller").is_true() {
            let this = format!("{kind}/{}", owner.text_at("name"));
            match &controller {
                Some(first) => {
                    let rule = "Only one reference can have Controller set to true.";
                    owners.invalid(&format!("{rule} Found \"true\" in references for {first} and {this}"));
                    return;
                }
                None => controller = Some(this),
            }
        }
    }
}

fn check_finalizers(finalizers: Node) {
    for finalizer in finalizers.items() {
        finalizer.unnamed().conforms(qualified_name);
    }
    let has = |name| finalizers.items().any(|finalizer| finalizer.text() == name);
    if has("orphan") && has("foregroundDeletion") {
        finalizers.invalid("finalizer orphan and foregroundDeletion cannot be both set");
    }
}

fn added_finalizers(finalizers: Node) -> Vec<String> {
    let old: HashSet<_> = items_of(finalizers.old()).iter().map(text_of).collect();
    let names = finalizers.items().map(|finalizer| finalizer.text());
    let mut added: Vec<_> = names.filter(|name| !old.contains(name)).map(String::from).collect();
    sort_by(&mut added, Ord::cmp);
    added.dedup();
    added
}

fn forbid_new_finalizers(finalizers: Node) {
    let added: Vec<_> = added_finalizers(finalizers).iter().map(|name| go_quote(name)).collect();
    if !added.is_empty() {
        let rule = "no new finalizers can be added if the object is being deleted";
        finalizers.forbidden(&format!("{rule}, found new finalizers []string{{{}}}", added.join(", ")));
    }
}

fn is_bare(finalizer: &str) -> bool {
    !finalizer.contains('/') && !STANDARD_FINALIZERS.contains(&finalizer)
}

pub fn check_finalizer_domain(finalizer: Node) {
    if is_bare(finalizer.text()) {
        finalizer.invalid("name is neither a standard finalizer name nor is it fully qualified");
    }
}

pub fn check_finalizer_domains(finalizers: Node, rule: Finalizers) {
    match rule {
        Finalizers::Any => {}
        Finalizers::Qualified => finalizers.items().for_each(check_finalizer_domain),
        Finalizers::PreferQualified => {
            for name in added_finalizers(finalizers).iter().filter(|name| is_bare(name)) {
                let path = if name.contains('.') { " including a path (/)" } else { "" };
                let advice = "to avoid accidental conflicts with other finalizer writers";
                finalizers
                    .warn(&format!("{}: prefer a domain-qualified finalizer name{path} {advice}", go_quote(name)));
            }
        }
    }
}

/// Merges identical owner references, and gives the server's warning. `when` is a part of that text.
pub fn drop_repeated_owners(object: &mut Value, when: &str) -> Option<String> {
    let mut repeated = Vec::new();
    each(object, "metadata.ownerReferences", &mut |owners| {
        let Some(owners) = owners.as_array_mut().filter(|owners| owners.len() > 1) else { return };
        let mut seen = HashSet::new();
        owners.retain(|owner| {
            let fields = ["apiVersion", "kind", "name", "uid", "controller", "blockOwnerDeletion"];
            let is_new = seen.insert(fields.map(|field| owner[field].to_string()).concat());
            if !is_new {
                repeated.push(text_of(&owner["uid"]).to_owned());
            }
            is_new
        });
    });
    (!repeated.is_empty()).then(|| {
        format!(
            ".metadata.ownerReferences contains duplicate entries{when}; API server dedups owner references in 1.20+, \
             and may reject such requests as early as 1.24; please fix your requests; duplicate UID(s) observed: {}",
            repeated.join(", ")
        )
    })
}
