//! Between `autoscaling/v1`, which knows only CPU utilization, and `v2`. What `v1` has no field for stands in
//! annotations, as JSON.

use crate::value::edit::{clear, empty_map, fill, get, literal, put_in, set};
use crate::value::{Value, entries_of, items_of, text_of};
use serde_json::json;

pub const METRICS: &str = "autoscaling.alpha.kubernetes.io/metrics";
const CURRENT_METRICS: &str = "autoscaling.alpha.kubernetes.io/current-metrics";
const BEHAVIOR: &str = "autoscaling.alpha.kubernetes.io/behavior";
const CONDITIONS: &str = "autoscaling.alpha.kubernetes.io/conditions";
const ANNOTATIONS: &str = "metadata.annotations";
const TARGET_CPU: &str = "spec.targetCPUUtilizationPercentage";
const CURRENT_CPU: &str = "status.currentCPUUtilizationPercentage";

/// A field of a metric's source. `*` is `target` in the spec, and `current` in the status.
struct Rename {
    v2: &'static str,
    v1: &'static str,
    /// `v1` writes a zero where it has no value.
    is_required: bool,
}

const fn optional(v2: &'static str, v1: &'static str) -> Rename {
    Rename { v2, v1, is_required: false }
}

const RESOURCE: &[Rename] = &[
    optional("name", "name"),
    optional("*.averageUtilization", "*AverageUtilization"),
    optional("*.averageValue", "*AverageValue"),
    optional("container", "container"),
];
const PODS: &[Rename] = &[
    optional("metric.name", "metricName"),
    optional("*.averageValue", "*AverageValue"),
    optional("metric.selector", "selector"),
];
const OBJECT: &[Rename] = &[
    optional("describedObject.kind", "target.kind"),
    optional("describedObject.name", "target.name"),
    optional("describedObject.apiVersion", "target.apiVersion"),
    optional("metric.name", "metricName"),
    Rename { v2: "*.value", v1: "*Value", is_required: true },
    optional("metric.selector", "selector"),
    optional("*.averageValue", "averageValue"),
];
const EXTERNAL: &[Rename] = &[
    optional("metric.name", "metricName"),
    optional("metric.selector", "metricSelector"),
    optional("*.value", "*Value"),
    optional("*.averageValue", "*AverageValue"),
];
const SOURCES: [(&str, &[Rename]); 5] = [
    ("resource", RESOURCE),
    ("containerResource", RESOURCE),
    ("pods", PODS),
    ("object", OBJECT),
    ("external", EXTERNAL),
];

pub fn convert(autoscaler: &Value, api_version: &str) -> Option<Value> {
    let mut converted = autoscaler.clone();
    match (text_of(&autoscaler["apiVersion"]), api_version) {
        ("autoscaling/v2", "autoscaling/v1") => to_v1(autoscaler, &mut converted),
        ("autoscaling/v1", "autoscaling/v2") => to_v2(autoscaler, &mut converted),
        _ => return None,
    }
    set(&mut converted, "apiVersion", api_version);
    if entries_of(get(&converted, ANNOTATIONS)).next().is_none() {
        clear(&mut converted, ANNOTATIONS);
    }
    Some(converted)
}

fn to_v1(v2: &Value, v1: &mut Value) {
    let metrics = items_of(get(v2, "spec.metrics"));
    let current = items_of(get(v2, "status.currentMetrics"));
    let others = metrics.iter().filter(|metric| cpu_utilization(metric, "target").is_none());
    set(v1, TARGET_CPU, metrics.iter().find_map(|metric| cpu_utilization(metric, "target")));
    set(v1, CURRENT_CPU, current.iter().find_map(|metric| cpu_utilization(metric, "current")));
    fill(v1, "status.currentReplicas", 0);

    let moved: [(&str, &str, Value); 4] = [
        ("spec.metrics", METRICS, others.map(|metric| metric_to_v1(metric, "target")).collect()),
        (
            "status.currentMetrics",
            CURRENT_METRICS,
            current.iter().map(|metric| metric_to_v1(metric, "current")).collect(),
        ),
        ("spec.behavior", BEHAVIOR, behavior_to_v1(get(v2, "spec.behavior"))),
        ("status.conditions", CONDITIONS, get(v2, "status.conditions").clone()),
    ];
    for (field, annotation, value) in moved {
        clear(v1, field);
        if value.is_object() || !items_of(&value).is_empty() {
            put_in(v1, ANNOTATIONS, annotation, value.to_string().into());
        }
    }
}

fn behavior_to_v1(behavior: &Value) -> Value {
    let direction = |rules: &Value| {
        let policy = |policy: &Value| json!({"Type": policy["type"], "Value": policy["value"], "PeriodSeconds": policy["periodSeconds"]});
        rules.is_object().then(|| {
            json!({
                "StabilizationWindowSeconds": rules["stabilizationWindowSeconds"],
                "SelectPolicy": rules["selectPolicy"],
                "Policies": items_of(&rules["policies"]).iter().map(policy).collect::<Value>(),
                "Tolerance": rules["tolerance"],
            })
        })
    };
    if !behavior.is_object() {
        return Value::Null;
    }
    json!({"ScaleUp": direction(&behavior["scaleUp"]), "ScaleDown": direction(&behavior["scaleDown"])})
}

fn to_v2(v1: &Value, v2: &mut Value) {
    let annotated = |key: &str| literal(text_of(&get(v1, ANNOTATIONS)[key]));
    let metrics_in = |key: &str, side: &str| -> Vec<Value> {
        items_of(&annotated(key)).iter().map(|metric| metric_to_v2(metric, side)).collect()
    };
    let mut metrics = metrics_in(METRICS, "target");
    metrics.extend(cpu_metric(get(v1, TARGET_CPU), "target"));
    let mut current = metrics_in(CURRENT_METRICS, "current");
    if current.is_empty() {
        current.extend(cpu_metric(get(v1, CURRENT_CPU), "current"));
    }
    let mut behavior = annotated(BEHAVIOR);
    lower_keys(&mut behavior);

    clear(v2, TARGET_CPU);
    clear(v2, CURRENT_CPU);
    if get(v1, "status.currentReplicas") == 0 {
        clear(v2, "status.currentReplicas");
    }
    set(v2, "spec.metrics", (!metrics.is_empty()).then_some(metrics));
    set(v2, "spec.behavior", behavior);
    set(v2, "status.conditions", annotated(CONDITIONS));
    if let Some(status) = v2.get_mut("status").and_then(Value::as_object_mut) {
        status.insert("currentMetrics".into(), (!current.is_empty()).then_some(current).into());
    }
    for annotation in [METRICS, CURRENT_METRICS, BEHAVIOR, CONDITIONS] {
        put_in(v2, ANNOTATIONS, annotation, Value::Null);
    }
}

fn cpu_utilization(metric: &Value, side: &str) -> Option<i64> {
    let resource = &metric["resource"];
    if resource["name"] == "cpu" { resource[side]["averageUtilization"].as_i64() } else { None }
}

fn cpu_metric(percentage: &Value, side: &str) -> Option<Value> {
    let resource = json!({"name": "cpu", format!("{side}AverageUtilization"): percentage.as_i64()?});
    Some(metric_to_v2(&json!({"type": "Resource", "resource": resource}), side))
}

fn metric_to_v1(metric: &Value, side: &str) -> Value {
    let mut converted = json!({"type": metric["type"]});
    for (source, renames) in SOURCES.into_iter().filter(|(source, _)| metric[source].is_object()) {
        let mut fields = empty_map();
        for rename in renames {
            let name = rename.v1.replace('*', side);
            set(&mut fields, &name, get(&metric[source], &rename.v2.replace('*', side)).clone());
            if rename.is_required {
                fill(&mut fields, &name, "0");
            }
        }
        set(&mut converted, source, fields);
    }
    converted
}

fn metric_to_v2(metric: &Value, side: &str) -> Value {
    let mut converted = json!({"type": metric["type"]});
    for (source, renames) in SOURCES.into_iter().filter(|(source, _)| metric[source].is_object()) {
        let mut fields = empty_map();
        for rename in renames {
            let value = get(&metric[source], &rename.v1.replace('*', side));
            set(&mut fields, &rename.v2.replace('*', side), value.clone());
        }
        if side == "target" {
            let target_type = target_type(&fields["target"]);
            set(&mut fields, "target.type", target_type);
        }
        set(&mut converted, source, fields);
    }
    converted
}

fn target_type(target: &Value) -> &'static str {
    if target.get("averageUtilization").is_some() {
        "Utilization"
    } else if target.get("averageValue").is_some() {
        "AverageValue"
    } else {
        "Value"
    }
}

/// The annotation has the names of Go's fields, which differ in their first letter. Nulls are dropped.
fn lower_keys(value: &mut Value) {
    match value {
        Value::Array(items) => {
            for item in items {
                lower_keys(item);
            }
        }
        Value::Object(map) => {
            for (key, mut member) in std::mem::take(map).into_iter().filter(|(_, member)| !member.is_null()) {
                lower_keys(&mut member);
                let mut letters = key.chars();
                let first = letters.next().map(|letter| letter.to_ascii_lowercase());
                map.insert(first.into_iter().chain(letters).collect(), member);
            }
        }
        _ => {}
    }
}
