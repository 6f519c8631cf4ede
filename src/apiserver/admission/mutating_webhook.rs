//! No webhook is ever called. A request may bring the patch that one answers with, and that is applied here.

use super::plugin::{Attributes, Plugin, Review};
use crate::patch::{self, Dialect};
use crate::report::PatchType;
use crate::server::{Cause, Status};
use crate::value::Value;

pub struct MutatingAdmissionWebhook;

impl Plugin for MutatingAdmissionWebhook {
    fn name(&self) -> &'static str {
        "MutatingAdmissionWebhook"
    }

    fn handles(&self, attributes: &Attributes) -> bool {
        attributes.request.webhook_patch.is_some()
    }

    fn mutate(&self, object: &mut Value, review: &mut Review) -> Result<(), Status> {
        let Some(operations) = &review.attributes.request.webhook_patch else { return Ok(()) };
        let layout = review.attributes.server.release().layout_of(object, None);
        let outcome = patch::apply(PatchType::Json, object, operations, Dialect::Kubernetes, layout);
        review.answer.trace = outcome.trace;
        review.answer.merged = outcome.result.as_ref().ok().cloned();
        *object =
            outcome.result.map_err(|error| Status::internal(&error.to_string(), Cause::Patch(Box::new(error))))?;
        Ok(())
    }
}
