//! What policies and webhooks share: which requests they are for, their parameters, and their expressions.

mod conditions;
mod invocations;
mod matching;
#[cfg(test)]
mod tests;
mod variables;

pub use conditions::conditions_hold;
pub use invocations::{Invocation, PolicyKinds, Problem, any_policy_for, invocations};
pub use matching::{Match, any_rule_matches, is_exempt, selectors_match};
pub use variables::with_expressions;

pub const GROUP: &str = "admissionregistration.k8s.io";
