//! ReplicaSet, and ReplicationController before it.

use super::rules::{DeleteStrategy, Generation, KindRules, Selectable};
use super::{deployment, workload};
use crate::server::validation::node::Node;
use crate::server::validation::pod;
use crate::value::Value;
use crate::value::edit::{fill, get};

pub const RULES: KindRules = KindRules {
    pod_spec: Some(workload::POD_SPEC),
    recreation: |_, _| workload::RECREATION,
    derived: |_, controller| {
        (controller == "Deployment").then_some((&["spec", "replicas"], "from its Deployment. Scale that instead"))
    },
    generation: Generation::SPEC,
    defaults,
    drop_gated_status: deployment::drop_gated_status,
    check,
    rollout: Some(workload::for_new_pods),
    selectable: &[Selectable::text("status.replicas").or("0")],
    check_status,
    ..workload::RULES
};

pub const CONTROLLER_RULES: KindRules = KindRules {
    defaults: default_controller,
    check: check_controller,
    delete: DeleteStrategy::OrphanByDefault,
    ..RULES
};

fn defaults(set: &mut Value) {
    fill(set, "spec.replicas", 1);
    workload::default_template(set);
}

fn check(set: Node) {
    let spec = set.get("spec");
    spec.all_non_negative(&["replicas", "minReadySeconds"]);
    workload::check_replicated(spec);
    spec.get("selector").immutable();
    workload::warn_of_name(set, "Pod names and hostnames");
    workload::warn_of_template(spec);
}

fn default_controller(controller: &mut Value) {
    let labels = get(controller, "spec.template.metadata.labels").clone();
    fill(controller, "spec.selector", labels.clone());
    fill(controller, "metadata.labels", labels);
    defaults(controller);
}

fn check_controller(controller: Node) {
    let spec = controller.get("spec");
    let selector = spec.get("selector");
    let labels = spec.get("template.metadata.labels");
    spec.all_non_negative(&["minReadySeconds", "replicas"]);
    if !selector.is_set() {
        selector.required("");
    }
    if !spec.has("template") {
        return spec.get("template").required("");
    }
    if selector.entries().any(|(key, value)| labels.value[key] != *value.value) {
        labels.invalid_as(labels.value.clone(), "`selector` does not match template `labels`");
    }
    pod::check_template(spec.get("template"));
    workload::check_endless(spec, "ReplicationController");
    workload::warn_of_name(controller, "Pod names and hostnames");
    // On an update the server warns of the stored template, not of the new one.
    let template = spec.get("template");
    if !spec.is_update() || spec.changed() {
        pod::warn_of_template(if spec.is_update() { template.holding(template.old()) } else { template });
    }
}

fn check_status(status: Node) {
    workload::check_counts(
        status,
        &[
            ("fullyLabeledReplicas", "replicas", "status.replicas"),
            ("readyReplicas", "replicas", "status.replicas"),
            ("availableReplicas", "replicas", "status.replicas"),
            ("availableReplicas", "readyReplicas", "readyReplicas"),
        ],
    );
}
