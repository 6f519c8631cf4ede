//! A Deployment.

use super::rules::{Generation, KindRules, Rollout, StatusWrites};
use super::workload;
use crate::schema::{Gate, Release};
use crate::server::validation::gates::drop_gated_field;
use crate::server::validation::node::Node;
use crate::value::Value;
use crate::value::edit::{each, empty_map, fill};

pub const RULES: KindRules = KindRules {
    pod_spec: Some(workload::POD_SPEC),
    recreation: |_, _| workload::RECREATION,
    // The controller copies annotations to the ReplicaSets, so it must see a change to them.
    generation: Generation::Follows(&["spec", "metadata.annotations"]),
    status_writes: StatusWrites::AllBut(&["spec", "metadata.labels"]),
    defaults,
    drop_gated_status,
    check,
    rollout: Some(rollout),
    check_status,
    ..workload::RULES
};

fn defaults(deployment: &mut Value) {
    fill(deployment, "spec.replicas", 1);
    workload::default_template(deployment);
    each(deployment, "spec.strategy", &mut |strategy| {
        fill(strategy, "type", "RollingUpdate");
        if strategy["type"] == "RollingUpdate" {
            fill(strategy, "rollingUpdate", empty_map());
            fill(strategy, "rollingUpdate.maxUnavailable", "25%");
            fill(strategy, "rollingUpdate.maxSurge", "25%");
        }
    });
    fill(deployment, "spec.revisionHistoryLimit", 10);
    fill(deployment, "spec.progressDeadlineSeconds", 600);
}

pub fn drop_gated_status(object: &mut Value, old: &Value, release: &Release) {
    if !release.is_on(Gate::DeploymentReplicaSetTerminatingReplicas) {
        drop_gated_field(object, old, "status.terminatingReplicas");
    }
}

fn check(deployment: Node) {
    let spec = deployment.get("spec");
    spec.get("replicas").non_negative();
    workload::check_replicated(spec);
    check_strategy(spec.get("strategy"));
    spec.all_non_negative(&["minReadySeconds", "revisionHistoryLimit", "progressDeadlineSeconds"]);
    let deadline = spec.get("progressDeadlineSeconds");
    if deadline.int() <= spec.get("minReadySeconds").int() {
        deadline.invalid("must be greater than minReadySeconds");
    }
    spec.get("selector").immutable();
    deployment
        .get("metadata.annotations")
        .key("deprecated.deployment.rollback.to")
        .doubt("the rollback that it asks for");
    workload::warn_of_name(deployment, "Pod names and hostnames");
    if !deployment.is_update() || deployment.get("metadata.generation").changed() {
        crate::server::validation::pod::warn_of_template(spec.get("template"));
    }
}

fn check_strategy(strategy: Node) {
    let rolling = strategy.get("rollingUpdate");
    match strategy.text_at("type") {
        "Recreate" => rolling.forbid("may not be specified when strategy `type` is 'Recreate'"),
        "RollingUpdate" => {
            let unavailable = rolling.get("maxUnavailable");
            if [unavailable, rolling.get("maxSurge")].map(workload::check_share) == [0, 0] {
                unavailable.invalid("may not be 0 when `maxSurge` is 0");
            }
            workload::at_most_all(unavailable);
        }
        _ => strategy.unsupported(&["Recreate", "RollingUpdate"]),
    }
}

fn check_status(status: Node) {
    workload::check_counts(
        status,
        &[
            ("updatedReplicas", "replicas", "status.replicas"),
            ("readyReplicas", "replicas", "status.replicas"),
            ("availableReplicas", "replicas", "status.replicas"),
            ("availableReplicas", "readyReplicas", "readyReplicas"),
        ],
    );
}

fn rollout(before: &Value, after: &Value) -> Rollout {
    let is_paused = |deployment: &Value| deployment["spec"]["paused"] == true;
    match (workload::has_new_template(before, after), is_paused(after)) {
        (true, true) => Rollout::Paused,
        (true, false) if after["spec"]["strategy"]["type"] == "Recreate" => Rollout::Recreate,
        (true, false) => Rollout::Rolling,
        (false, false) if is_paused(before) => Rollout::Resumed,
        (false, _) => Rollout::Untouched,
    }
}
