//! A HorizontalPodAutoscaler.

mod versions;

pub use versions::convert;

use super::rules::{Deferred, KindRules};
use crate::schema::{Gate, Release};
use crate::server::validation::formats::Quantity;
use crate::server::validation::formats::names::{dns_label, path_segment};
use crate::server::validation::gates::drop_gated_field;
use crate::server::validation::node::Node;
use crate::server::validation::pod::check_container_resource;
use crate::value::Value;
use crate::value::edit::{each, fill, literal};

pub const RULES: KindRules = KindRules {
    defaults: default_autoscaler,
    drop_gated,
    check,
    deferred: Deferred::Main,
    check_status: |status| status.all_non_negative(&["currentReplicas", "desiredReplicas"]),
    ..KindRules::MODELLED
};

const CPU_METRIC: &str =
    r#"[{"type":"Resource","resource":{"name":"cpu","target":{"type":"Utilization","averageUtilization":80}}}]"#;
const SCALE_UP: &str =
    r#"[{"type":"Pods","value":4,"periodSeconds":15},{"type":"Percent","value":100,"periodSeconds":15}]"#;
const SCALE_DOWN: &str = r#"[{"type":"Percent","value":100,"periodSeconds":15}]"#;

fn drop_gated(autoscaler: &mut Value, old: &Value, release: &Release) {
    if !release.is_on(Gate::HPAConfigurableTolerance) {
        drop_gated_field(autoscaler, old, "spec.behavior.scaleUp.tolerance");
        drop_gated_field(autoscaler, old, "spec.behavior.scaleDown.tolerance");
    }
}

fn default_autoscaler(autoscaler: &mut Value) {
    fill(autoscaler, "spec.minReplicas", 1);
    if autoscaler["apiVersion"] == "autoscaling/v1" {
        if autoscaler["metadata"]["annotations"][versions::METRICS].is_null() {
            fill(autoscaler, "spec.targetCPUUtilizationPercentage", 80);
        }
        return;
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

fn check(autoscaler: Node) {
    let spec = autoscaler.get("spec");
    let least = spec.get("minReplicas");
    let most = spec.get("maxReplicas");
    // A stored zero shows that the cluster lets autoscalers scale to zero.
    let may_be_zero = least.int() < 1 && (*least.old() == 0 || least.is_on(Gate::HPAScaleToZero));
    let floor = i64::from(!may_be_zero);
    if least.int() < floor {
        least.invalid(&format!("must be greater than or equal to {floor}"));
    }
    if most.int() < 1 {
        most.invalid("must be greater than 0");
    }
    if most.int() < least.int() {
        most.invalid("must be greater than or equal to `minReplicas`");
    }
    check_target(spec.get("scaleTargetRef"));
    // The server converts before it validates.
    let converted = convert(autoscaler.value, "autoscaling/v2");
    let metrics = spec.get("metrics").holding(&converted.as_ref().unwrap_or(autoscaler.value)["spec"]["metrics"]);
    // The way through `v1` can spoil a sound metric. That refuses a write, and is no fault of the stored object.
    let is_stored_as_v2 = converted.is_some() && autoscaler.is_update() && !autoscaler.changed();
    if !is_stored_as_v2 {
        metrics.items().for_each(check_metric);
    }
    spec.with("behavior.scaleUp", check_scaling_rules);
    spec.with("behavior.scaleDown", check_scaling_rules);
    if least.int() == 0 && !metrics.items().any(|metric| matches!(metric.text_at("type"), "Object" | "External")) {
        metrics.forbidden("must specify at least one Object or External metric to support scaling to zero replicas");
    }
}

fn check_target(target: Node) {
    target.get("kind").require_format(path_segment);
    target.get("name").require_format(path_segment);
    let version = target.get("apiVersion");
    let is_new = !target.is_update() || version.changed() || target.get("kind").changed();
    if is_new
        && check_group_version(version)
        && !version.text().contains('/')
        && target.text_at("kind") != "ReplicationController"
    {
        version.invalid("apiVersion must specify API group");
    }
}

fn check_metric(metric: Node) {
    const TYPES: [&str; 5] = ["ContainerResource", "External", "Object", "Pods", "Resource"];
    const SOURCES: [&str; 5] = ["containerResource", "external", "object", "pods", "resource"];
    let kind = metric.get("type");
    if kind.text().is_empty() {
        kind.required("must specify a metric source type");
    }
    kind.one_of(&TYPES);
    // The server looks into the first source that it finds, whatever the type says.
    if let Some(index) = [2, 1, 3, 4, 0].into_iter().find(|index| metric.has(SOURCES[*index])) {
        check_source(TYPES[index], metric.get(SOURCES[index]));
    }
    for (name, source) in TYPES.into_iter().zip(SOURCES.map(|field| metric.get(field))) {
        match (name == kind.text(), source.is_set()) {
            (true, false) => source.required("must populate information for the given metric source"),
            (false, true) if metric.count_of(&SOURCES) > 1 => {
                source.forbidden("must populate the given metric source only")
            }
            _ => {}
        }
    }
}

fn check_source(kind: &str, source: Node) {
    let target = source.get("target");
    let require = |field: Node, rule| {
        if field.text().is_empty() {
            field.required(rule)
        }
    };
    let raw = if matches!(kind, "Resource" | "ContainerResource") { "averageUtilization" } else { "value" };
    let average = target.get("averageValue");
    let given = target.count_of(&[raw, "averageValue"]);
    if raw == "value" {
        require(source.get("metric.name"), "must specify a metric name");
        source.get("metric.name").conforms(path_segment);
    } else {
        require(source.get("name"), "must specify a resource name");
    }
    check_metric_target(target);
    match (kind, given) {
        ("Pods", _) if !average.is_set() => average.required("must specify a positive target averageValue"),
        ("Object", 0) => average.required("must set either a target value or averageValue"),
        ("External", 0) => average.required("must set either a target value for metric or a per-pod target"),
        ("External", 2) => {
            target.get("value").forbidden("may not set both a target value for metric and a per-pod target")
        }
        ("Pods" | "Object", _) | (_, 1) => {}
        (_, 0) => target.get(raw).required("must set either a target raw value or a target utilization"),
        _ => average.forbidden("may not set both a target raw value and a target utilization"),
    }
    if kind == "Object" {
        for field in ["describedObject.kind", "describedObject.name"] {
            source.get(field).require_format(path_segment);
        }
        check_group_version(source.get("describedObject.apiVersion"));
    } else if kind == "ContainerResource" {
        let name = source.get("name");
        let container = source.get("container");
        if !name.text().is_empty() {
            check_container_resource(name.text(), name);
        }
        require(container, "must specify a container");
        if !container.text().is_empty() {
            container.conforms(dns_label);
        }
    }
}

fn check_group_version(version: Node) -> bool {
    let is_malformed = version.text().matches('/').count() > 1;
    if is_malformed {
        version.invalid(&format!("unexpected GroupVersion string: {}", version.text()));
    }
    !is_malformed
}

fn check_metric_target(target: Node) {
    let kind = target.get("type");
    let utilization = target.get("averageUtilization");
    if kind.text().is_empty() {
        kind.required("must specify a metric target type");
    }
    if !matches!(kind.text(), "Utilization" | "Value" | "AverageValue") {
        kind.invalid("must be either Utilization, Value, or AverageValue");
    }
    for amount in [target.get("value"), target.get("averageValue")] {
        if amount.is_set() && Quantity::nanos_of(amount.value) <= 0 {
            amount.invalid("must be positive");
        }
    }
    if utilization.is_set() && utilization.int() < 1 {
        utilization.invalid("must be greater than 0");
    }
}

fn check_scaling_rules(rules: Node) {
    let window = rules.get("stabilizationWindowSeconds");
    if window.int() < 0 {
        window.invalid("must be greater than or equal to zero");
    }
    at_most(window, 3600);
    rules.get("selectPolicy").one_of(&["Disabled", "Max", "Min"]);
    if rules.get("policies").len() == 0 {
        rules.get("policies").required("must specify at least one Policy");
    }
    rules.each("policies", |policy| {
        policy.get("type").one_of(&["Percent", "Pods"]);
        for field in [policy.get("value"), policy.get("periodSeconds")].iter().filter(|field| field.int() <= 0) {
            field.invalid("must be greater than zero");
        }
        at_most(policy.get("periodSeconds"), 1800);
    });
    let tolerance = rules.get("tolerance");
    if Quantity::nanos_of(tolerance.value) < 0 {
        tolerance.invalid("must be greater than or equal to 0");
    }
}

fn at_most(seconds: Node, limit: i64) {
    if seconds.int() > limit {
        seconds.invalid(&format!("must be less than or equal to {limit}"));
    }
}
