//! How a Job's conditions, times and counts must agree.

use super::job_policy::count_indexes;
use super::workload;
use crate::server::validation::node::Node;
use crate::value::{Value, items_of};

pub const UNCHECKED: &str = "`uncountedTerminatedPods`, and conditions that depend on a `successPolicy`";

pub fn holds(status: &Value, condition: &str) -> bool {
    items_of(&status["conditions"]).iter().any(|entry| entry["type"] == condition && entry["status"] == "True")
}

pub fn check(status: Node) {
    status.with("uncountedTerminatedPods", |pods| pods.doubt(UNCHECKED));
    if !status.object()["spec"]["successPolicy"].is_null() {
        status.get("conditions").doubt(UNCHECKED);
    }
    workload::check_counts(status, &[]);
    check_conditions(status);
    check_indexes(status);
    check_times(status);
    let ready = status.get("ready");
    let active = status.get("active");
    if (ready.changed() || active.changed()) && ready.int() > active.int() {
        ready.invalid("cannot set more ready pods than active");
    }
    for count in [status.get("failed"), status.get("succeeded")] {
        let may_shrink = count.field() == "status.succeeded" && status.object()["spec"]["completionMode"] == "Indexed";
        if !may_shrink && count.int() < count.old().as_i64().unwrap_or(0) {
            let name = count.field().replace("status.", "");
            count.invalid_as(count.int().into(), &format!("cannot decrease the {name} counter"));
        }
    }
}

fn check_conditions(status: Node) {
    let refuse = |rule: &str| status.get("conditions").invalid_without_value(rule);
    let has = |name| holds(status.value, name);
    let had = |name| holds(status.old(), name);
    for name in ["Failed", "Complete", "FailureTarget"].into_iter().filter(|name| had(name) && !has(name)) {
        refuse(&format!("cannot disable the terminal {name}=True condition"));
    }
    if !status.get("conditions").changed() {
        return;
    }
    let rules = [
        (has("Complete") && has("Failed"), "cannot set Complete=True and Failed=true conditions"),
        (has("Complete") && has("FailureTarget"), "cannot set Complete=True and FailureTarget=true conditions"),
        (
            has("Failed") && !has("FailureTarget"),
            "cannot set Failed=True condition without the FailureTarget=true condition",
        ),
        (
            has("Complete") && !has("SuccessCriteriaMet"),
            "cannot set Complete=True condition without the SuccessCriteriaMet=true condition",
        ),
    ];
    for (_, rule) in rules.iter().filter(|(broken, _)| *broken) {
        refuse(rule);
    }
}

fn check_indexes(status: Node) {
    let spec = &status.object()["spec"];
    let completed = status.get("completedIndexes");
    let failed = status.get("failedIndexes");
    if completed.is_set() && spec["completionMode"] != "Indexed" {
        completed.invalid("cannot set non-empty completedIndexes when non-indexed completion mode");
    }
    if failed.is_set() && spec["backoffLimitPerIndex"].is_null() {
        failed.invalid("cannot set non-null failedIndexes when backoffLimitPerIndex is null");
    }
    for (indexes, name) in [(completed, "completedIndexes"), (failed, "failedIndexes")] {
        let is_tracked = name == "completedIndexes" || !spec["backoffLimitPerIndex"].is_null();
        if is_tracked
            && let Some(total) = spec["completions"].as_i64()
            && let Err(reason) = count_indexes(indexes.text(), total)
        {
            indexes.invalid(&format!("error parsing {name}: {reason}"));
        }
    }
}

fn check_times(status: Node) {
    let start = status.get("startTime");
    let end = status.get("completionTime");
    let is_complete = holds(status.value, "Complete");
    let is_suspended = status.object()["spec"]["suspend"] == true;
    match (end.is_set(), is_complete) {
        (true, false) => end.invalid("cannot set completionTime when there is no Complete=True condition"),
        (false, true) => end.required("completionTime is required for Complete jobs"),
        _ => {}
    }
    if end.is_set() && end.text() < start.text() {
        end.invalid("must be equal to or after `startTime`");
    }
    if !end.old().is_null() {
        end.immutable();
    }
    if is_complete || holds(status.value, "Failed") {
        if status.has("active") {
            status.get("active").invalid("active>0 is invalid for finished job");
        }
        if !start.is_set() {
            start.required("startTime is required for finished job");
        }
    }
    if !start.old().is_null() && start.changed() && !is_suspended {
        start.required("startTime cannot be removed for unsuspended job");
    }
}
