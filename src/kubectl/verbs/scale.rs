//! `kubectl scale`, through the `scale` subresource.

use super::command::Command;
use crate::apiserver::{Identity, Request, Verb};
use crate::kubectl::client::{Client, Source, Unnamed};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::report::Subresource;
use crate::value::edit;
use serde_json::json;
use std::sync::Arc;

pub const COMMAND: Command = Command { name: "scale", flags: help::SCALE, not_modelled: &[], field_manager: None, run };

fn run(client: &mut Client) -> Done {
    let Some(replicas) = client.arguments.integer("replicas") else {
        return Err(Stop::usage(r#"required flag(s) "replicas" not set"#));
    };
    if replicas < 0 {
        return Err(Stop::usage("The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0"));
    }
    let mut found = Vec::new();
    let mut missing = Vec::new();
    for selected in client.select(Unnamed::Refused)? {
        match client.object_of(&selected) {
            Ok(object) => found.push((selected, object)),
            Err(status) => missing.push(status),
        }
    }
    if found.is_empty() {
        return Err(match missing.first() {
            Some(status) => Stop::quoting("no objects passed to scale ", status, ""),
            None => Stop::refused("no objects passed to scale"),
        });
    }
    for status in missing {
        client.fail(status.into());
    }
    for (selected, object) in found {
        if !client.is_client_dry_run() {
            scale(client, selected.identity(), replicas)?;
        }
        client.confirm(selected.identity(), &object, "scaled")?;
    }
    Ok(())
}

fn scale(client: &mut Client, identity: &Arc<Identity>, replicas: i64) -> Done {
    if client.connection.discovery().lacks_definition(&identity.kind) {
        return Err(Stop::not_modelled("Scaling a custom resource without its CRD"));
    }
    let expected = client.arguments.integer("current-replicas").filter(|expected| *expected >= 0);
    let verb = if expected.is_some() || client.arguments.text("resource-version").is_some() {
        update_from(client, identity, expected, replicas)?
    } else {
        Verb::merge(json!({"spec": {"replicas": replicas}}))
    };
    client
        .send(&Request { subresource: Some(Subresource::Scale), ..client.request(identity, verb) }, Source::Kubectl)?;
    client.record_apart(identity);
    Ok(())
}

/// With `--current-replicas` or `--resource-version`, kubectl reads the Scale, checks it, and sends it back whole.
fn update_from(client: &mut Client, identity: &Arc<Identity>, expected: Option<i64>, replicas: i64) -> Done<Verb> {
    let get = Request { subresource: Some(Subresource::Scale), ..client.get_request(identity) };
    let mut scale = client.exchange(&get).accepted()?.object.value();
    let current = scale["spec"]["replicas"].as_i64().unwrap_or(0);
    if let Some(expected) = expected
        && current != expected
    {
        return Err(Stop::refused(format!("Expected replicas to be {expected}, was {current}")));
    }
    let version = edit::text_at(&scale, "metadata.resourceVersion");
    if let Some(expected) = client.arguments.text("resource-version")
        && version != expected
    {
        return Err(Stop::refused(format!("Expected resource version to be {expected}, was {version}")));
    }
    edit::set(&mut scale, "spec.replicas", replicas);
    Ok(Verb::Update(scale))
}
