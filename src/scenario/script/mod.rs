//! A scenario as a shell script for a real cluster.
//!
//! The script holds what each command did, not the command itself: `--all` or `-A` must never reach a real cluster.

mod stand_in;

use super::history::History;
use crate::cluster::object::{Object, Origin};
use crate::cluster::store::{Key, Store};
use crate::cluster::{Actor, Effect, Verb, Write};
use crate::report::Problem;
use crate::schema::kinds::{DEFINITION, NAMESPACE, POD, VOLUME};
use crate::server::verbs::delete::{DeleteOptions, DeleteStrategy, Policy, namespace_finalizers};
use crate::shell::quote;
use crate::text::excerpt;
use crate::value::{Map, Value};
use serde_json::json;
use stand_in::word;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The collector looks for new kinds every 30 seconds.
const NEW_KIND_SECONDS: u32 = 35;
const SETTLE_SECONDS: u32 = 5;
/// The namespace controller starts late, and backs off.
const NAMESPACE_SECONDS: u32 = 40;

pub struct Replay {
    pub script: String,
    /// Where the script does not do what the history shows, in sentences. The script begins with them.
    pub limits: Vec<String>,
}

pub fn script(history: &History) -> Result<Replay, Problem> {
    let (start, end, turns) = (history.start(), history.end(), history.turns(usize::MAX));
    let effects = || turns.iter().flat_map(|turn| &turn.played.reply.effects);
    let keys = cast(start, effects().map(|effect| effect.write.key), end);
    keys.iter().try_for_each(|key| check_names(end, *key))?;
    let mut writer = Writer { store: end, lines: Vec::new(), pause: SETTLE_SECONDS };
    writer.set_scene(start, &keys);
    writer.stop_pods(history, 0, &keys);
    let scene = std::mem::take(&mut writer.lines);
    for turn in turns {
        writer.lines.push(format!("\nprintf '\\n$ %s\\n' {}", quote(&turn.played.typed)));
        let effects = turn.played.reply.effects.iter();
        effects.filter(|effect| keys.contains(&effect.write.key)).for_each(|effect| writer.replay(effect));
        writer.sleep(writer.pause);
        writer.stop_pods(history, turn.step, &keys);
    }
    let limits = limits(history);
    let state = |key: &Key| end.get(*key).map(|object| if object.is_terminating() { " (Terminating)" } else { "" });
    let expected = keys.iter().filter_map(|key| Some(format!("echo {}", quote(&(end.label(*key) + state(key)?)))));
    let sections = [
        ("@LIMITS@", limits.iter().map(|limit| format!("# WARNING: {limit}\n")).collect()),
        ("@KINDS@", kind_words(end, &keys)),
        ("@SCENE@", scene.join("\n")),
        ("@COMMANDS@", writer.lines.join("\n")),
        ("@EXPECTED@", expected.collect::<Vec<_>>().join("\n")),
    ];
    // Each section is looked for only after the one before, so that no user's text is taken for a placeholder.
    let (mut text, mut rest) = (String::new(), include_str!("template.sh"));
    for (placeholder, section) in sections {
        let (before, after) = rest.split_once(placeholder).unwrap_or((rest, ""));
        text.extend([before, &section]);
        rest = after;
    }
    Ok(Replay { script: text + rest, limits })
}

fn limits(history: &History) -> Vec<String> {
    let turns = history.turns(usize::MAX);
    let is_deed = |write: &Write| {
        write.before.as_ref().zip(write.after.as_ref()).is_none_or(|(before, after)| {
            before.owners != after.owners
                || before.lifecycle.finalizers != after.lifecycle.finalizers
                || before.is_terminating() != after.is_terminating()
        })
    };
    let is_workload_deed = |step: usize| {
        history.actor(step).is_some_and(|actor| actor.is_workload() && actor != Actor::Kubelet)
            && history.writes(step).any(is_deed)
    };
    let limits = [
        (
            turns.iter().any(|turn| turn.is_early && turn.played.reply.wrote()),
            "a command in it is sent while the controllers are still at work, and a script cannot catch them at that \
             step. The script lets them finish first, so a real cluster may be left with other objects than expected",
        ),
        (
            (1..=history.last_step()).any(is_workload_deed),
            "workload controllers create, adopt or delete objects in it, and the script's stand-ins start no \
             workloads. Only the commands and the garbage collection are replayed",
        ),
        (turns.iter().any(|turn| turn.played.may_have_written()), "the lines that kubedry does not model are left out"),
    ];
    let found = limits.into_iter().filter(|(applies, _)| *applies);
    found.map(|(_, why)| format!("This script cannot replay the history exactly: {why}.")).collect()
}

/// The objects that take part. Events never matter, nor do the ghost Namespaces that hold nothing.
fn cast(start: &Store, touched: impl Iterator<Item = Key>, end: &Store) -> BTreeSet<Key> {
    let given = start.objects().filter(|(_, object)| object.origin != Origin::Implied).map(|(key, _)| key);
    let mut keys: BTreeSet<_> = given.chain(touched).collect();
    keys.retain(|key| end.identity(*key).strategy != DeleteStrategy::Event);
    let holders = |key: &Key| {
        let identity = end.identity(*key);
        [start.find_builtin(NAMESPACE, "", &identity.namespace), start.definition_of(&identity.kind)]
    };
    let holders: Vec<_> = keys.iter().flat_map(holders).flatten().map(|(key, _)| key).collect();
    keys.extend(holders);
    keys
}

/// Names go into URLs, where a `/` or a `..` could lead out of the scratch namespace.
fn check_names(store: &Store, key: Key) -> Result<(), Problem> {
    let identity = store.identity(key);
    let is_plain = |name: &str| {
        !name.starts_with(['-', '.'])
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-._:".contains(letter))
    };
    let names = [&identity.name, &*identity.namespace, &identity.kind.name, identity.kind.group()];
    match names.into_iter().find(|name| !is_plain(name)) {
        Some(name) => Err(Problem::new(format!(
            "No script is written, because `{}` is not a name that a cluster takes.",
            excerpt(name)
        ))),
        None => Ok(()),
    }
}

/// Contents before what holds them, which is the order to clean up in.
fn kind_words(store: &Store, keys: &BTreeSet<Key>) -> String {
    let kinds = keys.iter().map(|key| stand_in::kind(&store.identity(*key).kind));
    let contents = kinds.filter(|kind| !kind.is(NAMESPACE) && !kind.is(DEFINITION)).map(|kind| word(&kind.resource()));
    [distinct(contents.collect()), vec!["namespaces".into(), "crds".into()]].concat().join(" ")
}

fn distinct(mut words: Vec<String>) -> Vec<String> {
    words.sort_unstable();
    words.dedup();
    words
}

struct Writer<'a> {
    /// The last state, which knows every name and uid.
    store: &'a Store,
    lines: Vec<String>,
    pause: u32,
}

impl Writer<'_> {
    fn set_scene(&mut self, start: &Store, keys: &BTreeSet<Key>) {
        let objects: Vec<_> = keys.iter().filter_map(|key| Some((*key, &**start.get(*key)?))).collect();
        let is_holder = |key: Key| [NAMESPACE, DEFINITION].iter().any(|kind| start.identity(key).kind.is(*kind));
        self.lines.push("echo \"Setting the scene as $run\"".into());
        objects.iter().filter(|(key, _)| is_holder(*key)).for_each(|(key, object)| self.create(*key, object));
        let has_definitions =
            self.define_substitutes(keys) | keys.iter().any(|key| self.store.identity(*key).kind.is(DEFINITION));
        self.sleep(if has_definitions { NEW_KIND_SECONDS } else { SETTLE_SECONDS });
        objects.iter().filter(|(key, _)| !is_holder(*key)).for_each(|(key, object)| self.create(*key, object));
        objects.iter().for_each(|(key, object)| self.link(*key, object));
        // Those that wait for nobody go first, or the collector would delete them with another policy.
        let (plain, waiting): (Vec<_>, Vec<_>) = objects
            .iter()
            .filter(|(_, object)| object.is_terminating())
            .partition(|(key, object)| object.lifecycle.preset_policy().is_none() && !is_holder(*key));
        for &(key, object) in plain.into_iter().chain(waiting) {
            let policy = object.lifecycle.preset_policy().or(Some(Policy::Background));
            self.delete(key, &DeleteOptions { grace: object.lifecycle.grace, ..DeleteOptions::with_policy(policy) });
        }
        self.sleep(self.pause);
    }

    /// Defines the stand-ins of built-in kinds, and returns whether there are any.
    fn define_substitutes(&mut self, keys: &BTreeSet<Key>) -> bool {
        let kinds = keys.iter().map(|key| &self.store.identity(*key).kind);
        let substituted = kinds.filter(|kind| kind.definition.is_none() && stand_in::kind(kind).definition.is_some());
        let definitions = distinct(substituted.map(|kind| word(&stand_in::definition(kind).to_string())).collect());
        self.lines.extend(definitions.iter().map(|crd| format!("kubectl create -f - <<< {crd}")));
        !definitions.is_empty()
    }

    /// Does what the kubelet does in the span of a step, since the stand-ins are on no real node.
    fn stop_pods(&mut self, history: &History, step: usize, keys: &BTreeSet<Key>) {
        let by_kubelet = history.span(step).filter(|step| history.actor(*step) == Some(Actor::Kubelet));
        let in_grace =
            |object: &Option<Arc<Object>>| object.as_ref().is_some_and(|pod| pod.lifecycle.in_grace_period());
        let stops =
            by_kubelet.flat_map(|step| history.writes(step)).filter(|it| in_grace(&it.before) && !in_grace(&it.after));
        let before = self.lines.len();
        for write in stops.filter(|write| keys.contains(&write.key)) {
            self.delete(write.key, &DeleteOptions { grace: Some(0), ..DeleteOptions::with_policy(None) });
        }
        if self.lines.len() > before {
            self.sleep(self.pause);
        }
    }

    fn replay(&mut self, Effect { verb, write }: &Effect) {
        let key = write.key;
        match (verb, write.before.as_deref(), write.after.as_deref()) {
            (Verb::Delete(options), ..) => self.delete(key, options),
            (Verb::Finalize(_), _, after) => self.finalize(key, after),
            (_, None, Some(created)) => {
                self.create(key, created);
                self.link(key, created);
                if write.identity.kind.is(DEFINITION) {
                    self.sleep(NEW_KIND_SECONDS);
                }
            }
            (_, Some(before), Some(after)) => self.update(key, before, after),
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

    /// Only the fields that bear on deletion: a stand-in has no others.
    fn update(&mut self, key: Key, before: &Object, after: &Object) {
        let mut metadata = Map::new();
        if before.lifecycle.finalizers != after.lifecycle.finalizers {
            metadata.insert("finalizers".into(), after.lifecycle.finalizers.clone().into());
        }
        if before.owners != after.owners {
            metadata.insert("ownerReferences".into(), self.references(key, after));
        }
        if !metadata.is_empty() {
            self.patch(key, "", &json!({"metadata": Value::Object(metadata)}));
        }
        if before.phase() != after.phase() {
            self.set_phase(key, after);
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
            return self.lines.push(format!("kubectl delete --raw {}", word(&(self.url(key) + &query))));
        };
        let grace = match options.grace.filter(|_| identity.kind.is(POD)) {
            None => String::new(),
            Some(0) => " --force --grace-period=0".into(),
            Some(seconds) => format!(" --grace-period={seconds}"),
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
