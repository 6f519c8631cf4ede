//! The columns of `kubectl get`, for the kinds that deletions are mostly about.

use crate::schema::kinds::Kind;
use crate::server::verbs::delete::time;
use crate::value::{Value, entries_of, items_of, text_of};

/// Each cell with its heading.
pub type Row = Vec<(&'static str, String)>;

/// The columns after the name, if they are known for the kind.
pub fn columns(kind: &Kind, object: &Value, now: i64) -> Option<Row> {
    let (spec, status) = (&object["spec"], &object["status"]);
    let count = |value: &Value| value.as_i64().unwrap_or(0).to_string();
    let text = |value: &Value| text_of(value).to_string();
    let ready = || ("READY", format!("{}/{}", count(&status["readyReplicas"]), count(&spec["replicas"])));
    let entries = || (entries_of(&object["data"]).count() + entries_of(&object["binaryData"]).count()).to_string();
    let mut row = match kind.qualified.as_str() {
        "Pod" => pod(object),
        "Namespace" => vec![("STATUS", text(&status["phase"]))],
        "ConfigMap" => vec![("DATA", entries())],
        "Secret" => vec![("TYPE", text(&object["type"])), ("DATA", entries())],
        "StatefulSet.apps" => vec![ready()],
        "Deployment.apps" => {
            vec![
                ready(),
                ("UP-TO-DATE", count(&status["updatedReplicas"])),
                ("AVAILABLE", count(&status["availableReplicas"])),
            ]
        }
        "ReplicaSet.apps" | "ReplicationController" => {
            vec![
                ("DESIRED", count(&spec["replicas"])),
                ("CURRENT", count(&status["replicas"])),
                ("READY", count(&status["readyReplicas"])),
            ]
        }
        "Service" => service(spec, status),
        "Job.batch" => job(object, now),
        "CronJob.batch" => vec![
            ("SCHEDULE", text(&spec["schedule"])),
            ("TIMEZONE", spec["timeZone"].as_str().unwrap_or("<none>").into()),
            ("SUSPEND", if spec["suspend"] == true { "True" } else { "False" }.into()),
            ("ACTIVE", items_of(&status["active"]).len().to_string()),
            ("LAST SCHEDULE", since(&status["lastScheduleTime"], now).unwrap_or("<none>".into())),
        ],
        "PersistentVolumeClaim" => vec![
            ("STATUS", phase(object)),
            ("VOLUME", text(&spec["volumeName"])),
            ("CAPACITY", text(&status["capacity"]["storage"])),
            ("ACCESS MODES", access_modes(&status["accessModes"])),
            ("STORAGECLASS", text(&spec["storageClassName"])),
            ("VOLUMEATTRIBUTESCLASS", spec["volumeAttributesClassName"].as_str().unwrap_or("<unset>").into()),
        ],
        "PersistentVolume" => volume(object),
        _ => return None,
    };
    row.push(age(object, now));
    Some(row)
}

pub fn age(object: &Value, now: i64) -> (&'static str, String) {
    ("AGE", since(&object["metadata"]["creationTimestamp"], now).unwrap_or("<unknown>".into()))
}

fn is_terminating(object: &Value) -> bool {
    object["metadata"]["deletionTimestamp"].is_string()
}

fn phase(object: &Value) -> String {
    if is_terminating(object) { "Terminating" } else { text_of(&object["status"]["phase"]) }.into()
}

fn pod(pod: &Value) -> Row {
    let status = &pod["status"];
    let containers = items_of(&status["containerStatuses"]);
    let ready = containers.iter().filter(|container| container["ready"] == true).count();
    let restarts =
        containers.iter().filter_map(|container| container["restartCount"].as_i64()).fold(0, i64::saturating_add);
    let states =
        containers.iter().flat_map(|container| ["waiting", "terminated"].map(|state| &container["state"][state]));
    let reason =
        states.map(|state| &state["reason"]).chain([&status["reason"], &status["phase"]]).find_map(Value::as_str);
    let finished = matches!(text_of(&status["phase"]), "Succeeded" | "Failed");
    let shown = if is_terminating(pod) && !finished { "Terminating" } else { reason.unwrap_or_default() };
    let total = items_of(&pod["spec"]["containers"]).len();
    vec![("READY", format!("{ready}/{total}")), ("STATUS", shown.into()), ("RESTARTS", restarts.to_string())]
}

fn service(spec: &Value, status: &Value) -> Row {
    let balancers =
        items_of(&status["loadBalancer"]["ingress"]).iter().flat_map(|point| point.get("ip").or(point.get("hostname")));
    let addresses = balancers.chain(items_of(&spec["externalIPs"])).chain(spec.get("externalName"));
    let addresses: Vec<String> = addresses.map(|address| text_of(address).into()).collect();
    let pending = addresses.is_empty() && spec["type"] == "LoadBalancer";
    let port = |port: &Value| {
        let node_port = port["nodePort"].as_i64().map(|number| format!(":{number}")).unwrap_or_default();
        format!("{}{node_port}/{}", port["port"], text_of(&port["protocol"]))
    };
    vec![
        ("TYPE", text_of(&spec["type"]).into()),
        ("CLUSTER-IP", spec["clusterIP"].as_str().unwrap_or("<none>").into()),
        ("EXTERNAL-IP", if pending { "<pending>".into() } else { listed(addresses) }),
        ("PORT(S)", listed(items_of(&spec["ports"]).iter().map(port).collect())),
    ]
}

fn job(job: &Value, now: i64) -> Row {
    let status = &job["status"];
    let holds =
        |name: &&str| items_of(&status["conditions"]).iter().any(|c| c["type"] == *name && c["status"] == "True");
    let state = ["Complete", "Failed"].into_iter().find(holds).or(is_terminating(job).then_some("Terminating"));
    let state = state.or(["Suspended", "FailureTarget", "SuccessCriteriaMet"].into_iter().find(holds));
    let (done, wanted) = (status["succeeded"].as_i64().unwrap_or(0), job["spec"]["completions"].as_i64().unwrap_or(1));
    let end = status["completionTime"].as_str().and_then(time::seconds).unwrap_or(now);
    vec![
        ("STATUS", state.unwrap_or("Running").into()),
        ("COMPLETIONS", format!("{done}/{wanted}")),
        ("DURATION", since(&status["startTime"], end).unwrap_or_default()),
    ]
}

fn volume(volume: &Value) -> Row {
    let (spec, claim) = (&volume["spec"], &volume["spec"]["claimRef"]);
    let claim = claim["name"].as_str().map(|name| format!("{}/{name}", text_of(&claim["namespace"])));
    vec![
        ("CAPACITY", text_of(&spec["capacity"]["storage"]).into()),
        ("ACCESS MODES", access_modes(&spec["accessModes"])),
        ("RECLAIM POLICY", text_of(&spec["persistentVolumeReclaimPolicy"]).into()),
        ("STATUS", phase(volume)),
        ("CLAIM", claim.unwrap_or_default()),
        ("STORAGECLASS", text_of(&spec["storageClassName"]).into()),
        ("VOLUMEATTRIBUTESCLASS", spec["volumeAttributesClassName"].as_str().unwrap_or("<unset>").into()),
        ("REASON", text_of(&volume["status"]["reason"]).into()),
    ]
}

fn access_modes(modes: &Value) -> String {
    let short =
        [("ReadWriteOnce", "RWO"), ("ReadOnlyMany", "ROX"), ("ReadWriteMany", "RWX"), ("ReadWriteOncePod", "RWOP")];
    let present = short.iter().filter(|(long, _)| items_of(modes).iter().any(|mode| mode == long));
    present.map(|(_, short)| *short).collect::<Vec<_>>().join(",")
}

pub fn listed(items: Vec<String>) -> String {
    if items.is_empty() { "<none>".into() } else { items.join(",") }
}

/// kubectl shows two units for a short time, and one for a long one.
fn since(start: &Value, now: i64) -> Option<String> {
    const MINUTE: (i64, &str) = (60, "m");
    const HOUR: (i64, &str) = (3600, "h");
    const DAY: (i64, &str) = (86_400, "d");
    const YEAR: (i64, &str) = (365 * DAY.0, "y");
    let seconds = (now - time::seconds(start.as_str()?)?).max(0);
    let scales = [
        (2 * MINUTE.0, (1, "s"), None),
        (10 * MINUTE.0, MINUTE, Some((1, "s"))),
        (3 * HOUR.0, MINUTE, None),
        (8 * HOUR.0, HOUR, Some(MINUTE)),
        (2 * DAY.0, HOUR, None),
        (8 * DAY.0, DAY, Some(HOUR)),
        (2 * YEAR.0, DAY, None),
        (8 * YEAR.0, YEAR, Some(DAY)),
        (i64::MAX, YEAR, None),
    ];
    let (_, (size, unit), finer) = scales.into_iter().find(|(limit, ..)| seconds < *limit)?;
    let rest = finer.map(|(small, unit)| (seconds % size / small, unit)).filter(|(count, _)| *count > 0);
    Some(format!("{}{unit}{}", seconds / size, rest.map(|(count, unit)| format!("{count}{unit}")).unwrap_or_default()))
}
