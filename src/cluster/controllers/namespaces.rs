//! The namespace controller: it deletes the Pods, then everything else, then lets the Namespace go.

use super::{Action, Edit, NAMESPACE_FINALIZER, Race, Reason, condition, delete_each};
use crate::cluster::object::Object;
use crate::cluster::store::{Key, Store};
use crate::schema::kinds::POD;
use crate::server::verbs::delete::{Policy, namespace_finalizers, time};
use crate::value::{Value, text_of};

/// Each condition's type, with its reason and message while it is False.
const ALL_CLEAR: [(&str, &str, &str); 5] = [
    ("NamespaceDeletionDiscoveryFailure", "ResourcesDiscovered", "All resources successfully discovered"),
    ("NamespaceDeletionGroupVersionParsingFailure", "ParsedGroupVersions", "All legacy kube types successfully parsed"),
    (
        "NamespaceDeletionContentFailure",
        "ContentDeleted",
        "All content successfully deleted, may be waiting on finalization",
    ),
    ("NamespaceContentRemaining", "ContentRemoved", "All content successfully removed"),
    ("NamespaceFinalizersRemaining", "ContentHasNoFinalizers", "All content-preserving finalizers finished"),
];

pub fn plan(store: &Store, key: Key, now: i64) -> Vec<Action> {
    let in_progress =
        |namespace: &Object| namespace.is_terminating() && !namespace_finalizers(&namespace.body).is_empty();
    let Some(namespace) = store.get(key).filter(|namespace| in_progress(namespace)) else { return Vec::new() };
    let contents = store.contents(key).map(|(content, _)| content);
    let (pods, others): (Vec<_>, Vec<_>) = contents.partition(|content| store.identity(*content).kind.is(POD));
    let report = |remaining, reason| Vec::from_iter(report(store, key, namespace, remaining, reason, now));
    let or_else = |deletions: Vec<Action>, idle| if deletions.is_empty() { idle } else { deletions };
    if !pods.is_empty() {
        // The conditions are written before the other kinds are looked at, so they wrongly say that all is gone.
        return or_else(delete_contents(store, pods, Reason::PodsGoFirst, now), report(&[], Reason::PodsRemain));
    }
    if !others.is_empty() {
        let deletions = delete_contents(store, others.clone(), Reason::NamespaceEmpties, now);
        return or_else(deletions, report(&others, Reason::ContentRemains));
    }
    let finalizers = namespace_finalizers(&namespace.body);
    let outlasts =
        !namespace.lifecycle.finalizers.is_empty() || finalizers.iter().any(|name| name != NAMESPACE_FINALIZER);
    let mut actions = if outlasts { report(&[], Reason::ContentGone) } else { Vec::new() };
    if finalizers.iter().any(|name| name == NAMESPACE_FINALIZER) {
        actions.push(Action::new(key, Edit::DropNamespaceFinalizer, Reason::NamespaceEmpty));
    }
    actions
}

fn delete_contents(store: &Store, contents: Vec<Key>, reason: Reason, now: i64) -> Vec<Action> {
    let mut actions = delete_each(store, contents, Some(Policy::Background), reason, now);
    for action in &mut actions {
        let strips = store.get(action.key).is_some_and(|object| object.lifecycle.preset_policy().is_some());
        action.race = strips.then_some(Race::CollectorFinalizerStripped);
    }
    actions
}

/// The write of the conditions, unless they say this already.
fn report(store: &Store, key: Key, namespace: &Object, remaining: &[Key], reason: Reason, now: i64) -> Option<Action> {
    let kinds = remaining.iter().map(|content| &store.identity(*content).kind);
    let resources = kinds.map(|kind| format!("{}.{} has", kind.plural, kind.group())).collect();
    let objects = remaining.iter().filter_map(|content| store.get(*content));
    let finalizers = objects.flat_map(|object| &object.lifecycle.finalizers).map(|name| format!("{name} in")).collect();
    let complaints = [
        None,
        None,
        None,
        complaint("SomeResourcesRemain", "Some resources are remaining", resources),
        complaint("SomeFinalizersRemain", "Some content in the namespace has finalizers remaining", finalizers),
    ];
    let conditions = ALL_CLEAR.iter().zip(complaints).map(|((name, reason, message), complaint)| {
        let (status, reason, message) = match &complaint {
            Some((reason, message)) => ("True", *reason, message.as_str()),
            None => ("False", *reason, *message),
        };
        let unchanged = namespace.conditions().iter().find(|old| old["type"] == *name && old["status"] == status);
        let since = unchanged.map_or_else(|| time::text(now), |old| text_of(&old["lastTransitionTime"]).into());
        condition(name, status, reason, message, &since)
    });
    let conditions: Vec<Value> = conditions.collect();
    (conditions != namespace.conditions())
        .then(|| Action::new(key, Edit::Status(serde_json::json!({"conditions": conditions})), reason))
}

fn complaint(reason: &'static str, lead: &str, mut mentions: Vec<String>) -> Option<(&'static str, String)> {
    mentions.sort_unstable();
    let runs = mentions.chunk_by(|a, b| a == b);
    let parts: Vec<_> = runs.map(|run| format!("{} {} resource instances", run[0], run.len())).collect();
    (!parts.is_empty()).then(|| (reason, format!("{lead}: {}", parts.join(", "))))
}
