//! `kubectl create -f`

use crate::apiserver::Verb;
use crate::explain::commands;
use crate::kubectl::client::{Client, Manifest};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::patch::{LAST_APPLIED, with_last_applied};
use crate::schema::kinds::DEFINITION;
use crate::value::{Value, text_of};

pub const COMMAND: Command = Command {
    name: "create",
    flags: help::CREATE,
    not_modelled: &["edit"],
    field_manager: Some("kubectl-create"),
    run,
};

fn run(client: &mut Client) -> Done {
    client.require_files("create")?;
    if client.arguments.get("raw").is_some() {
        return client.run_raw("POST");
    }
    let documents = client.documents()?;
    if documents.is_empty() && !client.has_failed() {
        return Err(Stop::usage("no objects passed to create"));
    }
    // Unlike apply, create looks up each kind only when it comes to it.
    client.each(documents, &mut |client, document| {
        let manifest = client.decode(document)?;
        create(client, &manifest)
    });
    Ok(())
}

fn create(client: &mut Client, manifest: &Manifest) -> Done {
    let object = to_send(client, manifest);
    if client.is_client_dry_run() {
        return client.confirm(&manifest.identity, &object, "created");
    }
    let created = client.send_manifest(manifest, Verb::Create(object));
    let created = created.map_err(|status| Stop::server_during(&manifest.during("creating"), &status))?;
    if manifest.identity.kind.is(DEFINITION) && client.options.dry_run.is_none() {
        client.reply.advise(commands::new_kind());
    }
    client.confirm(&created.identity, &created.object.value(), "created")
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
