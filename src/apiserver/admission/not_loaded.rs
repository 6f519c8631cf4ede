//! The page's first download has no plugins that look at other objects. This stands in for them, and asks for their
//! code once one of them could have a say.

use super::plugin::{Attributes, Plugin, Review};
use crate::schema::kinds::{CLAIM, NAMESPACE, POD, PRIORITY_CLASS, RESOURCE_QUOTA};
use crate::server::Status;
use crate::server::validation::on_demand::OnDemand;
use crate::value::Value;
use crate::value::edit::get;
use std::thread::LocalKey;

/// The kinds that admission changes or checks even in a cluster that holds nothing else.
const ALWAYS_ADMITTED: [(&str, &str); 5] = [POD, CLAIM, NAMESPACE, PRIORITY_CLASS, RESOURCE_QUOTA];
const LOOKED_UP: [&str; 3] = ["serviceAccountName", "priorityClassName", "runtimeClassName"];

pub type Plugins = &'static [&'static dyn Plugin];

pub struct NotLoaded(pub &'static LocalKey<OnDemand<Plugins>>);

impl Plugin for NotLoaded {
    fn name(&self) -> &'static str {
        "NotLoaded"
    }

    fn handles(&self, _attributes: &Attributes) -> bool {
        true
    }

    fn validate(&self, object: &Value, review: &mut Review) -> Result<(), Status> {
        if could_matter(object, review) {
            self.0.with(OnDemand::get);
            review.doubt("admission, whose code has not been loaded".into());
        }
        Ok(())
    }
}

fn could_matter(object: &Value, review: &Review) -> bool {
    let Attributes { identity, request, .. } = review.attributes;
    let store = review.attributes.store();
    let own = store.place(identity);
    let names_another = |spec: &str| {
        let old = get(review.old.unwrap_or(&Value::Null), spec);
        LOOKED_UP.iter().any(|field| get(object, spec)[field] != old[field])
    };
    request.webhook_patch.is_some()
        || review.attributes.server.store().is_complete()
        || ALWAYS_ADMITTED.iter().any(|kind| identity.kind.is(*kind))
        || identity.rules().pod_spec.is_some_and(names_another)
        || store.objects().any(|(key, other)| Some(key) != own && !other.is_ghost())
}
