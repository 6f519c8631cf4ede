//! Completes a partial paste of running workloads, so that their controllers find them as their status says.

use crate::apiserver::load::warnings::{Topic, Warnings};
use crate::apiserver::{ApiServer, Key, Object, Origin, Store, Verb};
use crate::cluster::simulation::Cluster;
use crate::controllers::cache::{Member, count, is_workload};
use crate::controllers::daemon_set::{self, DAEMON_SET_CONTROLLER};
use crate::controllers::deployment::{REVISION, ReplicaSets};
use crate::controllers::endpoints::{OF_ENDPOINTS, OF_SLICES};
use crate::controllers::job::{self, JOB_CONTROLLER};
use crate::controllers::replica_set::{self, REPLICA_SET_CONTROLLER};
use crate::controllers::scheduler::{SCHEDULER, Scheduler};
use crate::controllers::stateful_set::{self, STATEFUL_SET_CONTROLLER};
use crate::controllers::template::REVISION_HASH;
use crate::controllers::workload::{Workload, revisions};
use crate::controllers::{Action, Actor, DEPLOYMENT_CONTROLLER, FAILURE, KUBELET, effort, kubelet};
use crate::report;
use crate::schema::kinds::{DAEMON_SET, DEPLOYMENT, JOB, POD, REPLICA_SET, SERVICE, STATEFUL_SET};
use crate::value::edit::{each, put_in, set};
use crate::value::{Value, items_of, text_of};
use serde_json::json;

/// The kinds whose controllers would change Pods, and are not run.
const NOT_RUN: [(&str, &str); 3] =
    [("batch", "CronJob"), ("", "ReplicationController"), ("autoscaling", "HorizontalPodAutoscaler")];

/// For when the controllers have seen the paste, and have not acted yet.
pub fn make_up_what_runs(cluster: &mut Cluster, warnings: &mut Warnings) {
    let pasted = cluster.store().keys().len();
    let mut completion = Completion { cluster, warnings, scheduler: Scheduler::default() };
    for key in completion.live(DEPLOYMENT) {
        completion.annotate_inferred_replica_set(key);
        completion.make_up_replica_set(key);
    }
    for key in completion.live(REPLICA_SET) {
        completion.make_up_pods(key, &REPLICA_SET_CONTROLLER, replica_set::plan);
        if key.index() >= pasted {
            completion.count_pods_of_replica_set(key);
        }
    }
    for key in completion.live(STATEFUL_SET) {
        completion.make_up_revisions(key, &STATEFUL_SET_CONTROLLER);
        completion.make_up_pods(key, &STATEFUL_SET_CONTROLLER, |set| stateful_set::plan(set, &mut 0));
    }
    for key in completion.live(DAEMON_SET) {
        completion.make_up_revisions(key, &DAEMON_SET_CONTROLLER);
        completion.make_up_pods(key, &DAEMON_SET_CONTROLLER, daemon_set::plan);
    }
    for key in completion.live(JOB) {
        completion.make_up_pods(key, &JOB_CONTROLLER, job::plan);
    }
    for key in completion.live(SERVICE) {
        completion.make_up_endpoints(key);
    }
}

pub fn note_what_does_not_run(store: &Store, warnings: &mut Warnings) {
    for (key, object) in store.objects() {
        let kind = &store.identity(key).kind;
        if !object.is_ghost() && NOT_RUN.iter().any(|name| kind.is(*name)) {
            warnings.add(Topic::NotRun, Some(key), || {
                format!("kubedry runs no {} controller, so {} makes and removes no Pods.", kind.name, store.label(key))
            });
        } else if object.is_ghost() && is_workload(kind) && !object.body["spec"]["selector"].is_object() {
            warnings.add(Topic::NotRun, Some(key), || {
                format!("{} is not in the paste, so it replaces nothing here. Paste it to see that.", store.label(key))
            });
        }
    }
}

/// A part of a cluster may show that Pods are refused, and lack what refuses them.
pub fn note_refusals(server: &ApiServer, warnings: &mut Warnings) {
    if server.store().is_complete() {
        return;
    }
    let store = server.store();
    for (key, workload) in store.all_of(DEPLOYMENT).chain(store.all_of(REPLICA_SET)) {
        if let Some(refusal) = workload.condition(FAILURE)["message"].as_str() {
            warnings.add(Topic::Assumed, Some(key), || {
                format!(
                    "{} reports that its Pods are refused: {refusal}. Unless what refuses them is pasted too, they \
                     start here.",
                    store.label(key)
                )
            });
        }
    }
}

/// The controllers go on with them before the first command, so the paste is not where a runbook starts from.
pub fn note_rollouts_under_way(store: &Store, warnings: &mut Warnings) {
    for (key, workload) in [DEPLOYMENT, STATEFUL_SET, DAEMON_SET].into_iter().flat_map(|kind| store.all_of(kind)) {
        let spec = &workload.body["spec"];
        let status = &workload.body["status"];
        let reported = |fields: [&str; 2]| fields.iter().find_map(|field| status[field].as_u64());
        let all = reported(["replicas", "currentNumberScheduled"]).unwrap_or(0);
        let Some(updated) = reported(["updatedReplicas", "updatedNumberScheduled"]) else { continue };
        let strategy = &spec["updateStrategy"];
        let is_held = spec["paused"] == true
            || strategy["type"] == "OnDelete"
            || strategy["rollingUpdate"]["partition"].as_u64() > Some(0);
        if updated < all && !is_held && !workload.is_terminating() {
            warnings.add(Topic::Assumed, Some(key), || {
                format!(
                    "{} is in the middle of a rollout, with {updated} of {all} Pods updated. The controllers go on \
                     with it before the first command. If it is stuck on your cluster, mark its image as broken.",
                    store.label(key)
                )
            });
        }
    }
}

/// Sends the writes that the controllers must have made before the paste was taken. They are no steps.
struct Completion<'a> {
    cluster: &'a mut Cluster,
    warnings: &'a mut Warnings,
    scheduler: Scheduler,
}

impl Completion<'_> {
    fn live(&self, kind: (&str, &str)) -> Vec<Key> {
        let store = self.cluster.store();
        let is_in_live_namespace =
            |key| store.namespace_of(key).is_none_or(|(_, namespace)| !namespace.is_terminating());
        let live =
            store.all_of(kind).filter(|(key, workload)| !workload.is_terminating() && is_in_live_namespace(*key));
        live.map(|(key, _)| key).collect()
    }

    fn workload(&self, key: Key) -> Option<Workload<'_>> {
        Workload::at(self.cluster.store(), self.cluster.manager.cache(), key, self.cluster.now())
    }

    /// A workload that a controller has seen, and that is pasted without its ReplicaSets or ControllerRevisions.
    fn workload_without_history(&self, key: Key) -> Option<Workload<'_>> {
        self.workload(key)
            .filter(|workload| !workload.status["observedGeneration"].is_null() && workload.history().is_empty())
    }

    /// The object that was written, if any was.
    fn send(&mut self, actor: &Actor, action: &Action) -> Option<Key> {
        let write = self.cluster.manager.send(&mut self.cluster.server, actor, action).ok()??;
        Some(write.key)
    }

    fn annotate_inferred_replica_set(&mut self, key: Key) {
        let Some(deployment) = self.workload(key) else { return };
        if let Some(action) = ReplicaSets::of(&deployment).annotate()
            && deployment.store.get(action.key).is_some_and(|written| written.is_ghost())
        {
            self.send(&DEPLOYMENT_CONTROLLER, &action);
        }
    }

    fn make_up_replica_set(&mut self, key: Key) {
        let Some(deployment) = self.workload_without_history(key) else { return };
        let status = deployment.status;
        let counts = json!({"replicas": status["replicas"], "readyReplicas": status["readyReplicas"]});
        let mut create = ReplicaSets::of(&deployment).create(status["replicas"].as_i64().unwrap_or(0));
        if let Verb::Create(manifest) = &mut create.verb
            && let Some(revision) = deployment.object.annotations()[REVISION].as_str()
        {
            put_in(manifest, "metadata.annotations", REVISION, revision.into());
        }
        let Some(made) = self.send(&DEPLOYMENT_CONTROLLER, &create) else { return };
        // The Pods are made up by these counts.
        if let Some(report) = self.workload(made).and_then(|set| set.update_counts(counts)) {
            self.send(&REPLICA_SET_CONTROLLER, &report);
        }
        let store = self.cluster.store();
        self.warnings.add(Topic::MadeUp, Some(key), || {
            format!(
                "{} is pasted without its ReplicaSets, so {} was made up, and there is no earlier revision.",
                store.label(key),
                store.label(made)
            )
        });
    }

    fn count_pods_of_replica_set(&mut self, key: Key) {
        if let Some(report) = self.workload(key).and_then(|set| set.update_counts(replica_set::status(&set))) {
            self.send(&REPLICA_SET_CONTROLLER, &report);
        }
    }

    /// `kubectl get all` leaves ControllerRevisions out. They are taken to exist, under the hashes that the Pods carry.
    fn make_up_revisions(&mut self, key: Key, actor: &Actor) {
        let Some(workload) = self.workload_without_history(key) else { return };
        for create in revisions_in_use(&workload) {
            let Some(made) = self.send(actor, &create) else { continue };
            let store = &mut self.cluster.server.store;
            let ghost = store.get(made).map(|revision| Object { origin: Origin::Implied, ..Object::clone(revision) });
            store.put(made, ghost);
        }
    }

    fn make_up_pods(&mut self, key: Key, actor: &Actor, plan: fn(&Workload) -> Vec<Action>) {
        let Some(workload) = self.workload(key) else { return };
        let reported = |fields: [&str; 3]| fields.iter().find_map(|field| workload.status[field].as_i64()).unwrap_or(0);
        let pods = workload.pods();
        let missing = reported(["replicas", "currentNumberScheduled", "active"]).saturating_sub(pods.len() as i64);
        let missing_ready =
            reported(["readyReplicas", "numberReady", "ready"]).saturating_sub(count(pods, Member::is_ready));
        let mut made = 0;
        while made < missing && !effort::is_given_up() {
            let made_before = made;
            for action in self.workload(key).map_or(Vec::new(), |workload| plan(&workload)) {
                if made < missing
                    && matches!(action.verb, Verb::Create(_))
                    && let Some(created) = self.send(actor, &action)
                    && self.cluster.store().identity(created).kind.is(POD)
                {
                    if made < missing_ready {
                        self.start_pod(created);
                    }
                    made += 1;
                }
            }
            if made == made_before {
                break;
            }
        }
        if made > 0 {
            self.note_made_up_pods(key, made, made > missing_ready);
        }
    }

    /// `kubectl get all` leaves them out. They are taken to list the Service's Pods, if it has any here.
    fn make_up_endpoints(&mut self, service: Key) {
        if self.cluster.manager.cache().selections.pods_of(self.cluster.store(), service).is_empty() {
            return;
        }
        for listing in [&OF_ENDPOINTS, &OF_SLICES] {
            while let Some(create) = listing.next_write(self.cluster.store(), self.cluster.manager.cache(), service)
                && create.is_creation()
                && let Some(made) = self.send(&listing.actor, &create)
            {
                let store = &mut self.cluster.server.store;
                let hidden = store.get(made).map(|list| Object { origin: Origin::BuiltIn, ..Object::clone(list) });
                store.put(made, hidden);
            }
        }
    }

    fn note_made_up_pods(&mut self, key: Key, made: i64, are_some_unready: bool) {
        let workload = self.cluster.store().label(key);
        let pods = report::count(made as usize, "Pod");
        let mut note = format!("The paste lacks {pods} that {workload} counts, so kubedry made up what is missing.");
        if are_some_unready {
            note += " Those that were not ready start now, unless you mark the image as broken.";
        }
        self.warnings.add(Topic::MadeUp, Some(key), || note);
    }

    fn start_pod(&mut self, key: Key) {
        let now = self.cluster.now();
        let nodes = &self.cluster.manager.cache().nodes;
        if let Some(bind) = self.scheduler.place(self.cluster.store(), nodes, key) {
            self.send(&SCHEDULER, &bind);
        }
        let Some(pod) = self.cluster.store().get(key) else { return };
        let start = kubelet::start(key, pod, &self.cluster.manager.cache().nodes, now);
        self.send(&KUBELET, &start);
    }
}

/// The creation of the current revision and, before that, of the one that a Pod with an older template points to.
fn revisions_in_use(workload: &Workload) -> Vec<Action> {
    let template = &workload.spec["template"];
    let pods = || workload.pods().iter().filter_map(|pod| workload.store.get(pod.key));
    let create = |label: &Value, template: &Value, number: usize| {
        let hash = match label.as_str().and_then(|label| label.rsplit('-').next()) {
            Some(hash) => hash.into(),
            None => revisions::free_hash(workload, template),
        };
        revisions::create(workload, template, &hash, number as i64)
    };
    let mut actions = Vec::new();
    if let Some(old) = pods().find(|pod| !is_updated(workload, pod)) {
        actions.push(create(&old.labels()[REVISION_HASH], &with_images_of(old, template), 1));
    }
    let label = match pods().find(|pod| is_updated(workload, pod)) {
        Some(updated) => &updated.labels()[REVISION_HASH],
        None => &workload.status["updateRevision"],
    };
    actions.push(create(label, template, actions.len() + 1));
    actions
}

/// A StatefulSet's status names its newest revision. A DaemonSet counts the generations of its template.
fn is_updated(workload: &Workload, pod: &Object) -> bool {
    match &workload.status["updateRevision"] {
        Value::Null => {
            pod.labels()[daemon_set::GENERATION_LABEL] == workload.object.annotations()[daemon_set::GENERATION]
        }
        revision => pod.labels()[REVISION_HASH] == *revision,
    }
}

fn with_images_of(pod: &Object, template: &Value) -> Value {
    let running = items_of(&pod.body["spec"]["containers"]);
    let mut template = template.clone();
    each(&mut template, "spec.containers[]", &mut |container| {
        if let Some(namesake) = running.iter().find(|other| other["name"] == container["name"]) {
            set(container, "image", text_of(&namesake["image"]));
        }
    });
    template
}
