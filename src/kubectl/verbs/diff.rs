//! `kubectl diff`: an apply as a dry run, set beside what is stored.

use super::apply;
use super::command::Command;
use crate::apiserver::Verb;
use crate::kubectl::client::{Client, Manifest, Source};
use crate::kubectl::flags::DryRun;
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::unified_diff::unified_diff;
use crate::patch::{ClientApply, without_last_applied};
use crate::report::PatchType;
use crate::schema::kinds::SECRET;
use crate::schema::version_of;
use crate::value::{Value, entries_of, sort_by, text_of};

pub const COMMAND: Command =
    Command { name: "diff", flags: help::DIFF, not_modelled: &["prune", "prune-allowlist"], field_manager: None, run };

fn run(client: &mut Client) -> Done {
    client.require_files("diff")?;
    apply::prepare(client)?;
    client.options.dry_run = Some(DryRun::Server);
    let mut diffs = Vec::new();
    for manifest in client.manifests()? {
        apply::check_name(&manifest, "")?;
        let live = client.live(&manifest)?.unwrap_or_default();
        let merged = merged(client, &manifest, &live)?;
        let mut live = client.as_printed(live);
        let mut merged = client.as_printed(merged);
        if manifest.identity.kind.is(SECRET) {
            let live_data = live["data"].clone();
            mask(&mut live, &merged["data"], "*** (before)");
            mask(&mut merged, &live_data, "*** (after)");
        }
        let hunks = unified_diff(&live, &merged);
        if !hunks.is_empty() {
            diffs.push((file_name(&manifest), hunks));
        }
    }
    if client.has_failed() {
        return Ok(());
    }
    sort_by(&mut diffs, |a, b| a.0.cmp(&b.0));
    for (name, hunks) in diffs {
        client.reply.print(&format!("diff -u -N LIVE/{name} MERGED/{name}\n--- LIVE/{name}\n+++ MERGED/{name}"));
        client.reply.write(&hunks);
        client.reply.differs = true;
    }
    Ok(())
}

/// What the apply would store.
fn merged(client: &mut Client, manifest: &Manifest, live: &Value) -> Done<Value> {
    let file = manifest.value.clone();
    let result = if client.arguments.is_on("server-side") {
        client.send_manifest(manifest, Verb::Patch(PatchType::Apply, file))
    } else if live.is_null() {
        client.send_manifest(manifest, Verb::Create(file))
    } else {
        let ClientApply { patch_type, patch, .. } =
            apply::three_way(client, manifest, live, &without_last_applied(file))?;
        if entries_of(&patch).next().is_none() {
            return Ok(live.clone());
        }
        client.send(&client.request_for(manifest, Verb::Patch(patch_type, patch)), Source::ClientApply(manifest))
    };
    result.map(|accepted| accepted.object.value()).map_err(Stop::from)
}

/// `apps.v1.Deployment.shop.web`
fn file_name(manifest: &Manifest) -> String {
    let identity = &manifest.identity;
    let kind = &identity.kind;
    let version = version_of(text_of(&manifest.value["apiVersion"]));
    let name = format!("{}.{version}.{}.{}.{}", kind.group(), kind.name, identity.namespace, identity.name);
    name.trim_start_matches('.').into()
}

/// Hides a Secret's values. Those that differ in the other's data become `changed`.
fn mask(secret: &mut Value, other_data: &Value, changed: &str) {
    let Some(data) = secret.get_mut("data").and_then(Value::as_object_mut) else { return };
    for (key, value) in data {
        let differs = other_data.get(key).is_some_and(|other| other != value);
        *value = if differs { changed } else { "***" }.into();
    }
}
