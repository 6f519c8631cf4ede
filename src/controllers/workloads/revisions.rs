//! The ControllerRevisions in which a StatefulSet or a DaemonSet keeps its templates.

use super::template::{REVISION_HASH, fingerprint, hash_of, hash_text, set_label};
use super::workload::Workload;
use crate::apiserver::request::Verb;
use crate::apiserver::store::Key;
use crate::controllers::action::{Action, Actor, Motive};
use crate::schema::kinds::REVISION;
use crate::value::edit::{put, set};
use crate::value::{Value, sort_by, text_of};
use serde_json::json;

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
    let store = workload.store;
    let read = |key: &Key| {
        let (identity, object) = (store.identity(*key), store.get(*key)?);
        let is_daemon = workload.actor == Actor::DaemonSetController;
        let label = if is_daemon { text_of(&object.labels()[REVISION_HASH]) } else { &identity.name };
        let number = object.body["revision"].as_i64()?.min(i64::MAX - 1);
        Some(Revision { key: *key, number, template: &object.body["data"]["spec"]["template"], label })
    };
    let mut history: Vec<_> = workload.index.history(workload.object).iter().filter_map(read).collect();
    sort_by(&mut history, |a, b| (a.number, a.key).cmp(&(b.number, b.key)));
    history
}

/// The newest revision, which holds the workload's template. Otherwise, the write that makes it so.
pub fn latest<'a>(workload: &Workload<'a>, history: &[Revision<'a>]) -> Result<Revision<'a>, Box<Action>> {
    let (template, highest) = (&workload.spec["template"], history.last().map_or(0, |last| last.number));
    let wanted = fingerprint(template);
    Err(Box::new(match history.iter().rfind(|revision| fingerprint(revision.template) == wanted) {
        Some(revision) if revision.number == highest => return Ok(*revision),
        Some(revision) => {
            workload.act(revision.key, Verb::merge(json!({"revision": highest + 1})), Motive::Revives(highest + 1))
        }
        None => {
            let hash = free_hash(workload, template);
            workload.create(manifest(workload, template, &hash, highest + 1), Motive::NewTemplate)
        }
    }))
}

pub fn free_hash(workload: &Workload, template: &Value) -> String {
    let namespace = &workload.identity().namespace;
    let is_free = |hash: &String| workload.store.find_builtin(REVISION, namespace, &name(workload, hash)).is_none();
    (0..).map(|collisions| hash_text(template, collisions)).find(is_free).unwrap_or_default()
}

fn name(workload: &Workload, hash: &str) -> String {
    format!("{}-{hash}", workload.identity().name.chars().take(223).collect::<String>())
}

pub fn manifest(workload: &Workload, template: &Value, hash: &str, number: i64) -> Value {
    let labels = &workload.spec["template"]["metadata"]["labels"];
    let mut revision = workload.dependent("apps/v1", "ControllerRevision", &name(workload, hash), labels);
    let is_daemon = workload.actor == Actor::DaemonSetController;
    set_label(&mut revision, if is_daemon { REVISION_HASH } else { "controller.kubernetes.io/hash" }, hash);
    set(&mut revision, "metadata.annotations", workload.object.annotations().clone());
    let mut template = template.clone();
    put(&mut template, "$patch", "replace".into());
    set(&mut revision, "data.spec.template", template);
    set(&mut revision, "revision", number);
    revision
}

/// Deletes the oldest of the revisions that are neither `kept` nor used by a Pod, down to the limit.
pub fn trim(workload: &Workload, history: &[Revision], kept: &[Key]) -> Vec<Action> {
    let limit = workload.number("revisionHistoryLimit", 10);
    let is_unused = |revision: &&Revision| {
        let hash = hash_of(revision.label);
        !kept.contains(&revision.key) && workload.pods().iter().all(|pod| pod.revision != hash)
    };
    let surplus = history.iter().rev().filter(is_unused).skip(limit as usize);
    surplus.map(|revision| workload.delete(revision.key, Motive::HistoryLimit(limit))).collect()
}
