//! From a request's body, or a patched document, to a decoded and defaulted object.

use super::request::Write;
use crate::schema::version_of;
use crate::server::answer::{AdjustmentKind, Answer, Cause, Refusal};
use crate::server::context::FieldValidation;
use crate::server::decode::{Decoder, Mismatch};
use crate::server::target::{Target, noting};
use crate::server::validation::node::review;
use crate::server::validation::{Fault, FaultKind};
use crate::value::edit::text_at;
use crate::value::{Value, go_quote};
use std::collections::HashSet;

/// The decoder's words, which each verb wraps in its own, and their cause.
pub type Undecodable = (String, Cause);

/// A wrong type that the stored document has too is passed over. `unknown` is what was already found in the body.
pub fn read(
    write: &Write,
    object: &mut Value,
    decoder: Decoder,
    mut unknown: Vec<String>,
    answer: &mut Answer,
) -> Result<(), Undecodable> {
    let decoding = write.target.decode(object, decoder);
    let own = answer.own_faults.iter().filter(|fault| fault.kind == FaultKind::WrongType);
    let own: HashSet<_> = own.map(Fault::signature).collect();
    let is_new = |mismatch: &Mismatch| !own.contains(&as_fault(mismatch.clone(), object).signature());
    let mismatch = decoding.mismatches.into_iter().find(is_new);
    let dropped = decoding.adjustments.iter().filter(|adjustment| adjustment.kind == AdjustmentKind::UnknownField);
    unknown.extend(dropped.map(|adjustment| format!("unknown field {}", go_quote(&adjustment.path.to_string()))));
    answer.adjustments = decoding.adjustments;
    noting(object, AdjustmentKind::Defaulted, &mut answer.adjustments, &|object| write.target.apply_defaults(object));
    match (mismatch, write.context.options.validation) {
        (Some(Mismatch { path, expected, message }), _) => return Err((message, Cause::WrongType { path, expected })),
        (_, FieldValidation::Strict) if !unknown.is_empty() => {
            return Err((format!("strict decoding error: {}", unknown.join(", ")), Cause::UnknownFields));
        }
        (_, FieldValidation::Warn) => answer.warnings.extend(unknown),
        _ => {}
    }
    Ok(())
}

/// The refusal of a whole object, as opposed to a patch.
pub fn undecodable(object: &Value, (why, cause): Undecodable) -> Refusal {
    let (kind, version) = (text_at(object, "kind"), version_of(text_at(object, "apiVersion")));
    Refusal::new(400, format!("{kind} in version \"{version}\" cannot be handled as a {kind}: {why}"), cause)
}

pub(super) fn as_fault(Mismatch { path, expected, .. }: Mismatch, object: &Value) -> Fault {
    let (value, detail) = (path.get(object).cloned(), format!("must be {}", expected.phrase()));
    Fault::new(path.to_string(), path, FaultKind::WrongType, value, &detail)
}

/// The JSON decoder goes by the object's own `kind` and `apiVersion`.
pub fn check_kind(write: &Write, object: &Value, undecodable: &dyn Fn(&str) -> Refusal) -> Result<(), Refusal> {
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
