//! `kubectl replace`

use super::command::Command;
use super::create::files::to_send;
use super::delete;
use crate::apiserver::{Request, Verb};
use crate::explain::commands;
use crate::kubectl::client::{Client, Manifest};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::server::Reason;
use crate::text::excerpt;
use crate::value::{Value, edit, text_of};

pub const COMMAND: Command =
    Command { name: "replace", flags: help::REPLACE, not_modelled: &[], field_manager: Some("kubectl-replace"), run };

fn run(client: &mut Client) -> Done {
    client.require_files("replace")?;
    if client.arguments.get("raw").is_some() {
        return client.run_raw("PUT");
    }
    if client.arguments.is_on("force") {
        return replace_by_force(client);
    }
    for flag in ["grace-period", "timeout"] {
        if client.arguments.get(flag).is_some() {
            return Err(Stop::usage(format!("--{flag} must have --force specified")));
        }
    }
    let manifests = client.manifests()?;
    client.each(manifests, &mut |client, manifest| {
        let mut object = to_send(client, &manifest);
        if !client.is_client_dry_run() {
            object = put(client, &manifest, object)?;
        }
        client.confirm(&manifest.identity, &object, "replaced")
    });
    Ok(())
}

/// A file without a `resourceVersion` gets the stored one, so it overwrites whatever is there.
fn put(client: &mut Client, manifest: &Manifest, mut object: Value) -> Done<Value> {
    let context = manifest.during("replacing");
    if text_of(&object["metadata"]["name"]).is_empty() {
        return Err(Stop::refused(context + "resource name may not be empty"));
    }
    if let Ok(stored) = client.connection.peek(&manifest.identity).accepted() {
        manifest.check_version(&stored)?;
    }
    if text_of(&object["metadata"]["resourceVersion"]).is_empty()
        && let Ok(stored) = client.exchange(&client.get_request(&manifest.identity)).accepted()
    {
        edit::copy(&mut object, "metadata.resourceVersion", &stored.object.value());
    }
    match client.send_manifest(manifest, Verb::Update(object)) {
        Ok(replaced) => Ok(replaced.object.value()),
        Err(status) => Err(Stop::server_during(&context, &status)),
    }
}

fn replace_by_force(client: &mut Client) -> Done {
    if client.options.dry_run.is_some() {
        return Err(Stop::usage("--dry-run can not be used when --force is set"));
    }
    let manifests = client.manifests()?;
    for manifest in &manifests {
        if remove(client, manifest)? {
            client.reply.print(&delete::confirmation(&manifest.identity, "deleted"));
        }
    }
    client.each(manifests, &mut |client, manifest| {
        let created = client.send_manifest(&manifest, Verb::Create(to_send(client, &manifest)))?;
        client.confirm(&created.identity, &created.object.value(), "replaced")
    });
    Ok(())
}

/// What `kubectl apply --force` does when its patch is refused.
pub fn delete_and_create(client: &mut Client, manifest: &Manifest, object: Value, live: &Value) -> Done<Value> {
    remove(client, manifest)?;
    match client.send_manifest(manifest, Verb::Create(object)) {
        Ok(created) => Ok(created.object.value()),
        Err(status) => {
            // kubectl tries to put the old object back.
            let mut old = live.clone();
            edit::clear(&mut old, "metadata.resourceVersion");
            client.exchange(&client.request_for(manifest, Verb::Create(old)));
            Err(status.into())
        }
    }
}

/// Deletes the object and waits until it is gone. False if it was not there.
fn remove(client: &mut Client, manifest: &Manifest) -> Done<bool> {
    let identity = &manifest.identity;
    if identity.name.is_empty() {
        return Ok(false);
    }
    let grace = client.arguments.integer("grace-period").filter(|seconds| *seconds >= 0);
    let options = delete::options(client, grace)?;
    match client.exchange(&Request::new(identity.clone(), Verb::Delete(options))).result {
        Ok(_) => client.reply.advise(commands::recreated(identity)),
        Err(status) if status.reason == Reason::NotFound => return Ok(false),
        Err(status) => return Err(status.into()),
    }
    client.connection.wait_for_removal(identity, &mut client.reply);
    if client.get(&Request::new(identity.clone(), Verb::Get)).is_ok() {
        let label = excerpt(&identity.label());
        return Err(Stop::refused(format!("context deadline exceeded\n{label} was deleted, and has not gone.")));
    }
    Ok(true)
}
