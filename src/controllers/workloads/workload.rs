//! One workload as its controller sees it, and the requests that all the controllers make alike.

use super::index::{Index, Member};
use super::nodes::Nodes;
use super::template::generated_name;
use crate::apiserver::edit::Edit;
use crate::apiserver::object::{Identity, Object};
use crate::apiserver::request::Verb;
use crate::apiserver::store::{Key, Store};
use crate::controllers::action::{Action, Actor, Motive, Reason};
use crate::schema::kinds::{DAEMON_SET, DEPLOYMENT, JOB, Kind, POD, REPLICA_SET, STATEFUL_SET};
use crate::value::edit::{get, set};
use crate::value::{Value, entries_of, equal, items_of, text_of};
use serde_json::json;

/// The most Pods that a controller creates before it looks again.
pub const BURST: usize = 500;

/// Who runs a kind, if it is a workload.
pub fn controller_of(kind: &Kind) -> Option<Actor> {
    let controllers = [
        (DEPLOYMENT, Actor::DeploymentController),
        (REPLICA_SET, Actor::ReplicaSetController),
        (STATEFUL_SET, Actor::StatefulSetController),
        (DAEMON_SET, Actor::DaemonSetController),
        (JOB, Actor::JobController),
    ];
    controllers.into_iter().find(|(name, _)| kind.is(*name)).map(|(_, actor)| actor)
}

/// How many Pods a spec asks for at once. A DaemonSet's does not say.
pub fn pods_wanted(spec: &Value) -> i64 {
    let wanted = spec["replicas"].as_i64().or(spec["parallelism"].as_i64()).unwrap_or(1);
    wanted.min(spec["completions"].as_i64().unwrap_or(i64::MAX)).clamp(0, i32::MAX.into())
}

/// Pods and claims.
pub fn objects_wanted(spec: &Value) -> i64 {
    pods_wanted(spec) * (1 + items_of(&spec["volumeClaimTemplates"]).len() as i64)
}

pub struct Workload<'a> {
    pub store: &'a Store,
    pub index: &'a Index,
    pub nodes: &'a Nodes,
    pub now: i64,
    pub actor: Actor,
    pub key: Key,
    pub object: &'a Object,
    pub spec: &'a Value,
    pub status: &'a Value,
}

impl<'a> Workload<'a> {
    /// `None` also for one without a selector, such as an owner that is only taken to exist.
    pub fn at(store: &'a Store, index: &'a Index, nodes: &'a Nodes, key: Key, now: i64) -> Option<Self> {
        let (actor, object) = (controller_of(&store.identity(key).kind)?, store.get(key)?);
        let (spec, status) = (&object.body["spec"], &object.body["status"]);
        let is_run = spec["selector"].is_object() && store.stranded(key).is_none();
        is_run.then_some(Self { store, index, nodes, now, actor, key, object, spec, status })
    }

    pub fn identity(&self) -> &'a Identity {
        self.store.identity(self.key)
    }

    pub fn pods(&self) -> &'a [Member] {
        self.index.pods(self.object)
    }

    /// A field of the spec, as a count.
    pub fn number(&self, fields: &str, default: i64) -> i64 {
        get(self.spec, fields).as_i64().unwrap_or(default).clamp(0, i32::MAX.into())
    }

    /// A field of the spec that is a count or a percentage of `total`. `round` is 99 to round up, or else 0.
    pub fn share(&self, fields: &str, total: i64, round: i64) -> i64 {
        let percent = text_of(get(self.spec, fields)).trim_end_matches('%').parse::<u32>();
        percent.map_or(self.number(fields, 0), |percent| (total * i64::from(percent.min(1 << 30)) + round) / 100)
    }

    pub fn act(&self, key: Key, verb: Verb, motive: Motive) -> Action {
        Action::new(key, verb, Reason::Workload(self.actor, self.key, motive))
    }

    pub fn create(&self, manifest: Value, motive: Motive) -> Action {
        self.act(self.key, Verb::Create(manifest), motive)
    }

    pub fn delete(&self, key: Key, motive: Motive) -> Action {
        self.act(key, Verb::delete(None), motive)
    }

    /// The write of these fields of the status, unless it has them already.
    pub fn report(&self, fields: Value, motive: Motive) -> Option<Action> {
        let is_zero = |value: &Value| value.is_null() || *value == 0;
        let is_stored = |(name, new): (&String, &Value)| {
            equal(&self.status[name], new) || (is_zero(&self.status[name]) && is_zero(new))
        };
        let is_news = !entries_of(&fields).all(is_stored);
        is_news.then(|| self.act(self.key, Edit::Status(fields).into(), motive))
    }

    /// The start of a manifest that this workload controls.
    pub fn dependent(&self, api_version: &str, kind: &str, name: &str, labels: &Value) -> Value {
        let owner = controller_reference(self.identity(), self.object);
        let mut metadata = json!({"name": name, "namespace": *self.identity().namespace, "ownerReferences": [owner]});
        set(&mut metadata, "labels", labels.clone());
        json!({"apiVersion": api_version, "kind": kind, "metadata": metadata})
    }

    pub fn pod(&self, template: &Value, name: &str) -> Value {
        let mut pod = self.dependent("v1", "Pod", name, &template["metadata"]["labels"]);
        set(&mut pod, "metadata.generateName", format!("{}-", self.identity().name));
        for field in ["metadata.annotations", "metadata.finalizers", "spec"] {
            set(&mut pod, field, get(template, field).clone());
        }
        pod
    }

    /// Names that no Pod has had, for a `generateName`.
    pub fn pod_names(&self, prefix: String) -> impl Iterator<Item = String> {
        let names = (self.store.keys().len() as u64..).map(move |serial| generated_name(&prefix, serial));
        names.filter(|name| self.store.place_of_builtin(POD, &self.identity().namespace, name).is_none())
    }
}

pub fn controller_reference(identity: &Identity, owner: &Object) -> Value {
    json!({
        "apiVersion": identity.kind.api_version, "blockOwnerDeletion": true, "controller": true,
        "kind": identity.kind.name, "name": identity.name, "uid": *owner.uid,
    })
}

/// For a count that the API leaves out when it is zero.
pub fn unless_zero(count: i64) -> Option<i64> {
    (count != 0).then_some(count)
}
