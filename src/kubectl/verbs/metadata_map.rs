//! What `kubectl label` and `kubectl annotate` share: each sends a merge patch of one map.

use crate::apiserver::{Identity, Verb};
use crate::kubectl::client::{Changes, Client};
use crate::kubectl::stop::{Done, Stop};
use crate::patch::{self, Guards};
use crate::report::PatchType;
use crate::schema::Shape;
use crate::value::{Path, Value, edit, entries_of, text_of};
use std::sync::Arc;

/// `noun` is `label` or `annotation`.
pub fn read_changes(client: &mut Client, noun: &str) -> Done<Changes> {
    let changes = client.take_changes(noun)?;
    if changes.is_empty() && !client.arguments.is_on("list") {
        return Err(Stop::usage(format!("at least one {noun} update is required")));
    }
    if client.arguments.text("resource-version").is_some() && !client.names_one_object() {
        return Err(Stop::usage("--resource-version may only be used with a single resource"));
    }
    Ok(changes)
}

/// kubectl's complaint about each value that only `--overwrite` may replace.
pub fn overwritten(client: &Client, changes: &Changes, map: &Value) -> Vec<String> {
    if client.arguments.is_on("overwrite") {
        return Vec::new();
    }
    let mut complaints = Vec::new();
    for (key, value) in &changes.set {
        if let Some(stored) = map[key].as_str()
            && stored != value
        {
            complaints.push(format!("'{key}' already has a value ({stored})"));
        }
    }
    complaints
}

/// The map is there afterwards, even if it is empty.
pub fn edited(client: &Client, object: &Value, field: &str, changes: &Changes) -> Value {
    let mut map = object["metadata"][field].as_object().cloned().unwrap_or_default();
    for (key, value) in &changes.set {
        map.insert(key.clone(), value.as_str().into());
    }
    map.retain(|key, _| !changes.removed.contains(key));
    let mut edited = object.clone();
    Path::of(&["metadata", field]).put(&mut edited, map.into());
    client.record(&mut edited);
    edited
}

/// `--list`, in the order of the keys. kubectl's own order is random.
pub fn list(client: &mut Client, identity: &Identity, object: &Value, field: &str) {
    let mut indent = "";
    if !client.names_one_object() {
        let Identity { kind, name, .. } = identity;
        client.reply.print(&format!("Listing {field} for {}.{}/{name}:", kind.name, kind.group()));
        indent = " ";
    }
    let mut map = object["metadata"][field].clone();
    map.sort_all_objects();
    for (key, value) in entries_of(&map) {
        client.reply.print(&format!("{indent}{key}={}", text_of(value)));
    }
}

/// Gives the object that results.
pub fn send(client: &mut Client, identity: &Arc<Identity>, object: &Value, edited: &Value) -> Done<Value> {
    if client.sends_no_write() {
        return Ok(edited.clone());
    }
    let patch = patch::create(PatchType::Merge, object, edited, Shape::default(), Guards::None);
    let mut patch = patch.map_err(|error| Stop::refused(error.to_string()))?;
    edit::set(&mut patch, "metadata.resourceVersion", client.arguments.text("resource-version"));
    Ok(client.send_own(identity, Verb::merge(patch))?.object.value())
}
