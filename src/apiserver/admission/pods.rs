//! What the plugins for Pods share.

use super::plugin::{Attributes, Operation};
use crate::apiserver::object::Identity;
use crate::apiserver::request::User;
use crate::server::validation::formats::Quantity;
use crate::server::validation::pod::{CONTAINER_LISTS, total_amount};
use crate::server::{Cause, Refusal, Status};
use crate::value::edit::text_at;
use crate::value::{Path, Value, entries_of, items_of, text_of};
use std::collections::BTreeMap;

/// By the name of the resource.
pub type Amounts = BTreeMap<String, Quantity>;

#[derive(Clone, Copy)]
pub struct Container<'a> {
    list: &'static str,
    index: usize,
    pub value: &'a Value,
}

impl<'a> Container<'a> {
    pub fn name(&self) -> &'a str {
        text_of(&self.value["name"])
    }

    /// A field of the container, from the Pod's root.
    pub fn path(&self, fields: &[&str]) -> Path {
        fields.iter().fold(Path::of(&["spec", self.list]).index(self.index), |path, field| path.key(field))
    }
}

pub fn containers_in<'a>(spec: &'a Value, lists: &[&'static str]) -> Vec<Container<'a>> {
    let mut containers = Vec::new();
    for &list in lists {
        let items = items_of(&spec[list]).iter().enumerate();
        containers.extend(items.map(|(index, value)| Container { list, index, value }));
    }
    containers
}

pub fn all_containers(spec: &Value) -> Vec<Container<'_>> {
    containers_in(spec, &CONTAINER_LISTS)
}

/// An ephemeral container has no resources.
pub fn containers_with_resources(spec: &Value) -> Vec<Container<'_>> {
    containers_in(spec, &["containers", "initContainers"])
}

pub fn amounts_of(map: &Value) -> Amounts {
    entries_of(map).filter_map(|(name, amount)| Some((name.clone(), Quantity::of(amount)?))).collect()
}

/// The `requests` or `limits` of the Pod as a whole: its own, or else the most that its containers have at one time.
pub fn pod_amounts(spec: &Value, side: &str) -> Amounts {
    let mut amounts = amounts_of(&spec["resources"][side]);
    for container in containers_with_resources(spec) {
        for (name, _) in entries_of(&container.value["resources"][side]) {
            if !amounts.contains_key(name) {
                amounts.extend(total_amount(spec, side, name).map(|total| (name.clone(), total)));
            }
        }
    }
    amounts
}

/// Where an object has the metadata and the spec of a Pod. That is the root of a Pod itself.
pub fn template_field(identity: &Identity) -> Option<&'static str> {
    if identity.kind.is(("", "ReplicationController")) {
        return Some("spec.template");
    }
    if identity.kind.is(("", "PodTemplate")) {
        return Some("template");
    }
    Some(identity.rules().pod_spec?.strip_suffix("spec")?.trim_end_matches('.'))
}

/// For the mutating chain, in which a Pod with a generated name has only the start of that.
pub fn refuse_unnamed(attributes: &Attributes, pod: &Value, refusal: Refusal) -> Status {
    let prefix = text_at(pod, "metadata.generateName");
    let name = if has_generated_name(attributes, pod) { prefix } else { attributes.identity.name.as_str() };
    Status::forbidden(&attributes.identity.kind, name, &refusal.rule).caused_by(Cause::Refused(Box::new(refusal)))
}

/// Whether a real server makes up this object's name, which it does only after the mutating chain.
pub fn has_generated_name(attributes: &Attributes, object: &Value) -> bool {
    let is_left_to_server = match attributes.request.user {
        User::Person => attributes.request.identity.name.is_empty(),
        User::Controller(_) => object["metadata"]["ownerReferences"][0]["kind"] != "StatefulSet",
    };
    attributes.operation == Operation::Create
        && is_left_to_server
        && !text_at(object, "metadata.generateName").is_empty()
}
