//! One workload as its controller sees it, and the requests that all the controllers make alike.

use super::events;
use crate::apiserver::{Edit, Identity, Key, Object, Store, Verb};
use crate::controllers::action::{Action, Words};
use crate::controllers::cache::{Cache, Member};
use crate::controllers::conditions::FAILURE;
use crate::controllers::template::pod_name;
use crate::controllers::words::Wording;
use crate::report;
use crate::schema::Gate;
use crate::schema::kinds::POD;
use crate::server::validation::formats::{Rounding, share_of};
use crate::value::edit::{get, set};
use crate::value::{Value, entries_of, equal, text_of};
use serde_json::json;

/// The most Pods that a controller creates before it looks again.
pub const BURST: usize = 500;

/// The counts of a status that are worth saying, in the words of `kubectl get`.
const COUNTS: [(&str, &str); 10] = [
    ("desiredNumberScheduled", "desired"),
    ("replicas", "in all"),
    ("active", "active"),
    ("updatedReplicas", "up to date"),
    ("updatedNumberScheduled", "up to date"),
    ("readyReplicas", "ready"),
    ("numberReady", "ready"),
    ("ready", "ready"),
    ("succeeded", "succeeded"),
    ("failed", "failed"),
];

pub struct Workload<'a> {
    pub store: &'a Store,
    pub cache: &'a Cache,
    pub now: i64,
    pub key: Key,
    pub object: &'a Object,
    pub spec: &'a Value,
    pub status: &'a Value,
}

impl<'a> Workload<'a> {
    /// `None` also for one without a selector, such as an owner that is only taken to exist.
    pub fn at(store: &'a Store, cache: &'a Cache, key: Key, now: i64) -> Option<Self> {
        let object = store.get(key)?;
        let spec = &object.body["spec"];
        if !spec["selector"].is_object() || store.stranded(key).is_some() {
            return None;
        }
        Some(Self { store, cache, now, key, object, spec, status: &object.body["status"] })
    }

    pub fn identity(&self) -> &'a Identity {
        self.store.identity(self.key)
    }

    pub fn pods(&self) -> &'a [Member] {
        self.cache.index.pods(self.object)
    }

    /// Its ReplicaSets or ControllerRevisions.
    pub fn history(&self) -> &'a [Key] {
        self.cache.index.history(self.object)
    }

    /// A field of the spec, as a count.
    pub fn number(&self, fields: &str, default: i64) -> i64 {
        get(self.spec, fields).as_i64().unwrap_or(default).clamp(0, i32::MAX.into())
    }

    /// A field of the spec that is a count, or a percentage of `total`.
    pub fn share(&self, fields: &str, total: i64, rounding: Rounding) -> i64 {
        share_of(get(self.spec, fields), total, rounding)
    }

    /// A count that a status has only while its gate is on.
    pub fn terminating_replicas(&self, count: i64) -> Option<i64> {
        self.store.release().is_on(Gate::DeploymentReplicaSetTerminatingReplicas).then_some(count)
    }

    pub fn act(&self, key: Key, verb: impl Into<Verb>, words: impl Words) -> Action {
        Action::new(key, verb, words).on_behalf_of(self.key)
    }

    pub fn create(&self, manifest: Value, words: impl Words) -> Action {
        if manifest["kind"] != "Pod" {
            return self.act(self.key, Verb::Create(manifest), words);
        }
        let name = text_of(&manifest["metadata"]["name"]).to_string();
        events::of_pod_creation(self.act(self.key, Verb::Create(manifest), words), self.identity(), &name)
    }

    pub fn delete(&self, key: Key, words: impl Words) -> Action {
        events::of_deletion(self.act(key, Verb::delete(None), words), self.identity(), self.store.identity(key))
    }

    pub fn create_missing(&self, pod: Value, wants: i64, has: i64) -> Action {
        self.create(pod, move |step| step.creates(&format!("{} wants {wants} and has {has}", step.owner())))
    }

    pub fn delete_surplus(&self, pod: &Member, wants: i64, has: i64) -> Action {
        self.delete(pod.key, move |step| step.deletes(&format!("{} wants {wants} and has {has}", step.owner())))
    }

    pub fn delete_ended(&self, pod: &Member) -> Action {
        self.delete(pod.key, |step| step.deletes(&format!("it has ended and {} has to replace it", step.owner())))
    }

    pub fn delete_outdated(&self, pod: &Member) -> Action {
        self.delete(pod.key, |step| step.deletes(&format!("it has an old template of {}", step.owner())))
    }

    /// Creates the ReplicaSet or ControllerRevision for a template that has none.
    pub fn create_revision(&self, manifest: Value) -> Action {
        self.create(manifest, |step| {
            let kind = &step.write.identity.kind.name;
            let creates = step.creates(&format!("{} has no {kind} with its template", step.owner()));
            match step.after().and_then(|created| created.body["spec"]["replicas"].as_u64()) {
                Some(replicas) => format!("{creates} It asks for {}.", report::count(replicas as usize, "Pod")),
                None => creates,
            }
        })
    }

    /// Makes an earlier revision, whose template is back, the newest.
    pub fn revive_revision(&self, key: Key, patch: Value, number: i64) -> Action {
        self.act(key, Verb::merge(patch), move |step| {
            format!("Makes {} revision {number}, because it has the template of {}.", step.object(), step.owner())
        })
    }

    pub fn history_limit(&self) -> usize {
        self.number("revisionHistoryLimit", 10) as usize
    }

    pub fn delete_revision(&self, key: Key) -> Action {
        let limit = self.history_limit();
        self.delete(key, move |step| {
            step.deletes(&format!("the `revisionHistoryLimit` of {} is {limit}", step.owner()))
        })
    }

    /// The write of these fields of the status, unless it has them already.
    pub fn update_status(&self, fields: Value, words: impl Words) -> Option<Action> {
        let is_zero = |value: &Value| value.is_null() || *value == 0;
        let is_stored = |name: &str, new: &Value| {
            let old = &self.status[name];
            equal(old, new) || (is_zero(old) && is_zero(new))
        };
        if entries_of(&fields).all(|(name, new)| is_stored(name, new)) {
            return None;
        }
        Some(self.act(self.key, Edit::Status(fields), words))
    }

    pub fn update_counts(&self, fields: Value) -> Option<Action> {
        self.update_status(fields, updates_counts)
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
        set(&mut pod, "metadata.generateName", self.pod_prefix());
        for field in ["metadata.annotations", "metadata.finalizers", "spec"] {
            set(&mut pod, field, get(template, field).clone());
        }
        pod
    }

    pub fn pod_prefix(&self) -> String {
        format!("{}-", self.identity().name)
    }

    /// The names of its next Pods. They come from the workload and the number of Pods that it has had, so that no
    /// other object changes them. A name that was ever stored is skipped.
    pub fn pod_names(&self, prefix: String) -> impl Iterator<Item = String> + use<'a> {
        let store = self.store;
        let owner = self.identity();
        let places = self.cache.index.family_size(owner, &prefix)..;
        let names = places.map(move |place| pod_name(&owner.kind.name, &prefix, place));
        names.filter(move |name| store.place_of_builtin(POD, &owner.namespace, name).is_none())
    }
}

fn updates_counts(step: &Wording) -> String {
    let status = step.after().or(step.before()).map_or(&Value::Null, |workload| &workload.body["status"]);
    let mut counts = Vec::new();
    for (field, words) in COUNTS {
        if let Some(count @ 1..) = status[field].as_i64() {
            counts.push(format!("{count} {words}"));
        }
    }
    let counts = if counts.is_empty() { "no Pods".into() } else { counts.join(", ") };
    let mut sentence = format!("Updates the Pod counts in the status of {}: {counts}.", step.object());
    let is_failing = |workload: Option<&Object>| workload.is_some_and(|workload| workload.has_condition(FAILURE));
    if is_failing(step.after()) && !is_failing(step.before()) {
        sentence += &format!(" It sets `{FAILURE}`, because a Pod was refused.");
    }
    sentence
}

pub fn controller_reference(identity: &Identity, owner: &Object) -> Value {
    json!({
        "apiVersion": identity.kind.api_version,
        "blockOwnerDeletion": true,
        "controller": true,
        "kind": identity.kind.name,
        "name": identity.name,
        "uid": *owner.uid,
    })
}

/// For a count that the API leaves out when it is zero.
pub fn unless_zero(count: i64) -> Option<i64> {
    (count != 0).then_some(count)
}
