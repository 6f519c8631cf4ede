//! A claim grows only if its StorageClass allows that.

use super::lookup::{Lookup, look_up, settled_by};
use super::plugin::{Attributes, Operation, Plugin, Review};
use crate::report::Caveat;
use crate::schema::kinds::{CLAIM, STORAGE_CLASS};
use crate::server::validation::claim::CLASS_ANNOTATION;
use crate::server::validation::formats::Quantity;
use crate::server::{Cause, Refusal, Status};
use crate::shell::quote;
use crate::value::edit::get;
use crate::value::{Value, text_of};

const STORAGE: &str = "spec.resources.requests.storage";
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
        let name = class_of(claim);
        if name.is_empty() || name != class_of(old) {
            return Err(review.attributes.forbid(CANNOT_GROW));
        }
        let label = format!("StorageClass {name}");
        let refusal = match look_up(&review.attributes, STORAGE_CLASS, name) {
            Lookup::Found(class) if class["allowVolumeExpansion"] == true => return Ok(()),
            Lookup::Found(_) => Refusal::new(label, "it lacks `allowVolumeExpansion: true`".into()),
            Lookup::Absent => Refusal::for_lack_of(&label, CANNOT_GROW.into()),
            Lookup::Unpasted => {
                let settled = settled_by(&format!("kubectl get storageclass {}", quote(name)));
                let rule = format!("whether the claim's StorageClass has `allowVolumeExpansion`, {settled}");
                review.answer.caveats.push(Caveat::Doubt { field: STORAGE.into(), rule });
                return Ok(());
            }
        };
        Err(review.attributes.forbid(CANNOT_GROW).caused_by(Cause::Refused(Box::new(refusal))))
    }
}

pub fn class_of(claim: &Value) -> &str {
    text_of(claim["metadata"]["annotations"].get(CLASS_ANNOTATION).unwrap_or(get(claim, "spec.storageClassName")))
}
