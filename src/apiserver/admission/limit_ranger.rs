//! kubedry does not run a LimitRange, so a write of the resources that one bears on is in doubt.

use super::plugin::{Attributes, Plugin, Review};
use crate::apiserver::object::Identity;
use crate::apiserver::request::User;
use crate::report::{Caveat, code};
use crate::schema::kinds::LIMIT_RANGE;
use crate::server::Status;
use crate::text::excerpt;
use crate::value::edit::get;
use crate::value::{Value, equal, items_of};

pub struct LimitRanger;

impl Plugin for LimitRanger {
    fn name(&self) -> &'static str {
        "LimitRanger"
    }

    fn handles(&self, attributes: &Attributes) -> bool {
        attributes.request.user == User::Person
            && attributes.writes_whole_object()
            && attributes.identity.rules().pod_spec.is_some()
            && range(attributes).is_some()
    }

    fn validate(&self, object: &Value, review: &mut Review) -> Result<(), Status> {
        let Some(field) = review.attributes.identity.rules().pod_spec else { return Ok(()) };
        let Some(range) = range(&review.attributes) else { return Ok(()) };
        let old = review.old.unwrap_or(&Value::Null);
        if !equal(&resources(get(old, field)), &resources(get(object, field))) {
            let name = code(&excerpt(&range.name));
            let rule = format!("the LimitRange {name}, which may give the Pods defaults or refuse them");
            review.answer.caveats.push(Caveat::Doubt { field: field.into(), rule });
        }
        Ok(())
    }
}

fn range<'a>(attributes: &Attributes<'a>) -> Option<&'a Identity> {
    let store = attributes.store();
    let (key, _) = store.all_in(LIMIT_RANGE, &attributes.identity.namespace).next()?;
    Some(store.identity(key))
}

fn resources(spec: &Value) -> Value {
    let containers = items_of(&spec["initContainers"]).iter().chain(items_of(&spec["containers"]));
    containers.map(|container| container["resources"].clone()).collect()
}
