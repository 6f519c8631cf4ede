//! Completes a partial paste of running workloads, so that their controllers find them as their status says.

use crate::apiserver::edit::Edit;
use crate::apiserver::load::warnings::{Topic, Warnings};
use crate::apiserver::object::{Object, Origin};
use crate::apiserver::request::Verb;
use crate::apiserver::store::{Key, Store};
use crate::cluster::simulation::Cluster;
use crate::controllers::workloads::index::{Member, count};
use crate::controllers::workloads::template::{REVISION_HASH, TEMPLATE_HASH, images, template_of};
use crate::controllers::workloads::workload::{controller_of, controller_reference};
use crate::controllers::workloads::{daemon_set, deployment, revisions};
use crate::controllers::{Action, Motive, Reason};
use crate::report;
use crate::schema::kinds::{DAEMON_SET, DEPLOYMENT, JOB, POD, REPLICA_SET, STATEFUL_SET};
use crate::value::edit::{each, put_in, set};
use crate::value::{Value, items_of, text_of};
use serde_json::json;

/// The kinds whose controllers would change Pods, and are not run.
const NOT_RUN: [(&str, &str); 3] =
    [("batch", "CronJob"), ("", "ReplicationController"), ("autoscaling", "HorizontalPodAutoscaler")];

/// A ReplicaSet that is only known from its Pods gets a spec, and the Deployment that its name points to.
pub(super) fn infer_replica_sets(store: &mut Store, warnings: &mut Warnings) {
    let ghosts = store.all_of(REPLICA_SET).filter(|(_, set)| set.is_ghost());
    let inferred: Vec<_> = ghosts.filter_map(|(key, ghost)| Some((key, infer(store, key, ghost)?))).collect();
    for (key, object) in inferred {
        store.put(key, Some(object));
        warnings.add(Topic::MadeUp, Some(key), || {
            format!("{} is not in the paste, so its spec was made up from its Pods.", store.label(key))
        });
    }
}

fn infer(store: &Store, key: Key, ghost: &Object) -> Option<Object> {
    let pods = store.dependents(ghost).filter(|(pod, _)| store.identity(*pod).kind.is(POD)).map(|(_, pod)| pod);
    let pods: Vec<_> = pods.filter(|pod| pod.controller().is_some_and(|owner| owner.uid == ghost.uid)).collect();
    let (identity, pod) = (store.identity(key), pods.first()?);
    let hash = pod.labels()[TEMPLATE_HASH].as_str()?;
    let mut replicas = pods.iter().filter(|pod| !pod.is_terminating() && !pod.has_ended()).count() as i64;
    let mut spec = json!({"selector": {}, "template": template_of(&pod.body)});
    let mut value = ghost.value();
    let name = identity.name.strip_suffix(hash).and_then(|name| name.strip_suffix('-')).unwrap_or_default();
    let owner = store.find_builtin(DEPLOYMENT, &identity.namespace, name).filter(|(_, owner)| !owner.is_ghost());
    if let Some((owner_key, owner)) = owner {
        let (template, status) = (&owner.body["spec"]["template"], &owner.body["status"]);
        set(&mut value, "metadata.ownerReferences", vec![controller_reference(store.identity(owner_key), owner)]);
        set(&mut spec, "selector", owner.body["spec"]["selector"].clone());
        if runs(pod, template) {
            set(&mut spec, "template", template.clone());
            put_in(
                &mut value,
                "metadata.annotations",
                deployment::REVISION,
                owner.annotations()[deployment::REVISION].clone(),
            );
            replicas = status["updatedReplicas"].as_i64().unwrap_or(replicas);
            set(&mut value, "status", json!({"replicas": replicas, "readyReplicas": status["readyReplicas"]}));
        }
    }
    set(&mut value, "metadata.labels", pod.labels().clone());
    set(&mut value, "spec", deployment::replica_set_spec(&spec, hash, replicas));
    Some(Object::new(value, ghost.origin))
}

/// Admission may have added containers.
fn runs(pod: &Object, template: &Value) -> bool {
    images(&template["spec"]).all(|wanted| images(&pod.body["spec"]).any(|image| image == wanted))
}

impl Cluster {
    /// For when the controllers have seen the paste, and have not acted yet.
    pub(super) fn make_up_what_runs(&mut self, warnings: &mut Warnings) {
        let pasted = self.server.store.keys().len();
        for kind in [DEPLOYMENT, REPLICA_SET, STATEFUL_SET, DAEMON_SET, JOB] {
            let live =
                self.server.store.all_of(kind).filter(|(_, workload)| !workload.is_terminating()).map(|(key, _)| key);
            for key in Vec::from_iter(live) {
                if self.server.store.namespace_of(key).is_some_and(|(_, namespace)| namespace.is_terminating()) {
                    continue;
                }
                match kind {
                    DEPLOYMENT => self.make_up_replica_set(key, warnings),
                    STATEFUL_SET | DAEMON_SET => self.make_up_revisions(key),
                    _ => {}
                }
                self.make_up_pods(key, warnings);
                if key.index() >= pasted {
                    let counts = self.controllers.workloads.report(&self.server.store, key, self.server.now());
                    counts.and_then(|action| self.perform(action));
                }
            }
        }
        for (key, object) in self.server.store.objects() {
            let kind = &self.server.store.identity(key).kind;
            if NOT_RUN.iter().any(|name| kind.is(*name)) && !object.is_ghost() {
                warnings.add(Topic::NotRun, Some(key), || {
                    format!(
                        "kubedry runs no {} controller, so {} makes and removes no Pods.",
                        kind.name,
                        self.server.store.label(key)
                    )
                });
            } else if object.is_ghost() && controller_of(kind).is_some() && !object.body["spec"]["selector"].is_object()
            {
                warnings.add(Topic::NotRun, Some(key), || {
                    format!(
                        "{} is not in the paste, so it replaces nothing here. Paste it to see that.",
                        self.server.store.label(key)
                    )
                });
            }
        }
    }

    fn make_up_replica_set(&mut self, key: Key, warnings: &mut Warnings) {
        let Some(owner) = self.controllers.workloads.at(&self.server.store, key, self.server.now()) else { return };
        if let Some(action) =
            deployment::annotate(&owner).filter(|it| self.server.store.get(it.key).is_some_and(|set| set.is_ghost()))
        {
            return drop(self.perform(action));
        }
        if owner.status["observedGeneration"].is_null() || !owner.index.history(owner.object).is_empty() {
            return;
        }
        let (status, revision) = (owner.status, owner.object.annotations()[deployment::REVISION].clone());
        let counts = json!({"replicas": status["replicas"], "readyReplicas": status["readyReplicas"]});
        let mut action = deployment::create_set(&owner, status["replicas"].as_i64().unwrap_or(0));
        if let (Verb::Create(manifest), true) = (&mut action.verb, revision.is_string()) {
            put_in(manifest, "metadata.annotations", deployment::REVISION, revision);
        }
        let Some(step) = self.perform(action) else { return };
        self.perform(Action::new(step.write.key, Edit::Status(counts), step.reason));
        warnings.add(Topic::MadeUp, Some(key), || {
            let (owner, set) = (self.server.store.label(key), step.write.identity.label());
            format!(
                "{owner} is pasted without its ReplicaSets, so {set} was made up, and there is no earlier revision."
            )
        });
    }

    /// `kubectl get all` leaves ControllerRevisions out. They are taken to exist, under the hashes that the Pods carry.
    fn make_up_revisions(&mut self, key: Key) {
        let Some(owner) = self.controllers.workloads.at(&self.server.store, key, self.server.now()) else { return };
        if owner.status["observedGeneration"].is_null() || !owner.index.history(owner.object).is_empty() {
            return;
        }
        let template = &owner.spec["template"];
        let pods = || owner.pods().iter().filter_map(|pod| self.server.store.get(pod.key));
        let is_updated = |pod: &Object| match &owner.status["updateRevision"] {
            Value::Null => {
                pod.labels()[daemon_set::GENERATION_LABEL] == owner.object.annotations()[daemon_set::GENERATION]
            }
            revision => pod.labels()[REVISION_HASH] == *revision,
        };
        let label_of = |pod: &Object| pod.labels()[REVISION_HASH].clone();
        let old = pods().find(|pod| !is_updated(pod)).map(|pod| (label_of(pod), with_images_of(pod, template)));
        let label =
            pods().find(|pod| is_updated(pod)).map_or(owner.status["updateRevision"].clone(), |pod| label_of(pod));
        let create = |(number, (label, template)): (i64, (Value, Value))| {
            let unnamed = revisions::free_hash(&owner, &template);
            let hash = label.as_str().and_then(|label| label.rsplit('-').next()).unwrap_or(&unnamed);
            owner.create(revisions::manifest(&owner, &template, hash, number), Motive::NewTemplate)
        };
        for action in (1..).zip(old.into_iter().chain([(label, template.clone())])).map(create).collect::<Vec<_>>() {
            if let Some((key, Some(revision))) = self.perform(action).map(|step| (step.write.key, step.write.after)) {
                self.server.store.put(key, Some(Object { origin: Origin::Implied, ..Object::clone(&revision) }));
            }
        }
    }

    fn make_up_pods(&mut self, key: Key, warnings: &mut Warnings) {
        let Some(owner) = self.controllers.workloads.at(&self.server.store, key, self.server.now()) else { return };
        let reported = |fields: [&str; 3]| fields.iter().find_map(|field| owner.status[field].as_i64()).unwrap_or(0);
        let missing =
            reported(["replicas", "currentNumberScheduled", "active"]).saturating_sub(owner.pods().len() as i64);
        let ready =
            reported(["readyReplicas", "numberReady", "ready"]).saturating_sub(count(owner.pods(), Member::is_ready));
        let mut made = 0;
        while made < missing && !self.server.store.identity(key).kind.is(DEPLOYMENT) {
            let before = made;
            for action in self.controllers.workloads.plan(&self.server.store, key, self.server.now()) {
                let is_due = made < missing && matches!(action.verb, Verb::Create(_));
                let step = is_due.then(|| self.perform(action)).flatten();
                if let Some(step) = step.filter(|step| step.write.identity.kind.is(POD)) {
                    if made < ready {
                        self.start_pod(step.write.key, step.reason);
                    }
                    made += 1;
                }
            }
            if made == before {
                break;
            }
        }
        if made > 0 {
            warnings.add(Topic::MadeUp, Some(key), || {
                let (owner, pods) = (self.server.store.label(key), report::count(made as usize, "Pod"));
                let note = format!("The paste lacks {pods} that {owner} counts, so kubedry made up what is missing.");
                let rest = " Those that were not ready start now, unless you mark the image as broken.";
                if made > ready { note + rest } else { note }
            });
        }
    }

    fn start_pod(&mut self, key: Key, reason: Reason) {
        let binding = self.controllers.workloads.nodes.schedule(&self.server.store, key, self.server.now());
        binding.and_then(|action| self.perform(action));
        let status =
            self.server.store.get(key).map(|pod| self.controllers.workloads.kubelet.started(pod, self.server.now()));
        status.and_then(|status| self.perform(Action::new(key, Edit::Status(status), reason)));
    }
}

fn with_images_of(pod: &Object, template: &Value) -> Value {
    let mut template = template.clone();
    each(&mut template, "spec.containers[]", &mut |container| {
        let namesake = items_of(&pod.body["spec"]["containers"]).iter().find(|it| it["name"] == container["name"]);
        namesake.into_iter().for_each(|namesake| set(container, "image", text_of(&namesake["image"])));
    });
    template
}
