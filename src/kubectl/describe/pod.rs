//! A Pod, and the template of one.

use super::containers::{container, resources, sorted_by};
use super::sheet::{ANNOTATIONS, LABELS, NAME, NAMESPACE, Sheet};
use super::volumes::source;
use crate::apiserver::display::{fill, is_set};
use crate::value::{Value, items_of, text_of};

pub fn pod(sheet: &mut Sheet, pod: &Value) {
    let spec = &pod["spec"];
    summary(sheet, pod);
    if spec["resources"].is_object() {
        sheet.line("Resources:");
        resources(sheet, &spec["resources"], "  ");
    }
    containers(sheet, pod, "Init Containers", "initContainers", "initContainerStatuses");
    containers(sheet, pod, "Containers", "containers", "containerStatuses");
    containers(sheet, pod, "Ephemeral Containers", "ephemeralContainers", "ephemeralContainerStatuses");
    let conditions = &pod["status"]["conditions"];
    if is_set(&spec["readinessGates"]) {
        sheet.write("Readiness Gates:\n  Type\tStatus\n");
    }
    for gate in items_of(&spec["readinessGates"]) {
        let condition = items_of(conditions).iter().find(|condition| condition["type"] == gate["conditionType"]);
        sheet.fill(gate, "  {conditionType} \t");
        sheet.fill(condition.unwrap_or(&Value::Null), "{status|<none>} \n");
    }
    sheet.section("Conditions:\n  Type\tStatus\n", conditions, "  {type} \t{status} \n");
    volumes(sheet, spec, "", "  ");
    sheet.fill(pod, "QoS Class:\t{status.qosClass|BestEffort}\nNode-Selectors:\t{spec.nodeSelector:labels|<none>}\n");
    sheet.list("Tolerations", &tolerations(spec));
    spread_constraints(sheet, spec, "");
}

fn summary(sheet: &mut Sheet, pod: &Value) {
    let placement = [
        NAME,
        NAMESPACE,
        "Priority:\t{spec.priority?}\n",
        "Priority Class Name:\t{spec.priorityClassName?}\n",
        "Runtime Class Name:\t{spec.runtimeClassName?}\n",
        "Service Account:\t{spec.serviceAccountName?}\n",
        if is_set(&pod["spec"]["nodeName"]) { "Node:\t{spec.nodeName}/{status.hostIP}\n" } else { "Node:\t<none>\n" },
        "Start Time:\t{status.startTime:time?}\n",
        LABELS,
        ANNOTATIONS,
    ];
    sheet.fill_all(pod, &placement);
    let has_ended = matches!(text_of(&pod["status"]["phase"]), "Succeeded" | "Failed");
    if is_set(&pod["metadata"]["deletionTimestamp"]) && !has_ended {
        sheet.fill(pod, "Status:\tTerminating (lasts {metadata.deletionTimestamp:age})\n");
        sheet.fill(pod, "Termination Grace Period:\t{metadata.deletionGracePeriodSeconds|0}s\n");
    } else {
        sheet.fill(pod, "Status:\t{status.phase}\n");
    }
    let state = [
        "Reason:\t{status.reason?}\n",
        "Message:\t{status.message?}\n",
        "SeccompProfile:\t{spec.securityContext.seccompProfile.type?}\n",
        "LocalhostProfile:\t{spec.securityContext.seccompProfile.localhostProfile?}\n",
        "IP:\t{status.podIP}\n",
    ];
    sheet.fill_all(pod, &state);
    if !is_set(&pod["status"]["podIPs"]) {
        sheet.line("IPs:\t<none>");
    }
    sheet.section("IPs:\n", &pod["status"]["podIPs"], "  IP:\t{ip}\n");
    sheet.controller(pod);
    sheet.fill(pod, "NominatedNodeName:\t{status.nominatedNodeName?}\n");
}

fn containers(sheet: &mut Sheet, pod: &Value, title: &str, list: &str, statuses: &str) {
    if is_set(&pod["spec"][list]) {
        sheet.line(&format!("{title}:"));
    }
    for spec in items_of(&pod["spec"][list]) {
        let status = items_of(&pod["status"][statuses]).iter().find(|status| status["name"] == spec["name"]);
        sheet.fill(spec, "  {name}:\n");
        container(sheet, spec, status.unwrap_or(&Value::Null), pod);
    }
}

/// A template alone, as `rollout history --revision` prints it: with its tabs.
pub fn pod_template(value: &Value) -> String {
    let mut sheet = Sheet::new(0);
    template(&mut sheet, value);
    sheet.into_text()
}

pub fn template(sheet: &mut Sheet, template: &Value) {
    let spec = &template["spec"];
    sheet.fill_all(template, &["Pod Template:\n  ", LABELS]);
    if is_set(&template["metadata"]["annotations"]) {
        sheet.fill_all(template, &["  ", ANNOTATIONS]);
    }
    sheet.fill(spec, "  Service Account:\t{serviceAccountName?}\n");
    for (title, list) in [("Init Containers", "initContainers"), ("Containers", "containers")] {
        if is_set(&spec[list]) {
            sheet.line(&format!("  {title}:"));
        }
        for own in items_of(&spec[list]) {
            sheet.fill(own, "   {name}:\n");
            container(sheet, own, &Value::Null, &Value::Null);
        }
    }
    volumes(sheet, spec, "  ", "   ");
    spread_constraints(sheet, spec, "  ");
    sheet.fill(spec, "  Priority Class Name:\t{priorityClassName?}\n  Node-Selectors:\t{nodeSelector:labels|<none>}\n");
    sheet.list("  Tolerations", &tolerations(spec));
}

fn volumes(sheet: &mut Sheet, spec: &Value, indent: &str, name_indent: &str) {
    let none = if is_set(&spec["volumes"]) { "" } else { "\t<none>" };
    sheet.line(&format!("{indent}Volumes:{none}"));
    for volume in items_of(&spec["volumes"]) {
        sheet.fill_all(volume, &[name_indent, "{name}:\n"]);
        source(sheet, volume);
    }
}

fn tolerations(spec: &Value) -> Vec<String> {
    let toleration_text = |toleration: &Value| {
        let mut text = ["{key}", "={value?}", ":{effect?}"].map(|form| fill(form, toleration, 0)).concat();
        if toleration["operator"] == "Exists" && !is_set(&toleration["value"]) {
            text += if text.is_empty() { "op=Exists" } else { " op=Exists" };
        }
        text + &fill(" for {tolerationSeconds?}s", toleration, 0)
    };
    sorted_by(&spec["tolerations"], "key").into_iter().map(toleration_text).collect()
}

fn spread_constraints(sheet: &mut Sheet, spec: &Value, indent: &str) {
    for (position, constraint) in sorted_by(&spec["topologySpreadConstraints"], "topologyKey").into_iter().enumerate() {
        let title = if position == 0 { "Topology Spread Constraints:" } else { "" };
        sheet.fill_all(
            constraint,
            &[indent, title, "\t{topologyKey}:{whenUnsatisfiable} when max skew {maxSkew} is exceeded"],
        );
        if constraint["labelSelector"].is_object() {
            sheet.fill(constraint, " for selector {labelSelector:selector|<none>}");
        }
        sheet.line("");
    }
}
