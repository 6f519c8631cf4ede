//! What validation asks of the code for CEL and regular expressions. In the page that code is fetched on demand, so it
//! is reached only through these pointers.

use crate::server::mutation::Diagnosis;
use crate::value::Value;
use std::cell::Cell;

#[derive(Clone, Copy)]
pub struct Engine {
    /// Gives one outcome for each rule.
    pub(super) evaluate: fn(&Evaluation) -> Vec<Outcome>,
    /// Takes a pattern, a text and the budget. The error is why the pattern could not be run.
    pub(super) matches: fn(&str, &str, &Cell<usize>) -> Result<bool, String>,
    /// None if the rule is too large to tell.
    pub(super) check_rule: fn(&str, Declaration) -> Option<Compilation>,
    /// Lends out the means to run a policy's expressions on these variables.
    pub with_globals: fn(Globals, Borrower),
    /// For the expressions of one policy or webhook.
    pub new_compiler: fn() -> Box<dyn Compiler>,
}

/// In a result, the entry that makes a map of `Object.spec{…}` or `JSONPatch{…}`, and holds that name.
pub const TYPE_KEY: &str = "@type";
/// In a result, the one entry of a map that stands for a `[…]` or `{…}` directly inside another, in a field of an
/// `Object`. The server converts only the outer one.
pub const LITERAL_KEY: &str = "@literal";

pub trait Compiler {
    fn declare_params(&mut self);

    /// The error is in the server's words.
    fn check(&mut self, source: &str, role: Role) -> Result<(), String>;
}

/// What an expression is for, which decides what it may name and what it must give.
#[derive(Clone, Copy)]
pub enum Role<'a> {
    /// Of this name. Later expressions may use it.
    Variable(&'a str),
    Condition,
    Message,
    Annotation,
    JsonPatch,
    ApplyConfiguration,
}

pub type Globals<'a> = &'a [(&'static str, &'a Value)];

pub trait Expressions {
    /// `variables` is a policy's list of names and expressions.
    fn with_scope(&self, params: &Value, variables: &[Value], work: &mut dyn FnMut(&mut dyn Scope));

    /// For `matchConditions`, to which `namespaceObject` is null.
    fn with_condition_scope(&self, params: &Value, work: &mut dyn FnMut(&mut dyn Scope));
}

pub trait Scope {
    fn evaluate(&mut self, source: &str) -> Result<Value, Failure>;

    /// None unless the expression fails.
    fn diagnose(&mut self, source: &str) -> Option<Diagnosis>;

    /// With an error worded as the server words it for an expression of a policy.
    fn evaluate_in_full(&mut self, source: &str) -> Result<Value, Failure> {
        self.evaluate(source).map_err(|failure| match failure {
            Failure::Error(why) => Failure::Error(format!("expression '{source}' resulted in error: {why}")),
            not_run => not_run,
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// One that the server has too, in its words.
    Error(String),
    /// With the reason, as a clause.
    NotRun(String),
}

/// What `self` and `oldSelf` are to a rule.
#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub schema: &'a Value,
    /// The value is a whole object, with `metadata`.
    pub is_resource: bool,
    pub is_old_self_optional: bool,
}

pub struct Compilation {
    pub error: Option<String>,
    /// CEL's name of the result's type, if that is known to be a scalar.
    pub result: Option<&'static str>,
    pub uses_old_self: bool,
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

/// What is done with the expressions while they are lent out.
type Borrower<'a> = &'a mut dyn FnMut(&dyn Expressions);
