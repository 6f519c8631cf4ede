//! `kubectl create service`

use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::kubectl::verbs::generator;
use crate::server::validation::formats::names;
use crate::value::{Value, go_quote};
use serde_json::json;

pub const CLUSTER_IP: Command = Command {
    name: "create service clusterip",
    flags: help::CREATE_SERVICE_CLUSTERIP,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run: |client| create(client, "ClusterIP"),
};

pub const EXTERNAL_NAME: Command = Command {
    name: "create service externalname",
    flags: help::CREATE_SERVICE_EXTERNALNAME,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run: |client| create(client, "ExternalName"),
};

pub const LOAD_BALANCER: Command = Command {
    name: "create service loadbalancer",
    flags: help::CREATE_SERVICE_LOADBALANCER,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run: |client| create(client, "LoadBalancer"),
};

pub const NODE_PORT: Command = Command {
    name: "create service nodeport",
    flags: help::CREATE_SERVICE_NODEPORT,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run: |client| create(client, "NodePort"),
};

fn create(client: &mut Client, service_type: &str) -> Done {
    if service_type == "ExternalName" {
        client.require_flags(&["external-name"])?;
    }
    let name = generator::name(client)?;
    let flags = &client.arguments;
    let pairs = flags.list("tcp");
    match flags.get("external-name") {
        Some(host) if !names::subdomain(host).is_empty() => {
            return Err(Stop::usage(format!("invalid service external name {host}")));
        }
        None if pairs.is_empty() && flags.get("clusterip") != Some("None") => {
            return Err(Stop::usage("at least one tcp port specifier must be provided"));
        }
        _ => {}
    }
    let ports = pairs.iter().map(|pair| port(pair, flags.integer("node-port"))).collect::<Done<Vec<_>>>()?;
    let labels = json!({"app": name});
    let service = json!({
        "apiVersion": "v1",
        "kind": "Service",
        "metadata": {"name": name, "labels": labels},
        "spec": {
            "ports": ports,
            "selector": labels,
            "clusterIP": flags.get("clusterip"),
            "type": service_type,
            "externalName": flags.get("external-name"),
        },
    });
    generator::create(client, service, Some(&format!("failed to create {service_type} service: ")))
}

/// `PORT` or `PORT:TARGET`
fn port(pair: &str, node_port: Option<i64>) -> Done<Value> {
    let mut parts = pair.split(':');
    let written = parts.next().unwrap_or_default();
    let Ok(port) = written.parse::<u16>() else {
        let why = if written.parse::<u64>().is_ok() { "value out of range" } else { "invalid syntax" };
        return Err(Stop::usage(format!("strconv.ParseUint: parsing {}: {why}", go_quote(written))));
    };
    let target = parts.next().map_or(Ok(port.into()), target_port)?;
    Ok(json!({
        "name": pair.replace(':', "-"),
        "protocol": "TCP",
        "port": port,
        "targetPort": target,
        "nodePort": node_port,
    }))
}

fn target_port(text: &str) -> Done<Value> {
    match text.parse::<i64>() {
        Ok(number @ 1..=65535) => Ok(number.into()),
        Ok(_) => Err(Stop::usage("must be between 1 and 65535, inclusive")),
        Err(_) => {
            let faults = names::port_name(text);
            if faults.is_empty() { Ok(text.into()) } else { Err(Stop::usage(faults.join(","))) }
        }
    }
}
