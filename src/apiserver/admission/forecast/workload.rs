//! A workload as a write leaves it, the Pods that its controller will then ask for, and a dry run of one of them.

use crate::apiserver::admission::object_limit::pods_wanted;
use crate::apiserver::names::generated_name;
use crate::apiserver::object::Identity;
use crate::apiserver::request::{Request, User, Verb};
use crate::apiserver::state::ApiServer;
use crate::schema::kinds::{CRON_JOB, DAEMON_SET, DEPLOYMENT, JOB, NODE, POD, REPLICA_SET, STATEFUL_SET};
use crate::server::Answer;
use crate::server::validation::compare::same;
use crate::server::validation::formats::{Rounding, share_of};
use crate::value::edit::{copy, get, include, put_in, set, text_at};
use crate::value::{MAX_OBJECTS, Path, Value, items_of, text_of};
use serde_json::json;

pub const KINDS: [(&str, &str); 6] = [DEPLOYMENT, STATEFUL_SET, DAEMON_SET, CRON_JOB, JOB, REPLICA_SET];

#[derive(Clone, Copy)]
pub struct Workload<'a> {
    pub identity: &'a Identity,
    pub object: &'a Value,
    /// The version that its Pods are from. None for a new one.
    pub old: Option<&'a Value>,
}

/// What a controller sets out to do.
#[derive(Clone, Copy)]
pub struct Plan {
    /// The Pods that it creates.
    pub new: i64,
    /// The Pods that those replace.
    pub old: i64,
    /// How far it may go below the number that it wants, before a new Pod is ready.
    pub unavailable: i64,
}

impl Plan {
    /// One Pod has gone, and another takes its place.
    pub const COMEBACK: Self = Self { new: 1, old: 1, unavailable: 1 };

    /// How many old Pods are gone when the new one of this number, from 1, is created.
    pub fn gone_before(self, number: i64) -> i64 {
        let must_stay = (self.new - self.unavailable - (number - 1)).max(0);
        (self.old - must_stay).max(0)
    }
}

impl<'a> Workload<'a> {
    pub fn is(&self, kind: (&str, &str)) -> bool {
        self.identity.kind.is(kind)
    }

    fn template_field(&self) -> &'static str {
        if self.is(CRON_JOB) { "spec.jobTemplate.spec.template" } else { "spec.template" }
    }

    pub fn template_path(&self) -> Path {
        Path::of(&self.template_field().split('.').collect::<Vec<_>>())
    }

    pub fn template(&self) -> &'a Value {
        get(self.object, self.template_field())
    }

    pub fn before(&self) -> Option<Self> {
        Some(Self { object: self.old?, old: None, ..*self })
    }

    fn is_held(&self) -> bool {
        let spec = &self.object["spec"];
        let has_ended = items_of(get(self.object, "status.conditions"))
            .iter()
            .any(|condition| matches!(text_of(&condition["type"]), "Complete" | "Failed"));
        let is_terminating = !get(self.object, "metadata.deletionTimestamp").is_null();
        spec["paused"] == true || spec["suspend"] == true || has_ended || is_terminating
    }

    pub fn wanted(&self, server: &ApiServer) -> i64 {
        let wanted = if self.is_held() {
            0
        } else if self.is(DAEMON_SET) {
            let desired = get(self.object, "status.desiredNumberScheduled").as_i64().unwrap_or(0);
            if desired > 0 { desired } else { server.store().all_of(NODE).count().max(1) as i64 }
        } else if self.is(CRON_JOB) {
            pods_wanted(get(self.object, "spec.jobTemplate.spec"))
        } else {
            pods_wanted(&self.object["spec"])
        };
        wanted.min(MAX_OBJECTS as i64)
    }

    /// A workload that no controller has seen is taken to have all its Pods.
    pub fn running(&self, server: &ApiServer) -> i64 {
        let status = &self.object["status"];
        if self.is(CRON_JOB) {
            return 0;
        }
        if status["observedGeneration"].is_null() && status["startTime"].is_null() {
            return self.wanted(server);
        }
        let count = ["replicas", "currentNumberScheduled", "active"].iter().find_map(|field| status[field].as_i64());
        count.unwrap_or(0).clamp(0, MAX_OBJECTS as i64)
    }

    pub fn has_new_template(&self) -> bool {
        self.before().is_none_or(|before| !same(before.template(), self.template()))
    }

    /// What the write sets off. It creates no Pod unless the write asks for more, or for others.
    pub fn plan(&self, server: &ApiServer) -> Plan {
        let wanted = self.wanted(server);
        let Some(before) = self.before() else { return Plan { new: wanted, old: 0, unavailable: 0 } };
        let running = before.running(server);
        let is_rolling = self.has_new_template()
            || before.object["spec"]["paused"] == true
            || (before.is_behind() && before.object["spec"] != self.object["spec"]);
        if is_rolling && self.replaces_pods() {
            return Plan { old: running, ..self.rollout(server) };
        }
        let asks_anew = self.has_new_template() || wanted > before.wanted(server);
        Plan { new: if asks_anew { (wanted - running).max(0) } else { 0 }, old: 0, unavailable: 0 }
    }

    /// Whether none of its Pods has its template yet.
    fn is_behind(&self) -> bool {
        let status = &self.object["status"];
        self.is(DEPLOYMENT) && !status["observedGeneration"].is_null() && status["updatedReplicas"].is_null()
    }

    pub fn replaces_pods(&self) -> bool {
        let is_on_delete = text_at(self.object, "spec.updateStrategy.type") == "OnDelete";
        self.is(DEPLOYMENT) || ((self.is(STATEFUL_SET) || self.is(DAEMON_SET)) && !is_on_delete)
    }

    /// The replacement of all its Pods.
    pub fn rollout(&self, server: &ApiServer) -> Plan {
        let wanted = self.wanted(server);
        let strategy = get(self.object, if self.is(DEPLOYMENT) { "spec.strategy" } else { "spec.updateStrategy" });
        let allowed = get(strategy, "rollingUpdate.maxUnavailable");
        let rounding = if self.is(DEPLOYMENT) { Rounding::Down } else { Rounding::Up };
        let mut unavailable = if allowed.is_null() { 1 } else { share_of(allowed, wanted, rounding) };
        let surge = get(strategy, "rollingUpdate.maxSurge");
        if strategy["type"] == "Recreate" {
            unavailable = wanted;
        } else if share_of(surge, wanted, Rounding::Up) == 0 {
            unavailable = unavailable.max(1);
        }
        Plan { new: wanted, old: self.running(server), unavailable: unavailable.clamp(0, wanted) }
    }

    /// What the server answers when the controller creates a Pod.
    pub fn try_pod(&self, server: &ApiServer) -> Option<Answer> {
        let prefix = format!("{}-", self.identity.name);
        let name = if self.is(STATEFUL_SET) { format!("{prefix}0") } else { generated_name(&prefix, 0) };
        let identity = Identity::new(server.store().kinds.find(POD)?, &self.identity.namespace, &name);
        let mut pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"generateName": prefix}});
        for field in ["metadata.labels", "metadata.annotations", "spec"] {
            copy(&mut pod, field, self.template());
        }
        if self.is(DEPLOYMENT) {
            put_in(&mut pod, "metadata.labels", "pod-template-hash", "0".into());
        }
        self.add_claims(&mut pod, &name);
        let (owner, user) = self.creator();
        let reference = json!({
            "apiVersion": self.identity.kind.api_version,
            "controller": true,
            "kind": owner,
            "name": self.identity.name,
            "uid": get(self.object, "metadata.uid").as_str().unwrap_or("0"),
        });
        set(&mut pod, "metadata.ownerReferences", vec![reference]);
        let request = Request { user: User::Controller(user), ..Request::new(identity, Verb::Create(pod)) };
        Some(server.rehearse(None, &request))
    }

    /// A StatefulSet's claims take the place of the volumes of their names.
    fn add_claims(&self, pod: &mut Value, pod_name: &str) {
        for claim in items_of(get(self.object, "spec.volumeClaimTemplates")) {
            let name = text_at(claim, "metadata.name");
            if let Some(Value::Array(volumes)) = pod.pointer_mut("/spec/volumes") {
                volumes.retain(|volume| volume["name"] != name);
            }
            let source = json!({"claimName": format!("{name}-{pod_name}")});
            include(pod, "spec.volumes", json!({"name": name, "persistentVolumeClaim": source}));
        }
    }

    /// The kind that owns its Pods, and the user who creates them.
    pub fn creator(&self) -> (&'static str, &'static str) {
        match self.identity.kind.name.as_str() {
            "StatefulSet" => ("StatefulSet", "system:serviceaccount:kube-system:statefulset-controller"),
            "DaemonSet" => ("DaemonSet", "system:serviceaccount:kube-system:daemon-set-controller"),
            "Job" | "CronJob" => ("Job", "system:serviceaccount:kube-system:job-controller"),
            _ => ("ReplicaSet", "system:serviceaccount:kube-system:replicaset-controller"),
        }
    }
}
