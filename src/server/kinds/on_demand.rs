//! The checks that the page's first download leaves out: those that a kind defers, and those of a custom resource's
//! schema.

use super::rules::EndpointChecks;
use super::table;
use crate::report::Subresource;
use crate::schema::Definition;
use crate::server::custom;
use crate::server::validation::node::Node;
use crate::server::validation::on_demand::OnDemand;

#[derive(Clone, Copy)]
pub struct Checks {
    /// Given the group and the kind.
    pub(super) of_kind: fn(&str, &str) -> EndpointChecks,
    pub(super) of_schema: fn(Node, &Definition, Option<Subresource>, bool),
}

pub const CHECKS: Checks = Checks { of_kind: table::all_checks, of_schema: custom::check };

thread_local! {
    pub static LOADED_CHECKS: OnDemand<Checks> = const { OnDemand::new(CHECKS) };
}
