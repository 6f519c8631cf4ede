//! A POST.

use crate::report::distinct;
use crate::server::answer::{Answer, Stored};
use crate::server::context::Context;
use crate::server::decode::Decoder;
use crate::server::owners::{MANAGED_FIELDS, Operation, Owners};
use crate::server::status::Status;
use crate::server::target::Target;
use crate::server::validation::{Fault, metadata};
use crate::server::write::decoding::read;
use crate::server::write::{Handler, Options, Write};
use crate::value::Value;
use crate::value::edit::{clear, copy, empty_map, fill, get, set};

/// The caller has given the manifest its name, if it has only `generateName`. When the object is refused, `rejected`
/// still holds it as it would have been stored.
pub fn create_new(manifest: &Value, context: &Context) -> Answer {
    serve_new(manifest, context, &|write, answer| create(write, manifest, answer))
}

pub(super) fn serve_new(manifest: &Value, context: &Context, handle: Handler) -> Answer {
    let target = Target::of(manifest, context);
    let mut answer = Answer::new(Value::Null);
    answer.caveats = target.validator().caveats(None);
    answer.warnings.extend(target.deprecation());
    let layout = context.release.layout_of(manifest, target.definition);
    let write = Write { target: &target, layout, old: &Value::Null, subresource: None, context };
    let result = handle(&write, &mut answer);
    answer.result = overruled(result, target.find_endpoint(manifest, None), &mut answer);
    answer.warnings = distinct(answer.warnings.into_iter());
    answer
}

/// An earlier stage's refusal counts, though the later ones ran to give a best effort at the object.
fn overruled(
    result: Result<Stored, Status>,
    earlier: Result<(), Status>,
    answer: &mut Answer,
) -> Result<Stored, Status> {
    let Err(status) = earlier else { return result };
    if let Ok(stored) = result {
        answer.rejected = Some(stored.object);
    }
    Err(status)
}

fn create(write: &Write, manifest: &Value, answer: &mut Answer) -> Result<Stored, Status> {
    answer.merged = Some(manifest.clone());
    let mut object = manifest.clone();
    if write.target.has_status {
        reset_status(&mut object, &Value::Null, write.target);
    }
    let decoded = read(write, &mut object, Decoder::Json, Vec::new(), answer).map_err(|why| why.of_object(manifest));
    answer.warnings.extend(metadata::drop_repeated_owners(&mut object, ""));
    if write.context.options.field_manager.is_some() {
        record_creator(write, manifest, &mut object);
    }
    let result = store_new(write, object, answer);
    overruled(result, write.check_options(Options::Create).and(decoded), answer)
}

fn record_creator(write: &Write, manifest: &Value, object: &mut Value) {
    (write.target.rules.convert)(object);
    let mut owned = object.clone();
    (write.target.rules.late_defaults)(&mut owned);
    let tracker = write.tracker(Operation::Update, manifest);
    let mut owners = Owners::of(object).unwrap_or_default();
    tracker.record(&mut owners, tracker.changes(&write.target.blank(), &owned));
    set(object, MANAGED_FIELDS, owners.to_value());
}

/// From a decoded object, with its owners on record, to the stored one.
pub(super) fn store_new(write: &Write, mut object: Value, answer: &mut Answer) -> Result<Stored, Status> {
    let mutated = write.mutate(&mut object, answer);
    prepare_new(write, &mut object);
    if let Err(status) = mutated {
        answer.rejected = Some(object);
        return Err(status);
    }
    let mut findings = write.validate(&object);
    if let Some(sent) = &answer.merged {
        show_as_sent(&mut findings.faults, sent);
    }
    // The answer is read back from storage.
    write.target.apply_defaults(&mut object);
    let object = write.judge(object, findings, answer)?;
    Ok(Stored::new(object, true))
}

/// Decoding drops an empty map or list, and the server's message still tells it from an absent one.
fn show_as_sent(faults: &mut [Fault], sent: &Value) {
    for fault in faults.iter_mut().filter(|fault| fault.value == Some(Value::Null)) {
        let value = get(sent, &fault.field);
        if *value == empty_map() || value.as_array().is_some_and(Vec::is_empty) {
            fault.value = Some(value.clone());
        }
    }
}

fn prepare_new(write: &Write, object: &mut Value) {
    let target = write.target;
    if target.has_status {
        reset_status(object, &target.blank(), target);
        target.apply_defaults(object);
    }
    assign_metadata(object, target, write.context);
    (target.rules.convert)(object);
    target.prepare(object, None);
}

/// Gives the object the status of `blank`, but for the fields that its creator may set.
fn reset_status(object: &mut Value, blank: &Value, target: &Target) {
    let mut reset = empty_map();
    copy(&mut reset, "status", blank);
    for field in target.rules.status_on_create {
        copy(&mut reset, field, object);
    }
    copy(object, "status", &reset);
}

fn assign_metadata(object: &mut Value, target: &Target, context: &Context) {
    set(object, "metadata.resourceVersion", context.resource_version.unwrap_or(1).to_string());
    let Some(metadata) = object.get_mut("metadata") else { return };
    if target.kind.namespaced {
        fill(metadata, "namespace", "default");
    } else {
        clear(metadata, "namespace");
    }
    if let Some(uid) = context.uid {
        set(metadata, "uid", uid);
    }
    set(metadata, "creationTimestamp", context.time());
    clear(metadata, "deletionTimestamp");
    clear(metadata, "deletionGracePeriodSeconds");
    if target.rules.generation.starts_at_one() {
        set(metadata, "generation", 1);
    }
}
