//! `kubectl set env`

use super::containers::{each_container, fits, send};
use super::env_list;
use crate::apiserver::Identity;
use crate::kubectl::client::{Changes, Client, Unnamed};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::kubectl::verbs::generator::check_variable_name;
use crate::value::{Value, edit, entries_of, go_quote, items_of, text_of};
use serde_json::json;
use std::sync::Arc;

pub const COMMAND: Command =
    Command { name: "set env", flags: help::SET_ENV, not_modelled: &[], field_manager: Some("kubectl-set"), run };

fn run(client: &mut Client) -> Done {
    let changes = read_changes(client)?;
    let mut set: Vec<_> = changes.set.iter().map(|(name, value)| literal(name, value)).collect();
    set.extend(references(client)?);
    let prefix = client.arguments.get("prefix").unwrap_or_default();
    for variable in &mut set {
        let name = format!("{prefix}{}", text_of(&variable["name"]));
        edit::put(variable, "name", name.into());
    }
    client.each_typed_object(Unnamed::Refused, &mut |client, identity, object| {
        set_variables(client, identity, &object, &set, &changes.removed)
    })?;
    Ok(())
}

fn set_variables(
    client: &mut Client,
    identity: &Arc<Identity>,
    object: &Value,
    set: &[Value],
    removed: &[String],
) -> Done {
    let pattern = client.arguments.get("containers").unwrap_or("*");
    let mut edited = object.clone();
    let mut complaints = Vec::new();
    let found = each_container(identity, &mut edited, &|name| fits(name, pattern), &mut |container| {
        complaints.extend(overwritten(items_of(&container["env"]), set));
        let variables = updated(items_of(&container["env"]), set, removed);
        edit::put(container, "env", if variables.is_empty() { Value::Null } else { variables.into() });
    })?;
    let Identity { kind, name, .. } = &**identity;
    if !found {
        client.reply.warn(&format!("{}/{name} does not have any containers matching {}", kind.name, go_quote(pattern)));
    }
    if let Some(complaint) = complaints.first()
        && client.arguments.is_off("overwrite")
    {
        return Err(Stop::announced(&format!("{}/{name} {complaint}, and --overwrite is false", kind.plural)));
    }
    if client.arguments.is_on("list") {
        return env_list::print(client, identity, edited);
    }
    send(client, identity, object, edited, "env")
}

/// Those of `--env`, and then those of the operands.
fn read_changes(client: &mut Client) -> Done<Changes> {
    let mut changes = Changes::default();
    let mut words = client.arguments.all("env");
    if client.operands.pop_if(|word| word == "-").is_some() {
        words.push("-");
    }
    for word in words {
        if word != "-" {
            changes.add(word);
            continue;
        }
        for line in client.input.file("/dev/stdin")?.lines() {
            let uncommented = line.split('#').next().unwrap_or(line);
            if uncommented.contains('=') {
                changes.add(uncommented);
            }
        }
    }
    let of_operands = client.take_changes("environment")?;
    changes.set.extend(of_operands.set);
    changes.removed.extend(of_operands.removed);
    check_variables(&changes)?;
    Ok(changes)
}

fn literal(name: &str, value: &str) -> Value {
    if value.is_empty() { json!({"name": name}) } else { json!({"name": name, "value": value}) }
}

/// A variable for each key of the object that `--from` names. kubectl's own order is random.
fn references(client: &mut Client) -> Done<Vec<Value>> {
    let keys: Vec<String> = client.arguments.list("keys").into_iter().map(String::from).collect();
    let Some(from) = client.arguments.text("from").map(String::from) else {
        if !keys.is_empty() {
            return Err(Stop::usage("when specifying --keys, a configmap or secret must be provided with --from"));
        }
        return Ok(Vec::new());
    };
    let source = client.fetch_named(&from)?;
    let name = &source["metadata"]["name"];
    let reference = match text_of(&source["kind"]) {
        "ConfigMap" => "configMapKeyRef",
        "Secret" => "secretKeyRef",
        _ => return Err(Stop::usage("unsupported resource specified in --from")),
    };
    let mut variables = Vec::new();
    for (key, _) in entries_of(&source["data"]).filter(|(key, _)| keys.is_empty() || keys.contains(key)) {
        let variable = key.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_").to_uppercase();
        if variable != *key {
            client.reply.warn(&format!("key {key} transferred to {variable}"));
        }
        variables.push(json!({"name": variable, "valueFrom": {reference: {"name": name, "key": key}}}));
    }
    Ok(variables)
}

fn check_variables(changes: &Changes) -> Done {
    for (name, _) in &changes.set {
        check_variable_name(name)?;
    }
    if changes.contradiction().is_some() {
        return Err(Stop::usage("can not both modify and remove the same environment variable in the same command"));
    }
    Ok(())
}

/// kubectl's complaint about the first variable that would get another value.
fn overwritten(variables: &[Value], set: &[Value]) -> Option<String> {
    for new in set {
        let Some(old) = variables.iter().find(|variable| variable["name"] == new["name"]) else { continue };
        let stored = text_of(&old["value"]);
        if stored != text_of(&new["value"]) {
            return Some(format!("'{}' already has a value ({stored})", text_of(&new["name"])));
        }
    }
    None
}

/// A variable that is set keeps its place, and loses its namesakes.
fn updated(variables: &[Value], set: &[Value], removed: &[String]) -> Vec<Value> {
    let mut settled: Vec<&str> = removed.iter().map(String::as_str).collect();
    let mut list = Vec::new();
    for variable in variables.iter().chain(set) {
        let name = text_of(&variable["name"]);
        if settled.contains(&name) {
            continue;
        }
        match set.iter().find(|new| new["name"] == name) {
            Some(new) => {
                list.push(new.clone());
                settled.push(name);
            }
            None => list.push(variable.clone()),
        }
    }
    list
}
