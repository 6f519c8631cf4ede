//! The columns of Nodes, Namespaces and Events, and of the objects that configure a cluster.

use super::column::{AGE, Column, NAME, code, condition, form, is_terminating, text, timed};
use crate::apiserver::display::{age, duration, is_set, node_roles, sorted_entries};
use crate::value::{Value, entries_of, go_format, items_of, text_of};

pub const NODE: &[Column] = &[
    NAME,
    code("Status", node_status),
    code("Roles", node_roles),
    AGE,
    form("Version", "{status.nodeInfo.kubeletVersion}"),
    code("Internal-IP", |node| address(node, "InternalIP")).wide(),
    code("External-IP", |node| address(node, "ExternalIP")).wide(),
    form("OS-Image", "{status.nodeInfo.osImage|<unknown>}").wide(),
    form("Kernel-Version", "{status.nodeInfo.kernelVersion|<unknown>}").wide(),
    form("Container-Runtime", "{status.nodeInfo.containerRuntimeVersion|<unknown>}").wide(),
];

pub const NAMESPACE: &[Column] = &[NAME, form("Status", "{status.phase}"), AGE];

pub const EVENT: &[Column] = &[
    timed("Last Seen", last_seen),
    form("Type", "{type}"),
    form("Reason", "{reason}"),
    code("Object", subject),
    form("Subobject", "{involvedObject.fieldPath}{regarding.fieldPath}").wide(),
    code("Source", source).wide(),
    code("Message", |event| text("{message}{note}", event).trim().into()),
    timed("First Seen", first_seen).wide(),
    code("Count", |event| text(if event["series"].is_null() { "{count|1}" } else { "{series.count}" }, event)).wide(),
    NAME.wide(),
];

pub const CONFIG_MAP: &[Column] = &[NAME, code("Data", key_count), AGE];

pub const SECRET: &[Column] = &[NAME, form("Type", "{type}"), code("Data", key_count), AGE];

pub const QUOTA: &[Column] =
    &[NAME, code("Request", |quota| usage(quota, false)), code("Limit", |quota| usage(quota, true)), AGE];

pub const PRIORITY_CLASS: &[Column] = &[
    NAME,
    form("Value", "{value|0}"),
    form("Global-Default", "{globalDefault|false}"),
    AGE,
    form("PreemptionPolicy", "{preemptionPolicy}"),
];

pub const RUNTIME_CLASS: &[Column] = &[NAME, form("Handler", "{handler}"), AGE];

pub const LEASE: &[Column] = &[NAME, form("Holder", "{spec.holderIdentity}"), AGE];

pub const API_SERVICE: &[Column] = &[NAME, code("Service", backing_service), code("Available", availability), AGE];

pub const FLOW_SCHEMA: &[Column] = &[
    NAME,
    form("PriorityLevel", "{spec.priorityLevelConfiguration.name}"),
    form("MatchingPrecedence", "{spec.matchingPrecedence}"),
    form("DistinguisherMethod", "{spec.distinguisherMethod.type|<none>}"),
    AGE,
    code("MissingPL", |schema| condition(schema, "Dangling")["status"].as_str().unwrap_or("?").into()),
];

pub const PRIORITY_LEVEL: &[Column] = &[
    NAME,
    form("Type", "{spec.type}"),
    form("NominalConcurrencyShares", "{spec.limited.nominalConcurrencyShares|<none>}"),
    form("Queues", "{spec.limited.limitResponse.queuing.queues|<none>}"),
    form("HandSize", "{spec.limited.limitResponse.queuing.handSize|<none>}"),
    form("QueueLengthLimit", "{spec.limited.limitResponse.queuing.queueLengthLimit|<none>}"),
    AGE,
];

pub const RESOURCE_CLAIM: &[Column] = &[NAME, code("State", claim_state), AGE];

pub const RESOURCE_SLICE: &[Column] =
    &[NAME, form("Node", "{spec.nodeName}"), form("Driver", "{spec.driver}"), form("Pool", "{spec.pool.name}"), AGE];

pub const SIGNING_REQUEST: &[Column] = &[
    NAME,
    AGE,
    form("SignerName", "{spec.signerName|<none>}"),
    form("Requestor", "{spec.username}"),
    code("RequestedDuration", |request| {
        request["spec"]["expirationSeconds"].as_i64().map_or("<none>".into(), duration)
    }),
    code("Condition", approval),
];

fn node_status(node: &Value) -> String {
    let readiness = match condition(node, "Ready")["status"].as_str() {
        None => "Unknown",
        Some("True") => "Ready",
        Some(_) => "NotReady",
    };
    if node["spec"]["unschedulable"] == true { format!("{readiness},SchedulingDisabled") } else { readiness.into() }
}

fn address(node: &Value, kind: &str) -> String {
    let found = items_of(&node["status"]["addresses"]).iter().find(|address| address["type"] == kind);
    found.map_or("<none>", |address| text_of(&address["address"])).into()
}

fn first_seen(event: &Value, now: i64) -> String {
    let times = ["firstTimestamp", "deprecatedFirstTimestamp", "eventTime"];
    times.iter().find_map(|field| age(&event[field], now)).unwrap_or("<unknown>".into())
}

fn last_seen(event: &Value, now: i64) -> String {
    let times = [&event["series"]["lastObservedTime"], &event["lastTimestamp"], &event["deprecatedLastTimestamp"]];
    times.into_iter().find_map(|time| age(time, now)).unwrap_or_else(|| first_seen(event, now))
}

fn subject(event: &Value) -> String {
    let subject = event.get("regarding").unwrap_or(&event["involvedObject"]);
    text_of(&subject["kind"]).to_lowercase() + &text("/{name?}", subject)
}

fn source(event: &Value) -> String {
    let first_set = |values: [&Value; 2]| values.into_iter().find(|value| is_set(value)).map(go_format);
    let component = first_set([&event["source"]["component"], &event["reportingComponent"]]).unwrap_or_default();
    match first_set([&event["source"]["host"], &event["reportingInstance"]]) {
        Some(instance) => format!("{component}, {instance}"),
        None => component,
    }
}

fn key_count(object: &Value) -> String {
    entries_of(&object["data"]).chain(entries_of(&object["binaryData"])).count().to_string()
}

fn usage(quota: &Value, of_limits: bool) -> String {
    let mut parts = Vec::new();
    for (name, hard) in sorted_entries(&quota["status"]["hard"]) {
        if name.starts_with("limits.") == of_limits {
            parts.push(format!("{name}: {}/{}", text("{|0}", &quota["status"]["used"][name]), go_format(hard)));
        }
    }
    parts.join(", ")
}

fn backing_service(api: &Value) -> String {
    if api["spec"]["service"].is_null() { "Local".into() } else { text("{namespace}/{name}", &api["spec"]["service"]) }
}

fn availability(api: &Value) -> String {
    let available = condition(api, "Available");
    let has_reason = available["status"] != "True" && is_set(&available["reason"]);
    text(if has_reason { "{status} ({reason})" } else { "{status|Unknown}" }, available)
}

fn claim_state(claim: &Value) -> String {
    let deleted = if is_terminating(claim) { "deleted," } else { "" };
    let state = if claim["status"]["allocation"].is_null() {
        if is_terminating(claim) { "" } else { "pending" }
    } else if is_set(&claim["status"]["reservedFor"]) {
        "allocated,reserved"
    } else {
        "allocated"
    };
    format!("{deleted}{state}").trim_end_matches(',').into()
}

fn approval(request: &Value) -> String {
    let has = |name: &&str| !condition(request, name).is_null();
    let mut states = vec![["Denied", "Approved"].into_iter().find(has).unwrap_or("Pending")];
    if has(&"Failed") {
        states.push("Failed");
    }
    if is_set(&request["status"]["certificate"]) {
        states.push("Issued");
    }
    states.join(",")
}
