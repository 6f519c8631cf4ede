//! The kubelets: a second after a Pod comes to its node it starts, and a second after it is deleted it stops.

mod events;
mod needs;
mod status;

use super::action::{Action, Actor};
use super::cache::Nodes;
use super::controller::{Context, Controller};
use super::template::images;
use super::words::{Wording, listing};
use crate::apiserver::{Edit, Key, Object, Store, Verb, Write};
use crate::schema::kinds::{CONFIG_MAP, POD, SECRET};
use crate::server::verbs::delete::DeleteOptions;
use crate::value::{items_of, text_of};
use needs::Lack;
use std::collections::BTreeSet;

pub static KUBELET: Actor =
    Actor { name: "kubelet", user: "system:node:kubedry", field_manager: "kubelet", is_workload: true };

#[derive(Clone, Debug, Default)]
pub struct Kubelet {
    /// The Pods whose images were changed in place.
    restarts: BTreeSet<Key>,
    /// The Pods that wait for a ConfigMap or a Secret.
    lacking: BTreeSet<Key>,
    pulled: events::PulledImages,
}

impl Controller for Kubelet {
    fn actor(&self) -> &'static Actor {
        &KUBELET
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        if context.store.identity(key).kind.is(POD) {
            context.queue.set_timer(key, context.now + 1);
        }
    }

    fn observe(&mut self, context: &mut Context, write: &Write) {
        let kind = &write.identity.kind;
        if kind.is(CONFIG_MAP) || kind.is(SECRET) {
            for pod in &self.lacking {
                context.queue.set_timer(*pod, context.now + 1);
            }
        }
        if !kind.is(POD) {
            return;
        }
        if write.after.is_none() {
            self.lacking.remove(&write.key);
        }
        self.wake(context, write.key);
        if let Some(before) = &write.before
            && let Some(after) = &write.after
            && images(&before.body["spec"]).ne(images(&after.body["spec"]))
        {
            self.restarts.insert(write.key);
        }
    }

    fn on_timer(&mut self, context: &mut Context, key: Key) -> Vec<Action> {
        let cache = context.cache;
        let nodes = &cache.nodes;
        let Some(pod) = context.store.get(key) else { return Vec::new() };
        if pod.node_name().is_empty() || nodes.down.contains(pod.node_name()) {
            return Vec::new();
        }
        if pod.lifecycle.in_grace_period() {
            for event in events::of_stop(pod) {
                context.record(key, event);
            }
            return stop(key, pod, context.now);
        }
        let is_new = matches!(pod.phase(), "" | "Pending") && pod.body["status"]["containerStatuses"].is_null();
        if pod.is_terminating() || pod.has_ended() {
            return Vec::new();
        }
        if pod.phase() != "Running"
            && let Some(Lack { what, state, event }) = needs::first_lack(context.store, key, pod)
        {
            if !self.lacking.insert(key) || !is_new {
                return Vec::new();
            }
            let wait = Action::new(key, Edit::Status(status::held(pod, &state, context.now)), move |step| {
                format!("Cannot start {}, because {what} is missing. It waits for that.", step.object())
            });
            return vec![wait.with_event(event)];
        }
        let was_held = self.lacking.remove(&key);
        if !(self.restarts.remove(&key) || is_new || was_held) {
            return Vec::new();
        }
        let action = start(key, pod, nodes, context.now);
        vec![events::of_start(pod, nodes, &mut self.pulled).into_iter().fold(action, Action::with_event)]
    }
}

pub fn start(key: Key, pod: &Object, nodes: &Nodes, now: i64) -> Action {
    let report = Edit::Status(status::started(pod, nodes, now));
    if images(&pod.body["spec"]).all(|image| nodes.can_pull(image)) {
        Action::new(key, report, |step| format!("Starts {} on {}, and it turns ready.", step.object(), step.node()))
    } else {
        Action::new(key, report, cannot_pull)
    }
}

fn stop(key: Key, pod: &Object, now: i64) -> Vec<Action> {
    let mut actions = Vec::new();
    // The last status is only seen on a Pod that a finalizer keeps.
    if !pod.lifecycle.finalizers.is_empty() && !pod.has_ended() {
        actions.push(Action::new(key, Edit::Status(status::stopped(pod, now)), |step| {
            format!("Stops the containers of {}, because it is Terminating.", step.object())
        }));
    }
    actions.push(Action::new(key, delete_at_once(pod), |step| {
        let fate = step.stays_or_goes();
        format!("Ends the grace period of {}, because its containers have stopped; {fate}.", step.object())
    }));
    actions
}

/// A DELETE of this very Pod, without a grace period.
pub fn delete_at_once(pod: &Object) -> Verb {
    Verb::Delete(DeleteOptions { grace: Some(0), uid: Some(pod.uid.to_string()), ..DeleteOptions::default() })
}

fn cannot_pull(step: &Wording) -> String {
    let images = step.after().and_then(broken_images).unwrap_or_default();
    format!("Cannot start {}, because {images} is marked as broken. It never turns ready.", step.object())
}

/// Those that a Pod's containers wait for, as in a sentence.
fn broken_images(pod: &Object) -> Option<String> {
    let statuses = ["initContainerStatuses", "containerStatuses"].map(|list| items_of(&pod.body["status"][list]));
    let waiting =
        statuses.into_iter().flatten().filter(|status| status["state"]["waiting"]["reason"] == "ImagePullBackOff");
    let images = listing(waiting.map(|status| format!("`{}`", text_of(&status["image"]))));
    (!images.is_empty()).then_some(images)
}

/// For a Pod that is not ready when the controllers are at rest. It follows "because".
pub fn why_not_ready(store: &Store, key: Key) -> Option<String> {
    let pod = store.get(key)?;
    if pod.node_name().is_empty() {
        let message = pod.condition("PodScheduled")["message"].as_str()?;
        return Some(format!("the scheduler finds no node: {}", message.trim_end_matches('.')));
    }
    if let Some(images) = broken_images(pod) {
        return Some(format!("{images} is marked as broken"));
    }
    needs::first_lack(store, key, pod).map(|lack| format!("{} is missing", lack.what))
}
