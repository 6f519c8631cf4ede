//! The namespace controller: it deletes the Pods, then everything else, then lets the Namespace go.

use super::action::{Action, Actor, CONTROLLER_MANAGER};
use super::conditions::condition;
use super::controller::{Context, Controller};
use super::remains::Remains;
use super::words::Wording;
use crate::apiserver::edit::{Edit, NAMESPACE_FINALIZER};
use crate::apiserver::{Key, Object, Store, Write};
use crate::schema::kinds::{API_SERVICE, DEFINITION, NAMESPACE};
use crate::server::validation::formats::time;
use crate::server::verbs::delete::{Policy, namespace_finalizers};
use crate::value::{Value, text_of};
use serde_json::json;
use std::collections::{BTreeMap, HashMap};

static NAMESPACE_CONTROLLER: Actor = Actor {
    name: "namespace controller",
    user: "system:serviceaccount:kube-system:namespace-controller",
    field_manager: CONTROLLER_MANAGER,
    is_workload: false,
};

const STRIPS_COLLECTOR_FINALIZER: &str =
    "A real cluster may differ: this DELETE races with the collector, whose finalizer it strips.";

#[derive(Clone, Debug, Default)]
pub struct NamespaceController {
    /// Of each terminating Namespace.
    remains: HashMap<Key, Remains>,
}

impl Controller for NamespaceController {
    fn actor(&self) -> &'static Actor {
        &NAMESPACE_CONTROLLER
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        if context.store.identity(key).kind.is(NAMESPACE) {
            context.queue.add(key);
        }
    }

    fn observe(&mut self, context: &mut Context, write: &Write) {
        let store = context.store;
        let kind = &write.identity.kind;
        self.wake(context, write.key);
        if write.after.is_none() {
            self.remains.remove(&write.key);
        }
        if let Some((key, namespace)) = store.namespace_of(write.key)
            && namespace.is_terminating()
        {
            context.queue.add(key);
            if let Some(remains) = self.remains.get_mut(&key)
                && store.serves(kind)
            {
                remains.observe(write);
            }
        }
        let changes_served_kinds = kind.is(DEFINITION) && (write.before.is_none() || write.after.is_none());
        if changes_served_kinds {
            self.remains.clear();
        }
        if changes_served_kinds || kind.is(API_SERVICE) {
            context.queue.add_all(store.all_of(NAMESPACE).map(|(key, _)| key));
        }
    }

    fn plan(&mut self, context: &mut Context) -> Option<Vec<Action>> {
        let keys = context.queue.take_in_name_order(context.store)?;
        Some(keys.into_iter().flat_map(|key| self.examine(context, key)).collect())
    }
}

impl NamespaceController {
    fn examine(&mut self, context: &Context, key: Key) -> Vec<Action> {
        let store = context.store;
        let Some(namespace) = store.get(key) else { return Vec::new() };
        if !namespace.is_terminating() || namespace_finalizers(&namespace.body).is_empty() {
            return Vec::new();
        }
        let remains = self.remains.entry(key).or_insert_with(|| Remains::of(store, key, Some(Policy::Background)));
        let deletions = delete_content(store, remains);
        if !deletions.is_empty() {
            return deletions;
        }
        let discovery_failure = discovery_failure(store);
        // One that was pasted with a cause outside the paste keeps its conditions, and stays.
        if let Some(reported) = context.cache.reported.get(&namespace.uid)
            && (reported.names_content() || (!reported.dead_apis.is_empty() && discovery_failure.is_some()))
        {
            return Vec::new();
        }
        conclude(key, namespace, remains, discovery_failure, context.now)
    }
}

fn delete_content(store: &Store, remains: &Remains) -> Vec<Action> {
    let mut deletions = if remains.pods > 0 {
        remains.delete(store, &remains.undeleted_pods, |step| {
            step.deletes(&format!("namespace {} is terminating and Pods go first", step.write.identity.namespace))
        })
    } else {
        remains.delete(store, &remains.undeleted, |step| {
            step.deletes(&format!("namespace {} is terminating", step.write.identity.namespace))
        })
    };
    for deletion in &mut deletions {
        if store.get(deletion.key).is_some_and(|object| object.lifecycle.preset_policy().is_some()) {
            deletion.race = Some(STRIPS_COLLECTOR_FINALIZER);
        }
    }
    deletions
}

/// For a Namespace in which nothing is left to delete.
fn conclude(
    key: Key,
    namespace: &Object,
    remains: &Remains,
    discovery_failure: Option<String>,
    now: i64,
) -> Vec<Action> {
    let mut troubles = Troubles { discovery_failure, resources: None, finalizers: None };
    let report = |troubles: &Troubles, words: fn(&Wording) -> String| {
        let conditions = troubles.conditions(namespace, now);
        if conditions == namespace.conditions() {
            return Vec::new();
        }
        vec![Action::new(key, Edit::Status(json!({"conditions": conditions})), words)]
    };
    if remains.pods > 0 {
        // The conditions are written before the other kinds are looked at, so they wrongly say that all is gone.
        return report(&troubles, |step| {
            let namespace = step.object();
            format!(
                "Waits for the Pods in {namespace} and deletes nothing else, though its conditions say that all is gone."
            )
        });
    }
    if !remains.resources.is_empty() {
        troubles.resources = counts("Some resources are remaining", "has", &remains.resources);
        troubles.finalizers =
            counts("Some content in the namespace has finalizers remaining", "in", &remains.finalizers);
        return report(&troubles, |step| {
            format!("Lists what is left in {} in its conditions, and waits.", step.object())
        });
    }
    if troubles.discovery_failure.is_some() {
        return report(&troubles, |step| {
            format!(
                "Notes in the conditions of {} that an API does not answer, and waits: it cannot tell what is left.",
                step.object()
            )
        });
    }
    let finalizers = namespace_finalizers(&namespace.body);
    let is_held_by_others =
        !namespace.lifecycle.finalizers.is_empty() || finalizers.iter().any(|name| name != NAMESPACE_FINALIZER);
    let mut actions = Vec::new();
    if is_held_by_others {
        actions = report(&troubles, |step| {
            format!("Notes in the conditions of {} that all its content is gone.", step.object())
        });
    }
    if finalizers.iter().any(|name| name == NAMESPACE_FINALIZER) {
        actions.push(Action::new(key, Edit::DropNamespaceFinalizer, |step| {
            step.drops_finalizer(NAMESPACE_FINALIZER, "it is empty")
        }));
    }
    actions
}

/// The message of each condition that is true.
struct Troubles {
    discovery_failure: Option<String>,
    resources: Option<String>,
    finalizers: Option<String>,
}

impl Troubles {
    fn conditions(&self, namespace: &Object, now: i64) -> Vec<Value> {
        let make = |name: &str, status: &str, reason: &str, message: &str| {
            let old = namespace.condition(name);
            let since =
                if old["status"] == status { text_of(&old["lastTransitionTime"]).into() } else { time::text(now) };
            condition(name, status, reason, message, &since)
        };
        const DISCOVERY: &str = "NamespaceDeletionDiscoveryFailure";
        const CONTENT: &str = "NamespaceContentRemaining";
        const FINALIZERS: &str = "NamespaceFinalizersRemaining";
        vec![
            match &self.discovery_failure {
                Some(message) => make(DISCOVERY, "True", "DiscoveryFailed", message),
                None => make(DISCOVERY, "False", "ResourcesDiscovered", "All resources successfully discovered"),
            },
            make(
                "NamespaceDeletionGroupVersionParsingFailure",
                "False",
                "ParsedGroupVersions",
                "All legacy kube types successfully parsed",
            ),
            make(
                "NamespaceDeletionContentFailure",
                "False",
                "ContentDeleted",
                "All content successfully deleted, may be waiting on finalization",
            ),
            match &self.resources {
                Some(message) => make(CONTENT, "True", "SomeResourcesRemain", message),
                None => make(CONTENT, "False", "ContentRemoved", "All content successfully removed"),
            },
            match &self.finalizers {
                Some(message) => make(FINALIZERS, "True", "SomeFinalizersRemain", message),
                None => {
                    make(FINALIZERS, "False", "ContentHasNoFinalizers", "All content-preserving finalizers finished")
                }
            },
        ]
    }
}

/// `{lead}: services. has 2 resource instances`
fn counts(lead: &str, link: &str, counts: &BTreeMap<String, usize>) -> Option<String> {
    if counts.is_empty() {
        return None;
    }
    let parts: Vec<String> =
        counts.iter().map(|(name, count)| format!("{name} {link} {count} resource instances")).collect();
    Some(format!("{lead}: {}", parts.join(", ")))
}

fn discovery_failure(store: &Store) -> Option<String> {
    let failure = |api_service| {
        let (version, group) = store.identity(api_service).name.split_once('.')?;
        Some(format!("{group}/{version}: stale GroupVersion discovery: {group}/{version}"))
    };
    let mut failures: Vec<String> = store.dead_apis().filter_map(failure).collect();
    if failures.is_empty() {
        return None;
    }
    failures.sort_unstable();
    Some(format!(
        "Discovery failed for some groups, {} failing: unable to retrieve the complete list of server APIs: {}",
        failures.len(),
        failures.join(", ")
    ))
}
