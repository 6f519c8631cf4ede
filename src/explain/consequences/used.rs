//! An object that is deleted, or loses a key or a port, while others name it.

use super::aftermath::{Scene, Side};
use crate::apiserver::uses::{Purpose, Use, can_be_used};
use crate::apiserver::{Key, Object};
use crate::report::{Advice, code, distinct, listing};
use crate::schema::kinds::{CLAIM, CONFIG_MAP, POD, SECRET, SERVICE};
use crate::value::Value;
use crate::value::edit::{all_at, get};
use std::collections::{BTreeMap, BTreeSet};

/// What a user of an object now misses.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Missing {
    Whole,
    /// As in a sentence: "the key `url`".
    Part(String),
}

pub fn advice(scene: &Scene) -> Vec<Advice> {
    let mut advice = Vec::new();
    for ((key, missing), users) in broken_uses(scene) {
        let used = scene.store.label(key);
        let effects = sentences(scene, &users);
        advice.push(match missing {
            Missing::Whole => Advice::warning("deleted-in-use", format!("{used} is deleted, and {effects}")),
            Missing::Part(part) => Advice::warning("part-in-use", format!("{used} loses {part}, and {effects}")),
        });
    }
    advice.extend(scene.touched().filter_map(|(key, before)| names_absent(scene, key, before)));
    advice
}

/// For each object and what it has lost, those that need that.
fn broken_uses(scene: &Scene) -> BTreeMap<(Key, Missing), Vec<(Key, Purpose)>> {
    let suspects = scene.touched().filter(|(key, before)| may_have_lost_something(scene, *key, before));
    let suspects: BTreeSet<Key> = suspects.map(|(key, _)| key).collect();
    let mut broken: BTreeMap<_, Vec<_>> = BTreeMap::new();
    if suspects.is_empty() {
        return broken;
    }
    for user in scene.store.keys() {
        for usage in needs_of(scene, user) {
            if let Some(key) = scene.store.place(&usage.target).filter(|key| suspects.contains(key))
                && let Some(missing) = newly_missing(scene, key, &usage)
            {
                broken.entry((key, missing)).or_default().push((user, usage.purpose));
            }
        }
    }
    broken
}

fn may_have_lost_something(scene: &Scene, key: Key, before: &Object) -> bool {
    if !can_be_used(&scene.store.identity(key).kind) {
        return false;
    }
    let Some(after) = scene.live(key, Side::After) else { return true };
    ["data", "binaryData", "spec.ports"].iter().any(|field| get(&after.body, field) != get(&before.body, field))
}

/// What an object needs once the writes are made. A workload speaks for its Pods, but for a StatefulSet's claims.
fn needs_of<'a>(scene: &Scene<'a>, user: Key) -> Vec<Use<'a>> {
    let identity = scene.store.identity(user);
    let is_over =
        |object: &Object| object.has_ended() || ["Complete", "Failed"].iter().any(|end| object.has_condition(end));
    let Some(object) = scene.live(user, Side::After).filter(|object| !is_over(object)) else { return Vec::new() };
    let is_of_set = identity.kind.is(POD) && object.controller().is_some_and(|owner| owner.kind() == "StatefulSet");
    let is_managed = scene.is_managed(object, Side::After);
    if is_managed && !is_of_set {
        return Vec::new();
    }
    let mut uses = scene.store.uses(identity, object);
    uses.retain(|usage| !usage.is_optional() && (!is_managed || usage.target.kind.is(CLAIM)));
    uses
}

fn newly_missing(scene: &Scene, key: Key, usage: &Use) -> Option<Missing> {
    let Some(after) = scene.live(key, Side::After) else { return Some(Missing::Whole) };
    let was_missing = missing_parts(usage, scene.live(key, Side::Before)?);
    missing_parts(usage, after).into_iter().find(|part| !was_missing.contains(part)).map(Missing::Part)
}

fn missing_parts(usage: &Use, used: &Object) -> Vec<String> {
    let kind = &usage.target.kind;
    if kind.is(CONFIG_MAP) || kind.is(SECRET) {
        return usage.keys_missing_from(used).into_iter().map(|key| format!("the key {}", code(key))).collect();
    }
    let port = &usage.reference["port"];
    let (field, wanted) = match (port["name"].as_str(), port["number"].as_i64().or(port.as_i64())) {
        (Some(name), _) => ("spec.ports[].name", name.into()),
        (None, number) => ("spec.ports[].port", Value::from(number.unwrap_or(443))),
    };
    let is_missing = kind.is(SERVICE) && !all_at(&used.body, field).contains(&&wanted);
    if is_missing { vec![format!("the port {wanted}")] } else { Vec::new() }
}

/// For an object that worked, and now names one that is known not to exist.
fn names_absent(scene: &Scene, key: Key, before: &Object) -> Option<Advice> {
    let store = scene.store;
    let mut absent = needs_of(scene, key);
    absent.retain(|usage| store.is_known_absent(&usage.target));
    if absent.is_empty() {
        return None;
    }
    let earlier = store.uses(store.identity(key), before);
    let named_before: BTreeSet<String> = earlier.iter().map(|usage| usage.target.address()).collect();
    let usage = absent.into_iter().find(|usage| !named_before.contains(&usage.target.address()))?;
    let message = format!("There is no {}, and {}", usage.target.label(), sentences(scene, &[(key, usage.purpose)]));
    Some(Advice::warning("names-absent", message))
}

/// Who else suffers when a Service has no Pods, with a leading space. Empty if nobody does.
pub fn needed_by(scene: &Scene, service: Key) -> String {
    let mut users = Vec::new();
    for user in scene.store.keys().filter(|key| scene.store.identity(*key).rules().pod_spec.is_none()) {
        let needs = needs_of(scene, user).into_iter().filter(|usage| scene.store.place(&usage.target) == Some(service));
        users.extend(needs.map(|usage| (user, usage.purpose)));
    }
    if users.is_empty() { String::new() } else { format!(" {}", sentences(scene, &users)) }
}

/// "Deployment web names it. Running Pods go on, and new ones will not start."
fn sentences(scene: &Scene, users: &[(Key, Purpose)]) -> String {
    let names = distinct(users.iter().map(|(key, _)| scene.store.label(*key)));
    let verb = if names.len() == 1 { "names" } else { "name" };
    let effects = distinct(users.iter().map(|(user, purpose)| effect(scene, *user, *purpose).into()));
    format!("{} {verb} it. {}", listing(&names), effects.join(" "))
}

fn effect(scene: &Scene, user: Key, purpose: Purpose) -> &'static str {
    let object = scene.live(user, Side::After);
    let fails_open =
        |object: &Object| all_at(&object.body, "webhooks[].failurePolicy").iter().all(|policy| **policy == "Ignore");
    match purpose {
        Purpose::Mount if object.is_some_and(|pod| scene.is_managed(pod, Side::After)) => {
            "The running Pod goes on, and its successor gets a new, empty claim."
        }
        Purpose::Mount | Purpose::Environment | Purpose::Class => "Running Pods go on, and new ones will not start.",
        Purpose::Account => "Running Pods go on with tokens that no longer work, and new ones will not start.",
        Purpose::Pull => "Running Pods go on, and new ones cannot pull a private image.",
        Purpose::Backend => "Requests for those paths will fail.",
        Purpose::Certificate => "Its hosts lose their certificate.",
        Purpose::Webhook if object.is_some_and(fails_open) => {
            "The requests that the webhook matches will pass unchecked."
        }
        Purpose::Webhook => "The API server will refuse the requests that the webhook matches.",
        Purpose::Conversion => "Its instances can no longer be converted between versions, so reading them may fail.",
        Purpose::AggregatedApi => "That API stops answering, and then no Namespace finishes deleting.",
        Purpose::ScaleTarget => "The autoscaler stays, with nothing to scale.",
        Purpose::Storage => "A volume stays Terminating for as long as its claim exists.",
    }
}
