//! `kubectl label` and `kubectl annotate`, which send a merge patch of one map.

use crate::cluster::{Identity, Verb};
use crate::kubectl::client::{CHANGE_CAUSE, Changes, Client, Typed, Unnamed};
use crate::kubectl::flags::DryRun;
use crate::kubectl::stop::{Done, Stop};
use crate::patch::{self, Guards};
use crate::report::PatchType;
use crate::schema::Shape;
use crate::server::validation::formats::names;
use crate::value::{Path, Value, edit, go_quote};

pub fn label(client: &mut Client) -> Done {
    let changes = read(client, "label")?;
    for (key, value) in &changes.set {
        let (word, faults) = (format!("{key}={value}"), names::label_value(value));
        if value.contains('=') {
            return Err(Stop::usage(format!("invalid label spec: {word}")));
        } else if !faults.is_empty() {
            return Err(Stop::usage(format!("invalid label value: {}: {}", go_quote(&word), faults.join(";"))));
        }
    }
    if changes.contradiction().is_some() {
        return Err(Stop::usage("can not both modify and remove a label in the same command"));
    }
    client.each_object(Unnamed::Refused, &mut |client, identity, object| {
        let labels = &object["metadata"]["labels"];
        let absent = changes.removed.iter().filter(|key| labels.get(key).is_none());
        for key in absent.filter(|_| client.dry_run != Some(DryRun::Client)) {
            client.reply.print(&format!("label {} not found.", go_quote(key)));
        }
        if let Some(taken) = overwritten(client, &changes, labels).first() {
            return Err(Stop::refused(format!("{taken}, and --overwrite is false")));
        }
        let edited = edited(client, &object, "labels", &changes);
        // kubectl tells by the length of the object's text.
        let done = match edited.to_string().len() < object.to_string().len() {
            _ if edited == object => "not labeled",
            true if !client.arguments.is_on("overwrite") => "unlabeled",
            _ => "labeled",
        };
        send(client, identity, &object, &edited)?;
        client.confirm(identity, &edited, done)
    })?;
    Ok(())
}

pub fn annotate(client: &mut Client) -> Done {
    let changes = read(client, "annotation")?;
    if let Some(key) = changes.contradiction() {
        let message = "can not both modify and remove the following annotation(s) in the same command";
        return Err(Stop::usage(format!("{message}: {key}")));
    }
    client.each_object(Unnamed::Refused, &mut |client, identity, object| {
        let mut guarded = object["metadata"]["annotations"].clone();
        edit::put(&mut guarded, CHANGE_CAUSE, Value::Null);
        let taken = overwritten(client, &changes, &guarded).join("; ");
        if !taken.is_empty() {
            let message = "--overwrite is false but found the following declared annotation(s)";
            return Err(Stop::refused(format!("{message}: {taken}")));
        }
        let edited = edited(client, &object, "annotations", &changes);
        let stored = send(client, identity, &object, &edited)?;
        client.confirm(identity, &stored, "annotated")
    })?;
    Ok(())
}

fn read(client: &mut Client, noun: &str) -> Done<Changes> {
    let changes = client.take_changes(noun)?;
    if changes.is_empty() { Err(Stop::usage(format!("at least one {noun} update is required"))) } else { Ok(changes) }
}

/// kubectl's complaint about each value that only `--overwrite` may replace.
fn overwritten(client: &Client, changes: &Changes, map: &Value) -> Vec<String> {
    let complaint = |(key, value): &(String, String)| {
        let stored = map[key].as_str().filter(|stored| stored != value && !client.arguments.is_on("overwrite"))?;
        Some(format!("'{key}' already has a value ({stored})"))
    };
    changes.set.iter().filter_map(complaint).collect()
}

/// The map is there afterwards, even if it is empty.
fn edited(client: &Client, object: &Value, field: &str, changes: &Changes) -> Value {
    let mut map = object["metadata"][field].as_object().cloned().unwrap_or_default();
    map.extend(changes.set.iter().map(|(key, value)| (key.clone(), value.as_str().into())));
    map.retain(|key, _| !changes.removed.contains(key));
    let mut edited = object.clone();
    Path::of(&["metadata", field]).put(&mut edited, map.into());
    client.record(&mut edited);
    edited
}

fn send(client: &mut Client, identity: &Identity, object: &Value, edited: &Value) -> Done<Value> {
    if client.sends_nothing() {
        return Ok(edited.clone());
    }
    let patch = patch::create(PatchType::Merge, object, edited, Shape::default(), Guards::None);
    let patch = patch.map_err(|error| Stop::refused(error.to_string()))?;
    client
        .send(identity, Verb::Patch(PatchType::Merge, patch), Typed::Nothing)
        .map_err(|refusal| Stop::server(&refusal))
}
