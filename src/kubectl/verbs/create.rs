//! `kubectl create`, from files and in the forms that need none.

use crate::cluster::Verb;
use crate::kubectl::client::{Client, Manifest, Typed};
use crate::kubectl::stop::{Done, Stop};
use crate::patch::{LAST_APPLIED, with_last_applied};
use crate::report::Advice;
use crate::schema::kinds::DEFINITION;
use crate::server::Refusal;
use crate::text::excerpt;
use crate::value::{Map, Value, edit, entries_of, go_quote, text_of};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

pub fn from_files(client: &mut Client) -> Done {
    if let Some(kind) = client.operands.first().filter(|_| !client.has_files()) {
        return Err(
            Stop::not_modelled(&format!("`kubectl create {}`", excerpt(kind))).and("Give a manifest with `-f`.")
        );
    }
    client.require_files("create")?;
    let documents = client.documents()?;
    if documents.is_empty() {
        return Err(Stop::usage("no objects passed to create"));
    }
    client.each(documents, &mut |client, document| {
        let manifest = client.resolve(document)?;
        let mut object = to_send(client, &manifest);
        if !client.sends_nothing() {
            let sent = client.send(&manifest.identity, Verb::Create(object), Typed::Manifest(&manifest));
            object = sent.map_err(|refusal| Stop::server_during(&manifest.during("creating"), &refusal))?;
        }
        if manifest.identity.kind.is(DEFINITION) && client.dry_run.is_none() {
            let message =
                "A real garbage collector takes up to 30 seconds to notice a new kind. Here it knows at once.";
            client.reply.advise(Advice::note("new-kind", message));
        }
        client.confirm(&manifest.identity, &object, "created")
    });
    Ok(())
}

/// kubectl writes the last-applied annotation if it is asked to, and renews one that the file has.
pub fn to_send(client: &Client, manifest: &Manifest) -> Value {
    let mut object = manifest.value.clone();
    if client.arguments.is_on("save-config") || !text_of(&object["metadata"]["annotations"][LAST_APPLIED]).is_empty() {
        object = with_last_applied(object);
    }
    client.record(&mut object);
    object
}

pub fn namespace(client: &mut Client) -> Done {
    generated(client, "Namespace", json!({"spec": {}, "status": {}}), Stop::server)
}

pub fn config_map(client: &mut Client) -> Done {
    let data = data(client, |text| text.into())?;
    generated(client, "ConfigMap", data, |refusal| Stop::quoting("failed to create configmap: ", refusal, ""))
}

pub fn secret(client: &mut Client) -> Done {
    let mut fields = data(client, |text| BASE64_STANDARD.encode(text))?;
    edit::put(&mut fields, "type", client.arguments.text("type").into());
    generated(client, "Secret", fields, |refusal| Stop::quoting("failed to create secret ", refusal, ""))
}

/// The `data` field of `--from-literal` and `--from-file`.
fn data(client: &Client, encode: fn(&str) -> String) -> Done<Value> {
    let mut entries = Vec::new();
    for source in client.arguments.all("from-file") {
        let (key, path) = source.split_once('=').unwrap_or((source.rsplit('/').next().unwrap_or(source), source));
        entries.push((key, client.input.file(path)?));
    }
    for source in client.arguments.all("from-literal") {
        let invalid = || Stop::usage(format!("invalid literal source {source}, expected key=value"));
        entries.push(source.split_once('=').filter(|(key, _)| !key.is_empty()).ok_or_else(invalid)?);
    }
    let mut data = Map::new();
    for (key, text) in entries {
        if data.insert(key.into(), encode(text).into()).is_some() {
            return Err(Stop::usage(format!(
                "cannot add key {}, another key by that name already exists",
                go_quote(key)
            )));
        }
    }
    Ok(if data.is_empty() { json!({}) } else { json!({"data": data}) })
}

fn generated(client: &mut Client, kind: &str, fields: Value, refused: fn(&Refusal) -> Stop) -> Done {
    let [name] = &client.operands[..] else {
        return Err(Stop::usage(format!("exactly one NAME is required, got {}", client.operands.len())));
    };
    let mut object = json!({"apiVersion": "v1", "kind": kind, "metadata": {"name": name}});
    entries_of(&fields).for_each(|(key, value)| edit::put(&mut object, key, value.clone()));
    let Some(identity) = client.cluster.store().identify(&object, client.namespace()) else { return Ok(()) };
    if let Some(namespace) = client.arguments.text("namespace").filter(|_| identity.kind.namespaced) {
        edit::set(&mut object, "metadata.namespace", namespace);
    }
    if client.arguments.is_on("save-config") {
        object = with_last_applied(object);
    }
    if !client.sends_nothing() {
        object = client.send(&identity, Verb::Create(object), Typed::Nothing).map_err(|refusal| refused(&refusal))?;
    }
    client.confirm(&identity, &object, "created")
}
