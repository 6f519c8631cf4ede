//! One write, as each of its stages sees it.

use crate::report::Subresource;
use crate::schema::Layout;
use crate::server::answer::{AdjustmentKind, Answer, Stored};
use crate::server::cause::Cause;
use crate::server::context::Context;
use crate::server::kinds::StatusWrites;
use crate::server::owners::{MANAGED_FIELDS, Manager, Operation, Tracker};
use crate::server::status::Status;
use crate::server::target::Target;
use crate::server::validation::node::{Node, review};
use crate::value::edit::{empty_map, get, text_at};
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
pub type Handler<'a> = &'a dyn Fn(&Write, &mut Answer) -> Result<Stored, Status>;

/// Whose rules the query parameters answer to.
#[derive(Clone, Copy, PartialEq)]
pub enum Options {
    Create,
    Update,
    Patch,
    Apply,
}

impl Options {
    fn kind(self) -> &'static str {
        match self {
            Self::Create => "CreateOptions",
            Self::Update => "UpdateOptions",
            Self::Patch | Self::Apply => "PatchOptions",
        }
    }
}

impl<'a> Write<'a> {
    /// Runs one stage of the request, and notes what it changed.
    pub fn adjust(&self, object: &mut Value, kind: AdjustmentKind, answer: &mut Answer, stage: &dyn Fn(&mut Value)) {
        let before = self.context.is_explained.then(|| object.clone());
        stage(object);
        if let Some(before) = before {
            answer.note_changes(&before, object, kind);
        }
    }

    /// `object` is any version of the object.
    pub fn tracker(&self, operation: Operation, object: &'a Value) -> Tracker<'a> {
        let name = match self.context.options.field_manager {
            Some(name) if !name.is_empty() => name,
            _ if operation == Operation::Apply => "kubectl",
            _ => "kubectl-patch",
        };
        // A write comes after all that the object has on record, whatever our fixed time is.
        let times = items_of(get(self.old, MANAGED_FIELDS)).iter().map(|entry| text_of(&entry["time"]));
        Tracker {
            release: self.context.release,
            layout: self.layout,
            kind: text_at(object, "kind"),
            ignored: self.unwritten_fields(),
            manager: Manager {
                name: name.into(),
                operation,
                subresource: self.subresource.map(|subresource| subresource.name().into()),
                api_version: text_at(object, "apiVersion").into(),
            },
            now: times.fold(self.context.time(), Ord::max),
        }
    }

    fn unwritten_fields(&self) -> &'static [&'static str] {
        match (self.subresource, self.target.rules.status_writes) {
            (None, _) if self.target.has_status => &["status"],
            (Some(Subresource::Status), StatusWrites::AllBut(fields)) => fields,
            (Some(Subresource::Status), StatusWrites::OnlyStatus) => &["spec"],
            _ => &[],
        }
    }

    pub fn check_options(&self, options: Options) -> Result<(), Status> {
        let sent = self.context.options;
        let findings = review(self.context.release, &empty_map(), None, &|root| {
            if sent.force && options == Options::Patch {
                root.get("force").forbidden("may not be specified for non-apply patch");
            }
            if sent.field_manager == Some("") && options == Options::Apply {
                root.get("fieldManager").required("is required for apply patch");
            }
            check_manager_name(root.get("fieldManager"), sent.field_manager.unwrap_or_default());
        });
        if findings.faults.is_empty() {
            return Ok(());
        }
        Err(Status::invalid("meta.k8s.io", options.kind(), "", findings.faults).caused_by(Cause::BadOptions))
    }
}

fn check_manager_name(manager: Node, name: &str) {
    if name.len() > MAX_MANAGER_BYTES {
        manager.too_long(MAX_MANAGER_BYTES);
    }
    for (position, letter) in name.char_indices().filter(|(_, letter)| letter.is_control()) {
        let rule = format!("invalid character U+{:04X} (at position {position})", letter as u32);
        manager.invalid_as(name.into(), &rule);
    }
}

pub fn too_large(reason: &str) -> Status {
    Status::new(413, format!("Request entity too large: {reason}"), Cause::TooLarge)
}

pub fn check_length(body: &Value) -> Result<(), Status> {
    if body.to_string().len() > MAX_BODY_BYTES {
        return Err(too_large(&format!("limit is {MAX_BODY_BYTES}")));
    }
    Ok(())
}
