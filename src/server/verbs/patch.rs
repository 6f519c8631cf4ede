//! The first half of a PATCH or a PUT: from the request's body to a decoded object.

use super::create::undecodable;
use super::update::Write;
use crate::patch::{self as algorithm, Dialect, ErrorKind, Trace};
use crate::report::{PatchType, Subresource};
use crate::server::compare::distinct;
use crate::server::decode::{Decoder, Mismatch};
use crate::server::target::{Target, noting, unknown_field_warnings};
use crate::server::validation::metadata;
use crate::server::validation::node::review;
use crate::server::{AdjustmentKind, Answer, Cause, Context, Fault, FaultKind, Refusal, Stored};
use crate::value::edit::{copy, text_at};
use crate::value::{Value, go_format, go_quote, items_of, json_kind};
use std::collections::HashSet;

const MAX_BODY_BYTES: usize = 3 * 1024 * 1024;
const MAX_OPERATIONS: usize = 10_000;
/// All that the server says of a JSON Patch that does not apply.
const REJECTED: &str = "the server rejected our request due to an error in our request";

pub fn patch(
    stored: &Value,
    patch: &Value,
    patch_type: PatchType,
    subresource: Option<Subresource>,
    context: &Context,
) -> Answer {
    serve(stored, subresource, context, &|write, answer| {
        let mut object = apply(write, patch, patch_type, answer)?;
        answer.merged = Some(object.clone());
        let (decoder, dump) = match patch_type {
            PatchType::Strategic => (Decoder::Converter, go_format(patch)),
            // The server quotes the whole patched object here.
            _ => (Decoder::Json, "{…}".into()),
        };
        let undecodable = |message: &str, cause| {
            Refusal::new(422, format!(" \"\" is invalid: patch: Invalid value: {}: {message}", go_quote(&dump)), cause)
        };
        if let Some(Mismatch { path, expected, message }) = read(write, &mut object, decoder, answer) {
            return Err(undecodable(&message, Cause::WrongType { path, expected }));
        }
        if decoder == Decoder::Json {
            check_kind(write, &object, &|message| undecodable(message, Cause::Identity))?;
        }
        answer.warnings.extend(metadata::drop_repeated_owners(&mut object, " after mutating admission happens"));
        store(write, object, answer)
    })
}

/// A PUT.
pub fn update(stored: &Value, object: &Value, subresource: Option<Subresource>, context: &Context) -> Answer {
    serve(stored, subresource, context, &|write, answer| {
        check_length(object)?;
        let mut object = object.clone();
        answer.merged = Some(object.clone());
        if let Some(mismatch) = read(write, &mut object, Decoder::Json, answer) {
            return Err(undecodable(write.old, mismatch));
        }
        check_kind(write, &object, &|message| Refusal::new(400, message, Cause::Identity))?;
        let (sent, stored) = (text_at(&object, "metadata.uid"), text_at(write.old, "metadata.uid"));
        if !sent.is_empty() && sent != stored {
            return Err(write.conflict(&format!(
                "StorageError: invalid object, Code: 4, Key: …, ResourceVersion: 0, \
                 AdditionalErrorMsg: Precondition failed: UID in precondition: {sent}, UID in object meta: {stored}"
            )));
        }
        answer.warnings.extend(metadata::drop_repeated_owners(&mut object, ""));
        store(write, object, answer)
    })
}

type Handler<'a> = &'a dyn Fn(&Write, &mut Answer) -> Result<Stored, Refusal>;

fn serve(stored: &Value, subresource: Option<Subresource>, context: &Context, handle: Handler) -> Answer {
    let target = Target::of(stored, context);
    let mut old = stored.clone();
    let mut mismatches = target.decode(&mut old, Decoder::Json).mismatches;
    target.apply_defaults(&mut old);
    (target.rules.convert)(&mut old);
    if !mismatches.is_empty() {
        // A default may have copied a wrong value to another field.
        mismatches = target.decode(&mut old, Decoder::Json).mismatches;
    }
    let mut own_faults: Vec<_> = mismatches.into_iter().map(|mismatch| as_fault(mismatch, &old)).collect();
    // A custom resource's schema passes over what an update leaves unchanged.
    own_faults.extend(target.validate(&old, Some(&old).filter(|_| !target.is_custom()), None).faults);
    let mut answer = Answer {
        result: Ok(Stored { object: Value::Null, changed: false, removed: false }),
        warnings: Vec::new(),
        before: Value::Null,
        trace: Trace::default(),
        merged: None,
        rejected: None,
        adjustments: Vec::new(),
        own_faults,
        unchecked: target.unchecked(stored, subresource),
    };
    let write = Write { target: &target, old: &old, subresource, context };
    answer.result = target.find_endpoint(&old, subresource).and_then(|()| {
        answer.warnings.extend(target.rules.deprecation.map(String::from));
        handle(&write, &mut answer)
    });
    answer.warnings = distinct(answer.warnings.into_iter());
    answer.before = old;
    answer
}

fn as_fault(Mismatch { path, expected, .. }: Mismatch, object: &Value) -> Fault {
    let (value, detail) = (path.get(object).cloned(), format!("must be {}", expected.phrase()));
    Fault { field: path.to_string(), path, kind: FaultKind::WrongType, value, detail }
}

fn too_large(reason: &str) -> Refusal {
    Refusal::new(413, format!("Request entity too large: {reason}"), Cause::TooLarge)
}

fn check_length(body: &Value) -> Result<(), Refusal> {
    match body.to_string().len() > MAX_BODY_BYTES {
        true => Err(too_large(&format!("limit is {MAX_BODY_BYTES}"))),
        false => Ok(()),
    }
}

fn apply(write: &Write, patch: &Value, patch_type: PatchType, answer: &mut Answer) -> Result<Value, Refusal> {
    if patch_type == PatchType::Strategic && write.target.is_custom() {
        let accepted = "application/json-patch+json, application/merge-patch+json, application/apply-patch+yaml";
        let message =
            format!("the body of the request was in an unknown format - accepted media types include: {accepted}");
        return Err(Refusal::new(415, message, Cause::UnsupportedType));
    }
    check_length(patch)?;
    if let Some(message) = misshapen(patch, patch_type) {
        return Err(Refusal::new(400, message, Cause::WrongShape));
    }
    let count = items_of(patch).len();
    if count > MAX_OPERATIONS {
        return Err(too_large(&format!(
            "The allowed maximum operations in a JSON patch is {MAX_OPERATIONS}, got {count}"
        )));
    }
    if patch.is_null() {
        return Ok(write.old.clone());
    }
    let outcome = algorithm::apply(patch_type, write.old, patch, Dialect::Kubernetes, write.target.shape());
    answer.trace = outcome.trace;
    if answer.trace.copied_bytes > MAX_BODY_BYTES {
        return Err(Refusal::new(422, REJECTED, Cause::TooLarge));
    }
    outcome.result.map_err(|error| {
        let (code, message) = match (patch_type, &error.kind) {
            (_, ErrorKind::Limit) => (413, error.message.as_str()),
            (_, ErrorKind::Crash) => (500, error.message.as_str()),
            (PatchType::Json, _) | (_, ErrorKind::ListOfLists) => (422, REJECTED),
            (PatchType::Merge, _)
            | (_, ErrorKind::BadRetainKeys | ErrorKind::BadPrimitiveList | ErrorKind::BadElementOrder)
                if error.message.to_lowercase().starts_with("invalid") =>
            {
                (400, error.message.as_str())
            }
            _ => (500, error.message.as_str()),
        };
        Refusal::new(code, message.to_owned(), Cause::Patch(Box::new(error)))
    })
}

/// The server's complaint about a body that is not a list of maps, for a JSON Patch, or a map, for the others.
fn misshapen(patch: &Value, patch_type: PatchType) -> Option<String> {
    let (found, wanted) = match (patch_type, patch) {
        (PatchType::Merge, Value::Null) => return Some("Invalid JSON Patch".into()),
        (_, Value::Null) | (PatchType::Merge | PatchType::Strategic, Value::Object(_)) => return None,
        (PatchType::Json, Value::Array(operations)) => (
            operations.iter().find(|operation| !operation.is_object() && !operation.is_null())?,
            "handlers.jsonPatchOp",
        ),
        (PatchType::Json, _) => (patch, "[]handlers.jsonPatchOp"),
        _ => (patch, "map[string]interface {}"),
    };
    let prefix = if patch_type == PatchType::Strategic { "" } else { "error decoding patch: " };
    Some(format!("{prefix}json: cannot unmarshal {} into Go value of type {wanted}", json_kind(found)))
}

/// Decodes and defaults the object, and gives the first wrong type that the stored document does not have too.
fn read(write: &Write, object: &mut Value, decoder: Decoder, answer: &mut Answer) -> Option<Mismatch> {
    let decoding = write.target.decode(object, decoder);
    let own = answer.own_faults.iter().filter(|fault| fault.kind == FaultKind::WrongType);
    let own: HashSet<_> = own.map(Fault::signature).collect();
    let is_new = |mismatch: &Mismatch| !own.contains(&as_fault(mismatch.clone(), object).signature());
    let mismatch = decoding.mismatches.into_iter().find(is_new);
    if mismatch.is_none() {
        answer.warnings.extend(unknown_field_warnings(&decoding.adjustments));
    }
    answer.adjustments = decoding.adjustments;
    noting(object, AdjustmentKind::Defaulted, &mut answer.adjustments, &|object| write.target.apply_defaults(object));
    mismatch
}

/// The JSON decoder goes by the object's own `kind` and `apiVersion`.
fn check_kind(write: &Write, object: &Value, undecodable: &dyn Fn(&str) -> Refusal) -> Result<(), Refusal> {
    let Some(field) = ["kind", "apiVersion"].into_iter().find(|field| object[field] != write.old[field]) else {
        return Ok(());
    };
    let (kind, version) = (text_at(object, "kind"), text_at(object, "apiVersion"));
    Err(match (write.target.is_custom(), text_at(object, field)) {
        _ if !object.is_object() => undecodable("couldn't get version/kind; json parse error"),
        (true, "") if field == "kind" => undecodable("Object 'Kind' is missing in '{…}'"),
        (true, "") => {
            let message = "Internal error occurred: Object 'apiVersion' is missing in 'object has no apiVersion field'";
            Refusal::new(500, message, Cause::Identity)
        }
        (true, _) => {
            let rule = format!("must be {}", text_at(write.old, field));
            let faults = review(object, None, &|root| root.get(field).invalid(&rule)).faults;
            Refusal::invalid(&Target::of(object, write.context).kind_and_name(object), faults)
        }
        (false, "") => return Ok(()),
        (false, _) => undecodable(&format!(
            "no kind {} is registered for version {} in scheme \"pkg/api/legacyscheme/scheme.go:30\"",
            go_quote(kind),
            go_quote(version)
        )),
    })
}

fn store(write: &Write, mut object: Value, answer: &mut Answer) -> Result<Stored, Refusal> {
    noting(&mut object, AdjustmentKind::ServerOwned, &mut answer.adjustments, &|object| {
        copy(object, "kind", write.old);
        copy(object, "apiVersion", write.old);
    });
    write.store(object, answer)
}
