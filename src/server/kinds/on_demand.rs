//! The checks that the page's first download leaves out: those of the endpoints that a kind lists in `on_demand`, and
//! those of a custom resource's schema.

use super::{
    autoscaler, definition, endpoints, ingress_class, job_status, limit_range, network_policy, node, pod,
    priority_class, quota, storage_class, volume, webhooks,
};
use crate::report::Subresource;
use crate::schema::Definition;
use crate::server::custom;
use crate::server::validation::node::Node;
use crate::server::validation::on_demand::OnDemand;

#[derive(Clone, Copy)]
pub struct Checks {
    pub(super) of_kind: fn(Node, Option<Subresource>),
    pub(super) of_schema: fn(Node, &Definition, Option<Subresource>, bool),
}

pub const CHECKS: Checks = Checks { of_kind, of_schema: custom::check };

thread_local! {
    pub static LOADED_CHECKS: OnDemand<Checks> = const { OnDemand::new(CHECKS) };
}

/// No two kinds that come here have the same name.
fn of_kind(object: Node, subresource: Option<Subresource>) {
    match (object.text_at("kind"), subresource) {
        ("CustomResourceDefinition", None) => definition::check(object),
        ("CustomResourceDefinition", _) => definition::check_names(object.get("status.acceptedNames")),
        ("Endpoints", _) => object.each("subsets", endpoints::check_subset),
        ("HorizontalPodAutoscaler", _) => autoscaler::check(object),
        ("IngressClass", _) => ingress_class::check(object),
        ("Job", _) => job_status::check(object.get("status")),
        ("LimitRange", _) => limit_range::check(object),
        ("MutatingWebhookConfiguration" | "ValidatingWebhookConfiguration", _) => webhooks::check(object),
        ("NetworkPolicy", _) => network_policy::check(object),
        ("Node", None) => node::check(object),
        ("Node", _) => node::check_status(object.get("status")),
        ("PersistentVolume", _) => volume::check(object),
        ("Pod", Some(Subresource::Resize)) => pod::check_resize(object),
        ("Pod", Some(Subresource::EphemeralContainers)) => pod::check_debugging(object),
        ("Pod", _) => pod::check_status(object.get("status")),
        ("PriorityClass", _) => priority_class::check(object),
        ("ResourceQuota", None) => quota::check(object),
        ("ResourceQuota", _) => {
            ["status.hard", "status.used"].iter().for_each(|list| quota::check_amounts(object.get(list)))
        }
        ("StorageClass", _) => storage_class::check(object),
        _ => object.doubt_content("this kind's own rules"),
    }
}
