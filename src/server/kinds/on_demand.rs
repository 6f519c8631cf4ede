//! The checks that the page's first download leaves out: those that a kind defers, and those of a custom resource's
//! schema.

use super::rules::EndpointChecks;
use super::{autoscaler, table};
use crate::report::Subresource;
use crate::schema::Definition;
use crate::schema::kinds::{AUTOSCALER, is_kind};
use crate::server::custom;
use crate::server::validation::node::Node;
use crate::server::validation::on_demand::OnDemand;
use crate::value::Value;

#[derive(Clone, Copy)]
pub struct Checks {
    /// Given the group and the kind.
    pub(super) of_kind: fn(&str, &str) -> EndpointChecks,
    pub(super) of_schema: fn(Node, &Definition, Option<Subresource>, bool),
    convert_autoscaler: fn(&Value, &str) -> Option<Value>,
}

pub const CHECKS: Checks =
    Checks { of_kind: table::all_checks, of_schema: custom::check, convert_autoscaler: autoscaler::convert };

thread_local! {
    pub static LOADED_CHECKS: OnDemand<Checks> = const { OnDemand::new(CHECKS) };
}

/// A built-in object in another version of its kind. None if there is no such version, or the code has not arrived.
pub fn convert(object: &Value, api_version: &str) -> Option<Value> {
    if !is_kind(object, AUTOSCALER) {
        return None;
    }
    (LOADED_CHECKS.with(OnDemand::get)?.convert_autoscaler)(object, api_version)
}
