//! The columns of the kinds that make Pods, and of those that scale and guard them.

use super::column::{AGE, Column, NAME, code, condition, form, is_terminating, text, timed};
use crate::apiserver::display::age;
use crate::server::validation::formats::time;
use crate::value::{Value, items_of, text_of};

const READY: Column = form("Ready", "{status.readyReplicas|0}/{spec.replicas|0}");
const CONTAINERS: Column = form("Containers", "{spec.template.spec.containers[].name}").wide();
const IMAGES: Column = form("Images", "{spec.template.spec.containers[].image}").wide();
const SELECTOR: Column = form("Selector", "{spec.selector:selector|<none>}").wide();

pub const DEPLOYMENT: &[Column] = &[
    NAME,
    READY,
    form("Up-to-date", "{status.updatedReplicas|0}"),
    form("Available", "{status.availableReplicas|0}"),
    AGE,
    CONTAINERS,
    IMAGES,
    SELECTOR,
];

/// A ReplicationController's too.
pub const REPLICA_SET: &[Column] = &[
    NAME,
    form("Desired", "{spec.replicas|0}"),
    form("Current", "{status.replicas|0}"),
    form("Ready", "{status.readyReplicas|0}"),
    AGE,
    CONTAINERS,
    IMAGES,
    SELECTOR,
];

pub const STATEFUL_SET: &[Column] = &[NAME, READY, AGE, CONTAINERS, IMAGES];

pub const DAEMON_SET: &[Column] = &[
    NAME,
    form("Desired", "{status.desiredNumberScheduled|0}"),
    form("Current", "{status.currentNumberScheduled|0}"),
    form("Ready", "{status.numberReady|0}"),
    form("Up-to-date", "{status.updatedNumberScheduled|0}"),
    form("Available", "{status.numberAvailable|0}"),
    form("Node Selector", "{spec.template.spec.nodeSelector:pairs|<none>}"),
    AGE,
    CONTAINERS,
    IMAGES,
    SELECTOR,
];

pub const JOB: &[Column] = &[
    NAME,
    code("Status", job_status),
    code("Completions", completions),
    timed("Duration", job_duration),
    AGE,
    CONTAINERS,
    IMAGES,
    SELECTOR,
];

pub const CRON_JOB: &[Column] = &[
    NAME,
    form("Schedule", "{spec.schedule}"),
    form("Timezone", "{spec.timeZone|<none>}"),
    form("Suspend", "{spec.suspend:title|<unset>}"),
    form("Active", "{status.active:count|0}"),
    form("Last Schedule", "{status.lastScheduleTime:age|<none>}"),
    AGE,
    form("Containers", "{spec.jobTemplate.spec.template.spec.containers[].name}").wide(),
    form("Images", "{spec.jobTemplate.spec.template.spec.containers[].image}").wide(),
    form("Selector", "{spec.jobTemplate.spec.selector:selector|<none>}").wide(),
];

pub const POD_TEMPLATE: &[Column] = &[
    NAME,
    form("Containers", "{template.spec.containers[].name}"),
    form("Images", "{template.spec.containers[].image}"),
    form("Pod Labels", "{template.metadata.labels:pairs|<none>}"),
];

pub const REVISION: &[Column] = &[NAME, code("Controller", controller), form("Revision", "{revision|0}"), AGE];

pub const SCALE: &[Column] =
    &[NAME, form("Desired", "{spec.replicas|0}"), form("Available", "{status.replicas|0}"), AGE];

pub const AUTOSCALER: &[Column] = &[
    NAME,
    form("Reference", "{spec.scaleTargetRef.kind}/{spec.scaleTargetRef.name}"),
    code("Targets", targets),
    form("MinPods", "{spec.minReplicas|<unset>}"),
    form("MaxPods", "{spec.maxReplicas|0}"),
    form("Replicas", "{status.currentReplicas|0}"),
    AGE,
];

pub const BUDGET: &[Column] = &[
    NAME,
    form("Min Available", "{spec.minAvailable|N/A}"),
    form("Max Unavailable", "{spec.maxUnavailable|N/A}"),
    form("Allowed Disruptions", "{status.disruptionsAllowed|0}"),
    AGE,
];

fn job_status(job: &Value) -> String {
    let first_of = |names: &[&'static str]| names.iter().copied().find(|name| condition(job, name)["status"] == "True");
    let unfinished = if is_terminating(job) {
        "Terminating"
    } else {
        first_of(&["Suspended", "FailureTarget", "SuccessCriteriaMet"]).unwrap_or("Running")
    };
    first_of(&["Complete", "Failed"]).unwrap_or(unfinished).into()
}

fn completions(job: &Value) -> String {
    if job["spec"]["completions"].is_null() && job["spec"]["parallelism"].as_i64() > Some(1) {
        return text("{status.succeeded|0}/1 of {spec.parallelism}", job);
    }
    text("{status.succeeded|0}/{spec.completions|1}", job)
}

fn job_duration(job: &Value, now: i64) -> String {
    let end = time::seconds(text_of(&job["status"]["completionTime"])).unwrap_or(now);
    age(&job["status"]["startTime"], end).unwrap_or_default()
}

fn controller(revision: &Value) -> String {
    let owners = items_of(&revision["metadata"]["ownerReferences"]);
    let Some(owner) = owners.iter().find(|owner| owner["controller"] == true) else { return "<none>".into() };
    let group = text_of(&owner["apiVersion"]).split_once('/').map_or(String::new(), |(group, _)| format!(".{group}"));
    format!("{}{group}/{}", text_of(&owner["kind"]).to_lowercase(), text_of(&owner["name"]))
}

fn targets(autoscaler: &Value) -> String {
    const MOST_SHOWN: usize = 2;
    if !autoscaler["spec"]["targetCPUUtilizationPercentage"].is_null() {
        let current = percentage(&autoscaler["status"]["currentCPUUtilizationPercentage"]);
        return format!("cpu: {current}/{}", percentage(&autoscaler["spec"]["targetCPUUtilizationPercentage"]));
    }
    let metrics = items_of(&autoscaler["spec"]["metrics"]);
    let readings = &autoscaler["status"]["currentMetrics"];
    let shown = metrics.iter().take(MOST_SHOWN).enumerate().map(|(place, metric)| target(metric, &readings[place]));
    let shown = shown.collect::<Vec<_>>().join(", ");
    match metrics.len() {
        0 => "<none>".into(),
        1..=MOST_SHOWN => shown,
        count => format!("{shown} + {} more...", count - MOST_SHOWN),
    }
}

fn target(metric: &Value, reading: &Value) -> String {
    let sources = ["resource", "containerResource", "pods", "object", "external"];
    let Some(source) = sources.into_iter().find(|source| metric[source].is_object()) else {
        return "<unknown type>".into();
    };
    let target = &metric[source]["target"];
    let current = &reading[source]["current"];
    let measure = if target["averageValue"].is_null() { "value" } else { "averageValue" };
    let amounts = if target["averageUtilization"].is_null() {
        format!("{}/{}", text("{|<unknown>}", &current[measure]), text("{}", &target[measure]))
    } else {
        format!("{}/{}", percentage(&current["averageUtilization"]), percentage(&target["averageUtilization"]))
    };
    match source {
        "resource" | "containerResource" => format!("{}: {amounts}", text_of(&metric[source]["name"])),
        "object" | "external" if measure == "averageValue" => format!("{amounts} (avg)"),
        _ => amounts,
    }
}

fn percentage(number: &Value) -> String {
    if number.is_null() { "<unknown>".into() } else { format!("{number}%") }
}
