//! `kubectl diff`: an apply as a dry run, set beside what is stored.

use super::apply;
use crate::cluster::Verb;
use crate::kubectl::client::{Client, Manifest, Typed, as_printed};
use crate::kubectl::flags::DryRun;
use crate::kubectl::stop::{Done, Stop};
use crate::patch::{ClientApply, without_last_applied};
use crate::report::{Format, PatchType};
use crate::schema::kinds::SECRET;
use crate::schema::version_of;
use crate::text;
use crate::value::{Value, entries_of, sort_by, text_of};
use imara_diff::{Algorithm, Diff, Hunk, InternedInput};

const CONTEXT_LINES: u32 = 3;

pub fn run(client: &mut Client) -> Done {
    client.require_files("diff")?;
    let server_side = apply::choose_side(client)?;
    client.dry_run = Some(DryRun::Server);
    let mut diffs = Vec::new();
    for manifest in client.manifests()? {
        apply::check_name(&manifest, true)?;
        let live = client.live(&manifest)?.unwrap_or_default();
        let merged = merged(client, &manifest, &live, server_side)?;
        let [mut live, mut merged] =
            [live, merged].map(|it| as_printed(it, client.arguments.is_on("show-managed-fields")));
        if manifest.identity.kind.is(SECRET) {
            mask(&mut live, &mut merged);
        }
        diffs.push((file_name(&manifest), unified_diff(&live, &merged)));
    }
    diffs.retain(|(_, hunks)| !hunks.is_empty() && !client.has_failed());
    sort_by(&mut diffs, |a, b| a.0.cmp(&b.0));
    for (name, hunks) in diffs {
        client
            .reply
            .write(&format!("diff -u -N LIVE/{name} MERGED/{name}\n--- LIVE/{name}\n+++ MERGED/{name}\n{hunks}"));
        client.reply.differs = true;
    }
    Ok(())
}

fn merged(client: &mut Client, manifest: &Manifest, live: &Value, server_side: bool) -> Done<Value> {
    let file = manifest.value.clone();
    let (verb, typed) = if server_side {
        (Verb::Patch(PatchType::Apply, file), Typed::Manifest(manifest))
    } else if live.is_null() {
        (Verb::Create(file), Typed::Manifest(manifest))
    } else {
        let ClientApply { patch_type, patch, .. } =
            apply::three_way(client, manifest, live, &without_last_applied(file))?;
        if entries_of(&patch).next().is_none() {
            return Ok(live.clone());
        }
        (Verb::Patch(patch_type, patch), Typed::ClientApply(manifest))
    };
    client.send(&manifest.identity, verb, typed).map_err(|refusal| Stop::server(&refusal))
}

/// `apps.v1.Deployment.shop.web`
fn file_name(Manifest { identity, value, .. }: &Manifest) -> String {
    let (kind, version) = (&identity.kind, version_of(text_of(&value["apiVersion"])));
    let name = format!("{}.{version}.{}.{}.{}", kind.group(), kind.name, identity.namespace, identity.name);
    name.trim_start_matches('.').into()
}

/// A Secret's values are hidden, but it shows which of them change.
fn mask(live: &mut Value, merged: &mut Value) {
    let [old, new] = [live["data"].clone(), merged["data"].clone()];
    for (object, other, changed) in [(live, new, "*** (before)"), (merged, old, "*** (after)")] {
        for (key, value) in object.get_mut("data").and_then(Value::as_object_mut).into_iter().flatten() {
            *value = if other.get(key).is_some_and(|other| other != value) { changed } else { "***" }.into();
        }
    }
}

/// The hunks that `diff -u` prints for two objects as YAML. Null stands for no object.
pub fn unified_diff(before: &Value, after: &Value) -> String {
    let [before, after] =
        [before, after].map(|it| if it.is_null() { String::new() } else { text::write(it, Format::Yaml) });
    let input = InternedInput::new(before.as_str(), after.as_str());
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_no_heuristic(&input);
    let [old, new] = [&before, &after].map(|text| text.lines().collect::<Vec<_>>());
    let hunks: Vec<_> = diff.hunks().collect();
    let groups = hunks.chunk_by(|a, b| b.before.start - a.before.end <= 2 * CONTEXT_LINES);
    groups.filter_map(|group| printed(group, &old, &new)).collect()
}

fn printed(group: &[Hunk], old: &[&str], new: &[&str]) -> Option<String> {
    let (first, last) = (group.first()?, group.last()?);
    let lead = first.before.start.min(CONTEXT_LINES);
    let trail = (old.len() as u32 - last.before.end).min(CONTEXT_LINES);
    let range = |start: u32, end: u32| match end + trail - (start - lead) {
        0 => "0,0".to_string(),
        1 => (start - lead + 1).to_string(),
        count => format!("{},{count}", start - lead + 1),
    };
    let mut text = format!(
        "@@ -{} +{} @@\n",
        range(first.before.start, last.before.end),
        range(first.after.start, last.after.end)
    );
    let mut add = |sign: &str, lines: &[&str], start: u32, end: u32| {
        lines.iter().take(end as usize).skip(start as usize).for_each(|line| text.extend([sign, line, "\n"]));
    };
    let mut done = first.before.start - lead;
    for Hunk { before, after } in group {
        add(" ", old, done, before.start);
        add("-", old, before.start, before.end);
        add("+", new, after.start, after.end);
        done = before.end;
    }
    add(" ", old, done, done + trail);
    Some(text)
}
