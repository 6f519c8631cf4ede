//! `kubectl replace`

use super::{create, delete, raw};
use crate::cluster::Verb;
use crate::kubectl::client::{Client, Manifest, Typed};
use crate::kubectl::stop::{Done, Stop};
use crate::report::Advice;
use crate::text::excerpt;
use crate::value::{Value, edit, text_of};

pub fn run(client: &mut Client) -> Done {
    client.require_files("replace")?;
    if client.arguments.get("raw").is_some() {
        return raw::put(client);
    }
    let force = client.arguments.is_on("force");
    if let Some(flag) = ["grace-period", "timeout"].iter().find(|flag| !force && client.arguments.get(flag).is_some()) {
        return Err(Stop::usage(format!("--{flag} must have --force specified")));
    }
    if force && client.dry_run.is_some() {
        return Err(Stop::usage("--dry-run can not be used when --force is set"));
    }
    let manifests = client.manifests()?;
    if force {
        return by_force(client, manifests);
    }
    client.each(manifests, &mut |client, manifest| {
        let mut object = create::to_send(client, &manifest);
        if !client.sends_nothing() {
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
    if let Some(live) = client.live(manifest)?.filter(|_| text_of(&object["metadata"]["resourceVersion"]).is_empty()) {
        edit::copy(&mut object, "metadata.resourceVersion", &live);
    }
    let sent = client.send(&manifest.identity, Verb::Update(object), Typed::Manifest(manifest));
    sent.map_err(|refusal| Stop::server_during(&context, &refusal))
}

fn by_force(client: &mut Client, manifests: Vec<Manifest>) -> Done {
    for manifest in &manifests {
        if remove(client, manifest)? {
            let line = delete::confirmation(&manifest.identity, "");
            client.reply.print(&line);
        }
    }
    client.each(manifests, &mut |client, manifest| {
        let create = Verb::Create(create::to_send(client, &manifest));
        let object = client.send(&manifest.identity, create, Typed::Manifest(&manifest));
        client.confirm(&manifest.identity, &object.map_err(|refusal| Stop::server(&refusal))?, "replaced")
    });
    Ok(())
}

/// What `kubectl apply --force` does when its patch is refused.
pub fn delete_and_create(client: &mut Client, manifest: &Manifest, object: Value, live: &Value) -> Done<Value> {
    remove(client, manifest)?;
    client.send(&manifest.identity, Verb::Create(object), Typed::Manifest(manifest)).map_err(|refusal| {
        // kubectl tries to put the old object back, with the `resourceVersion` taken off.
        let mut old = live.clone();
        edit::clear(&mut old, "metadata.resourceVersion");
        client.request(&manifest.identity, Verb::Create(old));
        Stop::server(&refusal)
    })
}

/// Deletes the object and waits until it is gone. False if it was not there.
fn remove(client: &mut Client, manifest: &Manifest) -> Done<bool> {
    let identity = &manifest.identity;
    if client.cluster.get(identity).is_err() {
        return Ok(false);
    }
    let mut options = delete::options_with(client, None)?;
    options.grace = client.arguments.integer("grace-period").filter(|seconds| *seconds >= 0);
    client.request(identity, Verb::Delete(options)).object().map_err(|refusal| Stop::server(&refusal))?;
    let label = excerpt(&identity.label());
    let message = format!("`--force` deletes {label} and creates a new one. It has another uid, and no `status`.");
    client.reply.advise(Advice::warning("recreated", message));
    while client.cluster.get(identity).is_ok()
        && let Some(step) = client.cluster.step()
    {
        client.reply.steps.push(step);
    }
    match client.cluster.get(identity) {
        Ok(_) => Err(Stop::refused(format!("context deadline exceeded\n{label} was deleted, and has not gone."))),
        Err(_) => Ok(true),
    }
}
