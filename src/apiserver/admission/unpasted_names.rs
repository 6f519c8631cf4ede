//! kubedry's own: a request that brings in a name which admission looks up, and which the paste lacks, is in doubt.

use super::lookup::{Lookup, command_on, look_up, settled_by};
use super::plugin::{Attributes, Plugin, Review};
use super::priority::system_priority;
use super::service_account::DEFAULT_ACCOUNT;
use crate::apiserver::object::Identity;
use crate::apiserver::request::User;
use crate::apiserver::store::Store;
use crate::apiserver::uses::looked_up_by_admission;
use crate::report::Caveat;
use crate::schema::kinds::{PRIORITY_CLASS, SERVICE_ACCOUNT};
use crate::server::Status;
use crate::text::excerpt;
use crate::value::edit::get;
use crate::value::{Value, text_of};

pub struct UnpastedNames;

impl Plugin for UnpastedNames {
    fn name(&self) -> &'static str {
        "UnpastedNames"
    }

    fn handles(&self, attributes: &Attributes) -> bool {
        !attributes.server.store().is_complete()
            && attributes.request.user == User::Person
            && attributes.writes_whole_object()
            && attributes.identity.rules().pod_spec.is_some()
    }

    fn validate(&self, object: &Value, review: &mut Review) -> Result<(), Status> {
        let attributes = review.attributes;
        let store = attributes.store();
        let Some(spec) = attributes.identity.rules().pod_spec else { return Ok(()) };
        for (field, kind) in looked_up_by_admission() {
            let name = text_of(&get(object, spec)[field]);
            let is_everywhere = (kind == SERVICE_ACCOUNT && name == DEFAULT_ACCOUNT)
                || (kind == PRIORITY_CLASS && system_priority(name).is_some());
            let is_new = !name.is_empty() && review.old.is_none_or(|old| get(old, spec)[field] != name);
            if !is_new || is_everywhere || !matches!(look_up(&attributes, kind, name), Lookup::Unpasted) {
                continue;
            }
            let Some(kind) = store.kinds.find(kind) else { continue };
            let named = Identity::new(kind, &attributes.identity.namespace, name);
            if !is_named_already(store, field, &named) {
                let settled = settled_by(&command_on("get", &named));
                let rule = format!("whether {} exists, {settled}. No Pod starts without it", excerpt(&named.label()));
                review.answer.caveats.push(Caveat::Doubt { field: format!("{spec}.{field}"), rule });
            }
        }
        Ok(())
    }
}

fn is_named_already(store: &Store, field: &str, named: &Identity) -> bool {
    store.objects().any(|(key, object)| {
        let identity = store.identity(key);
        let is_in_reach = !named.kind.namespaced || identity.namespace == named.namespace;
        is_in_reach && identity.rules().pod_spec.is_some_and(|spec| get(&object.body, spec)[field] == *named.name)
    })
}
