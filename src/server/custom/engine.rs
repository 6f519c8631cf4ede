//! What validation asks of the code for CEL and regular expressions. In the page that code is fetched on demand, so it
//! is reached only through these pointers.

use crate::value::Value;
use std::cell::Cell;

#[derive(Clone, Copy)]
pub struct Engine {
    /// Gives one outcome for each rule.
    pub(super) evaluate: fn(&Evaluation) -> Vec<Outcome>,
    /// Takes a pattern, a text and the budget. The error is why the pattern could not be run.
    pub(super) matches: fn(&str, &str, &Cell<usize>) -> Result<bool, String>,
}

/// The rules of one place in a schema, and the value at that place.
#[derive(Clone, Copy)]
pub struct Evaluation<'a> {
    pub rules: &'a [Value],
    pub schema: &'a Value,
    pub value: &'a Value,
    pub old: Option<&'a Value>,
    /// The value is a whole object, with `metadata`.
    pub is_resource: bool,
    /// The work that the object's rules may still take.
    pub budget: &'a Cell<usize>,
}

#[derive(Debug, PartialEq)]
pub enum Outcome {
    Holds,
    /// `message` comes from `messageExpression`. A transition rule is one that uses `oldSelf`.
    Broken {
        message: Option<String>,
        is_transition: bool,
    },
    /// With an error that the server has too, in its words.
    Failed(String),
    /// With the reason, as a clause.
    NotRun(String),
}

/// For all rules and patterns of one object, in steps of an expression.
pub const BUDGET: usize = 2_000_000;
