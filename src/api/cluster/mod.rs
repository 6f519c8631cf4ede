//! A simulated cluster to run commands on.

mod diagnosis;
mod playback;
mod running;

pub use crate::scenario::{ObjectChange, ObjectDiff, Verdict};
pub use diagnosis::{Stuck, StuckLink, WayOut};
pub use playback::{Playback, PlayedCommand, Summary};
pub use running::{CommandInput, CommandOutput, NamedFile, files_named};

use crate::cluster::{self, Identity, Loaded, MissingOwners, Options};
use crate::explain::narration::{describe_halt, describe_race, describe_step};
use crate::kubectl;
use crate::report::{Advice, Failure, Problem, code};
use crate::scenario::{self, Command, History, stuck};
use crate::value::Value;
use serde::{Deserialize, Serialize};

/// How a [`Cluster`] reads its objects.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct ClusterOptions {
    /// What to make of an owner that is not among the objects.
    pub missing_owners: MissingOwners,
    /// Runs the workload controllers, a scheduler and a kubelet.
    pub workloads: bool,
    /// New Pods with these images never become ready.
    pub broken_images: Vec<String>,
    /// Deleted Pods on these nodes never stop.
    pub down_nodes: Vec<String>,
}

/// One write by one controller.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ClusterStep {
    /// Such as `garbage collector`.
    pub actor: String,
    /// The object written, such as `Pod demo/web-a`.
    pub object: String,
    /// What the actor did and why. It also says if a real cluster may differ.
    pub message: String,
}

/// A set of objects with the API server and the controllers that act on them.
///
/// ```
/// use kubedry::{Cluster, ClusterOptions};
///
/// let objects = "
/// apiVersion: v1
/// kind: ConfigMap
/// metadata: {name: app, namespace: demo, uid: a1}
/// ---
/// apiVersion: v1
/// kind: Secret
/// metadata:
///   name: token
///   namespace: demo
///   finalizers: [example.com/revoke]
///   ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: app, uid: a1, blockOwnerDeletion: true}]
/// ";
/// let mut cluster = Cluster::new(objects, ClusterOptions::default())?;
/// cluster.run("kubectl delete configmap app --cascade=foreground")?;
/// cluster.settle();
///
/// let stuck = cluster.why_stuck("ConfigMap demo/app").expect("the Secret blocks it");
/// assert_eq!(stuck.chain[1].object, "Secret demo/token");
/// for command in &stuck.commands {
///     cluster.run(command)?;
///     cluster.settle();
/// }
/// assert!(cluster.objects().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cluster {
    inner: cluster::Cluster,
    advice: Vec<Advice>,
}

impl Cluster {
    /// Reads `kubectl get` output or manifests, as YAML or JSON. No controller has acted yet.
    pub fn new(objects: &str, options: ClusterOptions) -> Result<Self, Problem> {
        let ClusterOptions { missing_owners, workloads, broken_images, down_nodes } = options;
        let Loaded { cluster, mut notes, warnings, .. } =
            scenario::load(objects, Options { missing_owners, workloads, broken_images, down_nodes })?;
        notes.extend(warnings.into_iter().map(|warning| match warning.bites {
            true => Advice::warning("owner-reference", warning.message),
            false => Advice::note("assumed", warning.message),
        }));
        Ok(Self { inner: cluster, advice: notes })
    }

    /// What was assumed about the objects, and which of their owner references will bite.
    pub fn advice(&self) -> &[Advice] {
        &self.advice
    }

    /// Runs one kubectl command. As with kubectl, one that names several objects may fail for only some of them.
    pub fn run(&mut self, command: &str) -> Result<CommandOutput, Failure> {
        self.run_with(command, &CommandInput::default())
    }

    /// As [`Self::run`], with the files and the standard input that the command reads.
    pub fn run_with(&mut self, command: &str, input: &CommandInput) -> Result<CommandOutput, Failure> {
        running::answer(input.lend(|input| kubectl::run(&mut self.inner, command, input)))
    }

    /// Plays a runbook, or one command. The controllers finish their work before and after each command.
    pub fn play(&mut self, script: &str, input: &CommandInput) -> Playback {
        input.lend(|input| {
            let history = History::of_outcomes(&self.inner, &[Command { line: script.into(), cut: None }], input);
            self.inner = history.last_cluster().clone();
            playback::playback(&history, input)
        })
    }

    /// Makes the next write that a controller has due, if any.
    pub fn step(&mut self) -> Option<ClusterStep> {
        let step = self.inner.step()?;
        let sentence = describe_step(self.inner.store(), &step);
        Some(ClusterStep {
            actor: step.reason.actor().name().into(),
            object: step.write.identity.id.clone(),
            message: step.race.map_or(sentence.clone(), |race| format!("{sentence} {}", describe_race(race))),
        })
    }

    /// Steps until nothing is due, and returns how many steps that took.
    pub fn settle(&mut self) -> usize {
        self.inner.settle()
    }

    /// Why the controllers have stopped with work still due, if so: they fight, or they have reached the object limit.
    pub fn halt(&self) -> Option<String> {
        self.inner.halt().map(|halt| describe_halt(self.inner.store(), halt))
    }

    /// The stored objects, without those that are only taken to exist.
    pub fn objects(&self) -> Vec<Value> {
        let given = self.inner.store().objects().filter(|(_, object)| !object.is_ghost());
        given.map(|(_, object)| object.value()).collect()
    }

    /// For an id such as `Pod demo/web-a` or `Namespace demo`. `None` unless that object is terminating.
    pub fn why_stuck(&self, id: &str) -> Option<Stuck> {
        let store = self.inner.store();
        let (key, _) =
            store.objects().find(|(key, object)| object.is_terminating() && store.identity(*key).id == id)?;
        Some(diagnosis::diagnose(&self.inner, key))
    }

    /// As [`Self::why_stuck`], for a kind and a name as kubectl takes them. An object that is not there has the code 404.
    pub fn why(&self, kind: &str, name: &str, namespace: Option<&str>) -> Result<Stuck, Problem> {
        let store = self.inner.store();
        let [kind] = &store.kinds.named(kind)[..] else {
            return Err(Problem::new(format!("{} is not the name of one kind that this cluster knows.", code(kind))));
        };
        let identity = Identity::new(kind, namespace.unwrap_or(self.inner.default_namespace()), name);
        match store.find(kind, &identity.namespace, name) {
            Some((key, object)) if object.is_terminating() => Ok(diagnosis::diagnose(&self.inner, key)),
            Some(_) => Err(Problem::new(format!("{} is not being deleted, so nothing holds it.", identity.id))),
            None => {
                let namesake =
                    store.namesakes(&identity).first().map(|key| format!(" There is {}.", store.identity(*key).id));
                let message = format!("{} is not among the objects.{}", identity.id, namesake.unwrap_or_default());
                Err(Problem { code: Some(404), ..Problem::new(message) })
            }
        }
    }

    /// The ids of the terminating objects that are in no other's [`Stuck::chain`].
    pub fn stuck_objects(&self) -> Vec<String> {
        stuck::outermost(&self.inner).into_iter().map(|key| self.inner.store().identity(key).id.clone()).collect()
    }
}
