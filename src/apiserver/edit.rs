//! A controller's small write. It gives what the same patch would, without decoding the whole object.

use super::object::{Object, Reference};
use crate::report::Subresource;
use crate::server::verbs::delete::namespace_finalizers;
use crate::value::{Value, entries_of};
use std::collections::HashSet;
use std::sync::Arc;

pub const NAMESPACE_FINALIZER: &str = "kubernetes";

#[derive(Clone, Debug)]
pub enum Edit {
    AddFinalizer(&'static str),
    DropFinalizer(&'static str),
    AddOwner(Value),
    /// By uid.
    DropOwners(Vec<Arc<str>>),
    UnblockOwners,
    /// Sets these fields of `status`, and removes those that are null.
    Status(Value),
    /// A Pod's `/binding`, to this node.
    Bind(String),
    /// A Namespace's `/finalize`.
    DropNamespaceFinalizer,
}

impl Edit {
    pub fn apply(&self, object: &Object) -> Object {
        let mut next = object.clone();
        match self {
            Self::AddFinalizer(name) => next.lifecycle.finalizers.push((*name).into()),
            Self::DropFinalizer(name) => next.lifecycle.finalizers.retain(|other| other != name),
            Self::AddOwner(owner) => {
                let added = Reference::new(owner.clone());
                let others = object.owners.iter().filter(|other| other.uid != added.uid).cloned();
                next.owners = others.chain([added.clone()]).collect();
            }
            Self::DropOwners(uids) => {
                let dropped: HashSet<&str> = uids.iter().map(|uid| &**uid).collect();
                next.owners = object.owners.iter().filter(|owner| !dropped.contains(&*owner.uid)).cloned().collect();
            }
            Self::UnblockOwners => next.owners = object.owners.iter().map(Reference::unblocked).collect(),
            Self::Status(fields) => {
                for (name, value) in entries_of(fields) {
                    next.set_field("status", name, value.clone());
                }
            }
            Self::Bind(node) => next.set_field("spec", "nodeName", node.as_str().into()),
            Self::DropNamespaceFinalizer => {
                let others = namespace_finalizers(&object.body).iter().filter(|name| *name != NAMESPACE_FINALIZER);
                next = with_namespace_finalizers(object, others.cloned().collect());
            }
        }
        next
    }

    /// A binding and a `/finalize` leave `managedFields` alone.
    pub fn has_manager(&self) -> bool {
        !matches!(self, Self::Bind(_) | Self::DropNamespaceFinalizer)
    }

    pub fn subresource(&self) -> Option<Subresource> {
        matches!(self, Self::Status(_)).then_some(Subresource::Status)
    }
}

pub fn with_namespace_finalizers(namespace: &Object, finalizers: Vec<Value>) -> Object {
    let mut next = namespace.clone();
    next.set_field("spec", "finalizers", (!finalizers.is_empty()).then_some(finalizers).into());
    next
}
