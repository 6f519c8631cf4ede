//! What the forms of `kubectl create` share that make their object from flags.

use crate::apiserver::Verb;
use crate::kubectl::client::Client;
use crate::kubectl::stop::{Done, Stop};
use crate::patch::with_last_applied;
use crate::server::Status;
use crate::value::{Map, Value, edit, entries_of, go_quote};
use serde_json::json;
use std::sync::Arc;

/// Creates an object of the core group with these fields, under the name that the command gives.
pub fn create(client: &mut Client, kind: &str, fields: &Value, refused: fn(&Status) -> Stop) -> Done {
    let [name] = &client.operands[..] else {
        return Err(Stop::usage(format!("exactly one NAME is required, got {}", client.operands.len())));
    };
    let mut object = json!({"apiVersion": "v1", "kind": kind, "metadata": {"name": name}});
    for (key, value) in entries_of(fields) {
        edit::put(&mut object, key, value.clone());
    }
    let identity = client.connection.discovery().identify(&object, client.namespace());
    let identity = Arc::new(identity.ok_or_else(|| Stop::not_modelled(&format!("A cluster that serves no {kind}")))?);
    if let Some(namespace) = client.arguments.text("namespace")
        && identity.kind.namespaced
    {
        edit::set(&mut object, "metadata.namespace", namespace);
    }
    if client.arguments.is_on("save-config") {
        object = with_last_applied(object);
    }
    if !client.is_client_dry_run() {
        let created = client.send_own(&identity, Verb::Create(object)).map_err(|status| refused(&status))?;
        object = created.object.value();
    }
    client.confirm(&identity, &object, "created")
}

/// The `data` field of `--from-literal` and `--from-file`.
pub fn data(client: &Client, encode: fn(&str) -> String) -> Done<Value> {
    let mut entries = Vec::new();
    for source in client.arguments.all("from-file") {
        let base_name = source.rsplit('/').next().unwrap_or(source);
        let (key, path) = source.split_once('=').unwrap_or((base_name, source));
        entries.push((key, client.input.file(path)?));
    }
    for source in client.arguments.all("from-literal") {
        match source.split_once('=') {
            Some((key, text)) if !key.is_empty() => entries.push((key, text)),
            _ => return Err(Stop::usage(format!("invalid literal source {source}, expected key=value"))),
        }
    }
    let mut data = Map::new();
    for (key, text) in entries {
        if data.insert(key.into(), encode(text).into()).is_some() {
            let key = go_quote(key);
            return Err(Stop::usage(format!("cannot add key {key}, another key by that name already exists")));
        }
    }
    Ok(if data.is_empty() { json!({}) } else { json!({"data": data}) })
}
