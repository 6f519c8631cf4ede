//! A Deployment's ReplicaSets, and the writes to them.

use crate::apiserver::admission::object_limit::pods_wanted;
use crate::apiserver::{Event, Key, Object, Verb};
use crate::controllers::action::Action;
use crate::controllers::cache::{Member, count};
use crate::controllers::template::{TEMPLATE_HASH, fingerprint, hash_text, set_label};
use crate::controllers::words::Wording;
use crate::controllers::workload::Workload;
use crate::report::{self, Subresource};
use crate::schema::kinds::REPLICA_SET;
use crate::server::validation::formats::Rounding;
use crate::value::edit::{put, put_in, set};
use crate::value::{Value, entries_of, sort_by, text_of};
use serde_json::json;

pub const REVISION: &str = "deployment.kubernetes.io/revision";
pub const DESIRED: &str = "deployment.kubernetes.io/desired-replicas";
pub const MAX: &str = "deployment.kubernetes.io/max-replicas";
const HISTORY: &str = "deployment.kubernetes.io/revision-history";
const NOT_COPIED: [&str; 5] = [REVISION, DESIRED, MAX, HISTORY, "kubectl.kubernetes.io/last-applied-configuration"];

/// How much of a Deployment's name fits into that of a ReplicaSet.
const LONGEST_PREFIX: usize = 242;

/// Why a ReplicaSet is scaled.
#[derive(Clone, Copy)]
pub enum Scaling {
    AsAsked,
    InProportion,
    Surge { most: i64 },
    Retire { least: i64 },
    DropUnready,
    Recreate,
}

impl Scaling {
    fn sentence(self, step: &Wording) -> String {
        let owner = step.owner();
        let pods = |number: i64| report::count(number.try_into().unwrap_or(0), "Pod");
        let why = match self {
            Self::AsAsked => format!(", as {owner} asks"),
            Self::InProportion => format!(": {owner} was scaled during a rollout, and each ReplicaSet keeps its share"),
            Self::Surge { most } => format!(", because `maxSurge` lets {owner} have {} in all", pods(most)),
            Self::Retire { least } => {
                format!(", because it is old and {owner} needs only {} to stay ready", pods(least))
            }
            Self::DropUnready => ", because it is old and those Pods are not ready anyway".into(),
            Self::Recreate => format!(", because {owner} uses Recreate: every old Pod goes before a new one comes"),
        };
        let size = |set: Option<&Object>| set.and_then(|set| set.body["spec"]["replicas"].as_i64()).unwrap_or(0);
        let from = size(step.before());
        let to = size(step.after());
        if from == to {
            format!("Leaves {} at {to}{why}.", step.object())
        } else {
            format!("Scales {} from {from} to {to}{why}.", step.object())
        }
    }
}

fn with_scaling_event(action: Action, name: &str, from: i64, to: i64) -> Action {
    if from == to {
        return action;
    }
    let direction = if from < to { "up" } else { "down" };
    let message = format!("Scaled {direction} replica set {name} from {from} to {to}");
    action.with_event(Event::normal("ScalingReplicaSet", message))
}

#[derive(Clone, Copy)]
pub struct ReplicaSet<'a> {
    pub key: Key,
    pub object: &'a Object,
    /// What its spec asks for.
    pub replicas: i64,
    pub active: i64,
    pub ready: i64,
    pub stopping: i64,
}

impl<'a> ReplicaSet<'a> {
    fn at(deployment: &Workload<'a>, key: Key) -> Option<Self> {
        if !deployment.store.identity(key).kind.is(REPLICA_SET) {
            return None;
        }
        let object = deployment.store.get(key)?;
        let pods = deployment.cache.index.pods(object);
        Some(Self {
            key,
            object,
            replicas: pods_wanted(&object.body["spec"]),
            active: count(pods, Member::is_active),
            ready: count(pods, Member::is_ready),
            stopping: count(pods, Member::is_stopping),
        })
    }

    /// The number in one of its annotations.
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

pub struct ReplicaSets<'a> {
    pub deployment: &'a Workload<'a>,
    /// The one with the Deployment's template, whatever its hash.
    pub new: Option<ReplicaSet<'a>>,
    /// The oldest first.
    pub old: Vec<ReplicaSet<'a>>,
    /// What the Deployment asks for.
    pub replicas: i64,
    pub is_rolling: bool,
    pub max_surge: i64,
    pub max_unavailable: i64,
}

impl<'a> ReplicaSets<'a> {
    pub fn of(deployment: &'a Workload<'a>) -> Self {
        let mut old: Vec<_> = deployment.history().iter().filter_map(|key| ReplicaSet::at(deployment, *key)).collect();
        sort_by(&mut old, |a, b| (a.created(), a.key).cmp(&(b.created(), b.key)));
        let wanted = fingerprint(&deployment.spec["template"]);
        let position = old.iter().position(|set| fingerprint(&set.object.body["spec"]["template"]) == wanted);
        let new = position.map(|position| old.remove(position));

        let replicas = deployment.number("replicas", 1);
        let is_rolling = deployment.spec["strategy"]["type"] != "Recreate";
        let max_surge = deployment.share("strategy.rollingUpdate.maxSurge", replicas, Rounding::Up);
        let mut max_unavailable = deployment.share("strategy.rollingUpdate.maxUnavailable", replicas, Rounding::Down);
        if is_rolling && max_surge == 0 && max_unavailable == 0 {
            max_unavailable = 1;
        }
        Self { deployment, new, old, replicas, is_rolling, max_surge, max_unavailable: max_unavailable.min(replicas) }
    }

    pub fn all(&self) -> impl Iterator<Item = &ReplicaSet<'a>> {
        self.old.iter().chain(&self.new)
    }

    pub fn total(&self, count: fn(&ReplicaSet) -> i64) -> i64 {
        self.all().map(count).sum()
    }

    /// How many Pods have the Deployment's template.
    pub fn updated(&self) -> i64 {
        self.new.map_or(0, |new| new.active)
    }

    pub fn is_complete(&self) -> bool {
        self.updated() == self.replicas
            && self.total(|set| set.active) == self.replicas
            && self.total(|set| set.ready) == self.replicas
    }

    pub fn scale(&self, set: &ReplicaSet, replicas: i64, why: Scaling) -> Action {
        let patch = json!({"metadata": {"annotations": self.size_annotations()}, "spec": {"replicas": replicas}});
        let action = self.deployment.act(set.key, Verb::merge(patch), move |step| why.sentence(step));
        with_scaling_event(action, &self.deployment.store.identity(set.key).name, set.replicas, replicas)
    }

    pub fn create(&self, replicas: i64) -> Action {
        let deployment = self.deployment;
        let hash = self.free_hash();
        let mut spec = replica_set_spec(deployment.spec, &hash, replicas);
        set(&mut spec, "minReadySeconds", deployment.spec["minReadySeconds"].clone());
        let mut annotations = self.size_annotations();
        put(&mut annotations, REVISION, self.next_revision().to_string().into());
        for (name, value) in self.inherited_annotations() {
            put(&mut annotations, name, value.clone());
        }
        let labels = &spec["template"]["metadata"]["labels"];
        let mut manifest = deployment.dependent("apps/v1", "ReplicaSet", &self.name(&hash), labels);
        set(&mut manifest, "metadata.annotations", annotations);
        set(&mut manifest, "spec", spec);
        let name = self.name(&hash);
        let failure = Event::warning("ReplicaSetCreateError", format!("Failed to create new replica set \"{name}\": "));
        with_scaling_event(deployment.create_revision(manifest).with_refusal_event(failure), &name, 0, replicas)
    }

    /// The new ReplicaSet has the highest revision and the Deployment's annotations. The Deployment notes that revision.
    pub fn annotate(&self) -> Option<Action> {
        let new = self.new.as_ref()?;
        self.update_new(new).or_else(|| self.note_revision(new))
    }

    fn update_new(&self, new: &ReplicaSet) -> Option<Action> {
        let stored = new.object.annotations();
        let mut patch = json!({});
        for (name, value) in self.inherited_annotations() {
            if stored[name] != *value {
                put_in(&mut patch, "metadata.annotations", name, value.clone());
            }
        }
        let min_ready_seconds = self.deployment.number("minReadySeconds", 0);
        if min_ready_seconds != new.object.body["spec"]["minReadySeconds"].as_i64().unwrap_or(0) {
            set(&mut patch, "spec.minReadySeconds", min_ready_seconds);
        }
        let number = self.next_revision();
        if new.revision() < number {
            put_in(&mut patch, "metadata.annotations", REVISION, number.to_string().into());
            let earlier: Vec<&str> = [HISTORY, REVISION].iter().filter_map(|name| stored[name].as_str()).collect();
            if !earlier.is_empty() {
                put_in(&mut patch, "metadata.annotations", HISTORY, earlier.join(",").into());
            }
            return Some(self.deployment.revive_revision(new.key, patch, number));
        }
        if patch == json!({}) {
            return None;
        }
        Some(self.deployment.act(new.key, Verb::merge(patch), |step| {
            format!("Copies the annotations and `minReadySeconds` of {} to {}.", step.owner(), step.object())
        }))
    }

    fn note_revision(&self, new: &ReplicaSet) -> Option<Action> {
        let revision = &new.object.annotations()[REVISION];
        if self.deployment.object.annotations()[REVISION] == *revision {
            return None;
        }
        let number = new.revision();
        let patch = json!({"metadata": {"annotations": {REVISION: revision}}});
        let action = self.deployment.act(self.deployment.key, Verb::merge(patch), move |step| {
            format!("Notes on {} that it is at revision {number}.", step.object())
        });
        Some(action.on_subresource(Subresource::Status))
    }

    fn next_revision(&self) -> i64 {
        self.old.iter().map(ReplicaSet::revision).max().unwrap_or(0) + 1
    }

    fn size_annotations(&self) -> Value {
        json!({DESIRED: self.replicas.to_string(), MAX: (self.replicas + self.max_surge).to_string()})
    }

    fn inherited_annotations(&self) -> impl Iterator<Item = (&String, &Value)> {
        entries_of(self.deployment.object.annotations()).filter(|(name, _)| !NOT_COPIED.contains(&name.as_str()))
    }

    fn name(&self, hash: &str) -> String {
        let prefix: String = self.deployment.identity().name.chars().take(LONGEST_PREFIX).collect();
        format!("{prefix}-{hash}")
    }

    fn free_hash(&self) -> String {
        let Workload { store, cache, spec, .. } = self.deployment;
        let identity = self.deployment.identity();
        let known = cache.index.known_hash(identity, &spec["template"]).map(String::from);
        let mut hashes = known.into_iter().chain((0..).map(|collisions| hash_text(&spec["template"], collisions)));
        let is_free = |hash: &String| store.find_builtin(REPLICA_SET, &identity.namespace, &self.name(hash)).is_none();
        hashes.find(is_free).unwrap_or_default()
    }
}

/// A Deployment's selector and template, narrowed to one hash.
pub fn replica_set_spec(deployment_spec: &Value, hash: &str, replicas: i64) -> Value {
    let mut selector = deployment_spec["selector"].clone();
    put_in(&mut selector, "matchLabels", TEMPLATE_HASH, hash.into());
    let mut template = deployment_spec["template"].clone();
    set_label(&mut template, TEMPLATE_HASH, hash);
    json!({"replicas": replicas, "selector": selector, "template": template})
}
