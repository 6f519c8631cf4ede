//! A PATCH.

use super::apply::apply;
use crate::patch::{self as algorithm, Dialect, ErrorKind};
use crate::report::{PatchType, Subresource};
use crate::schema::resource_of;
use crate::server::answer::{Answer, Cause, Refusal};
use crate::server::context::Context;
use crate::server::decode::Decoder;
use crate::server::owners::Operation;
use crate::server::validation::metadata;
use crate::server::write::decoding::{check_kind, read};
use crate::server::write::{MAX_BODY_BYTES, Write, check_length, serve, too_large};
use crate::value::{Value, entries_of, go_format, go_quote, items_of, json_kind};

const MAX_OPERATIONS: usize = 10_000;
const POINTERS_AND_OP: [&str; 3] = ["op", "path", "from"];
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
        let (decoder, dump) = match patch_type {
            PatchType::Apply => return apply(write, patch, answer),
            PatchType::Strategic if resource_of(stored).is_none() => return Err(unsupported_type()),
            PatchType::Strategic => (Decoder::Converter, go_format(patch)),
            // The server quotes the whole patched object here.
            _ => (Decoder::Json, "{…}".into()),
        };
        write.check_options("PatchOptions", Operation::Update)?;
        let mut object = patched(write, patch, patch_type, answer)?;
        answer.merged = Some(object.clone());
        let undecodable = |message: &str, cause| {
            Refusal::new(422, format!(" \"\" is invalid: patch: Invalid value: {}: {message}", go_quote(&dump)), cause)
        };
        read(write, &mut object, decoder, unknown_members(patch), answer)
            .map_err(|(why, cause)| undecodable(&why, cause))?;
        if decoder == Decoder::Json {
            check_kind(write, &object, &|message| undecodable(message, Cause::Identity))?;
        }
        answer.warnings.extend(metadata::drop_repeated_owners(&mut object, " after mutating admission happens"));
        write.update(object, answer)
    })
}

fn unsupported_type() -> Refusal {
    let accepted = "application/json-patch+json, application/merge-patch+json, application/apply-patch+yaml";
    let message =
        format!("the body of the request was in an unknown format - accepted media types include: {accepted}");
    Refusal::new(415, message, Cause::UnsupportedType)
}

fn patched(write: &Write, patch: &Value, patch_type: PatchType, answer: &mut Answer) -> Result<Value, Refusal> {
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
    if let Some(message) = mistyped_member(patch) {
        let cause = outcome.result.map_or_else(|error| Cause::Patch(Box::new(error)), |_| Cause::WrongShape);
        return Err(Refusal::new(400, message, cause));
    }
    if answer.trace.copied_bytes > MAX_BODY_BYTES {
        return Err(Refusal::new(422, REJECTED, Cause::TooLarge));
    }
    outcome.result.map_err(|error| {
        let (code, message) = match (patch_type, &error.kind) {
            (_, ErrorKind::Limit) => (413, error.message.as_str()),
            (_, ErrorKind::Crash) => (500, error.message.as_str()),
            (PatchType::Json, _) | (_, ErrorKind::ListOfLists) => (422, REJECTED),
            (PatchType::Merge, _)
            | (_, ErrorKind::BadRetainKeys | ErrorKind::BadPrimitiveList | ErrorKind::BadElementOrder) => {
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

fn mistyped_member(patch: &Value) -> Option<String> {
    let mut members = items_of(patch).iter().flat_map(entries_of);
    let (name, value) = members
        .find(|(name, value)| POINTERS_AND_OP.contains(&name.as_str()) && !value.is_string() && !value.is_null())?;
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
            if name != "value" && !POINTERS_AND_OP.contains(&name.as_str()) {
                unknown.push(format!("json patch unknown field {}", go_quote(&format!("[{index}].{name}"))));
            }
        }
    }
    unknown
}
