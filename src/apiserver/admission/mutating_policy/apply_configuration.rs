//! A mutation of the type `ApplyConfiguration`: the merge of server-side apply, with no owners and nothing removed.

use super::patching::{NESTED_LITERAL, Patching, Trouble, check_type_names, fields_of, plain, type_of};
use crate::patch::apply::{Misfit, MisfitKind, merge, misfits};
use crate::report::PatchType;
use crate::schema::kinds::is_kind;
use crate::schema::{Form, Layout};
use crate::server::custom::LITERAL_KEY;
use crate::server::{MutationEffect, describe_kind};
use crate::value::edit::copy;
use crate::value::{Path, Value, entries_of, go_format, items_of};

const ATOMIC: &str = "An atomic list or map can only be replaced whole, which an `ApplyConfiguration` may not do. \
    Use a `JSONPatch` for it.";
const NULL: &str = "An `ApplyConfiguration` cannot remove a field. Use a `JSONPatch` for that.";
const SCALE: &str = "The server has no schema to merge a Scale by. Use a `JSONPatch` for it.";
const DUPLICATES: &str = "a list in the object has two entries with one key. Kubernetes 1.34 fails to merge into it, \
    and that later releases do not is only read from their source";

pub fn apply(patching: &mut Patching) -> Result<MutationEffect, Trouble> {
    if type_of(patching.result) != Some("Object") {
        return Err(Trouble::Unknown("its result is not an `Object`".into()));
    }
    check_type_names(patching.result)?;
    if is_kind(patching.object, ("autoscaling", "Scale")) {
        return Err(unfit(&format!("no corresponding type for {}", describe_kind(patching.object)), SCALE));
    }
    let layout = patching.layout();
    let mut unreadable = None;
    let mut configuration = as_go_sees_it(patching.result, layout, &mut unreadable);
    copy(&mut configuration, "apiVersion", patching.object);
    copy(&mut configuration, "kind", patching.object);
    check_fit(&misfits(&configuration, layout), unreadable)?;

    let mut atomic = Vec::new();
    find_atomic(&configuration, layout, &Path::root(), &mut atomic);
    if !atomic.is_empty() {
        let why = format!("may not mutate atomic arrays, maps or structs: {}", atomic.join(", "));
        return Err(Trouble::failed(format!("error applying patch: invalid ApplyConfiguration: {why}"), ATOMIC));
    }
    check_original(patching)?;
    let merged = merge(patching.object, &configuration, layout);
    patching.read(merged, PatchType::Apply).map(MutationEffect::Applied).map_err(|why| {
        Trouble::failed(
            format!("unable to convert unstructured object to {}: {why}", describe_kind(patching.object)),
            "",
        )
    })
}

/// A null and a nested literal reach the merge as Go values of their own, which fit no field. Each becomes a scalar
/// that prints as that value does, and `unreadable` gets the hint for it.
fn as_go_sees_it(part: &Value, layout: Layout, unreadable: &mut Option<&'static str>) -> Value {
    if let Some(literal) = part.get(LITERAL_KEY) {
        *unreadable = Some(NESTED_LITERAL);
        return go_format(&plain(literal)).into();
    }
    match part {
        Value::Null => {
            *unreadable = Some(NULL);
            if layout.form() == Form::String { 0.into() } else { "NULL_VALUE".into() }
        }
        Value::Array(items) => items.iter().map(|item| as_go_sees_it(item, layout.item(), unreadable)).collect(),
        Value::Object(_) => fields_of(part)
            .map(|(name, value)| {
                (name.clone(), as_go_sees_it(value, layout.member(name).unwrap_or_default().0, unreadable))
            })
            .collect(),
        scalar => scalar.clone(),
    }
}

fn check_fit(misfits: &[Misfit], unreadable: Option<&'static str>) -> Result<(), Trouble> {
    if misfits.is_empty() && unreadable.is_none() {
        return Ok(());
    }
    let why =
        if misfits.is_empty() { "a value has no form that the schema knows".into() } else { Misfit::list(misfits) };
    Err(unfit(&why, unreadable.unwrap_or_default()))
}

fn unfit(why: &str, hint: &'static str) -> Trouble {
    Trouble::failed(format!("error applying patch: failed to convert patch object to typed object: {why}"), hint)
}

/// A custom resource is not pruned between two mutations, so an earlier one may have left it unfit to merge into.
fn check_original(patching: &mut Patching) -> Result<(), Trouble> {
    let all = misfits(patching.object, patching.layout());
    let (duplicates, others): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|misfit| misfit.kind == MisfitKind::DuplicateKey);
    if !duplicates.is_empty() {
        patching.unmeasured = Some(DUPLICATES);
    }
    if others.is_empty() || patching.definition.is_none() {
        return Ok(());
    }
    let why = Misfit::list(&others);
    Err(Trouble::failed(format!("error applying patch: failed to convert original object to typed object: {why}"), ""))
}

/// The server looks only into the fields that the schema names.
fn find_atomic(value: &Value, layout: Layout, path: &Path, found: &mut Vec<String>) {
    if (value.is_object() || value.is_array()) && !layout.is_granular(value) {
        found.push(format!(".{path}"));
    }
    for (name, member) in entries_of(value) {
        if let Some((layout, true)) = layout.member(name) {
            find_atomic(member, layout, &path.key(name), found);
        }
    }
    for (index, item) in items_of(value).iter().enumerate() {
        find_atomic(item, layout.item(), &path.index(index), found);
    }
}
