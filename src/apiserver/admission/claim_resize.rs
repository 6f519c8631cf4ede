//! A claim grows only if its StorageClass allows that.

use super::plugin::{Attributes, Operation, Plugin, Review};
use crate::report::Caveat;
use crate::schema::kinds::CLAIM;
use crate::server::Status;
use crate::server::validation::claim::CLASS_ANNOTATION;
use crate::server::validation::formats::Quantity;
use crate::value::edit::get;
use crate::value::{Value, text_of};

const STORAGE: &str = "spec.resources.requests.storage";
const CLASS_GROWS: &str = "whether the claim's StorageClass has `allowVolumeExpansion`";
const CANNOT_GROW: &str =
    "only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc must support resize";

pub struct PersistentVolumeClaimResize;

impl Plugin for PersistentVolumeClaimResize {
    fn name(&self) -> &'static str {
        "PersistentVolumeClaimResize"
    }

    fn handles(&self, attributes: &Attributes) -> bool {
        attributes.operation == Operation::Update
            && attributes.writes_whole_object()
            && attributes.identity.kind.is(CLAIM)
    }

    fn validate(&self, claim: &Value, review: &mut Review) -> Result<(), Status> {
        let Some(old) = review.old else { return Ok(()) };
        if Quantity::nanos_of(get(claim, STORAGE)) <= Quantity::nanos_of(get(old, STORAGE)) {
            return Ok(());
        }
        if class_of(claim).is_empty() || class_of(claim) != class_of(old) {
            return Err(review.attributes.forbid(CANNOT_GROW));
        }
        review.answer.caveats.push(Caveat::Doubt { field: STORAGE.into(), rule: CLASS_GROWS.into() });
        Ok(())
    }
}

fn class_of(claim: &Value) -> &str {
    text_of(claim["metadata"]["annotations"].get(CLASS_ANNOTATION).unwrap_or(get(claim, "spec.storageClassName")))
}
