//! What a click can do, each with the command line that it stands for.

use super::moment::Moment;
use crate::deletion::kinds::POD;
use crate::deletion::lines::{self, Order};
use crate::deletion::manifests::minimal;
use crate::deletion::stuck::Hold;
use crate::deletion::{Key, Origin, Reference, Store};
use crate::server::delete::{DeleteStrategy, Policy, effective_policy, put};
use crate::value::{Map, Value};

pub const NEW_KINDS: [&str; 11] = [
    "ConfigMap",
    "Secret",
    "Pod",
    "ReplicaSet",
    "Deployment",
    "StatefulSet",
    "Job",
    "CronJob",
    "Service",
    "PersistentVolumeClaim",
    "ClusterRole",
];
const MAX_CANDIDATES: usize = 300;

#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub label: String,
    pub line: String,
}

/// The user plays the controllers that live outside the control plane.
pub fn outside_part(store: &Store, key: Key, hold: &Hold) -> Option<Move> {
    let object = store.get(key)?;
    let (label, line) = match hold {
        Hold::Finalizer(name) => {
            (format!("Finish the clean-up of {name}"), Order::drop_finalizer(object, name)?.line(store, &[key]))
        }
        Hold::GracePeriod => ("The kubelet has stopped this Pod".into(), lines::kubelet_delete(store.identity(key))),
        Hold::Bound => ("The volume is released".into(), Order::set_phase("Released").line(store, &[key])),
        _ => return None,
    };
    Some(Move { label, line })
}

/// The request as it goes over the wire, the policy that it comes to, and its command line.
pub fn rest_delete(moment: &Moment, key: Key, policy: Option<Policy>) -> Option<(String, Policy, String)> {
    let identity = moment.history.end().identity(key);
    let effective = effective_policy(identity.kind.strategy, &moment.object(key)?.lifecycle, policy);
    Some((format!("DELETE {}", lines::delete_url(identity, policy)), effective, lines::rest_delete(identity, policy)))
}

/// The stored objects that none of `named` refers to.
pub fn possible_owners(moment: &Moment, named: &[Reference]) -> impl Iterator<Item = Key> {
    let store = moment.history.end();
    let fits = |key: &Key| {
        let object = moment.object(*key).filter(|_| store.identity(*key).kind.strategy != DeleteStrategy::Event);
        object
            .is_some_and(|object| object.origin != Origin::Implied && named.iter().all(|owner| owner.uid != object.uid))
    };
    store.keys().filter(fits).take(MAX_CANDIDATES)
}

pub fn add_owner(moment: &Moment, dependent: Key, owner: Key) -> Option<String> {
    let store = moment.history.end();
    let order = Order::add_owner(moment.object(dependent)?, store.identity(owner), &moment.object(owner)?.uid);
    Some(order.line(store, &[dependent]))
}

/// The form for a new object.
#[derive(Clone, Debug, PartialEq)]
pub struct NewObject {
    pub kind: String,
    pub name: String,
    pub finalizer: String,
    /// An id, or empty.
    pub owner: String,
    /// For a Pod: whether it runs on a node, and so has a grace period.
    pub scheduled: bool,
}

impl NewObject {
    /// A dependent of the selected object, under a name that is free.
    pub fn suggested(moment: &Moment) -> Self {
        let store = moment.history.end();
        let is_free = |name: &String| store.keys().all(|key| store.identity(key).name != *name);
        let name = (1..100).map(|number| format!("item-{number}")).find(is_free).unwrap_or_default();
        let owner = possible_owners(moment, &[]).find(|key| Some(*key) == moment.selected);
        let owner = owner.map(|key| store.identity(key).id.clone()).unwrap_or_default();
        Self { kind: NEW_KINDS[0].into(), name, finalizer: String::new(), owner, scheduled: false }
    }

    pub fn line(&self, moment: &Moment) -> Option<String> {
        let store = moment.history.end();
        let kind = store.kinds.iter().find(|kind| kind.name == self.kind)?;
        let owner = moment.history.key_of(&self.owner).and_then(|key| Some((store.identity(key), moment.object(key)?)));
        let beside_owner = owner.map(|(identity, _)| &*identity.namespace).filter(|name| !name.is_empty());
        let finalizer = Some(self.finalizer.trim()).filter(|name| !name.is_empty());
        let fields = [
            ("name", Some(self.name.trim().into())),
            ("namespace", kind.namespaced.then(|| beside_owner.unwrap_or(moment.history.default_namespace()).into())),
            ("finalizers", finalizer.map(|name| vec![name].into())),
            (
                "ownerReferences",
                owner.map(|(identity, object)| vec![lines::reference_to(identity, &object.uid)].into()),
            ),
        ];
        let metadata: Map = fields.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect();
        let mut manifest = minimal(kind, metadata.into())?;
        if let Some(spec) = manifest.get_mut("spec").and_then(Value::as_object_mut) {
            put(spec, "nodeName", (self.scheduled && kind.is(POD)).then(|| "node-1".into()));
        }
        Some(lines::create(&manifest))
    }
}
