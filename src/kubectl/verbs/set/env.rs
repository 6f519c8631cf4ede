//! `kubectl set env`

use super::containers::{each_container, send};
use crate::apiserver::Identity;
use crate::kubectl::client::{Changes, Client, Unnamed};
use crate::kubectl::help;
use crate::kubectl::operands::{self, NO_NAME};
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::value::{Value, edit, entries_of, go_quote, items_of, text_of};
use serde_json::json;
use std::sync::Arc;

pub const COMMAND: Command = Command {
    name: "set env",
    flags: help::SET_ENV,
    not_modelled: &["list", "local", "resolve"],
    field_manager: Some("kubectl-set"),
    run,
};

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
    send(client, identity, object, edited, "env")
}

/// Those of `--env`, and then those of the operands.
fn read_changes(client: &mut Client) -> Done<Changes> {
    let mut changes = Changes::default();
    for word in client.arguments.all("env") {
        changes.add(word);
    }
    if client.operands.iter().any(|word| word == "-") || changes.removed.contains(&String::new()) {
        return Err(Stop::not_modelled("Reading variables from standard input"));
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
    let key_lists = client.arguments.all("keys");
    let keys: Vec<String> = key_lists.iter().flat_map(|list| list.split(',')).map(String::from).collect();
    let Some(from) = client.arguments.text("from") else {
        if !keys.is_empty() {
            return Err(Stop::usage("when specifying --keys, a configmap or secret must be provided with --from"));
        }
        return Ok(Vec::new());
    };
    let unsupported = || Stop::usage("unsupported resource specified in --from");
    let named = operands::read(&[from.into()]).map_err(Stop::misused)?.pop().ok_or_else(unsupported)?;
    let kind = client.kinds_named(&named.kind_word)?.swap_remove(0);
    let name = named.name.ok_or_else(|| Stop::usage(NO_NAME))?;
    let source = client.fetch(&Arc::new(Identity::new(&kind, client.namespace(), &name)))?;
    let reference = match kind.qualified.as_str() {
        "ConfigMap" => "configMapKeyRef",
        "Secret" => "secretKeyRef",
        _ => return Err(unsupported()),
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

/// kubectl keeps to the rule for names that the API server has dropped.
fn check_variables(changes: &Changes) -> Done {
    const RULE: &str = "a valid environment variable name must consist of alphabetic characters, digits, '_', '-', or \
        '.', and must not start with a digit (e.g. 'my.env-name',  or 'MY_ENV.NAME',  or 'MyEnvName1', regex used for \
        validation is '[-._a-zA-Z][-._a-zA-Z0-9]*')";
    let is_valid = |name: &str| {
        name.starts_with(|first: char| !first.is_ascii_digit())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-._".contains(letter))
    };
    if let Some((name, _)) = changes.set.iter().find(|(name, _)| !is_valid(name)) {
        return Err(Stop::usage(format!("{} is not a valid key name: {RULE}", go_quote(name))));
    }
    if changes.contradiction().is_some() {
        return Err(Stop::usage("can not both modify and remove the same environment variable in the same command"));
    }
    Ok(())
}

/// A `*` in the pattern stands for any text.
fn fits(name: &str, pattern: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return name == pattern };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let Some(mut left) = name.strip_prefix(start).and_then(|name| name.strip_suffix(end)) else { return false };
    for part in middle.split('*') {
        let Some((_, after)) = left.split_once(part) else { return false };
        left = after;
    }
    true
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
