//! The parts of an expression in braces.

use crate::value::Value;

#[derive(Clone, Debug)]
pub enum Step {
    Field(String),
    /// `.*`
    Wildcard,
    /// `..`
    Descent,
    Index(i64),
    Slice {
        start: Option<i64>,
        end: Option<i64>,
        stride: Option<i64>,
    },
    /// `[0,2]`
    Union(Vec<Vec<Step>>),
    /// `[?(@.name)]`
    Exists(Vec<Step>),
    /// `[?(@.name == "web")]`
    Comparison {
        left: Vec<Step>,
        operator: String,
        right: Vec<Step>,
    },
    Literal(Value),
    /// Only `range` and `end` mean anything.
    Word(String),
}
