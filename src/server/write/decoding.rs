//! From a request's body, or a patched document, to a decoded and defaulted object.

use super::request::Write;
use crate::schema::{group_of, version_of};
use crate::server::answer::{AdjustmentKind, Answer};
use crate::server::cause::Cause;
use crate::server::context::FieldValidation;
use crate::server::decode::{Decoder, Mismatch};
use crate::server::status::{Status, unregistered_kind};
use crate::server::target::name_of;
use crate::server::validation::node::review;
use crate::server::validation::{Fault, FaultKey, FaultKind};
use crate::value::edit::text_at;
use crate::value::{Value, go_quote};
use std::collections::HashMap;

pub struct Undecodable {
    /// The decoder's words, which each verb wraps in its own.
    pub message: String,
    pub cause: Cause,
}

impl Undecodable {
    /// The refusal of a whole object, as opposed to a patch.
    pub fn of_object(self, object: &Value) -> Status {
        let kind = text_at(object, "kind");
        let version = version_of(text_at(object, "apiVersion"));
        let message = format!("{kind} in version \"{version}\" cannot be handled as a {kind}: {}", self.message);
        Status::new(400, message, self.cause)
    }
}

/// `unknown` has the unknown fields that were already found in the body.
pub fn read(
    write: &Write,
    object: &mut Value,
    decoder: Decoder,
    mut unknown: Vec<String>,
    answer: &mut Answer,
) -> Result<(), Undecodable> {
    let decoding = write.target.decode(object, decoder);
    let mismatch = first_new(decoding.mismatches, object, &answer.own_faults);
    for adjustment in &decoding.adjustments {
        if adjustment.kind == AdjustmentKind::UnknownField {
            unknown.push(format!("unknown field {}", go_quote(&adjustment.path.to_string())));
        }
    }
    answer.adjustments = decoding.adjustments;
    write.adjust(object, AdjustmentKind::Defaulted, answer, &|object| write.target.apply_defaults(object));

    if let Some(Mismatch { path, expected, message }) = mismatch {
        return Err(Undecodable { message, cause: Cause::WrongType { path, expected } });
    }
    match write.context.options.validation {
        FieldValidation::Strict if !unknown.is_empty() => {
            let message = format!("strict decoding error: {}", unknown.join(", "));
            return Err(Undecodable { message, cause: Cause::UnknownFields });
        }
        FieldValidation::Warn => answer.warnings.extend(unknown),
        FieldValidation::Strict | FieldValidation::Ignore => {}
    }
    Ok(())
}

/// A wrong type that the stored document has too is passed over.
pub(super) fn first_new(mismatches: Vec<Mismatch>, object: &Value, own_faults: &[Fault]) -> Option<Mismatch> {
    let own = count(own_faults, Fault::key_without_indexes);
    mismatches.into_iter().find(|mismatch| !own.contains_key(&as_fault(mismatch, object).key_without_indexes()))
}

pub(super) fn count(faults: &[Fault], key_of: fn(&Fault) -> FaultKey) -> HashMap<FaultKey, usize> {
    let mut counts = HashMap::new();
    for fault in faults {
        *counts.entry(key_of(fault)).or_default() += 1;
    }
    counts
}

pub(super) fn as_fault(mismatch: &Mismatch, object: &Value) -> Fault {
    let path = &mismatch.path;
    let detail = format!("must be {}", mismatch.expected.phrase());
    Fault::new(path.to_string(), path.clone(), FaultKind::WrongType, path.get(object).cloned(), &detail)
}

/// The JSON decoder goes by the object's own `kind` and `apiVersion`. `undecodable` words its complaint for the verb.
pub fn check_kind(write: &Write, object: &Value, undecodable: &dyn Fn(&str) -> Status) -> Result<(), Status> {
    let Some(field) = ["kind", "apiVersion"].into_iter().find(|field| object[field] != write.old[field]) else {
        return Ok(());
    };
    if !object.is_object() {
        return Err(undecodable("couldn't get version/kind; json parse error"));
    }
    let is_missing = text_at(object, field).is_empty();
    if write.target.is_custom() {
        return Err(match field {
            "kind" if is_missing => undecodable("Object 'Kind' is missing in '{…}'"),
            _ if is_missing => {
                Status::internal("Object 'apiVersion' is missing in 'object has no apiVersion field'", Cause::Identity)
            }
            _ => other_custom_kind(write, object, field),
        });
    }
    if is_missing {
        return Ok(());
    }
    Err(undecodable(&unregistered_kind(text_at(object, "kind"), text_at(object, "apiVersion"))))
}

/// The server names the object by what it claims to be.
fn other_custom_kind(write: &Write, object: &Value, field: &str) -> Status {
    let rule = format!("must be {}", text_at(write.old, field));
    let findings = review(write.context.release, object, None, &|root| root.get(field).invalid(&rule));
    Status::invalid(group_of(text_at(object, "apiVersion")), text_at(object, "kind"), name_of(object), findings.faults)
}
