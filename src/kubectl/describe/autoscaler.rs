//! A HorizontalPodAutoscaler.

use super::sheet::Sheet;
use crate::value::{Value, items_of};

pub fn autoscaler(sheet: &mut Sheet, autoscaler: &Value) {
    let spec = &autoscaler["spec"];
    let status = &autoscaler["status"];
    sheet.metadata(autoscaler);
    sheet.fill(autoscaler, "CreationTimestamp:\t{metadata.creationTimestamp:time}\n");
    sheet.fill(spec, "Reference:\t{scaleTargetRef.kind}/{scaleTargetRef.name}\nMetrics:\t( current / target )\n");
    for (position, wanted) in items_of(&spec["metrics"]).iter().enumerate() {
        metric(sheet, wanted, &status["currentMetrics"][position]);
    }
    sheet.fill(spec, "Min replicas:\t{minReplicas|<unset>}\nMax replicas:\t{maxReplicas|0}\n");
    if spec["behavior"].is_object() {
        sheet.line("Behavior:");
        behavior(sheet, "Scale Up", &spec["behavior"]["scaleUp"]);
        behavior(sheet, "Scale Down", &spec["behavior"]["scaleDown"]);
    }
    sheet.fill(spec, "{scaleTargetRef.kind} pods:\t");
    sheet.fill(status, "{currentReplicas|0} current / {desiredReplicas|0} desired\n");
    let heading = "Conditions:\n  Type\tStatus\tReason\tMessage\n  ----\t------\t------\t-------\n";
    sheet.section(heading, &status["conditions"], "  {type}\t{status}\t{reason}\t{message}\n");
}

fn metric(sheet: &mut Sheet, metric: &Value, reading: &Value) {
    let subjects = [
        ("resource", "  resource {name} on pods"),
        ("containerResource", "  resource {name} of container \"{container}\" on pods"),
        ("pods", "  \"{metric.name}\" on pods"),
        ("object", "  \"{metric.name}\" on {describedObject.kind}/{describedObject.name}"),
        ("external", "  \"{metric.name}\""),
    ];
    let Some((source, subject)) = subjects.into_iter().find(|(source, _)| metric[source].is_object()) else {
        return sheet.fill(metric, "  <unknown metric type \"{type}\">\n");
    };
    sheet.fill(&metric[source], subject);
    let target = &metric[source]["target"];
    let current = &reading[source]["current"];
    if !target["averageUtilization"].is_null() {
        sheet.write("  (as a percentage of request):\t");
        let is_known = !current["averageUtilization"].is_null();
        sheet.fill(current, if is_known { "{averageUtilization}% ({averageValue})" } else { "<unknown>" });
        return sheet.fill(target, " / {averageUtilization}%\n");
    }
    let is_average = !target["averageValue"].is_null();
    if matches!(source, "object" | "external") {
        sheet.write(if is_average { " (target average value)" } else { " (target value)" });
    }
    let measure = if is_average { "averageValue" } else { "value" };
    sheet.fill(&current[measure], ":\t{|<unknown>}");
    sheet.fill(&target[measure], " / {}\n");
}

fn behavior(sheet: &mut Sheet, title: &str, rules: &Value) {
    if rules.is_null() {
        return;
    }
    sheet.line(&format!("  {title}:"));
    sheet.fill(rules, "    Stabilization Window: {stabilizationWindowSeconds?} seconds\n");
    sheet.fill(rules, "    Select Policy: {selectPolicy|Max}\n");
    let policy = "      - Type: {type}\tValue: {value}\tPeriod: {periodSeconds} seconds\n";
    sheet.section("    Policies:\n", &rules["policies"], policy);
}
