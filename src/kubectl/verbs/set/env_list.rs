//! `kubectl set env --list`

use super::containers::{each_container, fits};
use crate::apiserver::Identity;
use crate::kubectl::client::Client;
use crate::kubectl::stop::{Done, Stop};
use crate::value::{Value, edit, items_of, text_of};
use base64::prelude::{BASE64_STANDARD, Engine};

pub fn print(client: &mut Client, identity: &Identity, mut object: Value) -> Done {
    let pattern = client.arguments.get("containers").unwrap_or("*");
    let mut containers = Vec::new();
    each_container(identity, &mut object, &|name| fits(name, pattern), &mut |container| {
        containers.push(container.clone());
    })?;
    for container in containers {
        let container_name = text_of(&container["name"]);
        client.reply.print(&format!("# {} {}, container {container_name}", identity.kind.name, identity.name));
        for variable in items_of(&container["env"]) {
            let name = text_of(&variable["name"]);
            let line = match variable.get("valueFrom") {
                None => format!("{name}={}", text_of(&variable["value"])),
                Some(source) if client.arguments.is_on("resolve") => {
                    format!("{name}={}", resolve(client, source, &object)?)
                }
                Some(source) => format!("# {name} from {}", source_in_words(source)),
            };
            client.reply.print(&line);
        }
    }
    Ok(())
}

/// The kind that a key is taken from, and the reference to it.
fn key_reference(source: &Value) -> Option<(&'static str, &Value)> {
    let of_config_map = source.get("configMapKeyRef").map(|reference| ("configmap", reference));
    of_config_map.or(source.get("secretKeyRef").map(|reference| ("secret", reference)))
}

fn source_in_words(source: &Value) -> String {
    if let Some((kind, reference)) = key_reference(source) {
        return format!("{kind} {}, key {}", text_of(&reference["name"]), text_of(&reference["key"]));
    }
    if let Some(reference) = source.get("fieldRef") {
        return format!("field path {}", text_of(&reference["fieldPath"]));
    }
    let Some(reference) = source.get("resourceFieldRef") else { return "invalid valueFrom".into() };
    let container = reference["containerName"].as_str().map(|name| format!("{name}/")).unwrap_or_default();
    format!("resource field {container}{}", text_of(&reference["resource"]))
}

fn resolve(client: &mut Client, source: &Value, object: &Value) -> Done<String> {
    let unresolved = || Stop::not_modelled(&format!("`--resolve` for {}", source_in_words(source)));
    let Some((kind, reference)) = key_reference(source) else {
        return match edit::text_at(source, "fieldRef.fieldPath") {
            field @ ("metadata.name" | "metadata.namespace" | "metadata.uid") => {
                Ok(edit::text_at(object, field).into())
            }
            _ => Err(unresolved()),
        };
    };
    let holder = client.fetch_named(&format!("{kind}/{}", text_of(&reference["name"]))).map_err(|_| unresolved())?;
    let text = holder["data"][text_of(&reference["key"])].as_str().ok_or_else(unresolved)?;
    if kind == "configmap" {
        return Ok(text.into());
    }
    Ok(String::from_utf8_lossy(&BASE64_STANDARD.decode(text).unwrap_or_default()).into())
}
