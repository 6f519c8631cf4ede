//! A PATCH.

use super::apply::apply;
use crate::patch::{self as algorithm, Dialect, ErrorKind};
use crate::report::{PatchType, Subresource};
use crate::server::answer::{Answer, Stored};
use crate::server::cause::Cause;
use crate::server::context::Context;
use crate::server::decode::Decoder;
use crate::server::status::Status;
use crate::server::validation::{Fault, FaultKind, metadata};
use crate::server::write::decoding::{check_kind, read};
use crate::server::write::{MAX_BODY_BYTES, Options, Write, check_length, serve, too_large};
use crate::value::{Path, Value, entries_of, go_format, go_quote, items_of, json_kind};

const MAX_OPERATIONS: usize = 10_000;
/// The members of a JSON Patch's operation that hold text. Its only other one is `value`.
const TEXT_MEMBERS: [&str; 3] = ["op", "path", "from"];
/// All that the server says of a JSON Patch that does not apply.
const REJECTED: &str = "the server rejected our request due to an error in our request";
const UNSUPPORTED_TYPE: &str = "the body of the request was in an unknown format - accepted media types include: \
    application/json-patch+json, application/merge-patch+json, application/apply-patch+yaml";

pub fn patch(
    stored: &Value,
    patch: &Value,
    patch_type: PatchType,
    subresource: Option<Subresource>,
    context: &Context,
) -> Answer {
    let is_custom = context.release.kind_of(stored).is_none();
    serve(stored, subresource, context, &|write, answer| match patch_type {
        PatchType::Apply => apply(write, patch, answer),
        PatchType::Strategic if is_custom => Err(Status::new(415, UNSUPPORTED_TYPE, Cause::UnsupportedType)),
        _ => patch_and_store(write, patch, patch_type, answer),
    })
}

fn patch_and_store(write: &Write, patch: &Value, patch_type: PatchType, answer: &mut Answer) -> Result<Stored, Status> {
    write.check_options(Options::Patch)?;
    check_body(patch, patch_type)?;
    let mut object = patched(write, patch, patch_type, answer)?;
    answer.merged = Some(object.clone());
    let decoder = if patch_type == PatchType::Strategic { Decoder::Converter } else { Decoder::Json };
    read(write, &mut object, decoder, unknown_members(patch), answer)
        .map_err(|why| undecodable(patch, patch_type, &why.message).caused_by(why.cause))?;
    if decoder == Decoder::Json {
        check_kind(write, &object, &|message| undecodable(patch, patch_type, message).caused_by(Cause::Identity))?;
    }
    answer.warnings.extend(metadata::drop_repeated_owners(&mut object, " after mutating admission happens"));
    write.update(object, answer)
}

/// The server blames a field called `patch`, of an object that has neither kind nor name.
fn undecodable(patch: &Value, patch_type: PatchType, why: &str) -> Status {
    // For the other types it quotes the whole patched object.
    let shown = if patch_type == PatchType::Strategic { go_format(patch) } else { "{…}".into() };
    let fault = Fault::new("patch".into(), Path::root(), FaultKind::Invalid, Some(shown.into()), why);
    Status::invalid("", "", "", vec![fault])
}

fn check_body(patch: &Value, patch_type: PatchType) -> Result<(), Status> {
    check_length(patch)?;
    if let Some(message) = misshapen(patch, patch_type) {
        return Err(Status::new(400, message, Cause::WrongShape));
    }
    let count = items_of(patch).len();
    if count > MAX_OPERATIONS {
        let why = format!("The allowed maximum operations in a JSON patch is {MAX_OPERATIONS}, got {count}");
        return Err(too_large(&why));
    }
    Ok(())
}

fn patched(write: &Write, patch: &Value, patch_type: PatchType, answer: &mut Answer) -> Result<Value, Status> {
    if patch.is_null() {
        return Ok(write.old.clone());
    }
    let outcome = algorithm::apply(patch_type, write.old, patch, Dialect::Kubernetes, write.target.layout());
    answer.trace = outcome.trace;
    if let Some(message) = mistyped_member(patch) {
        let cause = match outcome.result {
            Ok(_) => Cause::WrongShape,
            Err(error) => Cause::Patch(Box::new(error)),
        };
        return Err(Status::new(400, message, cause));
    }
    if answer.trace.copied_bytes > MAX_BODY_BYTES {
        return Err(Status::new(422, REJECTED, Cause::TooLarge));
    }
    outcome.result.map_err(|error| failed(error, patch_type))
}

fn failed(error: algorithm::Error, patch_type: PatchType) -> Status {
    let code = match (patch_type, &error.kind) {
        (_, ErrorKind::Limit) => 413,
        (_, ErrorKind::Crash) => 500,
        (PatchType::Json, _) | (_, ErrorKind::ListOfLists) => {
            return Status::new(422, REJECTED, Cause::Patch(Box::new(error)));
        }
        (PatchType::Merge, _) => 400,
        (_, ErrorKind::BadRetainKeys | ErrorKind::BadPrimitiveList | ErrorKind::BadElementOrder) => 400,
        _ => 500,
    };
    Status::new(code, error.message.clone(), Cause::Patch(Box::new(error)))
}

/// The server's complaint about a body that is not a list of maps, for a JSON Patch, or a map, for the others.
fn misshapen(patch: &Value, patch_type: PatchType) -> Option<String> {
    let prefix = if patch_type == PatchType::Strategic { "" } else { "error decoding patch: " };
    let complaint = |found: &Value, go_type: &str| {
        format!("{prefix}json: cannot unmarshal {} into Go value of type {go_type}", json_kind(found))
    };
    match (patch_type, patch) {
        (PatchType::Merge, Value::Null) => Some("Invalid JSON Patch".into()),
        (_, Value::Null) => None,
        (PatchType::Json, Value::Array(operations)) => {
            let stray = operations.iter().find(|operation| !operation.is_object() && !operation.is_null())?;
            Some(complaint(stray, "handlers.jsonPatchOp"))
        }
        (PatchType::Json, _) => Some(complaint(patch, "[]handlers.jsonPatchOp")),
        (_, Value::Object(_)) => None,
        _ => Some(complaint(patch, "map[string]interface {}")),
    }
}

fn mistyped_member(patch: &Value) -> Option<String> {
    let mut members = items_of(patch).iter().flat_map(entries_of);
    let (name, value) = members
        .find(|(name, value)| TEXT_MEMBERS.contains(&name.as_str()) && !value.is_string() && !value.is_null())?;
    let found = json_kind(value);
    Some(format!(
        "error decoding patch: json: cannot unmarshal {found} into Go struct field jsonPatchOp.{name} of type string"
    ))
}

/// The server's words for each member of a JSON Patch's operations that it does not know.
fn unknown_members(patch: &Value) -> Vec<String> {
    let mut unknown = Vec::new();
    for (index, operation) in items_of(patch).iter().enumerate() {
        for (name, _) in entries_of(operation) {
            if name != "value" && !TEXT_MEMBERS.contains(&name.as_str()) {
                unknown.push(format!("json patch unknown field {}", go_quote(&format!("[{index}].{name}"))));
            }
        }
    }
    unknown
}
