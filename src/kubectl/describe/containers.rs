//! The containers of a Pod or of a template.

use super::sheet::Sheet;
use crate::apiserver::display::{fill, host_and_port, is_set, sorted_entries};
use crate::server::validation::formats::Quantity;
use crate::value::{Value, go_format, items_of, sort_by, text_of};

/// All but the line with its name. `pod` and `status` are null for a template.
pub fn container(sheet: &mut Sheet, container: &Value, status: &Value, pod: &Value) {
    if status.is_null() {
        sheet.fill(container, "    Image:\t{image}\n");
    } else {
        sheet.fill(status, "    Container ID:\t{containerID}\n");
        sheet.fill(container, "    Image:\t{image}\n");
        sheet.fill(status, "    Image ID:\t{imageID}\n");
    }
    ports(sheet, container, "Port", "{containerPort|0}/{protocol}");
    ports(sheet, container, "Host Port", "{hostPort|0}/{protocol}");
    sheet.fill(
        &container["securityContext"]["seccompProfile"],
        "    SeccompProfile:\t{type?}\n      LocalhostProfile:\t{localhostProfile?}\n",
    );
    words(sheet, "Command", &container["command"]);
    words(sheet, "Args", &container["args"]);
    if !status.is_null() {
        state(sheet, "State", &status["state"]);
        if status["lastState"]["terminated"].is_object() {
            state(sheet, "Last State", &status["lastState"]);
        }
        sheet.fill(status, "    Ready:\t{ready:title|False}\n    Restart Count:\t{restartCount|0}\n");
    }
    resources(sheet, &container["resources"], "    ");
    probe(sheet, "Liveness", &container["livenessProbe"]);
    probe(sheet, "Readiness", &container["readinessProbe"]);
    probe(sheet, "Startup", &container["startupProbe"]);
    environment_sources(sheet, &container["envFrom"]);
    environment(sheet, container, pod);
    mounts(sheet, container);
}

fn ports(sheet: &mut Sheet, container: &Value, title: &str, form: &str) {
    let port_text = |port: &Value| fill(form, port, 0) + &fill(" ({name?})", port, 0);
    let ports: Vec<String> = items_of(&container["ports"]).iter().map(port_text).collect();
    sheet.line(&match &ports[..] {
        [] => format!("    {title}:\t<none>"),
        [only] => format!("    {title}:\t{only}"),
        several => format!("    {title}s:\t{}", several.join(", ")),
    });
}

fn words(sheet: &mut Sheet, title: &str, words: &Value) {
    if is_set(words) {
        sheet.line(&format!("    {title}:"));
    }
    for line in items_of(words).iter().flat_map(|word| text_of(word).split('\n')) {
        sheet.line(&format!("      {line}"));
    }
}

fn state(sheet: &mut Sheet, title: &str, state: &Value) {
    sheet.write(&format!("    {title}:\t"));
    if state["running"].is_object() {
        sheet.fill(&state["running"], "Running\n      Started:\t{startedAt:time}\n");
    } else if state["terminated"].is_object() {
        let form = [
            "Terminated\n",
            "      Reason:\t{reason?}\n",
            "      Message:\t{message?}\n",
            "      Exit Code:\t{exitCode|0}\n",
            "      Signal:\t{signal?}\n",
            "      Started:\t{startedAt:time}\n",
            "      Finished:\t{finishedAt:time}\n",
        ];
        sheet.fill_all(&state["terminated"], &form);
    } else {
        sheet.fill(&state["waiting"], "Waiting\n      Reason:\t{reason?}\n");
    }
}

pub fn resources(sheet: &mut Sheet, resources: &Value, indent: &str) {
    amounts(sheet, "Limits", &resources["limits"], indent);
    amounts(sheet, "Requests", &resources["requests"], indent);
}

pub fn amounts(sheet: &mut Sheet, title: &str, amounts: &Value, indent: &str) {
    if is_set(amounts) {
        sheet.line(&format!("{indent}{title}:"));
    }
    for (name, amount) in sorted_entries(amounts) {
        sheet.line(&format!("{indent}  {name}:\t{}", go_format(amount)));
    }
}

fn probe(sheet: &mut Sheet, title: &str, probe: &Value) {
    if probe.is_null() {
        return;
    }
    let http = &probe["httpGet"];
    let action = if probe["exec"].is_object() {
        fill("exec {exec.command:go|[]}", probe, 0)
    } else if http.is_object() {
        let scheme = text_of(&http["scheme"]).to_lowercase();
        let host = host_and_port(text_of(&http["host"]), &go_format(&http["port"]));
        let path = text_of(&http["path"]).replace('?', "%3F");
        let slash = if path.is_empty() || path.starts_with('/') { "" } else { "/" };
        format!("http-get {scheme}://{host}{slash}{path}")
    } else if probe["tcpSocket"].is_object() {
        fill("tcp-socket {host}:{port}", &probe["tcpSocket"], 0)
    } else if probe["grpc"].is_object() {
        fill("grpc <pod>:{port} {service}", &probe["grpc"], 0)
    } else {
        "unknown".into()
    };
    sheet.write(&format!("    {title}:\t{action} "));
    sheet.fill(
        probe,
        "delay={initialDelaySeconds|0}s timeout={timeoutSeconds|0}s period={periodSeconds|0}s \
         #success={successThreshold|0} #failure={failureThreshold|0}\n",
    );
}

fn environment_sources(sheet: &mut Sheet, sources: &Value) {
    if is_set(sources) {
        sheet.line("    Environment Variables from:");
    }
    for source in items_of(sources) {
        let (kind, field) =
            if source["secretRef"].is_null() { ("ConfigMap", "configMapRef") } else { ("Secret", "secretRef") };
        sheet.fill(&source[field], "      {name}\t");
        sheet.write(kind);
        sheet.fill(source, " with prefix '{prefix?}'");
        sheet.fill(&source[field], "\tOptional: {optional|false}\n");
    }
}

fn environment(sheet: &mut Sheet, container: &Value, pod: &Value) {
    sheet.line(if is_set(&container["env"]) { "    Environment:" } else { "    Environment:\t<none>" });
    for variable in items_of(&container["env"]) {
        let Some((kind, source)) = sorted_entries(&variable["valueFrom"]).pop() else {
            sheet.fill(variable, "      {name}:\t");
            sheet.line(&text_of(&variable["value"]).replace('\n', "\n      \t"));
            continue;
        };
        let value = match kind {
            "fieldRef" => {
                field_value(pod, text_of(&source["fieldPath"])) + &fill(" ({apiVersion}:{fieldPath})", source, 0)
            }
            "resourceFieldRef" => resource_value(container, source) + &fill(" ({resource})", source, 0),
            "secretKeyRef" => {
                fill("<set to the key '{key}' in secret '{name}'>\tOptional: {optional|false}", source, 0)
            }
            "configMapKeyRef" => {
                fill("<set to the key '{key}' of config map '{name}'>\tOptional: {optional|false}", source, 0)
            }
            _ => continue,
        };
        sheet.line(&format!("      {}:\t{value}", text_of(&variable["name"])));
    }
}

/// kubectl looks up only the name and the namespace.
fn field_value(pod: &Value, path: &str) -> String {
    match path.strip_prefix("metadata.") {
        Some(field @ ("name" | "namespace")) => text_of(&pod["metadata"][field]).into(),
        _ => String::new(),
    }
}

fn resource_value(container: &Value, source: &Value) -> String {
    const ONE: i128 = 1_000_000_000;
    let (bound, resource) = text_of(&source["resource"]).split_once('.').unwrap_or_default();
    let amount = Quantity::nanos_of(&container["resources"][bound][resource]);
    if amount == 0 && bound == "limits" && matches!(resource, "cpu" | "memory") {
        return "node allocatable".into();
    }
    let divisor = Some(Quantity::nanos_of(&source["divisor"])).filter(|divisor| *divisor > 0).unwrap_or(ONE);
    amount.unsigned_abs().div_ceil(divisor.unsigned_abs()).to_string()
}

/// In the order of one of their fields.
pub fn sorted_by<'a>(items: &'a Value, field: &str) -> Vec<&'a Value> {
    let mut items: Vec<&Value> = items_of(items).iter().collect();
    sort_by(&mut items, |a, b| text_of(&a[field]).cmp(text_of(&b[field])));
    items
}

fn mounts(sheet: &mut Sheet, container: &Value) {
    let none = if is_set(&container["volumeMounts"]) { "" } else { "\t<none>" };
    sheet.line(&format!("    Mounts:{none}"));
    for mount in sorted_by(&container["volumeMounts"], "mountPath") {
        sheet.fill(mount, "      {mountPath} from {name} (");
        sheet.write(if mount["readOnly"] == true { "ro" } else { "rw" });
        sheet.fill(mount, ",path=\"{subPath?}\"");
        sheet.line(")");
    }
    if is_set(&container["volumeDevices"]) {
        sheet.line(&format!("    Devices:{none}"));
    }
    for device in sorted_by(&container["volumeDevices"], "devicePath") {
        sheet.fill(device, "      {devicePath} from {name}\n");
    }
}
