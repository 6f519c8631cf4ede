//! `kubectl set image` and `kubectl set env`, which edit the containers and send the difference.

use crate::cluster::Identity;
use crate::kubectl::client::{Changes, Client, Unnamed};
use crate::kubectl::operands;
use crate::kubectl::stop::{Done, Stop};
use crate::value::{Value, edit, entries_of, go_quote, items_of, text_of};
use serde_json::json;

pub fn image(client: &mut Client) -> Done {
    let Changes { set: images, removed } = client.take_changes("image")?;
    if let Some(name) = removed.first() {
        return Err(Stop::usage(format!("invalid image format: {name}-")));
    } else if images.is_empty() {
        return Err(Stop::usage("at least one image update is required"));
    } else if images.len() > 1 && images.iter().any(|(name, _)| name == "*") {
        let message =
            "all containers are already specified by *, but saw more than one container_name=container_image pairs";
        return Err(Stop::usage(message));
    }
    client.each_typed_object(Unnamed::Refused, &mut |client, identity, object| {
        let mut edited = object.clone();
        for (name, image) in &images {
            let is_named = |container: &str| name == container || name == "*";
            let set = &mut |container: &mut Value| {
                edit::put(container, "image", Some(image.as_str()).filter(|it| !it.is_empty()).into())
            };
            if !each_container(identity, &mut edited, &is_named, set)? {
                client.fail(Stop::announced(&format!("unable to find container named {}", go_quote(name))));
            }
        }
        client.record(&mut edited);
        send(client, identity, &object, edited, "image")
    })?;
    Ok(())
}

pub fn env(client: &mut Client) -> Done {
    let mut changes = Changes::default();
    client.arguments.all("env").into_iter().for_each(|word| changes.add(word));
    if client.operands.iter().any(|word| word == "-") || changes.removed.contains(&String::new()) {
        return Err(Stop::not_modelled("Reading variables from standard input"));
    }
    let Changes { set, removed } = client.take_changes("environment")?;
    changes.set.extend(set);
    changes.removed.extend(removed);
    check_variables(&changes)?;
    let literal = |(name, value): &(String, String)| match value.as_str() {
        "" => json!({"name": name}),
        _ => json!({"name": name, "value": value}),
    };
    let mut set: Vec<_> = changes.set.iter().map(literal).chain(references(client)?).collect();
    let prefix = client.arguments.get("prefix").unwrap_or_default();
    set.iter_mut().for_each(|it| edit::put(it, "name", [prefix, text_of(&it["name"])].concat().into()));
    let pattern = client.arguments.get("containers").unwrap_or("*").to_string();
    let keeps_values = client.arguments.get("overwrite") == Some("false");
    client.each_typed_object(Unnamed::Refused, &mut |client, identity, object| {
        let (mut edited, mut taken) = (object.clone(), None);
        let found = each_container(identity, &mut edited, &|name| fits(name, &pattern), &mut |container| {
            taken = taken.take().or_else(|| overwritten(items_of(&container["env"]), &set));
            let variables = updated(items_of(&container["env"]), &set, &changes.removed);
            edit::put(container, "env", Some(variables).filter(|variables| !variables.is_empty()).into());
        })?;
        let Identity { kind, name, .. } = identity;
        if !found {
            client.reply.warn(&format!(
                "{}/{name} does not have any containers matching {}",
                kind.name,
                go_quote(&pattern)
            ));
        }
        match taken.filter(|_| keeps_values) {
            Some(taken) => Err(Stop::announced(&format!("{}/{name} {taken}, and --overwrite is false", kind.plural))),
            None => send(client, identity, &object, edited, "env"),
        }
    })?;
    Ok(())
}

/// A variable for each key of the object that `--from` names. kubectl's own order is random.
fn references(client: &mut Client) -> Done<Vec<Value>> {
    let keys: Vec<String> = client.arguments.all("keys").iter().flat_map(|it| it.split(',')).map(Into::into).collect();
    let Some(from) = client.arguments.text("from") else {
        let message = "when specifying --keys, a configmap or secret must be provided with --from";
        return if keys.is_empty() { Ok(Vec::new()) } else { Err(Stop::usage(message)) };
    };
    let unsupported = || Stop::usage("unsupported resource specified in --from");
    let named = operands::read(&[from.into()]).map_err(Stop::misused)?.pop().ok_or_else(unsupported)?;
    let kind = client.kinds_named(&named.kind_word)?.swap_remove(0);
    let name = named.name.ok_or_else(|| Stop::usage("resource(s) were provided, but no name was specified"))?;
    let source = client.fetch(&Identity::new(&kind, client.namespace(), &name))?;
    let reference = match kind.qualified.as_str() {
        "ConfigMap" => "configMapKeyRef",
        "Secret" => "secretKeyRef",
        _ => return Err(unsupported()),
    };
    let wanted = entries_of(&source["data"]).filter(|(key, _)| keys.is_empty() || keys.contains(key));
    let variable = |(key, _): (&String, _)| {
        let variable = key.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_").to_uppercase();
        if variable != *key {
            client.reply.warn(&format!("key {key} transferred to {variable}"));
        }
        json!({"name": variable, "valueFrom": {reference: {"name": name, "key": key}}})
    };
    Ok(wanted.map(variable).collect())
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
    let message = "can not both modify and remove the same environment variable in the same command";
    changes.contradiction().map_or(Ok(()), |_| Err(Stop::usage(message)))
}

/// A `*` in the pattern stands for any text.
fn fits(name: &str, pattern: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return name == pattern };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inside = name.strip_prefix(start).and_then(|name| name.strip_suffix(end));
    inside.and_then(|inside| middle.split('*').try_fold(inside, |left, part| Some(left.split_once(part)?.1))).is_some()
}

fn overwritten(variables: &[Value], set: &[Value]) -> Option<String> {
    set.iter().find_map(|new| {
        let stored = text_of(&variables.iter().find(|variable| variable["name"] == new["name"])?["value"]);
        (stored != text_of(&new["value"]))
            .then(|| format!("'{}' already has a value ({stored})", text_of(&new["name"])))
    })
}

/// A variable that is set keeps its place, and loses its namesakes.
fn updated(variables: &[Value], set: &[Value], removed: &[String]) -> Vec<Value> {
    let mut covered: Vec<&str> = removed.iter().map(String::as_str).collect();
    let mut list = Vec::new();
    for variable in variables.iter().chain(set) {
        let name = text_of(&variable["name"]);
        if !covered.contains(&name) {
            let newer = set.iter().find(|new| new["name"] == name);
            covered.extend(newer.map(|_| name));
            list.push(newer.unwrap_or(variable).clone());
        }
    }
    list
}

/// Edits the containers and init containers of those names, and tells whether there were any.
fn each_container(
    identity: &Identity,
    object: &mut Value,
    is_wanted: &dyn Fn(&str) -> bool,
    change: &mut dyn FnMut(&mut Value),
) -> Done<bool> {
    let Identity { kind, name, .. } = identity;
    let Some(spec) = identity.rules().pod_spec else {
        let why = format!("the object is not a pod or does not have a pod template: *v1.{}", kind.name);
        return Err(Stop::announced(&format!("{}/{name} {why}", kind.plural)));
    };
    let mut found = false;
    for list in ["initContainers", "containers"] {
        edit::each(object, &format!("{spec}.{list}[]"), &mut |container| {
            if is_wanted(text_of(&container["name"])) {
                change(container);
                found = true;
            }
        });
    }
    Ok(found)
}

fn send(client: &mut Client, identity: &Identity, object: &Value, edited: Value, what: &str) -> Done {
    let failure = format!("failed to patch {what} update to pod template: ");
    match client.send_edit(identity, object, edited, &failure)? {
        Some(stored) => client.confirm(identity, &stored, &format!("{what} updated")),
        None => Ok(()),
    }
}
