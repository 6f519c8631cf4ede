//! The expressions of admission policies and webhooks. Unlike a schema's rules they see untyped objects, and may name
//! variables that are worked out when they are first needed.

use super::compile::{self, Program};
use super::diagnosis::find_culprit;
use super::results::to_value;
use super::{cost, evaluation, values};
use crate::server::custom::engine::{BUDGET, Expressions, Failure, Globals, Scope};
use crate::server::mutation::Diagnosis;
use crate::value::{Value, text_of};
use cel::common::types::CelNull;
use cel::common::value::Val;
use cel::{Context, ExecutionError};
use std::cell::Cell;
use std::collections::HashMap;

/// One request's objects, which all its policies share.
struct Request<'v> {
    context: Context<'v, 'v>,
    budget: Cell<usize>,
}

/// One policy with one value of `params`.
struct Invocation<'p, 'v> {
    scope: Context<'p, 'v>,
    budget: &'p Cell<usize>,
    variables: &'v [Value],
    /// Those that were needed so far, each with its failure if it has one.
    tried: HashMap<&'v str, Option<Failure>>,
}

pub fn with_globals(globals: Globals, work: &mut dyn FnMut(&dyn Expressions)) {
    let mut request = Request { context: evaluation::new_context(), budget: Cell::new(BUDGET) };
    for (name, value) in globals {
        let converted = cost::within(&request.budget, || values::convert(value, &Value::Null, false));
        request.context.add_variable_as_val(*name, converted);
    }
    work(&request);
}

impl Request<'_> {
    fn invocation<'a>(&'a self, params: &'a Value, variables: &'a [Value]) -> Invocation<'a, 'a> {
        let context: &Context<'_, '_> = &self.context;
        let mut scope = context.new_inner_scope();
        let params = cost::within(&self.budget, || values::convert(params, &Value::Null, false));
        scope.add_variable_as_val("params", params);
        Invocation { scope, budget: &self.budget, variables, tried: HashMap::new() }
    }
}

impl Expressions for Request<'_> {
    fn with_scope(&self, params: &Value, variables: &[Value], work: &mut dyn FnMut(&mut dyn Scope)) {
        work(&mut self.invocation(params, variables));
    }

    fn with_condition_scope(&self, params: &Value, work: &mut dyn FnMut(&mut dyn Scope)) {
        let mut invocation = self.invocation(params, &[]);
        invocation.scope.add_variable_as_val("namespaceObject", Box::new(CelNull));
        work(&mut invocation);
    }
}

impl Scope for Invocation<'_, '_> {
    fn evaluate(&mut self, source: &str) -> Result<Value, Failure> {
        to_value(self.run(source)?.as_ref())
    }

    fn diagnose(&mut self, source: &str) -> Option<Diagnosis> {
        self.run(source).err()?;
        let mut source = source;
        let mut variable = None;
        // Each turn leads into another variable.
        for _ in 0..=self.variables.len() {
            let mut expression = (*compile::program(source)).as_ref().ok()?.expression.clone();
            let culprit = cost::within(&Cell::new(BUDGET), || find_culprit(&mut expression, &self.scope))?;
            let Some(name) = culprit.variable else {
                let offset = compile::offset_of(source, culprit.id);
                return Some(Diagnosis {
                    variable,
                    offset,
                    part: culprit.text,
                    is_for_absent_key: culprit.is_for_absent_key,
                    values: culprit.values,
                });
            };
            source = text_of(&self.variables.iter().find(|own| own["name"] == name)?["expression"]);
            variable = Some(name);
        }
        None
    }
}

impl<'v> Invocation<'_, 'v> {
    fn run(&mut self, source: &str) -> Result<Box<dyn Val + 'v>, Failure> {
        let compiled = compile::program(source);
        let program = (*compiled).as_ref().map_err(|reason| not_compiled(source, reason))?;
        for name in program.variables() {
            self.work_out(name);
        }
        match evaluation::run(program, &self.scope, self.budget) {
            Ok(result) => Ok(result.into_owned()),
            Err(error) => Err(self.failure(program, error)),
        }
    }

    /// One that fails stays undeclared, so that `||` and `&&` can get past it as they do on the server.
    fn work_out(&mut self, name: &str) {
        let Some(variable) = self.variables.iter().find(|variable| variable["name"] == name) else { return };
        let name = text_of(&variable["name"]);
        if self.tried.contains_key(name) {
            return;
        }
        self.tried.insert(name, Some(Failure::NotRun("a variable names itself".into())));
        let result = self.run(text_of(&variable["expression"]));
        let failure = result.map(|value| self.scope.add_variable_as_val(format!("variables.{name}"), value)).err();
        self.tried.insert(name, failure);
    }

    fn failure(&self, program: &Program, error: ExecutionError) -> Failure {
        match &error {
            ExecutionError::UndeclaredReference(name) if **name == "variables" => {
                for name in program.variables() {
                    match self.tried.get(name) {
                        Some(Some(Failure::Error(why))) => {
                            return Failure::Error(format!("composited variable \"{name}\" fails to evaluate: {why}"));
                        }
                        Some(Some(not_run)) => return not_run.clone(),
                        _ => {}
                    }
                }
                evaluation::failure(error)
            }
            ExecutionError::NoSuchKey(key) if **key == "userInfo" => Failure::NotRun("it asks who you are".into()),
            ExecutionError::UnsupportedBinaryOperator(_, left, right) if is_in_json(left) && is_in_json(right) => {
                Failure::Error("no such overload".into())
            }
            ExecutionError::NoSuchOverload(call) if is_refused_too(call.function(), call.argument_types()) => {
                Failure::Error("no such overload".into())
            }
            _ => evaluation::failure(error),
        }
    }
}

fn is_in_json(value: &cel::Value) -> bool {
    use cel::Value::{Bool, Float, Int, List, Map, String};
    matches!(value, Bool(_) | Float(_) | Int(_) | List(_) | Map(_) | String(_))
}

/// A policy's objects have no declared types, so the server too finds out only now that these do not go together.
fn is_refused_too(function: &str, operand_types: &[String]) -> bool {
    const FUNCTIONS: [&str; 12] =
        ["_+_", "_-_", "_*_", "_/_", "_%_", "_<_", "_<=_", "_>_", "_>=_", "contains", "endsWith", "startsWith"];
    const JSON_TYPES: [&str; 6] = ["bool", "double", "int", "list", "map", "string"];
    FUNCTIONS.contains(&function) && operand_types.iter().all(|name| JSON_TYPES.contains(&name.as_str()))
}

fn not_compiled(source: &str, reason: &str) -> Failure {
    Failure::NotRun(if source.contains("authorizer.") { "it asks what you are allowed to do" } else { reason }.into())
}
