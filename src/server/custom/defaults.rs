//! A default in a definition must fit its own schema.

use super::engine::BUDGET;
use super::{keywords, prune, rules, structure};
use crate::schema::has_rules;
use crate::server::decode::Trail;
use crate::server::validation::node::Node;
use crate::value::Value;
use std::cell::Cell;

/// `is_resource`: the schema is that of a whole object.
pub fn check_default(default: Node, schema: &Value, is_resource: bool) {
    let trail = if is_resource { Trail::Root } else { Trail::Key(&Trail::Root, "default") };
    if !prune::drop_unknown_at(default.release(), &mut default.value.clone(), schema, &trail).is_empty() {
        default.invalid("must not have unknown fields");
    }
    let budget = Cell::new(BUDGET / 100);
    let faults = default.fault_count();
    if is_resource {
        structure::check_embedded(default);
    }
    if default.fault_count() == faults {
        keywords::check(default, schema, None, &budget);
    }
    if default.fault_count() == faults && has_rules(schema) {
        rules::check(default, schema, &budget, true);
    }
}
