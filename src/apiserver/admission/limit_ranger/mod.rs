//! A LimitRange gives containers default requests and limits, and bounds those of containers, Pods and claims.

mod bounds;
pub mod defaults;

use super::plugin::{Attributes, Operation, Plugin, Review};
use crate::apiserver::object::Identity;
use crate::report::{Subresource, distinct};
use crate::schema::kinds::{CLAIM, LIMIT_RANGE, POD};
use crate::server::{Mend, Refusal, Status};
use crate::value::edit::get;
use crate::value::{Value, items_of};

pub struct LimitRanger;

impl Plugin for LimitRanger {
    fn name(&self) -> &'static str {
        "LimitRanger"
    }

    fn handles(&self, attributes: &Attributes) -> bool {
        let is_resize = attributes.request.subresource == Some(Subresource::Resize);
        let writes_claim = attributes.identity.kind.is(CLAIM) && attributes.writes_whole_object();
        (attributes.creates(POD) || is_resize || writes_claim) && !ranges(attributes).is_empty()
    }

    fn mutate(&self, object: &mut Value, review: &mut Review) -> Result<(), Status> {
        if review.attributes.identity.kind.is(POD) {
            for (_, limits) in ranges(&review.attributes) {
                defaults::apply(limits, object);
            }
        }
        Ok(())
    }

    fn validate(&self, object: &Value, review: &mut Review) -> Result<(), Status> {
        let attributes = &review.attributes;
        // Its finalizers have to come off, whatever the range has become.
        if attributes.operation == Operation::Update && !get(object, "metadata.deletionTimestamp").is_null() {
            return Ok(());
        }
        for (range, limits) in ranges(attributes) {
            let breaches = if attributes.identity.kind.is(POD) {
                bounds::of_pod(limits, &object["spec"])
            } else {
                bounds::of_claim(limits, &object["spec"])
            };
            let rule = match &distinct(breaches.messages.into_iter())[..] {
                [] => continue,
                [only] => only.clone(),
                several => format!("[{}]", several.join(", ")),
            };
            let mut refusal = Refusal::new(range.label(), rule);
            if !breaches.mends.is_empty() {
                refusal.mend = Some(Mend { label: "Keep within the LimitRange".into(), fields: breaches.mends });
            }
            return Err(attributes.refuse(refusal));
        }
        Ok(())
    }
}

/// Those of the request's namespace, each with its limits.
fn ranges<'a>(attributes: &Attributes<'a>) -> Vec<(&'a Identity, &'a [Value])> {
    let store = attributes.store();
    let ranges = store.all_in(LIMIT_RANGE, &attributes.identity.namespace);
    ranges.map(|(key, range)| (&**store.identity(key), items_of(get(&range.body, "spec.limits")))).collect()
}
