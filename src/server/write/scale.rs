//! The `scale` subresource. The request is made to a Scale that stands for the object, and then carried over to it.

use super::request::{Handler, Write};
use crate::patch::FieldSet;
use crate::schema::{Definition, Release};
use crate::server::answer::{Answer, Stored};
use crate::server::cause::Cause;
use crate::server::context::Context;
use crate::server::kinds::KindRules;
use crate::server::owners::{Entry, MANAGED_FIELDS, Manager, Operation, Owners};
use crate::server::status::Status;
use crate::server::target::Target;
use crate::value::edit::{copy, get, literal, set, text_at};
use crate::value::{Value, entries_of, items_of, sort_by, text_of};
use std::collections::HashSet;

const REPLICAS: &str = "spec.replicas";
const SCALE_VERSION: &str = "autoscaling/v1";
/// The server cannot apply to the scale of a custom resource whose replicas nobody owns.
const UNOWNED_CUSTOM_SCALE: &str = "failed to create manager for existing fields: failed to convert live object \
    (/; autoscaling/v1, Kind=Scale) to proper version: request to convert CR to an invalid group/version: autoscaling/v1";
/// The Scale of a custom resource is not validated. The resource itself is.
const BUILTIN_RULES: KindRules =
    KindRules { check_endpoint: |scale, _| scale.get(REPLICAS).non_negative(), ..KindRules::MODELLED };

/// Where an object keeps what its Scale shows.
struct ScaleFields<'a> {
    wanted: &'a str,
    actual: &'a str,
    selector: Option<&'a str>,
}

impl<'a> ScaleFields<'a> {
    const BUILTIN: Self = Self { wanted: REPLICAS, actual: "status.replicas", selector: Some("spec.selector") };

    fn of(release: &Release, object: &Value, definition: Option<&'a Definition>) -> Option<Self> {
        if let Some(builtin) = release.version_of(object) {
            return builtin.has_scale.then_some(Self::BUILTIN);
        }
        let paths = definition?.scale.as_ref()?;
        Some(Self {
            wanted: paths.spec_replicas.trim_start_matches('.'),
            actual: paths.status_replicas.trim_start_matches('.'),
            selector: paths.label_selector.as_ref().map(|path| path.trim_start_matches('.')),
        })
    }

    fn scale(&self, object: &Value) -> Value {
        let mut scale =
            literal(r#"{"apiVersion":"autoscaling/v1","kind":"Scale","metadata":{},"spec":{},"status":{}}"#);
        for field in ["creationTimestamp", "name", "namespace", "resourceVersion", "uid"] {
            copy(&mut scale["metadata"], field, &object["metadata"]);
        }
        let wanted = get(object, self.wanted).as_i64().unwrap_or(0);
        if wanted != 0 {
            set(&mut scale, REPLICAS, wanted);
        }
        set(&mut scale, "status.replicas", get(object, self.actual).as_i64().unwrap_or(0));
        let selector = self.selector.map(|field| selector_text(get(object, field))).unwrap_or_default();
        if !selector.is_empty() {
            set(&mut scale, "status.selector", selector);
        }
        scale
    }
}

/// The Scale that stands for an object. None if its kind has no such subresource.
pub fn scale_of(release: &Release, object: &Value, definition: Option<&Definition>) -> Option<Value> {
    Some(ScaleFields::of(release, object, definition)?.scale(object))
}

/// A `LabelSelector` or a plain map of labels, as the `labelSelector` parameter takes it.
pub fn selector_text(selector: &Value) -> String {
    if let Some(text) = selector.as_str() {
        return text.into();
    }
    let labels = entries_of(selector.get("matchLabels").unwrap_or(selector));
    let mut terms: Vec<_> = labels.filter_map(|(key, value)| Some(format!("{key}={}", value.as_str()?))).collect();
    terms.extend(items_of(&selector["matchExpressions"]).iter().map(expression_text));
    sort_by(&mut terms, Ord::cmp);
    terms.join(",")
}

fn expression_text(expression: &Value) -> String {
    let key = text_at(expression, "key");
    let mut values: Vec<_> = items_of(&expression["values"]).iter().map(text_of).collect();
    sort_by(&mut values, Ord::cmp);
    match text_at(expression, "operator") {
        "Exists" => key.into(),
        "DoesNotExist" => format!("!{key}"),
        operator => format!("{key} {} ({})", operator.to_ascii_lowercase(), values.join(",")),
    }
}

pub(super) fn write(parent: &Write, answer: &mut Answer, handle: Handler) -> Result<Stored, Status> {
    let Some(fields) = ScaleFields::of(parent.context.release, parent.old, parent.target.definition) else {
        return Err(parent.target.no_endpoint(parent.old));
    };
    let in_parent = FieldSet::of_field(fields.wanted);
    let mut owners = Owners::of(parent.old).unwrap_or_default();
    let mut scale = fields.scale(parent.old);
    set(&mut scale, MANAGED_FIELDS, owners_in_scale(&owners, &in_parent).to_value());

    let scale = write_scale(parent, &scale, answer, handle)?.object;

    let mut object = parent.old.clone();
    set(&mut object, fields.wanted, get(&scale, REPLICAS).as_i64().unwrap_or(0));
    // An object that has no owners on record gets none from a write to its scale.
    if !get(parent.old, MANAGED_FIELDS).is_null() {
        carry_owners_back(&mut owners, &scale, text_at(parent.old, "apiVersion"), &in_parent);
    }
    answer.merged = Some(object.clone());
    // Admission has seen the Scale, and never sees the object behind it.
    let context = Context { admission: None, ..*parent.context };
    Write { subresource: None, context: &context, ..*parent }.store(object, owners, answer)
}

fn write_scale(parent: &Write, scale: &Value, answer: &mut Answer, handle: Handler) -> Result<Stored, Status> {
    let context = Context { kind: None, ..*parent.context };
    let rules = if parent.target.is_custom() { &KindRules::MODELLED } else { &BUILTIN_RULES };
    let target = Target { rules, parent: Some(&parent.target.kind), ..Target::of(scale, &context) };
    let layout = context.release.layout_of(scale, None);
    let result = handle(&Write { target: &target, layout, old: scale, ..*parent }, answer);
    answer.rejected = None;
    if parent.target.is_custom() && answer.applied.as_ref().is_some_and(|applied| applied.first) {
        return Err(Status::new(500, UNOWNED_CUSTOM_SCALE, Cause::ServerBug));
    }
    result
}

/// Whoever owns the object's replicas owns the Scale's.
fn owners_in_scale(owners: &Owners, in_parent: &FieldSet) -> Owners {
    let in_scale = FieldSet::of_field(REPLICAS);
    let holders = owners.0.iter().filter(|entry| entry.fields.intersects(in_parent));
    Owners(holders.map(|entry| moved(entry, SCALE_VERSION, &in_scale)).collect())
}

/// Whoever owns the Scale's replicas after the write owns the object's, and nobody else.
fn carry_owners_back(owners: &mut Owners, scale: &Value, api_version: &str, in_parent: &FieldSet) {
    let in_scale = FieldSet::of_field(REPLICAS);
    let mut holders = Owners::of(scale).unwrap_or_default().0;
    holders.retain(|entry| entry.fields.intersects(&in_scale));
    // The server finds only an applier again, since an updater is also known by its version.
    let appliers = holders.iter().filter(|entry| entry.manager.operation == Operation::Apply);
    let appliers: HashSet<_> = appliers.map(|entry| entry.manager.id()).collect();
    let mut staying = HashSet::new();
    for entry in &mut owners.0 {
        if appliers.contains(&entry.manager.id()) && entry.fields.intersects(in_parent) {
            staying.insert(entry.manager.id());
        } else {
            entry.fields.remove(in_parent);
        }
    }
    owners.0.retain(|entry| !entry.fields.is_empty());
    let newcomers = holders.iter().filter(|entry| !staying.contains(&entry.manager.id()));
    owners.0.extend(newcomers.map(|entry| moved(entry, api_version, in_parent)));
}

/// The server loses the time on the way.
fn moved(entry: &Entry, api_version: &str, fields: &FieldSet) -> Entry {
    let manager = Manager { api_version: api_version.into(), ..entry.manager.clone() };
    Entry { manager, time: String::new(), fields: fields.clone() }
}
