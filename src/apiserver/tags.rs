//! What the store files an object under, besides its name and its uid.

use super::object::{Identity, Object};
use crate::schema::kinds::{POD, SERVICE};
use crate::server::verbs::delete::DeleteStrategy;
use crate::value::{Value, items_of};
use std::sync::Arc;

/// Something that objects are looked up by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tag {
    Owner(Arc<str>),
    Namespace(Arc<str>),
    Definition(Arc<str>),
    /// `namespace/name`
    Claim(Arc<str>),
    /// A Service's cluster IP or node port.
    Allocated(Arc<str>),
}

pub fn claim_tag(namespace: &str, name: &str) -> Tag {
    Tag::Claim(format!("{namespace}/{name}").into())
}

pub fn tags_of(identity: &Identity, object: &Object) -> Vec<Tag> {
    let Identity { kind, namespace, .. } = identity;
    let mut tags = Vec::from_iter(kind.definition.clone().map(Tag::Definition));
    if kind.namespaced {
        tags.push(Tag::Namespace(namespace.clone()));
    }
    if identity.strategy != DeleteStrategy::Event {
        tags.extend(object.owners.iter().map(|owner| Tag::Owner(owner.uid.clone())));
    }
    if kind.is(POD) {
        tags.extend(object.claims().map(|(claim, _)| claim_tag(namespace, &claim)));
    }
    if kind.is(SERVICE) {
        let spec = &object.body["spec"];
        let ports = items_of(&spec["ports"]).iter().map(|port| &port["nodePort"]).chain([&spec["healthCheckNodePort"]]);
        tags.extend(ports.filter_map(Value::as_i64).map(|port| Tag::Allocated(port.to_string().into())));
        let addresses = items_of(&spec["clusterIPs"]).iter().chain([&spec["clusterIP"]]).filter_map(Value::as_str);
        tags.extend(addresses.filter(|address| *address != "None").map(|address| Tag::Allocated(address.into())));
    }
    tags
}
