//! The lines of the exported script, one request at a time.

use super::stand_in::{self, word};
use crate::apiserver::{Effect, Key, Object, Store, Verb};
use crate::controllers::{KUBELET, Step};
use crate::explain::describe_place;
use crate::patch::{self, Guards, differences};
use crate::report::{PatchType, distinct, listing};
use crate::scenario::history::{CommandStep, History};
use crate::scenario::runbook::Verdict;
use crate::schema::Shape;
use crate::schema::kinds::{DEFINITION, NAMESPACE, POD, VOLUME};
use crate::server::verbs::delete::{DeleteOptions, Policy, namespace_finalizers};
use crate::shell::quote;
use crate::value::edit::set;
use crate::value::{Value, entries_of};
use serde_json::json;
use std::collections::BTreeSet;

/// The collector looks for new kinds every 30 seconds.
const NEW_KIND_SECONDS: u32 = 35;
const SETTLE_SECONDS: u32 = 5;
/// The namespace controller starts late, and backs off.
const NAMESPACE_SECONDS: u32 = 40;

pub struct Writer<'a> {
    history: &'a History,
    /// The last state, which knows every name and uid.
    store: &'a Store,
    /// The objects that take part.
    keys: &'a BTreeSet<Key>,
    lines: Vec<String>,
    /// How long the controllers get after a command.
    pause: u32,
    /// The commands that change a field which a stand-in lacks.
    pub steps_cut_down: BTreeSet<usize>,
}

impl<'a> Writer<'a> {
    pub fn new(history: &'a History, keys: &'a BTreeSet<Key>) -> Self {
        Self {
            history,
            store: history.end(),
            keys,
            lines: Vec::new(),
            pause: SETTLE_SECONDS,
            steps_cut_down: BTreeSet::new(),
        }
    }

    /// The lines that make the objects as they were pasted.
    pub fn scene(&mut self) -> String {
        let start = self.history.start();
        let objects: Vec<(Key, &Object)> =
            self.keys.iter().filter_map(|key| Some((*key, &**start.get(*key)?))).collect();
        let holds_others = |key: Key| start.identity(key).kind.is(NAMESPACE) || start.identity(key).kind.is(DEFINITION);
        let (holders, contents): (Vec<_>, Vec<_>) = objects.iter().partition(|(key, _)| holds_others(*key));

        self.lines.push("echo \"Setting the scene as $run\"".into());
        for &(key, object) in holders {
            self.create(key, object);
        }
        let has_substitutes = self.define_substitutes();
        let has_definitions = self.keys.iter().any(|key| self.store.identity(*key).kind.is(DEFINITION));
        self.sleep(if has_substitutes || has_definitions { NEW_KIND_SECONDS } else { SETTLE_SECONDS });
        for &(key, object) in contents {
            self.create(key, object);
        }
        for &(key, object) in &objects {
            self.link(key, object);
        }

        // Those that wait for nobody go first, or the collector would delete them with another policy.
        let terminating = objects.iter().filter(|(_, object)| object.is_terminating());
        let (plain, waiting): (Vec<_>, Vec<_>) =
            terminating.partition(|(key, object)| object.lifecycle.preset_policy().is_none() && !holds_others(*key));
        for &(key, object) in plain.into_iter().chain(waiting) {
            let policy = object.lifecycle.preset_policy().or(Some(Policy::Background));
            self.delete(key, &DeleteOptions { grace: object.lifecycle.grace, ..DeleteOptions::with_policy(policy) });
        }
        self.sleep(self.pause);
        let history = self.history;
        self.stop_pods(history.controller_steps(history.span(0)));
        std::mem::take(&mut self.lines).join("\n")
    }

    /// The lines that do what the commands did.
    pub fn commands(&mut self) -> String {
        for command in self.history.commands() {
            self.command(command);
        }
        std::mem::take(&mut self.lines).join("\n")
    }

    fn command(&mut self, command: &CommandStep) {
        let execution = &command.execution;
        self.lines.push(format!("\nprintf '\\n$ %s\\n' {}", quote(&execution.typed)));
        let before = self.lines.len();
        let mut absent = Vec::new();
        for effect in &execution.reply.effects {
            if self.keys.contains(&effect.write.key) {
                self.replay(effect, command.step);
            } else {
                absent.push(effect.write.identity.label());
            }
        }
        if !absent.is_empty() {
            let names = listing(&distinct(absent.into_iter()));
            self.leave_out(&format!("the change to {names}, for which the script has no stand-in."));
        }
        let has_lines = self.lines.len() > before;
        match execution.verdict {
            Verdict::Accepted if has_lines => {}
            Verdict::Accepted => self.leave_out("this command, which changes no object."),
            Verdict::Refused if has_lines => self.leave_out("the part of this command that fails."),
            Verdict::Refused => self.leave_out("this command, which fails."),
            Verdict::Unanswered => self.leave_out("this command, for which kubedry has no answer."),
            Verdict::Skipped => self.leave_out("this command, which the shell does not run."),
        }
        if has_lines {
            self.sleep(self.pause);
        }
        // A drain waits for the kubelet, whose steps are then the command's own.
        let history = self.history;
        self.stop_pods(execution.reply.steps.iter().chain(history.controller_steps(history.span(command.step))));
    }

    fn leave_out(&mut self, what: &str) {
        self.lines.push(format!("echo {}", quote(&format!("Left out: {what}"))));
    }

    /// Defines the stand-ins of built-in kinds, and returns whether there are any.
    fn define_substitutes(&mut self) -> bool {
        let kinds = self.keys.iter().map(|key| &self.store.identity(*key).kind);
        let substituted = kinds.filter(|kind| kind.definition.is_none() && stand_in::kind(kind).definition.is_some());
        let definitions = distinct(substituted.map(|kind| word(&stand_in::definition(kind).to_string())));
        self.lines.extend(definitions.iter().map(|crd| format!("kubectl create -f - <<< {crd}")));
        !definitions.is_empty()
    }

    /// Does what the kubelet does in these steps, since the stand-ins are on no real node.
    fn stop_pods<'s>(&mut self, steps: impl Iterator<Item = &'s Step>) {
        let mut has_stopped_any = false;
        for step in steps {
            let write = &step.write;
            let was_stopping = write.before.as_ref().is_some_and(|pod| pod.lifecycle.in_grace_period());
            let is_stopping = write.after.as_ref().is_some_and(|pod| pod.lifecycle.in_grace_period());
            if *step.actor == KUBELET && was_stopping && !is_stopping && self.has_stand_in_on_node(write.key) {
                self.delete(write.key, &DeleteOptions { grace: Some(0), ..DeleteOptions::with_policy(None) });
                has_stopped_any = true;
            }
        }
        if has_stopped_any {
            self.sleep(self.pause);
        }
    }

    /// A Pod that began without a node keeps none, and so goes without a kubelet.
    fn has_stand_in_on_node(&self, pod: Key) -> bool {
        let first = self.history.nearest_version(pod, 0);
        self.keys.contains(&pod) && first.is_some_and(|first| !first.node_name().is_empty())
    }

    fn replay(&mut self, effect: &Effect, step: usize) {
        let Effect { request, write } = effect;
        let key = write.key;
        match (&request.verb, write.before.as_deref(), write.after.as_deref()) {
            (Verb::Delete(options), ..) => self.delete(key, options),
            (Verb::Finalize(_), _, after) => self.finalize(key, after),
            (_, None, Some(created)) => {
                self.create(key, created);
                self.link(key, created);
                if write.identity.kind.is(DEFINITION) {
                    self.sleep(NEW_KIND_SECONDS);
                }
            }
            (_, Some(before), Some(after)) => {
                self.update(key, before, after);
                self.name_lacking_fields(key, before, after, step);
            }
            (_, _, None) => self.patch(key, "", &json!({"metadata": {"finalizers": null}})),
        }
    }

    fn create(&mut self, key: Key, object: &Object) {
        if let Some(manifest) = stand_in::manifest(self.store, key, object) {
            self.lines.push(format!("create {} {}", key.index(), word(&manifest.to_string())));
        }
        if matches!(object.phase(), "Succeeded" | "Failed" | "Bound") {
            self.set_phase(key, object);
        }
    }

    fn link(&mut self, key: Key, object: &Object) {
        if !object.owners.is_empty() {
            self.patch(key, "", &json!({"metadata": {"ownerReferences": self.references(key, object)}}));
        }
    }

    fn references(&self, key: Key, object: &Object) -> Value {
        object.owners.iter().map(|owner| stand_in::reference(self.store, key, owner)).collect()
    }

    fn update(&mut self, key: Key, before: &Object, after: &Object) {
        let identity = self.store.identity(key);
        let [old, new] = [before, after].map(|object| stand_in::changeable(identity, object));
        let mut changes = patch::create(PatchType::Merge, &old, &new, Shape::Unknown, Guards::None).unwrap_or_default();
        if before.lifecycle.finalizers != after.lifecycle.finalizers {
            set(&mut changes, "metadata.finalizers", after.lifecycle.finalizers.clone());
        }
        if before.owners != after.owners {
            set(&mut changes, "metadata.ownerReferences", self.references(key, after));
        }
        if entries_of(&changes).next().is_some() {
            self.patch(key, "", &changes);
        }
        if before.phase() != after.phase() {
            self.set_phase(key, after);
        }
    }

    fn name_lacking_fields(&mut self, key: Key, before: &Object, after: &Object, step: usize) {
        let identity = self.store.identity(key);
        let changes = differences(&before.body, &after.body, self.store.release().shape_of(&after.body, None));
        let lacking = changes.iter().filter(|change| stand_in::lacks(identity, change.path()));
        let fields = distinct(lacking.map(|change| describe_place(&change.place)));
        if !fields.is_empty() {
            self.leave_out(&format!(
                "the change to {} of {}, which its stand-in lacks.",
                listing(&fields),
                identity.label()
            ));
            self.steps_cut_down.insert(step);
        }
    }

    fn set_phase(&mut self, key: Key, object: &Object) {
        if [POD, VOLUME].iter().any(|kind| self.store.identity(key).kind.is(*kind)) {
            self.patch(key, " --subresource=status", &json!({"status": {"phase": object.phase()}}));
        }
    }

    fn patch(&mut self, key: Key, flags: &str, patch: &Value) {
        self.lines.push(format!(
            "kubectl patch {}{flags} --type=merge -p {}",
            self.target(key),
            word(&patch.to_string())
        ));
    }

    fn delete(&mut self, key: Key, options: &DeleteOptions) {
        let identity = self.store.identity(key);
        if identity.kind.is(NAMESPACE) || identity.kind.is(DEFINITION) {
            self.pause = NAMESPACE_SECONDS;
        }
        let Some(policy) = options.policy else {
            let query = options.grace.map(|seconds| format!("?gracePeriodSeconds={seconds}")).unwrap_or_default();
            self.lines.push(format!("kubectl delete --raw {}", word(&(self.url(key) + &query))));
            return;
        };
        let is_pod = identity.kind.is(POD);
        let grace = match options.grace {
            Some(0) if is_pod => " --force --grace-period=0".into(),
            Some(seconds) if is_pod => format!(" --grace-period={seconds}"),
            _ => String::new(),
        };
        self.lines.push(format!(
            "kubectl delete {} --cascade={}{grace} --wait=false",
            self.target(key),
            policy.cascade()
        ));
    }

    fn finalize(&mut self, key: Key, after: Option<&Object>) {
        let finalizers = Value::from(after.map_or(&[][..], |namespace| namespace_finalizers(&namespace.body)));
        let kept = after.map(|namespace| namespace.lifecycle.finalizers.clone()).unwrap_or_default();
        let patch = word(&json!({"metadata": {"finalizers": kept}, "spec": {"finalizers": finalizers}}).to_string());
        self.lines.push(format!(
            "kubectl patch {} --dry-run=client -o json --type=merge -p {patch} |\n  \
             kubectl replace --raw {} -f - > /dev/null",
            self.target(key),
            word(&(self.url(key) + "/finalize"))
        ));
    }

    fn target(&self, key: Key) -> String {
        let copy = stand_in::identity(self.store, self.store.identity(key));
        let scope = if copy.kind.namespaced { format!(" -n {}", word(&copy.namespace)) } else { String::new() };
        format!("{} {}{scope}", word(&copy.kind.singular()), word(&copy.name))
    }

    fn url(&self, key: Key) -> String {
        stand_in::identity(self.store, self.store.identity(key)).url()
    }

    fn sleep(&mut self, seconds: u32) {
        self.lines.push(format!("sleep {seconds}"));
    }
}
