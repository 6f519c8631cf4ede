//! A simulated cluster to run commands on.

mod diagnosis;
mod input;

pub use crate::kubectl::SentRequest;
pub use crate::scenario::{ObjectChange, ObjectDiff, Playback, PlayedCommand, Summary, Verdict};
pub use crate::shell::{FileError, FileSource};
pub use diagnosis::{Stuck, StuckLink, WayOut};
pub use input::CommandInput;

use crate::apiserver::Identity;
use crate::apiserver::MissingOwners;
use crate::cluster::{self, Options};
use crate::report::{Advice, Failure, Problem, code};
use crate::scenario::{self, stuck};
use crate::schema::Release;
use crate::shell::Session;
use crate::value::Value;
use serde::{Deserialize, Serialize};

/// The answer to a command that succeeded.
pub type CommandOutput = PlayedCommand;

/// How a `Cluster` reads its objects.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct ClusterOptions {
    /// What to make of an owner that is not among the objects. By default it is `present`.
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub missing_owners: MissingOwners,
    /// Whether the objects are all that the cluster holds, so that what is absent is absent, owners too. By default
    /// they are if there are none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    /// Whether the workload controllers, a scheduler and a kubelet run. By default they do.
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub workloads: bool,
    /// New Pods with these images never become ready.
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub broken_images: Vec<String>,
    /// Deleted Pods on these nodes never stop.
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub down_nodes: Vec<String>,
    /// The release of Kubernetes that answers, from `1.34` to `1.37`. By default what the objects show, else `1.34`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "Option<crate::report::ReleaseName>"))]
    pub kubernetes: Option<String>,
}

impl Default for ClusterOptions {
    fn default() -> Self {
        Self {
            missing_owners: MissingOwners::Present,
            complete: None,
            workloads: true,
            broken_images: Vec::new(),
            down_nodes: Vec::new(),
            kubernetes: None,
        }
    }
}

/// One write by one controller.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Step"))]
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
    pub(crate) inner: cluster::Cluster,
    advice: Vec<Advice>,
    /// Variables, aliases, functions, the directory and files last from one command to the next.
    session: Session,
}

impl Cluster {
    /// Reads `kubectl get` output or manifests, as YAML or JSON. No controller has acted yet.
    pub fn new(objects: &str, options: ClusterOptions) -> Result<Self, Problem> {
        let ClusterOptions { missing_owners, complete, workloads, broken_images, down_nodes, kubernetes } = options;
        let release = kubernetes.as_deref().map(Release::named).transpose()?;
        let loaded = scenario::load(
            objects,
            Options { release, missing_owners, complete, workloads, broken_images, down_nodes },
        )?;
        let mut advice = loaded.notes;
        for warning in loaded.warnings {
            if warning.bites {
                advice.push(Advice::warning("owner-reference", warning.message));
            } else {
                advice.push(Advice::note("assumed", warning.message));
            }
        }
        Ok(Self { inner: loaded.cluster, advice, session: Session::default() })
    }

    /// What was assumed about the objects, and which of their owner references will bite.
    pub fn advice(&self) -> &[Advice] {
        &self.advice
    }

    /// Runs one kubectl command. As with kubectl, one that names several objects may fail for only some of them.
    pub fn run(&mut self, command: &str) -> Result<PlayedCommand, Failure> {
        self.run_with(command, &CommandInput::default())
    }

    /// As [`Self::run`], with the files and the standard input that the command reads.
    pub fn run_with(&mut self, command: &str, input: &CommandInput) -> Result<PlayedCommand, Failure> {
        let mut played = scenario::run_one(&mut self.inner, &mut self.session, command, &input.as_source());
        match played.error.take() {
            None => Ok(played),
            Some(error) => Err(failure(error, played)),
        }
    }

    /// Plays a runbook, or one command. The controllers finish their work before and after each command.
    pub fn play(&mut self, script: &str, input: &CommandInput) -> Playback {
        self.play_with(script, &input.as_source())
    }

    /// As [`Self::play`], with files that are read only when a command needs them. What commands write stays in memory.
    pub fn play_with(&mut self, script: &str, files: &dyn FileSource) -> Playback {
        scenario::play(&mut self.inner, &mut self.session, script, files)
    }

    /// The text of each file that commands have written, by its path.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.session.files.written()
    }

    /// Makes the next write that a controller has due, if any.
    pub fn step(&mut self) -> Option<ClusterStep> {
        let step = self.inner.step()?;
        let mut message = step.sentence(self.inner.store());
        if let Some(race) = step.race {
            message.extend([" ", race]);
        }
        Some(ClusterStep { actor: step.actor.name.into(), object: step.write.identity.id.clone(), message })
    }

    /// Steps until nothing is due, and returns how many steps that took.
    pub fn settle(&mut self) -> usize {
        self.inner.settle()
    }

    /// Why the controllers have stopped with work still due, if so: they fight, or a request of theirs is refused.
    /// There is a line for each object that is stalled.
    pub fn halt(&self) -> Option<String> {
        let halts = self.inner.halts();
        if halts.is_empty() { None } else { Some(halts.join("\n")) }
    }

    /// The stored objects, without those that are only taken to exist, and those of a new cluster that are unchanged.
    pub fn objects(&self) -> Vec<Value> {
        let given = self.inner.store().objects().filter(|(_, object)| object.is_given());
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
                let mut message = format!("{} is not among the objects.", identity.id);
                if let Some(namesake) = store.namesakes(&identity).first() {
                    message += &format!(" There is {}.", store.identity(*namesake).id);
                }
                Err(Problem { code: Some(404), ..Problem::new(message) })
            }
        }
    }

    /// The ids of the terminating objects that are in no other's [`Stuck::chain`].
    pub fn stuck_objects(&self) -> Vec<String> {
        stuck::outermost(&self.inner).into_iter().map(|key| self.inner.store().identity(key).id.clone()).collect()
    }
}

fn failure(mut error: Problem, played: PlayedCommand) -> Failure {
    if error.line.is_some() && error.input.is_none() {
        error = error.in_input("command");
    }
    let mut advice = played.advice;
    if !played.output.is_empty() {
        advice.push(Advice::note("also-printed", format!("kubectl also printed: {}", played.output.trim_end())));
    }
    Failure { advice, unchecked: played.unchecked, ..error.into() }
}
