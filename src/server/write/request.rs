//! One write, as each of its stages sees it.

use crate::report::Subresource;
use crate::schema::Layout;
use crate::server::answer::{Answer, Cause, Refusal, Stored};
use crate::server::context::Context;
use crate::server::kinds::StatusWrites;
use crate::server::owners::{Manager, Operation, Tracker};
use crate::server::target::Target;
use crate::server::validation::node::review;
use crate::value::edit::{empty_map, text_at};
use crate::value::{Value, items_of, text_of};

pub const MAX_BODY_BYTES: usize = 3 * 1024 * 1024;
const MAX_MANAGER_BYTES: usize = 128;

#[derive(Clone, Copy)]
pub struct Write<'a> {
    pub target: &'a Target<'a>,
    pub layout: Layout<'a>,
    /// Decoded and defaulted. Null for a create.
    pub old: &'a Value,
    pub subresource: Option<Subresource>,
    pub context: &'a Context<'a>,
}

/// What a verb does once the stored object has been read.
pub type Handler<'a> = &'a dyn Fn(&Write, &mut Answer) -> Result<Stored, Refusal>;

impl<'a> Write<'a> {
    /// `object` is any version of the object.
    pub fn tracker(&self, operation: Operation, object: &'a Value) -> Tracker<'a> {
        let unnamed = if operation == Operation::Apply { "kubectl" } else { "kubectl-patch" };
        let name = self.context.options.field_manager.filter(|name| !name.is_empty()).unwrap_or(unnamed);
        let ignored: &[&str] = match (self.subresource, self.target.rules.status_writes) {
            (None, _) if self.target.has_status => &["status"],
            (Some(Subresource::Status), StatusWrites::AllBut(fields)) => fields,
            (Some(Subresource::Status), StatusWrites::OnlyStatus) => &["spec"],
            _ => &[],
        };
        // A write comes after all that the object has on record, whatever our fixed time is.
        let times = items_of(&self.old["metadata"]["managedFields"]).iter().map(|entry| text_of(&entry["time"]));
        Tracker {
            layout: self.layout,
            kind: text_at(object, "kind"),
            ignored,
            manager: Manager {
                name: name.into(),
                operation,
                subresource: self.subresource.map(|subresource| subresource.name().into()),
                api_version: text_at(object, "apiVersion").into(),
            },
            now: times.fold(self.context.time(), Ord::max),
        }
    }

    /// `kind` is that of the options: `PatchOptions`.
    pub fn check_options(&self, kind: &str, operation: Operation) -> Result<(), Refusal> {
        let options = self.context.options;
        let name = options.field_manager.unwrap_or_default();
        let findings = review(&empty_map(), None, &|root| {
            let manager = root.get("fieldManager");
            if options.force && operation == Operation::Update && kind == "PatchOptions" {
                root.get("force").forbidden("may not be specified for non-apply patch");
            }
            if options.field_manager == Some("") && operation == Operation::Apply {
                manager.required("is required for apply patch");
            }
            if name.len() > MAX_MANAGER_BYTES {
                manager.too_long(MAX_MANAGER_BYTES);
            }
            for (position, letter) in name.char_indices().filter(|(_, letter)| letter.is_control()) {
                let rule = format!("invalid character U+{:04X} (at position {position})", letter as u32);
                manager.invalid_as(name.into(), &rule);
            }
        });
        if findings.faults.is_empty() {
            return Ok(());
        }
        let refusal = Refusal::invalid(&format!("{kind}.meta.k8s.io \"\""), findings.faults);
        Err(Refusal { cause: Cause::BadOptions, ..refusal })
    }

    pub fn conflict(&self, object: &Value, reason: &str) -> Refusal {
        let message = format!("Operation cannot be fulfilled on {}: {reason}", self.target.plural_and_name(object));
        Refusal::new(409, message, Cause::Conflict)
    }
}

pub fn too_large(reason: &str) -> Refusal {
    Refusal::new(413, format!("Request entity too large: {reason}"), Cause::TooLarge)
}

pub fn check_length(body: &Value) -> Result<(), Refusal> {
    match body.to_string().len() > MAX_BODY_BYTES {
        true => Err(too_large(&format!("limit is {MAX_BODY_BYTES}"))),
        false => Ok(()),
    }
}
