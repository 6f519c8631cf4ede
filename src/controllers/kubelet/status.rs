//! The status that a kubelet reports for a Pod that it has started or stopped.

use crate::apiserver::Object;
use crate::controllers::cache::Nodes;
use crate::controllers::conditions::Conditions;
use crate::server::validation::formats::time;
use crate::value::edit::put;
use crate::value::{Value, items_of, text_of};
use serde_json::json;

/// Each of `containers` or `initContainers`, with its status or null.
pub fn containers_of<'a>(pod: &'a Object, list: &str) -> impl Iterator<Item = (&'a Value, &'a Value)> + use<'a> {
    let field = if list == "containers" { "containerStatuses" } else { "initContainerStatuses" };
    let statuses = items_of(&pod.body["status"][field]);
    items_of(&pod.body["spec"][list]).iter().map(move |container| {
        (container, statuses.iter().find(|status| status["name"] == container["name"]).unwrap_or(&Value::Null))
    })
}

pub fn started(pod: &Object, nodes: &Nodes, now: i64) -> Value {
    let since = time::text(now);
    let mut is_initialized = true;
    let mut init_containers = Vec::new();
    for (container, old) in containers_of(pod, "initContainers") {
        let state = match waiting(container, nodes, is_initialized) {
            Some(state) => state,
            None if container["restartPolicy"] == "Always" => json!({"running": {"startedAt": since}}),
            None => {
                json!({"terminated": {"exitCode": 0, "finishedAt": since, "reason": "Completed", "startedAt": since}})
            }
        };
        is_initialized = state["waiting"].is_null();
        init_containers.push(container_status(container, old, state));
    }
    let mut containers = Vec::new();
    for (container, old) in containers_of(pod, "containers") {
        let state =
            waiting(container, nodes, is_initialized).unwrap_or_else(|| json!({"running": {"startedAt": since}}));
        containers.push(container_status(container, old, state));
    }
    let is_ready = containers.iter().all(|container| container["ready"] == true);

    let mut conditions = Conditions::of_pod(pod, now);
    set_condition(&mut conditions, "Initialized", is_initialized, "ContainersNotInitialized");
    set_readiness(&mut conditions, is_ready, "ContainersNotReady");
    // A kubelet lists this one last, though the scheduler may have written it first.
    conditions.list.sort_by_key(|condition| condition["type"] == "PodScheduled");
    let mut status = json!({
        "conditions": conditions.list,
        "containerStatuses": containers,
        "phase": if is_ready || pod.phase() == "Running" { "Running" } else { "Pending" },
        "startTime": pod.body["status"]["startTime"].as_str().unwrap_or(&since),
    });
    if !init_containers.is_empty() {
        put(&mut status, "initContainerStatuses", init_containers.into());
    }
    if pod.body["status"]["podIP"].is_null() {
        let address = address_for(pod);
        put(&mut status, "podIPs", json!([{"ip": address}]));
        put(&mut status, "podIP", address.into());
    }
    status
}

/// Of a Pod whose containers all wait in this state.
pub fn held(pod: &Object, state: &Value, now: i64) -> Value {
    let containers =
        containers_of(pod, "containers").map(|(container, old)| container_status(container, old, state.clone()));
    let mut conditions = Conditions::of_pod(pod, now);
    set_readiness(&mut conditions, false, "ContainersNotReady");
    json!({
        "conditions": conditions.list,
        "containerStatuses": containers.collect::<Value>(),
        "phase": "Pending",
        "startTime": time::text(now),
    })
}

/// The state of a container that cannot start.
fn waiting(container: &Value, nodes: &Nodes, has_its_turn: bool) -> Option<Value> {
    let image = text_of(&container["image"]);
    if !has_its_turn {
        return Some(json!({"waiting": {"reason": "PodInitializing"}}));
    }
    if nodes.can_pull(image) {
        return None;
    }
    Some(json!({"waiting": {"message": format!("Back-off pulling image \"{image}\""), "reason": "ImagePullBackOff"}}))
}

/// A container whose image was changed in place is restarted, and the others go on as they are.
fn container_status(container: &Value, old: &Value, state: Value) -> Value {
    let has_run = old["state"].is_object() && old["state"]["waiting"].is_null();
    if has_run && old["image"] == container["image"] {
        return old.clone();
    }
    let is_ready = state["waiting"].is_null();
    json!({
        "image": text_of(&container["image"]),
        "imageID": "",
        "lastState": {},
        "name": container["name"],
        "ready": is_ready,
        "restartCount": old["restartCount"].as_i64().unwrap_or(0).saturating_add((has_run && is_ready).into()),
        "started": state["running"].is_object(),
        "state": state,
    })
}

/// No two objects have the same version, so a Pod's address is its own, and its successor gets another.
fn address_for(pod: &Object) -> String {
    let number: u64 = pod.resource_version.parse().unwrap_or(0);
    let subnet = number / 253;
    format!("10.{}.{}.{}", 244 + subnet / 256 % 12, subnet % 256, 2 + number % 253)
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
pub fn stopped(pod: &Object, now: i64) -> Value {
    let is_of_job = pod.controller().is_some_and(|owner| owner.kind() == "Job");
    let ending = if is_of_job { CUT_SHORT } else { CLEAN };
    let mut containers = pod.body["status"]["containerStatuses"].clone();
    for container in containers.as_array_mut().into_iter().flatten() {
        let terminated = json!({
            "exitCode": ending.exit_code,
            "finishedAt": time::text(now),
            "reason": ending.container_reason,
            "startedAt": container["state"]["running"]["startedAt"],
        });
        put(container, "ready", false.into());
        put(container, "started", false.into());
        put(container, "state", json!({"terminated": terminated}));
    }
    let mut conditions = Conditions::of_pod(pod, now);
    set_readiness(&mut conditions, false, ending.pod_reason);
    json!({"conditions": conditions.list, "containerStatuses": containers, "phase": ending.phase})
}

fn set_readiness(conditions: &mut Conditions, is_ready: bool, why_not: &str) {
    set_condition(conditions, "Ready", is_ready, why_not);
    set_condition(conditions, "ContainersReady", is_ready, why_not);
    conditions.set("PodScheduled", "True", "", "");
}

fn set_condition(conditions: &mut Conditions, name: &str, holds: bool, why_not: &str) {
    if holds {
        conditions.set(name, "True", "", "");
    } else {
        conditions.set(name, "False", why_not, "");
    }
}
