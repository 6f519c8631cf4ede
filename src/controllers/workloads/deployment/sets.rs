//! A Deployment's ReplicaSets, and the writes to them.

use crate::apiserver::object::Object;
use crate::apiserver::request::Verb;
use crate::apiserver::store::Key;
use crate::controllers::action::{Action, Motive};
use crate::controllers::workloads::index::{Member, State, count};
use crate::controllers::workloads::template::{TEMPLATE_HASH, fingerprint, hash_text, set_label};
use crate::controllers::workloads::workload::{Workload, pods_wanted};
use crate::report::Subresource;
use crate::schema::kinds::REPLICA_SET;
use crate::value::edit::{put, put_in, set};
use crate::value::{Value, entries_of, sort_by, text_of};
use serde_json::json;

pub const REVISION: &str = "deployment.kubernetes.io/revision";
pub const DESIRED: &str = "deployment.kubernetes.io/desired-replicas";
pub const MAX: &str = "deployment.kubernetes.io/max-replicas";
const HISTORY: &str = "deployment.kubernetes.io/revision-history";
const NOT_COPIED: [&str; 5] = [REVISION, DESIRED, MAX, HISTORY, "kubectl.kubernetes.io/last-applied-configuration"];

#[derive(Clone, Copy)]
pub struct Set<'a> {
    pub key: Key,
    pub object: &'a Object,
    /// What its spec asks for.
    pub replicas: i64,
    pub active: i64,
    pub ready: i64,
    pub stopping: i64,
}

impl Set<'_> {
    pub fn noted(&self, annotation: &str) -> Option<i64> {
        text_of(&self.object.annotations()[annotation]).parse::<u32>().ok().map(i64::from)
    }

    pub fn revision(&self) -> i64 {
        self.noted(REVISION).unwrap_or(0)
    }

    pub fn created(&self) -> &str {
        text_of(&self.object.body["metadata"]["creationTimestamp"])
    }
}

pub struct Sets<'a> {
    pub deployment: &'a Workload<'a>,
    /// The one with the Deployment's template, whatever its hash.
    pub new: Option<Set<'a>>,
    /// The oldest first.
    pub old: Vec<Set<'a>>,
    pub replicas: i64,
    pub is_rolling: bool,
    pub max_surge: i64,
    pub max_unavailable: i64,
}

impl<'a> Sets<'a> {
    pub fn of(deployment: &'a Workload<'a>) -> Self {
        let Workload { store, index, .. } = deployment;
        let read = |key: &Key| {
            let object = store.get(*key).filter(|_| store.identity(*key).kind.is(REPLICA_SET))?;
            let pods = index.pods(object);
            let (active, ready) = (count(pods, Member::is_active), count(pods, Member::is_ready));
            let stopping = count(pods, |pod| pod.state == State::Stopping);
            Some(Set { key: *key, object, replicas: pods_wanted(&object.body["spec"]), active, ready, stopping })
        };
        let mut old: Vec<_> = index.history(deployment.object).iter().filter_map(read).collect();
        sort_by(&mut old, |a, b| (a.created(), a.key).cmp(&(b.created(), b.key)));
        let wanted = fingerprint(&deployment.spec["template"]);
        let position = old.iter().position(|set| fingerprint(&set.object.body["spec"]["template"]) == wanted);
        let new = position.map(|position| old.remove(position));

        let (replicas, is_rolling) =
            (deployment.number("replicas", 1), deployment.spec["strategy"]["type"] != "Recreate");
        let max_surge = deployment.share("strategy.rollingUpdate.maxSurge", replicas, 99);
        let unavailable = deployment.share("strategy.rollingUpdate.maxUnavailable", replicas, 0);
        let max_unavailable = unavailable.max((is_rolling && max_surge == 0).into()).min(replicas);
        Self { deployment, new, old, replicas, is_rolling, max_surge, max_unavailable }
    }

    pub fn all(&self) -> impl Iterator<Item = &Set<'a>> {
        self.old.iter().chain(&self.new)
    }

    pub fn total(&self, of: fn(&Set) -> i64) -> i64 {
        self.all().map(of).sum()
    }

    pub fn is_complete(&self) -> bool {
        let updated = self.new.map_or(0, |new| new.active);
        [updated, self.total(|set| set.active), self.total(|set| set.ready)] == [self.replicas; 3]
    }

    fn next_revision(&self) -> i64 {
        self.old.iter().map(Set::revision).max().unwrap_or(0) + 1
    }

    fn sizes(&self) -> Value {
        json!({DESIRED: self.replicas.to_string(), MAX: (self.replicas + self.max_surge).to_string()})
    }

    fn inherited(&self) -> impl Iterator<Item = (&String, &Value)> {
        entries_of(self.deployment.object.annotations()).filter(|(name, _)| !NOT_COPIED.contains(&name.as_str()))
    }

    pub fn scale(&self, set: &Set, replicas: i64, motive: Motive) -> Action {
        let patch = json!({"metadata": {"annotations": self.sizes()}, "spec": {"replicas": replicas}});
        self.deployment.act(set.key, Verb::merge(patch), motive)
    }

    pub fn create(&self, replicas: i64) -> Action {
        let Workload { store, index, spec, .. } = self.deployment;
        let identity = self.deployment.identity();
        let name = |hash: &str| format!("{}-{hash}", identity.name.chars().take(242).collect::<String>());
        let known = index.known_hash(&spec["template"]).map(String::from);
        let mut hashes = known.into_iter().chain((0..).map(|collisions| hash_text(&spec["template"], collisions)));
        let is_free = |hash: &String| store.find_builtin(REPLICA_SET, &identity.namespace, &name(hash)).is_none();
        let hash = hashes.find(is_free).unwrap_or_default();

        let mut own = replica_set_spec(self.deployment.spec, &hash, replicas);
        set(&mut own, "minReadySeconds", spec["minReadySeconds"].clone());
        let labels = &own["template"]["metadata"]["labels"];
        let mut manifest = self.deployment.dependent("apps/v1", "ReplicaSet", &name(&hash), labels);
        let mut annotations = self.sizes();
        put(&mut annotations, REVISION, self.next_revision().to_string().into());
        self.inherited().for_each(|(name, value)| put(&mut annotations, name, value.clone()));
        set(&mut manifest, "metadata.annotations", annotations);
        set(&mut manifest, "spec", own);
        self.deployment.create(manifest, Motive::NewTemplate)
    }

    /// The new ReplicaSet has the highest revision and the Deployment's annotations. The Deployment notes that revision.
    pub fn annotate(&self) -> Option<Action> {
        let (new, deployment) = (self.new?, self.deployment);
        let (stored, mut patch, mut motive) = (new.object.annotations(), json!({}), Motive::Inherits);
        let mut note = |name: &str, value: Value| put_in(&mut patch, "metadata.annotations", name, value);
        self.inherited()
            .filter(|(name, value)| stored[name] != **value)
            .for_each(|(name, value)| note(name, value.clone()));
        if new.revision() < self.next_revision() {
            note(REVISION, self.next_revision().to_string().into());
            let earlier: Vec<_> = [HISTORY, REVISION].iter().filter_map(|name| stored[name].as_str()).collect();
            note(HISTORY, (!earlier.is_empty()).then(|| earlier.join(",")).into());
            motive = Motive::Revives(self.next_revision());
        }
        let wait = deployment.number("minReadySeconds", 0);
        if wait != new.object.body["spec"]["minReadySeconds"].as_i64().unwrap_or(0) {
            set(&mut patch, "spec.minReadySeconds", wait);
        }
        if entries_of(&patch).next().is_some() {
            return Some(deployment.act(new.key, Verb::merge(patch), motive));
        }
        (deployment.object.annotations()[REVISION] != stored[REVISION]).then(|| {
            let verb = Verb::merge(json!({"metadata": {"annotations": {REVISION: stored[REVISION]}}}));
            let action = deployment.act(deployment.key, verb, Motive::NotesRevision(new.revision()));
            Action { subresource: Some(Subresource::Status), ..action }
        })
    }
}

/// A Deployment's selector and template, narrowed to one hash.
pub fn replica_set_spec(deployment_spec: &Value, hash: &str, replicas: i64) -> Value {
    let (mut selector, mut template) = (deployment_spec["selector"].clone(), deployment_spec["template"].clone());
    put_in(&mut selector, "matchLabels", TEMPLATE_HASH, hash.into());
    set_label(&mut template, TEMPLATE_HASH, hash);
    json!({"replicas": replicas, "selector": selector, "template": template})
}
