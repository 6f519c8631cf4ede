//! The `scale` subresource. The request is made to a Scale that stands for the object, and then carried over to it.

use super::request::{Handler, Write};
use crate::patch::FieldSet;
use crate::schema::{Definition, Layout, resource_of};
use crate::server::answer::{Answer, Cause, Refusal, Stored};
use crate::server::kinds::Kind;
use crate::server::owners::{Entry, MANAGED_FIELDS, Manager, Operation, Owners};
use crate::server::target::Target;
use crate::value::edit::{copy, get, literal, set, text_at};
use crate::value::{Value, entries_of, items_of, text_of};
use std::collections::HashSet;

const REPLICAS: &str = "spec.replicas";
const SCALE_VERSION: &str = "autoscaling/v1";
/// The server cannot apply to the scale of a custom resource whose replicas nobody owns.
const UNOWNED_CUSTOM_SCALE: &str = "failed to create manager for existing fields: failed to convert live object \
    (/; autoscaling/v1, Kind=Scale) to proper version: request to convert CR to an invalid group/version: autoscaling/v1";
const RULES: Kind = Kind { check: |scale| scale.get(REPLICAS).non_negative(), ..Kind::MODELLED };

/// Where the object keeps its wanted replicas, its actual replicas and its selector.
fn fields<'a>(object: &Value, definition: Option<&'a Definition>) -> Option<[&'a str; 3]> {
    match resource_of(object) {
        Some(resource) => resource.has_scale.then_some([REPLICAS, "status.replicas", "spec.selector"]),
        None => definition?.scale.as_ref().map(|paths| {
            let selector = paths.label_selector.as_deref().unwrap_or("no selector");
            [&paths.spec_replicas, &paths.status_replicas, selector].map(|path| path.trim_start_matches('.'))
        }),
    }
}

/// None if the kind has no such subresource.
pub fn scale_of(object: &Value, definition: Option<&Definition>) -> Option<Value> {
    let [wanted, actual, selector] = fields(object, definition)?;
    let mut scale = literal(r#"{"apiVersion":"autoscaling/v1","kind":"Scale","metadata":{},"spec":{},"status":{}}"#);
    for field in ["creationTimestamp", "name", "namespace", "resourceVersion", "uid"] {
        copy(&mut scale["metadata"], field, &object["metadata"]);
    }
    set(&mut scale, REPLICAS, get(object, wanted).as_i64().filter(|count| *count != 0));
    set(&mut scale, "status.replicas", get(object, actual).as_i64().unwrap_or(0));
    set(&mut scale, "status.selector", Some(selector_text(get(object, selector))).filter(|text| !text.is_empty()));
    Some(scale)
}

fn selector_text(selector: &Value) -> String {
    let labels = entries_of(selector.get("matchLabels").unwrap_or(selector));
    let mut terms: Vec<_> = labels.filter_map(|(key, value)| Some(format!("{key}={}", value.as_str()?))).collect();
    for term in items_of(&selector["matchExpressions"]) {
        let (key, values) = (text_at(term, "key"), items_of(&term["values"]).iter().map(text_of).collect::<Vec<_>>());
        terms.push(match text_at(term, "operator") {
            "Exists" => key.into(),
            "DoesNotExist" => format!("!{key}"),
            operator => format!("{key} {} ({})", operator.to_lowercase(), values.join(",")),
        });
    }
    terms.sort_unstable();
    selector.as_str().map_or_else(|| terms.join(","), String::from)
}

pub(super) fn write(parent: &Write, answer: &mut Answer, handle: Handler) -> Result<Stored, Refusal> {
    let (old, definition) = (parent.old, parent.target.definition);
    let (Some([wanted, ..]), Some(mut scale)) = (fields(old, definition), scale_of(old, definition)) else {
        return Err(parent.target.no_endpoint(old));
    };
    let (in_parent, in_scale) = (FieldSet::of_field(wanted), FieldSet::of_field(REPLICAS));
    let mut owners = Owners::of(old).unwrap_or_default();
    let holders = owners.0.iter().filter(|entry| entry.fields.intersects(&in_parent));
    let holders = Owners(holders.map(|entry| moved(entry, SCALE_VERSION, &in_scale)).collect());
    set(&mut scale, MANAGED_FIELDS, holders.to_value());

    let target = Target { rules: &RULES, parent: Some(parent.target), ..Target::of(&scale, parent.context) };
    let inner = Write { target: &target, layout: Layout::of(&scale, None), old: &scale, ..*parent };
    let scaled = handle(&inner, answer).inspect_err(|_| answer.rejected = None);
    if parent.target.is_custom() && answer.applied.as_ref().is_some_and(|applied| applied.first) {
        return Err(Refusal::new(500, UNOWNED_CUSTOM_SCALE, Cause::ServerBug));
    }
    let scaled = scaled?;

    let mut object = old.clone();
    set(&mut object, wanted, get(&scaled.object, REPLICAS).as_i64().unwrap_or(0));
    let mut holders = Owners::of(&scaled.object).unwrap_or_default().0;
    holders.retain(|entry| entry.fields.intersects(&in_scale));
    // The server finds only an applier again, since an updater is also known by its version.
    let appliers = holders.iter().filter(|entry| entry.manager.operation == Operation::Apply);
    let (appliers, mut staying): (HashSet<_>, _) = (appliers.map(|entry| entry.manager.id()).collect(), HashSet::new());
    owners.0.retain_mut(|entry| {
        match appliers.contains(&entry.manager.id()) && entry.fields.intersects(&in_parent) {
            true => drop(staying.insert(entry.manager.id())),
            false => entry.fields.remove(&in_parent),
        }
        !entry.fields.is_empty()
    });
    let newcomers = holders.iter().filter(|entry| !staying.contains(&entry.manager.id()));
    // An object that has no owners on record gets none from a write to its scale.
    if !get(old, MANAGED_FIELDS).is_null() {
        owners.0.extend(newcomers.map(|entry| moved(entry, text_at(old, "apiVersion"), &in_parent)));
    }
    answer.merged = Some(object.clone());
    Write { subresource: None, ..*parent }.store(object, owners, answer)
}

/// The server loses the time on the way.
fn moved(entry: &Entry, api_version: &str, fields: &FieldSet) -> Entry {
    let manager = Manager { api_version: api_version.into(), ..entry.manager.clone() };
    Entry { manager, time: String::new(), fields: fields.clone() }
}
