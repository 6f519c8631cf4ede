//! The kubelet: it starts the Pods on its node, and stops those that are deleted.

use super::nodes::Nodes;
use super::template::images;
use crate::apiserver::edit::Edit;
use crate::apiserver::object::Object;
use crate::apiserver::request::Verb;
use crate::apiserver::store::{Key, Store};
use crate::controllers::action::{Action, Actor, Motive, Reason};
use crate::controllers::conditions::Conditions;
use crate::schema::kinds::NODE;
use crate::server::validation::formats::time;
use crate::server::verbs::delete::DeleteOptions;
use crate::value::{Value, items_of, text_of};
use serde_json::json;
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default)]
pub struct Kubelet {
    pub broken_images: Vec<String>,
    /// The Pods whose images were changed in place.
    pub restarts: BTreeSet<Key>,
}

impl Kubelet {
    pub fn plan(&mut self, store: &Store, nodes: &Nodes, key: Key, now: i64) -> Vec<Action> {
        let Some(pod) = store.get(key).filter(|pod| !pod.node_name().is_empty()) else { return Vec::new() };
        let act = |verb: Verb, motive| Action::new(key, verb, Reason::Workload(Actor::Kubelet, key, motive));
        let remove =
            || Verb::Delete(DeleteOptions { grace: Some(0), uid: Some(pod.uid.to_string()), ..Default::default() });
        if store.place_of_builtin(NODE, "", pod.node_name()).is_some_and(|node| store.get(node).is_none()) {
            let is_due = !pod.is_terminating() || pod.lifecycle.in_grace_period();
            let reason = Reason::Workload(Actor::PodCollector, key, Motive::NodeGone);
            return Vec::from_iter(is_due.then(|| Action::new(key, remove(), reason)));
        }
        if nodes.down.contains(pod.node_name()) {
            return Vec::new();
        }
        if pod.lifecycle.in_grace_period() {
            // The last status is only seen on a Pod that a finalizer keeps.
            let lingers = !pod.lifecycle.finalizers.is_empty() && !pod.has_ended();
            let report = lingers.then(|| act(Edit::Status(stopped(pod, now)).into(), Motive::Stops));
            return report.into_iter().chain([act(remove(), Motive::HasStopped)]).collect();
        }
        let is_new = matches!(pod.phase(), "" | "Pending") && pod.body["status"]["containerStatuses"].is_null();
        if pod.is_terminating() || pod.has_ended() || !(self.restarts.remove(&key) || is_new) {
            return Vec::new();
        }
        let is_broken = images(&pod.body["spec"]).any(|image| self.is_broken(image));
        let motive = if is_broken { Motive::CannotPull } else { Motive::Starts };
        vec![act(Edit::Status(self.started(pod, now)).into(), motive)]
    }

    fn is_broken(&self, image: &str) -> bool {
        self.broken_images.iter().any(|broken| broken == image)
    }

    pub fn started(&self, pod: &Object, now: i64) -> Value {
        let (spec, since) = (&pod.body["spec"], time::text(now));
        let mut init_images = items_of(&spec["initContainers"]).iter().map(|container| text_of(&container["image"]));
        let is_initialized = !init_images.any(|image| self.is_broken(image));
        let container = |container: &Value| {
            let image = text_of(&container["image"]);
            let runs = is_initialized && !self.is_broken(image);
            let state = match is_initialized {
                _ if runs => json!({"running": {"startedAt": since}}),
                true => {
                    json!({"waiting": {"message": format!("Back-off pulling image \"{image}\""), "reason": "ImagePullBackOff"}})
                }
                false => json!({"waiting": {"reason": "PodInitializing"}}),
            };
            json!({
                "image": image, "imageID": "", "lastState": {}, "name": container["name"], "ready": runs,
                "restartCount": 0, "started": runs, "state": state,
            })
        };
        let containers: Vec<Value> = items_of(&spec["containers"]).iter().map(container).collect();
        let is_ready = containers.iter().all(|container| container["ready"] == true);
        let runs = is_ready || pod.phase() == "Running";
        json!({
            "conditions": readiness(pod, is_ready, "ContainersNotReady", now), "containerStatuses": containers,
            "phase": if runs { "Running" } else { "Pending" },
            "startTime": pod.body["status"]["startTime"].as_str().unwrap_or(&since),
        })
    }
}

/// A server is taken to shut down cleanly, and a Job's Pod to be cut short.
fn stopped(pod: &Object, now: i64) -> Value {
    let is_job = pod.controller().is_some_and(|owner| owner.kind() == "Job");
    let (phase, reason, code) = if is_job { ("Failed", "Error", 143) } else { ("Succeeded", "Completed", 0) };
    let mut containers = pod.body["status"]["containerStatuses"].clone();
    for container in containers.as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut) {
        container.extend([("ready".into(), false.into()), ("started".into(), false.into())]);
        container.insert("state".into(), json!({"terminated": {"exitCode": code, "reason": reason}}));
    }
    let conditions = readiness(pod, false, if is_job { "PodFailed" } else { "PodCompleted" }, now);
    json!({"conditions": conditions, "containerStatuses": containers, "phase": phase})
}

fn readiness(pod: &Object, is_ready: bool, why_not: &str, now: i64) -> Vec<Value> {
    let mut conditions = Conditions::of(pod, now);
    let (status, reason) = if is_ready { ("True", "") } else { ("False", why_not) };
    ["Ready", "ContainersReady"].iter().for_each(|name| conditions.set(name, status, reason, ""));
    conditions.set("PodScheduled", "True", "", "");
    conditions.list
}
