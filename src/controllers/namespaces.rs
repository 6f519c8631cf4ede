//! The namespace controller: it deletes the Pods, then everything else, then lets the Namespace go.

use super::action::{Action, Race, Reason};
use super::conditions::condition;
use super::remains::Remains;
use crate::apiserver::edit::{Edit, NAMESPACE_FINALIZER};
use crate::apiserver::object::Object;
use crate::apiserver::reported::Reported;
use crate::apiserver::store::{Key, Store};
use crate::server::validation::formats::time;
use crate::server::verbs::delete::namespace_finalizers;
use crate::value::{Value, text_of};
use serde_json::json;
use std::collections::BTreeMap;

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

/// For a terminating Namespace. One that was pasted with a cause outside the paste keeps its conditions, and stays.
pub fn plan(store: &Store, key: Key, remains: &Remains, reported: Option<&Reported>, now: i64) -> Vec<Action> {
    let Some(namespace) = store.get(key).filter(|it| !namespace_finalizers(&it.body).is_empty()) else {
        return Vec::new();
    };
    let mut deletions = match remains.pods {
        0 => remains.delete(store, &remains.undeleted, Reason::NamespaceEmpties),
        _ => remains.delete(store, &remains.undeleted_pods, Reason::PodsGoFirst),
    };
    for action in &mut deletions {
        let strips = store.get(action.key).is_some_and(|object| object.lifecycle.preset_policy().is_some());
        action.race = strips.then_some(Race::CollectorFinalizerStripped);
    }
    let discovery = discovery_failure(store);
    let is_held = |it: &Reported| it.names_content() || (!it.dead_apis.is_empty() && discovery.is_some());
    if !deletions.is_empty() || reported.is_some_and(is_held) {
        return deletions;
    }
    let report = |remains, reason| {
        let conditions = conditions(namespace, remains, discovery.as_deref(), now);
        let is_news = conditions != namespace.conditions();
        Vec::from_iter(is_news.then(|| Action::new(key, Edit::Status(json!({"conditions": conditions})), reason)))
    };
    let nothing = &Remains::default();
    if remains.pods > 0 {
        // The conditions are written before the other kinds are looked at, so they wrongly say that all is gone.
        return report(nothing, Reason::PodsRemain);
    }
    if !remains.resources.is_empty() {
        return report(remains, Reason::ContentRemains);
    }
    if discovery.is_some() {
        return report(nothing, Reason::DiscoveryFails);
    }
    let finalizers = namespace_finalizers(&namespace.body);
    let outlasts =
        !namespace.lifecycle.finalizers.is_empty() || finalizers.iter().any(|name| name != NAMESPACE_FINALIZER);
    let mut actions = if outlasts { report(nothing, Reason::ContentGone) } else { Vec::new() };
    if finalizers.iter().any(|name| name == NAMESPACE_FINALIZER) {
        actions.push(Action::new(key, Edit::DropNamespaceFinalizer, Reason::NamespaceEmpty));
    }
    actions
}

fn discovery_failure(store: &Store) -> Option<String> {
    let failure = |key| {
        let (version, group) = store.identity(key).name.split_once('.')?;
        Some(format!("{group}/{version}: stale GroupVersion discovery: {group}/{version}"))
    };
    let mut failures: Vec<String> = store.dead_apis().filter_map(failure).collect();
    failures.sort_unstable();
    (!failures.is_empty()).then(|| {
        format!(
            "Discovery failed for some groups, {} failing: unable to retrieve the complete list of server APIs: {}",
            failures.len(),
            failures.join(", ")
        )
    })
}

fn conditions(namespace: &Object, remains: &Remains, discovery_failure: Option<&str>, now: i64) -> Vec<Value> {
    let complaints = [
        discovery_failure.map(|message| ("DiscoveryFailed", message.into())),
        None,
        None,
        complaint("SomeResourcesRemain", "Some resources are remaining", &remains.resources),
        complaint(
            "SomeFinalizersRemain",
            "Some content in the namespace has finalizers remaining",
            &remains.finalizers,
        ),
    ];
    let conditions = ALL_CLEAR.iter().zip(complaints).map(|((name, reason, message), complaint)| {
        let (status, reason, message) = match &complaint {
            Some((reason, message)) => ("True", *reason, message.as_str()),
            None => ("False", *reason, *message),
        };
        let unchanged = Some(namespace.condition(name)).filter(|old| old["status"] == status);
        let since = unchanged.map_or_else(|| time::text(now), |old| text_of(&old["lastTransitionTime"]).into());
        condition(name, status, reason, message, &since)
    });
    conditions.collect()
}

fn complaint(reason: &'static str, lead: &str, counts: &BTreeMap<String, usize>) -> Option<(&'static str, String)> {
    let parts: Vec<_> = counts.iter().map(|(mention, count)| format!("{mention} {count} resource instances")).collect();
    (!parts.is_empty()).then(|| (reason, format!("{lead}: {}", parts.join(", "))))
}
