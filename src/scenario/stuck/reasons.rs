//! A link of the chain in words.

use super::finalizers::keeper_of;
use super::holds::{Hold, Link};
use crate::apiserver::Reported;
use crate::apiserver::references::describe_obstacle;
use crate::apiserver::references::{Owner, follow, obstacle};
use crate::apiserver::store::{Key, Store, Stranded};
use crate::report::listing;
use crate::scenario::words::labels;
use crate::value::text_of;

pub const STOPPING_PODS: &str = "These Pods are in their grace period. Their kubelets remove them once their \
                                 containers have stopped, so they need no help unless a node is down.";

/// `is_busy`: whether the controllers have steps due.
pub fn describe_link(store: &Store, link: &Link, is_busy: bool) -> String {
    let mut sentences: Vec<_> = link.holds.iter().map(|hold| describe_hold(store, link, hold, is_busy)).collect();
    match link.loops_to.first() {
        Some(other) if *other == link.key => sentences.push("It waits for itself, a cycle that never ends.".into()),
        Some(other) => {
            sentences.push(format!("{} waits for it in turn, a cycle that never ends.", store.label(*other)))
        }
        None => {}
    }
    sentences.join(" ")
}

fn describe_hold(store: &Store, link: &Link, hold: &Hold, is_busy: bool) -> String {
    let Some(object) = store.get(link.key) else { return String::new() };
    let awaited = || labels(store, hold.waits_for());
    match hold {
        Hold::Dependents(_) => {
            format!("`foregroundDeletion` stays on it until its blocking dependents are gone: {}.", awaited())
        }
        Hold::Pods(_) => format!(
            "`kubernetes` stays in `spec.finalizers` until it is empty. Nothing else is deleted while Pods remain, \
             whatever its conditions say: {}.",
            awaited()
        ),
        Hold::Contents(_) => {
            format!("`kubernetes` stays in `spec.finalizers` until it is empty. It still holds {}.", awaited())
        }
        Hold::Instances(_) => format!(
            "`customresourcecleanup.apiextensions.k8s.io` stays on it until its instances are gone: {}.",
            awaited()
        ),
        Hold::Users(_) => format!(
            "`kubernetes.io/pvc-protection` stays on it while a Pod on a node names it, even a finished one: {}.",
            awaited()
        ),
        Hold::Due(name) if store.stranded(link.key).is_some() => format!("No controller can take `{name}` off it."),
        Hold::Due(name) => {
            format!("`{name}` has nothing left to wait for, and its controller is about to take it off.")
        }
        Hold::Finalizer(name) => {
            let keeper = keeper_of(name);
            format!(
                "The finalizer `{name}` holds it. Normally {} takes it off after {}.",
                keeper.controller, keeper.clean_up
            )
        }
        Hold::NamespaceFinalizer(name) => {
            format!(
                "`{name}` in `spec.finalizers` holds it. Normally {} takes it off through `/finalize`.",
                keeper_of(name).controller
            )
        }
        Hold::Webhook(guard) => format!(
            "The webhook `{}` of {} refuses {}, because its Service, {}, is gone.",
            guard.name,
            store.label(guard.configuration),
            if object.is_terminating() {
                "every update of it, so nobody can take a finalizer off"
            } else {
                "its deletion"
            },
            guard.service
        ),
        Hold::GracePeriod => format!(
            "It is in its grace period of {} s, which ends by itself once its containers have stopped.",
            object.lifecycle.grace.unwrap_or(0)
        ),
        Hold::NodeDown => format!(
            "Its grace period never ends: only the kubelet on node {} can report that its containers have stopped, \
             and that node counts as down.",
            object.node_name()
        ),
        Hold::Bound => {
            let claim = match text_of(&object.body["spec"]["claimRef"]["name"]) {
                "" => "its claim".into(),
                name => format!("the claim {name}"),
            };
            format!(
                "`kubernetes.io/pv-protection` stays on it while it is Bound. Normally the volume controller, which is \
                 not simulated, releases it once {claim} is deleted."
            )
        }
        Hold::Apis(_) => format!(
            "The namespace controller cannot be sure that it is empty while an API does not answer: {}.",
            awaited()
        ),
        Hold::Unavailable => {
            let available = object.conditions().iter().find(|condition| condition["type"] == "Available");
            let said = match available.and_then(|condition| condition["message"].as_str()) {
                Some(message) if !object.is_ghost() => format!(": `{message}`"),
                _ => String::new(),
            };
            format!(
                "Its API does not answer{said}. Until it does, or this APIService is deleted, no Namespace in the \
                 cluster can finish its deletion."
            )
        }
        Hold::Unpasted(reported) => describe_unpasted(reported),
        Hold::Stranded(Stranded::NamespaceGone) => {
            "Its Namespace was removed by force, so every update gets 404.".into()
        }
        Hold::Stranded(Stranded::DefinitionGone) => {
            "Its definition was removed by force, so no request reaches it.".into()
        }
        Hold::Forgotten => "No finalizer holds it, but it takes one more DELETE or update to remove it.".into(),
        Hold::Live => format!("It is not being deleted{}.", why_live(store, link.key, link.waiter, is_busy)),
    }
}

fn describe_unpasted(reported: &Reported) -> String {
    let mut sentences = Vec::new();
    if !reported.resources.is_empty() {
        let remaining: Vec<_> =
            reported.resources.iter().map(|(resource, count)| format!("`{resource}` ({count})")).collect();
        sentences.push(format!(
            "Its conditions say that it still holds objects that are not in the paste: {}.",
            listing(&remaining)
        ));
    }
    for (name, count) in &reported.finalizers {
        let keeper = keeper_of(name);
        sentences.push(format!(
            "`{name}` holds {count} of them, and normally {} takes it off after {}.",
            keeper.controller, keeper.clean_up
        ));
    }
    for message in &reported.others {
        sentences.push(format!("Its conditions say: `{message}`."));
    }
    sentences.join(" ")
}

fn why_live(store: &Store, key: Key, waiter: Option<Key>, is_busy: bool) -> String {
    let references = store.get(key).map_or(&[][..], |object| &object.owners);
    let is_awaited_dependent =
        references.iter().any(|owner| Some(follow(store, key, owner)) == waiter.map(Owner::Waiting));
    match obstacle(store, key) {
        Some((reference, obstacle)) => format!(
            ": the collector cannot follow its reference to {}, because {}",
            reference.label(),
            describe_obstacle(reference, obstacle)
        ),
        None if is_busy => " yet".into(),
        None if is_awaited_dependent => {
            ": it gained its reference after the owner began to wait, so the collector never looked at it".into()
        }
        None => String::new(),
    }
}
