//! A server-side apply: the PATCH that says who owns what, and that creates an object which is not there.

use super::create::{serve_new, store_new};
use crate::patch::apply::misfits;
use crate::report::Caveat;
use crate::server::answer::{AdjustmentKind, Answer, Cause, Refusal, Stored};
use crate::server::context::Context;
use crate::server::decode::Decoder;
use crate::server::owners::{Conflict, MANAGED_FIELDS, Operation, Owners};
use crate::server::target::noting;
use crate::server::validation::metadata;
use crate::server::write::decoding::read;
use crate::server::write::{Write, check_length};
use crate::value::edit::{get, set, text_at};
use crate::value::{Value, json_kind};

pub fn apply_new(manifest: &Value, context: &Context) -> Answer {
    serve_new(manifest, context, &|write, answer| {
        let (mut object, owners) = merge(write, manifest, manifest, answer)?;
        if let Some(uid) = object["metadata"]["uid"].as_str() {
            let reason =
                format!("uid mismatch: the provided object specified uid {uid}, and no existing object was found");
            return Err(write.conflict(&object, &reason));
        }
        set(&mut object, MANAGED_FIELDS, owners.to_value());
        store_new(write, object, answer)
    })
}

pub(super) fn apply(write: &Write, manifest: &Value, answer: &mut Answer) -> Result<Stored, Refusal> {
    let (mut object, owners) = merge(write, write.old, manifest, answer)?;
    noting(&mut object, AdjustmentKind::StringData, &mut answer.adjustments, &write.target.rules.convert);
    write.store(object, owners, answer)
}

/// The decoded object and its owners. `addressee` has the kind and version that the request went to.
fn merge(write: &Write, addressee: &Value, manifest: &Value, answer: &mut Answer) -> Result<(Value, Owners), Refusal> {
    check_length(manifest)?;
    write.check_options("PatchOptions", Operation::Apply)?;
    let mut owners = Owners::of(write.old).map_err(|why| {
        let message = format!("failed to decode managed fields: {why}");
        answer.unreadable_owners = Some(why);
        Refusal::new(500, message, Cause::UnreadableOwners)
    })?;
    check_manifest(write, addressee, manifest)?;
    let tracker = write.tracker(Operation::Apply, addressee);
    let (mut object, applied) = tracker.apply(&mut owners, write.old, &write.target.blank(), manifest);
    answer.merged = Some(object.clone());
    answer.caveats.extend(assumptions(write, applied.first));
    let conflicts = &answer.applied.insert(applied).conflicts;
    if !conflicts.is_empty() && !write.context.options.force {
        return Err(Refusal::new(409, describe_conflicts(conflicts), Cause::FieldConflicts));
    }
    read(write, &mut object, Decoder::Applied, Vec::new(), answer).map_err(|(why, cause)| {
        let (object, kind) = (describe(manifest), describe_kind(manifest));
        let reason = format!("unable to convert unstructured object to {kind}: {why}");
        Refusal::new(500, format!("failed to convert new object ({object}) to proper version: {reason}"), cause)
    })?;
    answer.warnings.extend(metadata::drop_repeated_owners(&mut object, " after mutating admission happens"));
    Ok((object, owners))
}

fn assumptions(write: &Write, is_first: bool) -> impl Iterator<Item = Caveat> {
    let hidden = "The object has no `managedFields`, so it is taken never to have had any. kubectl hides them \
                  without `--show-managed-fields`, and with them other managers may own its fields.";
    let lists = "With no CustomResourceDefinition, a list is taken to be atomic unless `managedFields` shows its keys.";
    let lacks_schema = write.target.is_custom() && write.target.definition.is_none();
    [is_first.then_some(hidden), lacks_schema.then_some(lists)]
        .into_iter()
        .flatten()
        .map(|it| Caveat::Assumed(it.into()))
}

fn check_manifest(write: &Write, addressee: &Value, manifest: &Value) -> Result<(), Refusal> {
    if !manifest.is_object() && !manifest.is_null() {
        let message = format!(
            "error decoding YAML: error unmarshaling JSON: while decoding JSON: \
             json: cannot unmarshal {} into Go value of type map[string]interface {{}}",
            json_kind(manifest)
        );
        return Err(Refusal::new(400, message, Cause::WrongShape));
    }
    if describe_kind(manifest) != describe_kind(addressee) {
        return Err(Refusal::new(400, format!("invalid object type: {}", describe_kind(manifest)), Cause::Identity));
    }
    if get(manifest, MANAGED_FIELDS).is_array() {
        return Err(Refusal::new(400, "metadata.managedFields must be nil", Cause::ManagedFieldsSent));
    }
    let misfits = misfits(manifest, write.layout);
    let messages: Vec<_> = misfits.iter().map(|misfit| misfit.message.as_str()).collect();
    let heading = match messages.len() {
        0 => return Ok(()),
        1 => "",
        _ => "errors:\n  ",
    };
    let message =
        format!("failed to create typed patch object ({}): {heading}{}", describe(manifest), messages.join("\n  "));
    Err(Refusal::new(500, message, Cause::Unappliable(misfits)))
}

/// `shop/web; apps/v1, Kind=Deployment`
fn describe(object: &Value) -> String {
    format!("{}/{}; {}", text_at(object, "metadata.namespace"), text_at(object, "metadata.name"), describe_kind(object))
}

fn describe_kind(object: &Value) -> String {
    let api_version = text_at(object, "apiVersion");
    format!("{}{api_version}, Kind={}", if api_version.contains('/') { "" } else { "/" }, text_at(object, "kind"))
}

fn describe_conflicts(conflicts: &[Conflict]) -> String {
    if let [Conflict { manager, field, .. }] = conflicts {
        return format!("Apply failed with 1 conflict: conflict with {manager}: {field}");
    }
    let mut lines = Vec::new();
    for (index, Conflict { manager, field, .. }) in conflicts.iter().enumerate() {
        if index == 0 || conflicts[index - 1].manager != *manager {
            lines.push(format!("conflicts with {manager}:"));
        }
        lines.push(format!("- {field}"));
    }
    format!("Apply failed with {} conflicts: {}", conflicts.len(), lines.join("\n"))
}
