//! A simulated cluster to delete things in.

use crate::cluster::{self, Loaded, MissingOwners, Simulation};
use crate::explain::narration::{describe_race, describe_step};
use crate::report::{Advice, Failure, Problem};
use crate::scenario::stuck;
use crate::value::Value;
use serde::{Deserialize, Serialize};

/// How a [`Cluster`] reads its objects.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct ClusterOptions {
    /// What to make of an owner that is not among the objects.
    pub missing_owners: MissingOwners,
}

/// The answer to a command that succeeded.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CommandOutput {
    /// What kubectl prints, warnings included.
    pub output: String,
    /// kubedry's own remarks on the command.
    pub advice: Vec<Advice>,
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

/// Why a terminating object is still there.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stuck {
    /// From the object to the root causes, depth first.
    pub chain: Vec<StuckLink>,
    /// Run in order, settling after each, they remove the object by removing the root causes.
    pub commands: Vec<String>,
    /// The clean-up that those commands skip.
    pub skipped: Vec<String>,
}

/// One object of [`Stuck::chain`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StuckLink {
    /// Such as `Pod demo/web-a`.
    pub object: String,
    /// What holds it.
    pub reason: String,
}

/// A set of objects with the API server and the controllers that delete them.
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
    simulation: Simulation,
    advice: Vec<Advice>,
}

impl Cluster {
    /// Reads `kubectl get` output or manifests, as YAML or JSON. No controller has acted yet.
    pub fn new(objects: &str, options: ClusterOptions) -> Result<Self, Problem> {
        let Loaded { simulation, notes, warnings, .. } =
            cluster::load(objects, options.missing_owners).map_err(|problem| problem.in_input("objects"))?;
        let notes = notes.into_iter().map(|note| note.in_input("objects"));
        Ok(Self {
            simulation,
            advice: notes.chain(warnings.into_iter().map(|warning| Advice::new(warning.message))).collect(),
        })
    }

    /// What was assumed about the objects, and which of their owner references will bite.
    pub fn advice(&self) -> &[Advice] {
        &self.advice
    }

    /// Runs one kubectl command. As with kubectl, one that names several objects may fail for only some of them.
    pub fn run(&mut self, command: &str) -> Result<CommandOutput, Failure> {
        let reply = self.simulation.run(command);
        let Some(error) = reply.error else { return Ok(CommandOutput { output: reply.output, advice: reply.advice }) };
        let printed = (!reply.output.is_empty())
            .then(|| Advice::new(format!("kubectl also printed: {}", reply.output.trim_end())));
        let error = if error.line.is_some() { error.in_input("command") } else { error };
        Err(Failure { advice: reply.advice.into_iter().chain(printed).collect(), ..error.into() })
    }

    /// Makes the next write that a controller has due, if any.
    pub fn step(&mut self) -> Option<ClusterStep> {
        let step = self.simulation.step()?;
        let sentence = describe_step(self.simulation.store(), &step);
        Some(ClusterStep {
            actor: step.reason.actor().name().into(),
            object: step.write.identity.id.clone(),
            message: step.race.map_or(sentence.clone(), |race| format!("{sentence} {}", describe_race(race))),
        })
    }

    /// Steps until nothing is due, and returns how many steps that took.
    pub fn settle(&mut self) -> usize {
        self.simulation.settle()
    }

    /// The stored objects, without those that are only taken to exist.
    pub fn objects(&self) -> Vec<Value> {
        let given = self.simulation.store().objects().filter(|(_, object)| !object.is_ghost());
        given.map(|(_, object)| object.value()).collect()
    }

    /// For an id such as `Pod demo/web-a` or `Namespace demo`. `None` unless that object is terminating.
    pub fn why_stuck(&self, id: &str) -> Option<Stuck> {
        let store = self.simulation.store();
        let (key, _) =
            store.objects().find(|(key, object)| object.is_terminating() && store.identity(*key).id == id)?;
        let is_busy = self.simulation.is_busy();
        let link = |link: &stuck::Link| StuckLink {
            object: store.identity(link.key).id.clone(),
            reason: stuck::describe_link(store, link, is_busy),
        };
        let way = stuck::root_cause_way(&self.simulation, key);
        let (commands, skipped) = way.map(|way| (way.commands, way.skipped)).unwrap_or_default();
        Some(Stuck { chain: stuck::chain(&self.simulation, key).iter().map(link).collect(), commands, skipped })
    }
}
