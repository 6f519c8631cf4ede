//! `kubectl expose`

use super::command::Command;
use super::generator::{self, Generated};
use crate::apiserver::Identity;
use crate::kubectl::client::{Client, Unnamed};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::value::{Value, edit, entries_of, items_of};
use serde_json::json;

pub const COMMAND: Command =
    Command { name: "expose", flags: help::EXPOSE, not_modelled: &[], field_manager: Some("kubectl-expose"), run };

const EXPOSABLE: &[&str] = &["Deployment.apps", "Pod", "ReplicaSet.apps", "ReplicationController", "Service"];
const LONGEST_NAME: usize = 63;

/// A port that the exposed object declares.
struct Declared<'v> {
    number: i64,
    protocol: &'v str,
}

fn run(client: &mut Client) -> Done {
    client.each_typed_object(Unnamed::Refused, &mut |client, identity, object| {
        let service = service(client, identity, &object)?;
        Generated::overridden(client, service)?.send(client)?.confirm(client, "exposed")
    })?;
    Ok(())
}

fn service(client: &Client, identity: &Identity, object: &Value) -> Done<Value> {
    if !EXPOSABLE.contains(&identity.kind.qualified.as_str()) {
        return Err(Stop::refused(format!("cannot expose a {}", identity.kind.qualified)));
    }
    let flags = &client.arguments;
    let selector = match flags.text("selector") {
        Some(text) => generator::labels(text)?,
        None => selector_of(&identity.kind.name, object)?,
    };
    let ports = ports(client, &declared_ports(identity, object))?;
    let labels = flags.text("labels").map_or(Ok(object["metadata"]["labels"].clone()), generator::labels)?;
    if let Some(affinity) = flags.text("session-affinity")
        && !matches!(affinity, "None" | "ClientIP")
    {
        return Err(Stop::usage(format!("unknown session affinity: {affinity}")));
    }
    let default_name: String = identity.name.chars().take(LONGEST_NAME).collect();
    let is_load_balancer = flags.get("type") == Some("LoadBalancer");
    let load_balancer_address = if is_load_balancer { flags.get("load-balancer-ip") } else { None };
    Ok(json!({
        "apiVersion": "v1",
        "kind": "Service",
        "metadata": {"name": flags.text("name").unwrap_or(&default_name), "labels": labels},
        "spec": {
            "ports": ports,
            "selector": selector,
            "clusterIP": flags.get("cluster-ip"),
            "type": flags.get("type"),
            "externalIPs": flags.text("external-ip").as_slice(),
            "sessionAffinity": flags.get("session-affinity"),
            "loadBalancerIP": load_balancer_address,
        },
    }))
}

fn selector_of(kind: &str, object: &Value) -> Done<Value> {
    let fail =
        |why: &str| Stop::refused(format!("couldn't retrieve selectors via --selector flag or introspection: {why}"));
    let selector = &object["spec"]["selector"];
    let (labels, if_empty) = match kind {
        "Pod" => (&object["metadata"]["labels"], "the pod has no labels and cannot be exposed"),
        "Deployment" => (&selector["matchLabels"], "invalid deployment: no selectors, therefore cannot be exposed"),
        "ReplicaSet" => (&selector["matchLabels"], "invalid replicaset: no selectors, therefore cannot be exposed"),
        _ => (selector, "the service has no pod selector set"),
    };
    if entries_of(labels).next().is_none() {
        return Err(fail(if_empty));
    }
    let expressions: Vec<_> = items_of(&selector["matchExpressions"]).iter().map(as_go_struct).collect();
    if !expressions.is_empty() {
        let expressions = expressions.join(" ");
        return Err(fail(&format!("couldn't convert expressions - \"[{expressions}]\" to map-based selector format")));
    }
    Ok(labels.clone())
}

fn as_go_struct(expression: &Value) -> String {
    let values: Vec<_> = items_of(&expression["values"]).iter().filter_map(Value::as_str).collect();
    let key = edit::text_at(expression, "key");
    format!("{{Key:{key} Operator:{} Values:[{}]}}", edit::text_at(expression, "operator"), values.join(" "))
}

fn declared_ports<'v>(identity: &Identity, object: &'v Value) -> Vec<Declared<'v>> {
    let declared = |port: &'v Value, field: &str| Declared {
        number: port[field].as_i64().unwrap_or(0),
        protocol: port["protocol"].as_str().unwrap_or("TCP"),
    };
    let Some(pod_spec) = identity.rules().pod_spec else {
        return items_of(&object["spec"]["ports"]).iter().map(|port| declared(port, "port")).collect();
    };
    let containers = items_of(&edit::get(object, pod_spec)["containers"]);
    let ports = containers.iter().flat_map(|container| items_of(&container["ports"]));
    ports.map(|port| declared(port, "containerPort")).collect()
}

fn port_numbers(client: &Client, declared: &[Declared]) -> Done<Vec<i64>> {
    if let Some(list) = client.arguments.text("port") {
        return list.split(',').map(|port| generator::integer(port).map(i64::from)).collect();
    }
    if declared.is_empty() && client.arguments.get("cluster-ip") != Some("None") {
        return Err(Stop::refused("couldn't find port via --port flag or introspection"));
    }
    let mut numbers = Vec::new();
    for port in declared {
        if !numbers.contains(&port.number) {
            numbers.push(port.number);
        }
    }
    Ok(numbers)
}

/// Ports get names only if there are several.
fn ports(client: &Client, declared: &[Declared]) -> Done<Vec<Value>> {
    let numbers = port_numbers(client, declared)?;
    let mut ports = Vec::new();
    for (position, &number) in (1..).zip(&numbers) {
        let mut protocols: Vec<_> = match client.arguments.text("protocol") {
            Some(protocol) => vec![protocol],
            None => declared.iter().filter(|port| port.number == number).map(|port| port.protocol).collect(),
        };
        if protocols.is_empty() {
            protocols.push("TCP");
        }
        let target = client.arguments.text("target-port").map_or(number.into(), generator::int_or_string);
        for protocol in &protocols {
            let name = if protocols.len() > 1 {
                format!("port-{position}-{}", protocol.to_lowercase())
            } else if numbers.len() > 1 {
                format!("port-{position}")
            } else {
                String::new()
            };
            ports.push(json!({"name": name, "protocol": protocol, "port": number, "targetPort": target}));
        }
    }
    Ok(ports)
}
