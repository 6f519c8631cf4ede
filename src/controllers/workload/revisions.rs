//! The ControllerRevisions in which a StatefulSet or a DaemonSet keeps its templates.

use super::view::Workload;
use crate::apiserver::Key;
use crate::apiserver::names::hash_of;
use crate::controllers::action::Action;
use crate::controllers::template::{REVISION_HASH, fingerprint, hash_text, set_label};
use crate::schema::kinds::{DAEMON_SET, REVISION};
use crate::value::edit::{put, set};
use crate::value::{Value, sort_by, text_of};
use serde_json::json;

/// How much of a workload's name fits into that of a revision.
const LONGEST_PREFIX: usize = 223;

#[derive(Clone, Copy)]
pub struct Revision<'a> {
    pub key: Key,
    pub number: i64,
    pub template: &'a Value,
    /// The `controller-revision-hash` of its Pods.
    pub label: &'a str,
}

/// The oldest first.
pub fn history<'a>(workload: &Workload<'a>) -> Vec<Revision<'a>> {
    let mut history: Vec<Revision> = workload.history().iter().filter_map(|key| read(workload, *key)).collect();
    sort_by(&mut history, |a, b| (a.number, a.key).cmp(&(b.number, b.key)));
    history
}

fn read<'a>(workload: &Workload<'a>, key: Key) -> Option<Revision<'a>> {
    let object = workload.store.get(key)?;
    let label = if workload.identity().kind.is(DAEMON_SET) {
        text_of(&object.labels()[REVISION_HASH])
    } else {
        &workload.store.identity(key).name
    };
    let number = object.body["revision"].as_i64()?.min(i64::MAX - 1);
    Some(Revision { key, number, template: &object.body["data"]["spec"]["template"], label })
}

fn with_current_template<'a>(workload: &Workload, history: &[Revision<'a>]) -> Option<Revision<'a>> {
    let wanted = fingerprint(&workload.spec["template"]);
    history.iter().rfind(|revision| fingerprint(revision.template) == wanted).copied()
}

fn highest_number(history: &[Revision]) -> i64 {
    history.last().map_or(0, |revision| revision.number)
}

/// The newest revision, if it holds the workload's template.
pub fn latest<'a>(workload: &Workload, history: &[Revision<'a>]) -> Option<Revision<'a>> {
    with_current_template(workload, history).filter(|revision| revision.number == highest_number(history))
}

/// The write after which there is a [`latest`] revision.
pub fn make_latest(workload: &Workload, history: &[Revision]) -> Action {
    let number = highest_number(history) + 1;
    if let Some(earlier) = with_current_template(workload, history) {
        return workload.revive_revision(earlier.key, json!({"revision": number}), number);
    }
    let template = &workload.spec["template"];
    create(workload, template, &free_hash(workload, template), number)
}

pub fn free_hash(workload: &Workload, template: &Value) -> String {
    let namespace = &workload.identity().namespace;
    let is_free = |hash: &String| workload.store.find_builtin(REVISION, namespace, &name(workload, hash)).is_none();
    (0..).map(|collisions| hash_text(template, collisions)).find(is_free).unwrap_or_default()
}

fn name(workload: &Workload, hash: &str) -> String {
    let prefix: String = workload.identity().name.chars().take(LONGEST_PREFIX).collect();
    format!("{prefix}-{hash}")
}

pub fn create(workload: &Workload, template: &Value, hash: &str, number: i64) -> Action {
    let labels = &workload.spec["template"]["metadata"]["labels"];
    let mut revision = workload.dependent("apps/v1", "ControllerRevision", &name(workload, hash), labels);
    let is_daemon_set = workload.identity().kind.is(DAEMON_SET);
    set_label(&mut revision, if is_daemon_set { REVISION_HASH } else { "controller.kubernetes.io/hash" }, hash);
    set(&mut revision, "metadata.annotations", workload.object.annotations().clone());
    let mut template = template.clone();
    put(&mut template, "$patch", "replace".into());
    set(&mut revision, "data.spec.template", template);
    set(&mut revision, "revision", number);
    workload.create_revision(revision)
}

/// Deletes the oldest of the revisions that are neither `kept` nor used by a Pod, down to the limit.
pub fn trim(workload: &Workload, history: &[Revision], kept: &[Key]) -> Vec<Action> {
    let limit = workload.history_limit();
    if history.len() <= limit {
        return Vec::new();
    }
    let is_unused = |revision: &&Revision| {
        let hash = hash_of(revision.label);
        !kept.contains(&revision.key) && workload.pods().iter().all(|pod| pod.revision != hash)
    };
    let surplus = history.iter().rev().filter(is_unused).skip(limit);
    surplus.map(|revision| workload.delete_revision(revision.key)).collect()
}
