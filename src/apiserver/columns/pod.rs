//! A Pod's columns.

use super::column::{AGE, Column, NAME, code, condition, form, is_terminating, text, timed};
use crate::apiserver::display::age;
use crate::value::{Value, items_of, text_of};

pub const POD: &[Column] = &[
    NAME,
    code("Ready", ready),
    code("Status", status),
    timed("Restarts", restarts),
    AGE,
    code("IP", address).wide(),
    form("Node", "{spec.nodeName|<none>}").wide(),
    form("Nominated Node", "{status.nominatedNodeName|<none>}").wide(),
    code("Readiness Gates", readiness_gates).wide(),
];

fn init_statuses(pod: &Value) -> &[Value] {
    items_of(&pod["status"]["initContainerStatuses"])
}

fn main_statuses(pod: &Value) -> &[Value] {
    items_of(&pod["status"]["containerStatuses"])
}

fn sidecars(pod: &Value) -> impl Iterator<Item = &Value> {
    items_of(&pod["spec"]["initContainers"]).iter().filter(|container| container["restartPolicy"] == "Always")
}

fn is_of_sidecar(pod: &Value, status: &Value) -> bool {
    sidecars(pod).any(|sidecar| sidecar["name"] == status["name"])
}

/// The place of the first init container that has neither succeeded nor started as a sidecar.
fn unfinished_init(pod: &Value) -> Option<usize> {
    init_statuses(pod).iter().position(|status| {
        status["state"]["terminated"]["exitCode"] != 0 && !(is_of_sidecar(pod, status) && status["started"] == true)
    })
}

fn is_initialized(pod: &Value) -> bool {
    unfinished_init(pod).is_none() || condition(pod, "Initialized")["status"] == "True"
}

fn is_serving(status: &Value) -> bool {
    status["ready"] == true && status["state"]["running"].is_object()
}

fn ready(pod: &Value) -> String {
    let past_init = &init_statuses(pod)[..unfinished_init(pod).unwrap_or(init_statuses(pod).len())];
    let mut ready = past_init.iter().filter(|status| is_of_sidecar(pod, status) && is_serving(status)).count();
    if is_initialized(pod) {
        ready += main_statuses(pod).iter().filter(|status| is_serving(status)).count();
    }
    format!("{ready}/{}", items_of(&pod["spec"]["containers"]).len() + sidecars(pod).count())
}

fn status(pod: &Value) -> String {
    let status = &pod["status"];
    if is_terminating(pod) && status["reason"] == "NodeLost" {
        return "Unknown".into();
    }
    if is_terminating(pod) && !matches!(text_of(&status["phase"]), "Succeeded" | "Failed") {
        return "Terminating".into();
    }
    if is_initialized(pod)
        && let Some(trouble) = container_trouble(pod)
    {
        return trouble;
    }
    if let Some(position) = unfinished_init(pod) {
        return match why_not_running(&init_statuses(pod)[position]) {
            Some(reason) if reason != "PodInitializing" => format!("Init:{reason}"),
            _ => format!("Init:{position}/{}", items_of(&pod["spec"]["initContainers"]).len()),
        };
    }
    if condition(pod, "PodScheduled")["reason"] == "SchedulingGated" {
        return "SchedulingGated".into();
    }
    status["reason"].as_str().unwrap_or(text_of(&status["phase"])).into()
}

/// The first container that does not run speaks for the Pod, unless it has merely completed.
fn container_trouble(pod: &Value) -> Option<String> {
    let statuses = main_statuses(pod);
    let reason = statuses.iter().find_map(why_not_running)?;
    if reason != "Completed" {
        return Some(reason);
    }
    let has_serving = statuses.iter().any(is_serving);
    if has_serving && condition(pod, "Ready")["status"] == "True" {
        return Some("Running".into());
    }
    let has_failed = |status: &&Value| status["state"]["terminated"]["exitCode"].as_i64().is_some_and(|code| code != 0);
    match statuses.iter().find(has_failed) {
        Some(failed) => why_not_running(failed),
        None if has_serving => Some("NotReady".into()),
        None => Some(reason),
    }
}

fn why_not_running(status: &Value) -> Option<String> {
    let ended = &status["state"]["terminated"];
    if let Some(reason) = status["state"]["waiting"]["reason"].as_str().or(ended["reason"].as_str()) {
        return Some(reason.into());
    }
    ended.as_object()?;
    Some(text(if ended["signal"].is_null() { "ExitCode:{exitCode|0}" } else { "Signal:{signal}" }, ended))
}

fn restarts(pod: &Value, now: i64) -> String {
    let counted: Vec<&Value> = if is_initialized(pod) {
        init_statuses(pod).iter().filter(|status| is_of_sidecar(pod, status)).chain(main_statuses(pod)).collect()
    } else {
        init_statuses(pod).iter().collect()
    };
    let count = counted.iter().filter_map(|status| status["restartCount"].as_i64()).fold(0, i64::saturating_add);
    let ends = counted.iter().map(|&status| &status["lastState"]["terminated"]["finishedAt"]);
    match ends.max_by_key(|&end| text_of(end)).and_then(|end| age(end, now)) {
        Some(age) if count > 0 => format!("{count} ({age} ago)"),
        _ => count.to_string(),
    }
}

fn address(pod: &Value) -> String {
    let status = &pod["status"];
    status["podIPs"][0]["ip"].as_str().or(status["podIP"].as_str()).unwrap_or("<none>").into()
}

fn readiness_gates(pod: &Value) -> String {
    let gates = items_of(&pod["spec"]["readinessGates"]);
    let open = gates.iter().filter(|gate| condition(pod, text_of(&gate["conditionType"]))["status"] == "True");
    if gates.is_empty() { "<none>".into() } else { format!("{}/{}", open.count(), gates.len()) }
}
