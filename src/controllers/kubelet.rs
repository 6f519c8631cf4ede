//! The kubelets: a second after a Pod comes to its node it starts, and a second after it is deleted it stops.

use super::action::{Action, Actor};
use super::cache::Nodes;
use super::conditions::Conditions;
use super::controller::{Context, Controller};
use super::template::images;
use super::words::{Wording, listing};
use crate::apiserver::{Edit, Key, Object, Verb, Write};
use crate::schema::kinds::POD;
use crate::server::validation::formats::time;
use crate::server::verbs::delete::DeleteOptions;
use crate::value::edit::put;
use crate::value::{Value, items_of, text_of};
use serde_json::json;
use std::collections::BTreeSet;

pub static KUBELET: Actor =
    Actor { name: "kubelet", user: "system:node:kubedry", field_manager: "kubelet", is_workload: true };

#[derive(Clone, Debug, Default)]
pub struct Kubelet {
    /// The Pods whose images were changed in place.
    restarts: BTreeSet<Key>,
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
        if !write.identity.kind.is(POD) {
            return;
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
        let nodes = &context.cache.nodes;
        let Some(pod) = context.store.get(key) else { return Vec::new() };
        if pod.node_name().is_empty() || nodes.down.contains(pod.node_name()) {
            return Vec::new();
        }
        if pod.lifecycle.in_grace_period() {
            return stop(key, pod, context.now);
        }
        let is_new = matches!(pod.phase(), "" | "Pending") && pod.body["status"]["containerStatuses"].is_null();
        if pod.is_terminating() || pod.has_ended() || !(self.restarts.remove(&key) || is_new) {
            return Vec::new();
        }
        vec![start(key, pod, nodes, context.now)]
    }
}

pub fn start(key: Key, pod: &Object, nodes: &Nodes, now: i64) -> Action {
    let report = Edit::Status(started_status(pod, nodes, now));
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
        actions.push(Action::new(key, Edit::Status(stopped_status(pod, now)), |step| {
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

fn started_status(pod: &Object, nodes: &Nodes, now: i64) -> Value {
    let spec = &pod.body["spec"];
    let since = time::text(now);
    let can_pull = |container: &Value| nodes.can_pull(text_of(&container["image"]));
    let is_initialized = items_of(&spec["initContainers"]).iter().all(can_pull);
    let container_status = |container: &Value| {
        let image = text_of(&container["image"]);
        let runs = is_initialized && can_pull(container);
        let state = if runs {
            json!({"running": {"startedAt": since}})
        } else if is_initialized {
            json!({"waiting": {"message": format!("Back-off pulling image \"{image}\""), "reason": "ImagePullBackOff"}})
        } else {
            json!({"waiting": {"reason": "PodInitializing"}})
        };
        json!({
            "image": image,
            "imageID": "",
            "lastState": {},
            "name": container["name"],
            "ready": runs,
            "restartCount": 0,
            "started": runs,
            "state": state,
        })
    };
    let containers: Vec<Value> = items_of(&spec["containers"]).iter().map(container_status).collect();
    let is_ready = containers.iter().all(|container| container["ready"] == true);
    let conditions =
        if is_ready { readiness(pod, "True", "", now) } else { readiness(pod, "False", "ContainersNotReady", now) };
    json!({
        "conditions": conditions,
        "containerStatuses": containers,
        "phase": if is_ready || pod.phase() == "Running" { "Running" } else { "Pending" },
        "startTime": pod.body["status"]["startTime"].as_str().unwrap_or(&since),
    })
}

/// How a Pod ends when it is told to stop.
struct Ending {
    phase: &'static str,
    pod_reason: &'static str,
    container_reason: &'static str,
    exit_code: i64,
}

const CLEAN: Ending =
    Ending { phase: "Succeeded", pod_reason: "PodCompleted", container_reason: "Completed", exit_code: 0 };
const CUT_SHORT: Ending =
    Ending { phase: "Failed", pod_reason: "PodFailed", container_reason: "Error", exit_code: 143 };

/// A server is taken to shut down cleanly, and a Job's Pod to be cut short.
fn stopped_status(pod: &Object, now: i64) -> Value {
    let is_of_job = pod.controller().is_some_and(|owner| owner.kind() == "Job");
    let ending = if is_of_job { CUT_SHORT } else { CLEAN };
    let mut containers = pod.body["status"]["containerStatuses"].clone();
    for container in containers.as_array_mut().into_iter().flatten() {
        put(container, "ready", false.into());
        put(container, "started", false.into());
        put(
            container,
            "state",
            json!({"terminated": {"exitCode": ending.exit_code, "reason": ending.container_reason}}),
        );
    }
    json!({
        "conditions": readiness(pod, "False", ending.pod_reason, now),
        "containerStatuses": containers,
        "phase": ending.phase,
    })
}

fn readiness(pod: &Object, status: &str, reason: &str, now: i64) -> Vec<Value> {
    let mut conditions = Conditions::of(pod, now);
    conditions.set("Ready", status, reason, "");
    conditions.set("ContainersReady", status, reason, "");
    conditions.set("PodScheduled", "True", "", "");
    conditions.list
}

fn cannot_pull(step: &Wording) -> String {
    let containers = step.after().map_or(&[][..], |pod| items_of(&pod.body["status"]["containerStatuses"]));
    let waiting = containers.iter().filter(|container| container["state"]["waiting"]["reason"] == "ImagePullBackOff");
    let mut images = listing(waiting.map(|container| format!("`{}`", text_of(&container["image"]))));
    if images.is_empty() {
        images = "the image of an init container".into();
    }
    format!("Cannot start {}, because {images} is marked as broken. It never turns ready.", step.object())
}
