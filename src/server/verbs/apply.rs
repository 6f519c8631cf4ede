//! A server-side apply: the PATCH that says who owns what, and that creates an object which is not there.

use super::create::{serve_new, store_new};
use crate::patch::apply::{Misfit, misfits};
use crate::report::Caveat;
use crate::server::answer::{AdjustmentKind, Answer, Stored};
use crate::server::cause::Cause;
use crate::server::context::Context;
use crate::server::decode::Decoder;
use crate::server::owners::{Conflict, MANAGED_FIELDS, Operation, Owners};
use crate::server::status::{Status, StatusCause, describe_kind};
use crate::server::target::name_of;
use crate::server::validation::metadata;
use crate::server::write::decoding::{Undecodable, read};
use crate::server::write::{Options, Write, check_length};
use crate::value::edit::{get, set, text_at};
use crate::value::{Value, json_kind};

const NO_OWNERS: &str = "The object has no `managedFields`, so it is taken never to have had any. kubectl hides them \
    without `--show-managed-fields`, and with them other managers may own its fields.";
const ATOMIC_LISTS: &str =
    "With no CustomResourceDefinition, a list is taken to be atomic unless `managedFields` shows its keys.";

pub fn apply_new(manifest: &Value, context: &Context) -> Answer {
    serve_new(manifest, context, &|write, answer| {
        let (mut object, owners) = merge(write, manifest, answer)?;
        if let Some(uid) = object["metadata"]["uid"].as_str() {
            let why =
                format!("uid mismatch: the provided object specified uid {uid}, and no existing object was found");
            return Err(write.target.conflict(&object, &why));
        }
        set(&mut object, MANAGED_FIELDS, owners.to_value());
        store_new(write, object, answer)
    })
}

pub(super) fn apply(write: &Write, manifest: &Value, answer: &mut Answer) -> Result<Stored, Status> {
    let (mut object, owners) = merge(write, manifest, answer)?;
    write.adjust(&mut object, AdjustmentKind::StringData, answer, &write.target.rules.convert);
    write.store(object, owners, answer)
}

/// The decoded object and its owners.
fn merge(write: &Write, manifest: &Value, answer: &mut Answer) -> Result<(Value, Owners), Status> {
    check_length(manifest)?;
    write.check_options(Options::Apply)?;
    let mut owners = Owners::of(write.old).map_err(|why| {
        let message = format!("failed to decode managed fields: {why}");
        answer.unreadable_owners = Some(why);
        Status::new(500, message, Cause::UnreadableOwners)
    })?;
    // This has the kind and the version that the request went to.
    let addressed = if write.old.is_null() { manifest } else { write.old };
    check_manifest(manifest, addressed)?;
    check_fit(write, manifest)?;

    let tracker = write.tracker(Operation::Apply, addressed);
    let earlier_owners = owners.clone();
    let (mut object, mut applied) = tracker.apply(&mut owners, write.old, &write.target.blank(), manifest);
    answer.merged = Some(object.clone());
    write.check_owner_versions(&earlier_owners, &object, Some(&tracker.manager))?;
    if let Some(changes) = write.changes_in_other_version(&owners, &object) {
        tracker.take_over(&mut owners, &changes, write.old, &mut applied);
    }
    if applied.first {
        answer.caveats.push(Caveat::Assumed(NO_OWNERS.into()));
    }
    if write.target.lacks_definition() {
        answer.caveats.push(Caveat::Assumed(ATOMIC_LISTS.into()));
    }
    let conflicts = &answer.applied.insert(applied).conflicts;
    if !conflicts.is_empty() && !write.context.options.force {
        return Err(in_conflict(conflicts));
    }
    read(write, &mut object, Decoder::Applied, Vec::new(), answer).map_err(|why| unconvertible(manifest, why))?;
    answer.warnings.extend(metadata::drop_repeated_owners(&mut object, " after mutating admission happens"));
    Ok((object, owners))
}

fn check_manifest(manifest: &Value, addressed: &Value) -> Result<(), Status> {
    if !manifest.is_object() && !manifest.is_null() {
        let message = format!(
            "error decoding YAML: error unmarshaling JSON: while decoding JSON: \
             json: cannot unmarshal {} into Go value of type map[string]interface {{}}",
            json_kind(manifest)
        );
        return Err(Status::new(400, message, Cause::WrongShape));
    }
    if describe_kind(manifest) != describe_kind(addressed) {
        return Err(Status::other_kind_applied(manifest));
    }
    if get(manifest, MANAGED_FIELDS).is_array() {
        return Err(Status::new(400, "metadata.managedFields must be nil", Cause::ManagedFieldsSent));
    }
    Ok(())
}

fn check_fit(write: &Write, manifest: &Value) -> Result<(), Status> {
    let misfits = misfits(manifest, write.layout);
    if misfits.is_empty() {
        return Ok(());
    }
    let message = format!("failed to create typed patch object ({}): {}", describe(manifest), Misfit::list(&misfits));
    Err(Status::new(500, message, Cause::Unappliable(misfits)))
}

fn unconvertible(manifest: &Value, why: Undecodable) -> Status {
    let message = format!(
        "failed to convert new object ({}) to proper version: unable to convert unstructured object to {}: {}",
        describe(manifest),
        describe_kind(manifest),
        why.message
    );
    Status::new(500, message, why.cause)
}

/// `shop/web; apps/v1, Kind=Deployment`
fn describe(object: &Value) -> String {
    format!("{}/{}; {}", text_at(object, "metadata.namespace"), name_of(object), describe_kind(object))
}

fn in_conflict(conflicts: &[Conflict]) -> Status {
    let causes = conflicts.iter().map(|conflict| StatusCause {
        reason: "FieldManagerConflict",
        message: format!("conflict with {}", conflict.manager),
        field: conflict.field.clone(),
    });
    Status::new(409, describe_conflicts(conflicts), Cause::FieldConflicts).with_causes(causes.collect())
}

fn describe_conflicts(conflicts: &[Conflict]) -> String {
    if let [Conflict { manager, field, .. }] = conflicts {
        return format!("Apply failed with 1 conflict: conflict with {manager}: {field}");
    }
    let mut lines = Vec::new();
    for of_one_manager in conflicts.chunk_by(|a, b| a.manager == b.manager) {
        lines.push(format!("conflicts with {}:", of_one_manager[0].manager));
        lines.extend(of_one_manager.iter().map(|conflict| format!("- {}", conflict.field)));
    }
    format!("Apply failed with {} conflicts: {}", conflicts.len(), lines.join("\n"))
}
