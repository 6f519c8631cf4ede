//! A scenario as a shell script for a real cluster.
//!
//! The script holds what each command did, not the command itself: `--all` or `-A` must never reach a real cluster.

mod stand_in;
mod writer;

use super::history::History;
use crate::apiserver::{Key, Store};
use crate::controllers::{KUBELET, Step};
use crate::report::{Problem, distinct, listing};
use crate::schema::kinds::{DEFINITION, NAMESPACE};
use crate::server::verbs::delete::DeleteStrategy;
use crate::shell::quote;
use crate::text::excerpt;
use std::collections::BTreeSet;
use writer::Writer;

pub struct Replay {
    pub script: String,
    /// Where the script does not do what the history shows, in sentences. The script begins with them.
    pub limits: Vec<String>,
}

pub fn script(history: &History) -> Result<Replay, Problem> {
    let store = history.end();
    let keys = participants(history);
    for key in &keys {
        check_names(store, *key)?;
    }
    let mut writer = Writer::new(history, &keys);
    let scene = writer.scene();
    let commands = writer.commands();
    let limits = limits(history, &writer.steps_cut_down);
    let sections = [
        ("@LIMITS@", limits.iter().map(|limit| format!("# WARNING: {limit}\n")).collect()),
        ("@KINDS@", kind_words(store, &keys)),
        ("@SCENE@", scene),
        ("@COMMANDS@", commands),
        ("@CAVEATS@", limits.iter().map(|limit| format!("echo {}\n", quote(limit))).collect()),
        ("@EXPECTED@", expected(store, &keys)),
    ];
    // Each section is looked for only after the one before, so that no user's text is taken for a placeholder.
    let mut script = String::new();
    let mut rest = include_str!("template.sh");
    for (placeholder, section) in sections {
        let (before, after) = rest.split_once(placeholder).unwrap_or((rest, ""));
        script.extend([before, &section]);
        rest = after;
    }
    script += rest;
    Ok(Replay { script, limits })
}

fn limits(history: &History, steps_cut_down: &BTreeSet<usize>) -> Vec<String> {
    let commands = history.commands();
    let mut reasons = Vec::new();
    if commands.iter().any(|command| command.is_early && command.execution.reply.wrote()) {
        reasons.push(
            "a command in it is sent while the controllers are still at work, and a script cannot catch them at that \
             step. The script lets them finish first, so a real cluster may be left with other objects than expected",
        );
    }
    let awaited = commands.iter().flat_map(|command| &command.execution.reply.steps);
    if history.controller_steps(0..=history.last_step()).chain(awaited).any(is_missed_by_stand_ins) {
        reasons.push(
            "workload controllers create, adopt or delete objects in it, and the script's stand-ins start no \
             workloads. Only the commands and the garbage collection are replayed",
        );
    }
    if commands.iter().any(|command| command.execution.may_have_written()) {
        reasons.push("the lines that kubedry does not model are left out");
    }
    if waits_for_dead_api(history) {
        reasons.push(
            "an APIService that is down holds a Namespace in it. Its stand-in holds nothing, since a real one would \
             hold every Namespace that is deleted on your cluster. That Namespace may be gone where kubedry expects it",
        );
    }
    let steps: Vec<_> = steps_cut_down.iter().map(|step| format!("step {step}")).collect();
    let cut_down =
        format!("the stand-ins lack fields that are changed at {}. It names them as left out", listing(&steps));
    if !steps.is_empty() {
        reasons.push(&cut_down);
    }
    reasons.iter().map(|reason| format!("This script cannot replay the history exactly: {reason}.")).collect()
}

fn waits_for_dead_api(history: &History) -> bool {
    let has_dead_api = [history.start(), history.end()].iter().any(|store| store.dead_apis().next().is_some());
    let mut namespaces = history.end().keys().filter(|key| history.end().identity(*key).kind.is(NAMESPACE));
    let was_deleted = |key| {
        let mut versions = history.all_versions(key).iter().filter_map(|version| version.object.as_ref());
        versions.any(|namespace| namespace.is_terminating())
    };
    has_dead_api && namespaces.any(was_deleted)
}

/// Whether a workload controller changes what there is, or what owns or holds it. The script plays the kubelet itself.
fn is_missed_by_stand_ins(step: &Step) -> bool {
    if !step.actor.is_workload || *step.actor == KUBELET {
        return false;
    }
    let (Some(before), Some(after)) = (&step.write.before, &step.write.after) else { return true };
    before.owners != after.owners
        || before.lifecycle.finalizers != after.lifecycle.finalizers
        || before.is_terminating() != after.is_terminating()
}

/// The objects that take part. Events never matter, nor do the ghost Namespaces that hold nothing. What controllers
/// make has no stand-in.
fn participants(history: &History) -> BTreeSet<Key> {
    let start = history.start();
    let pasted = start.objects().filter(|(_, object)| !object.is_implicit()).map(|(key, _)| key);
    let writes = history.commands().iter().flat_map(|command| command.execution.own_writes());
    let reached = writes.filter(|write| write.before.is_none() || start.get(write.key).is_some());
    let mut keys = BTreeSet::new();
    for key in pasted.chain(reached.map(|write| write.key)) {
        let identity = history.end().identity(key);
        if identity.strategy == DeleteStrategy::Event {
            continue;
        }
        keys.insert(key);
        keys.extend(start.find_builtin(NAMESPACE, "", &identity.namespace).map(|(namespace, _)| namespace));
        keys.extend(start.definition_of(&identity.kind).map(|(definition, _)| definition));
    }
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
    let contents = kinds.filter(|kind| !kind.is(NAMESPACE) && !kind.is(DEFINITION));
    let mut words = distinct(contents.map(|kind| stand_in::word(&kind.resource())));
    words.extend(["namespaces".into(), "crds".into()]);
    words.join(" ")
}

/// The lines that print what kubedry is left with.
fn expected(store: &Store, keys: &BTreeSet<Key>) -> String {
    let mut lines = Vec::new();
    for key in keys {
        let Some(object) = store.get(*key) else { continue };
        let state = if object.is_terminating() { " (Terminating)" } else { "" };
        lines.push(format!("echo {}", quote(&(store.label(*key) + state))));
    }
    lines.join("\n")
}
