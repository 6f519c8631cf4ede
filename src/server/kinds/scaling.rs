//! HorizontalPodAutoscaler and PodDisruptionBudget.

use super::{Generation, Kind, Versioning, workload};
use crate::server::edit::{clear, each, fill, literal};
use crate::server::formats::names::path_segment;
use crate::server::node::Node;
use crate::server::selector::check_selector;
use crate::value::Value;

pub const AUTOSCALER_RULES: Kind = Kind {
    defaults: default_autoscaler,
    prepare: |autoscaler, _| {
        clear(autoscaler, "spec.behavior.scaleUp.tolerance");
        clear(autoscaler, "spec.behavior.scaleDown.tolerance");
    },
    check: check_autoscaler,
    check_status: |status| status.all_non_negative(&["currentReplicas", "desiredReplicas"]),
    unchecked: &["the entries of `metrics` and `behavior`"],
    unchecked_status: &[],
    ..Kind::PLAIN
};

pub const BUDGET_RULES: Kind = Kind {
    name: path_segment,
    generation: Generation::SPEC,
    versioning: Versioning::Required,
    check: check_budget,
    unchecked: &[],
    ..Kind::PLAIN
};

const CPU_METRIC: &str =
    r#"[{"type":"Resource","resource":{"name":"cpu","target":{"type":"Utilization","averageUtilization":80}}}]"#;
const SCALE_UP: &str =
    r#"[{"type":"Pods","value":4,"periodSeconds":15},{"type":"Percent","value":100,"periodSeconds":15}]"#;
const SCALE_DOWN: &str = r#"[{"type":"Percent","value":100,"periodSeconds":15}]"#;

fn default_autoscaler(autoscaler: &mut Value) {
    fill(autoscaler, "spec.minReplicas", 1);
    if autoscaler["apiVersion"] == "autoscaling/v1" {
        return fill(autoscaler, "spec.targetCPUUtilizationPercentage", 80);
    }
    fill(autoscaler, "spec.metrics", literal(CPU_METRIC));
    each(autoscaler, "spec.behavior", &mut |behavior| {
        for (direction, policies) in [("scaleUp", SCALE_UP), ("scaleDown", SCALE_DOWN)] {
            fill(behavior, direction, literal("{}"));
            each(behavior, direction, &mut |rules| {
                fill(rules, "selectPolicy", "Max");
                fill(rules, "policies", literal(policies));
            });
        }
        fill(behavior, "scaleUp.stabilizationWindowSeconds", 0);
    });
}

fn check_autoscaler(autoscaler: Node) {
    let spec = autoscaler.get("spec");
    let (least, most) = (spec.get("minReplicas"), spec.get("maxReplicas"));
    // A stored zero shows that the cluster lets autoscalers scale to zero.
    let floor = i64::from(*least.old() != 0);
    if least.int() < floor {
        least.invalid(&format!("must be greater than or equal to {floor}"));
    }
    if most.int() < 1 {
        most.invalid("must be greater than 0");
    }
    if most.int() < least.int() {
        most.invalid("must be greater than or equal to `minReplicas`");
    }
    spec.get("scaleTargetRef.kind").require_format(path_segment);
    spec.get("scaleTargetRef.name").require_format(path_segment);
    let metrics = spec.get("metrics");
    if least.int() == 0 && !metrics.items().any(|metric| matches!(metric.text_at("type"), "Object" | "External")) {
        metrics.forbidden("must specify at least one Object or External metric to support scaling to zero replicas");
    }
}

fn check_budget(budget: Node) {
    const SHARES: [&str; 2] = ["minAvailable", "maxUnavailable"];
    let spec = budget.get("spec");
    if spec.count_of(&SHARES) == 2 {
        spec.invalid("minAvailable and maxUnavailable cannot be both set");
    }
    for share in SHARES.map(|field| spec.get(field)) {
        workload::check_share(share);
        workload::at_most_all(share);
    }
    spec.with("selector", check_selector);
    spec.get("unhealthyPodEvictionPolicy").one_of(&["AlwaysAllow", "IfHealthyBudget"]);
}
