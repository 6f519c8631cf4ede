//! Whether the object that an update sends stands for the stored one.

use super::request::Write;
use crate::server::cause::Cause;
use crate::server::kinds::Versioning;
use crate::server::status::Status;
use crate::server::target::name_of;
use crate::server::validation::node::review;
use crate::value::edit::{get, text_at};
use crate::value::{Value, go_quote};

pub(super) const RESOURCE_VERSION: &str = "metadata.resourceVersion";
const MODIFIED: &str = "the object has been modified; please apply your changes to the latest version and try again";

impl Write<'_> {
    pub(super) fn check_identity(&self, object: &Value) -> Result<(), Status> {
        let refuse = |message: &str| Err(Status::new(400, message, Cause::Identity));
        let namespace = get(object, "metadata.namespace");
        if self.target.kind.namespaced && !namespace.is_null() && namespace != get(self.old, "metadata.namespace") {
            return refuse("the namespace of the provided object does not match the namespace sent on the request");
        }
        let stored = name_of(self.old);
        match name_of(object) {
            sent if sent == stored => Ok(()),
            "" => refuse(&format!(
                "the name of the object ({stored} based on URL) was undeterminable: name must be provided"
            )),
            sent => refuse(&format!("the name of the object ({sent}) does not match the name on the URL ({stored})")),
        }
    }

    /// Only a PUT makes a precondition of the uid.
    pub fn check_uid(&self, object: &Value) -> Result<(), Status> {
        let sent = text_at(object, "metadata.uid");
        let stored = text_at(self.old, "metadata.uid");
        if sent.is_empty() || sent == stored {
            return Ok(());
        }
        Err(Status::other_uid(self.target.stored_kind(), name_of(self.old), sent, stored))
    }

    pub(super) fn check_version(&self, object: &Value) -> Result<(), Status> {
        let sent = text_at(object, RESOURCE_VERSION);
        if sent == text_at(self.old, RESOURCE_VERSION) {
            return Ok(());
        }
        let number = if sent.is_empty() { Ok(0) } else { sent.parse::<u64>() };
        match number {
            Ok(0) if self.target.rules.versioning == Versioning::Optional => Ok(()),
            Ok(0) => Err(self.version_required(object)),
            Ok(_) => Err(self.target.conflict(self.old, MODIFIED)),
            Err(_) => {
                let message = format!("strconv.ParseUint: parsing {}: invalid syntax", go_quote(sent));
                Err(Status::new(500, message, Cause::Conflict))
            }
        }
    }

    /// Storage says this, and it knows the resource but not the kind.
    fn version_required(&self, object: &Value) -> Status {
        let findings = review(self.context.release, object, None, &|root| {
            root.get(RESOURCE_VERSION).invalid_as(0.into(), "must be specified for an update");
        });
        let kind = self.target.stored_kind();
        Status::invalid(kind.group(), &kind.plural, name_of(self.old), findings.faults)
    }
}
