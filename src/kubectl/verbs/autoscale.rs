//! `kubectl autoscale`

use super::command::Command;
use super::generator::Generated;
use crate::apiserver::Identity;
use crate::kubectl::client::{Client, Unnamed};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::report::{Advice, Subresource};
use crate::schema::version_of;
use crate::server::Status;
use crate::server::validation::formats::Quantity;
use crate::value::{Value, edit};
use serde_json::json;

pub const COMMAND: Command = Command {
    name: "autoscale",
    flags: help::AUTOSCALE,
    not_modelled: &[],
    field_manager: Some("kubectl-autoscale"),
    run,
};

const DEPRECATION: &str = "Flag --cpu-percent has been deprecated, Use --cpu with percentage or resource quantity \
    format (e.g., '70%' for utilization or '500m' for milliCPU).";

fn run(client: &mut Client) -> Done {
    if client.arguments.get("cpu-percent").is_some() {
        client.reply.print_to_stderr(DEPRECATION);
    }
    client.require_flags(&["max"])?;
    let spec = spec(client)?;
    let count = client.each_object(Unnamed::Refused, &mut |client, identity, _| autoscale(client, identity, &spec))?;
    if count == 0 { Err(Stop::refused("no objects passed to autoscale")) } else { Ok(()) }
}

/// All of it but its target.
fn spec(client: &Client) -> Done<Value> {
    let flags = &client.arguments;
    let most = flags.integer("max").unwrap_or(-1);
    let least = flags.integer("min").unwrap_or(-1);
    if most < 1 {
        return Err(Stop::usage(format!("--max=MAXPODS is required and must be at least 1, max: {most}")));
    }
    if most < least {
        let rule = "--max=MAXPODS must be larger or equal to --min=MINPODS";
        return Err(Stop::usage(format!("{rule}, max: {most}, min: {least}")));
    }
    let mut metrics = Vec::new();
    match (flags.integer("cpu-percent"), flags.text("cpu")) {
        (Some(1..), Some(_)) => return Err(Stop::usage("--cpu-percent and --cpu are mutually exclusive")),
        (Some(percent @ 1..), None) => metrics.push(metric("cpu", &format!("{percent}%"), "m")?),
        (_, Some(amount)) => metrics.push(metric("cpu", amount, "m")?),
        (_, None) => {}
    }
    if let Some(amount) = flags.text("memory") {
        metrics.push(metric("memory", amount, "Mi")?);
    }
    Ok(json!({"minReplicas": (least > 0).then_some(least), "maxReplicas": most, "metrics": metrics}))
}

/// `unit` is that of a bare number.
fn metric(resource: &str, amount: &str, unit: &str) -> Done<Value> {
    let amount = amount.trim();
    let target = if let Some(percent) = amount.strip_suffix('%') {
        let percent: u32 = percent.parse().map_err(|_| Stop::usage(format!("invalid percentage value: {percent}")))?;
        json!({"type": "Utilization", "averageUtilization": percent})
    } else {
        let with_unit = amount.parse::<f64>().map_or(amount.into(), |number| format!("{number}{unit}"));
        let quantity = Quantity::parse(&with_unit);
        let quantity = quantity.map_err(|_| Stop::usage(format!("invalid resource {resource} value: {amount}")))?;
        json!({"type": "AverageValue", "averageValue": quantity.canonical()})
    };
    Ok(json!({"type": "Resource", "resource": {"name": resource, "target": target}}))
}

fn autoscale(client: &mut Client, target: &Identity, spec: &Value) -> Done {
    let kind = &target.kind;
    let discovery = client.connection.discovery();
    if discovery.lacks_definition(kind) {
        return Err(Stop::not_modelled("Autoscaling a custom resource without its CRD"));
    }
    if !discovery.has_subresource(kind, &kind.api_version, Subresource::Scale) {
        return Err(Stop::refused(format!(
            "cannot autoscale a {}: could not find scale subresource for {}/{}, Resource={} in discovery information",
            kind.name,
            kind.group(),
            version_of(&kind.api_version),
            kind.plural
        )));
    }
    let mut autoscaler = json!({
        "apiVersion": "autoscaling/v2",
        "kind": "HorizontalPodAutoscaler",
        "metadata": {"name": client.arguments.text("name").unwrap_or(&target.name)},
        "spec": spec,
    });
    let reference = json!({"kind": kind.name, "name": &*target.name, "apiVersion": kind.api_version});
    edit::set(&mut autoscaler, "spec.scaleTargetRef", reference);
    let mut autoscaler = Generated::new(client, autoscaler)?;
    // This generator alone leaves `-n` out of its object.
    edit::clear(&mut autoscaler.object, "metadata.namespace");
    let created = autoscaler.send(client).map_err(|status| refused(client, &status))?;
    created.confirm(client, if client.is_client_dry_run() { "created" } else { "autoscaled" })
}

/// After any refusal kubectl wants to try `autoscaling/v1`, and loses the server's answer if it cannot.
fn refused(client: &mut Client, status: &Status) -> Stop {
    let why = match client.arguments.text("cpu") {
        None => "empty input",
        Some(amount) if amount.ends_with('%') && client.arguments.text("memory").is_none() => {
            return Stop::server(status);
        }
        Some(_) => "%!w(<nil>)",
    };
    let message = format!("kubectl's error hides what the server answered: {}", status.message);
    client.reply.advise(Advice::error("autoscale-hides-refusal", message));
    Stop::refused(format!(
        "failed to create autoscaling/v2 HPA and the configuration is incompatible with autoscaling/v1: {why}"
    ))
}
