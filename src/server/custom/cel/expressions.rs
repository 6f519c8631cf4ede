//! The expressions of admission policies and webhooks. Unlike a schema's rules they see untyped objects, and may name
//! variables that are worked out when they are first needed.

use super::compile::{self, Program};
use super::results::{items_of, text_of};
use super::{cost, evaluation, values};
use crate::server::custom::engine::{BUDGET, Expressions, Failure, Globals, Scope};
use crate::value::{Map, Value, text_of as text_in};
use base64::Engine;
use cel::common::types::{CelBool, CelBytes, CelDouble, CelInt, CelMap, CelNull, CelOptional, CelUInt, Kind};
use cel::common::value::Val;
use cel::{Context, ExecutionError};
use std::cell::Cell;
use std::collections::HashMap;

const TYPE_NAMES: [&str; 12] =
    ["bool", "bytes", "double", "dyn", "google", "int", "list", "map", "null_type", "string", "type", "uint"];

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

/// What the server finds wrong with an expression when a policy is written, as far as that needs no types.
pub fn compile_error(source: &str, declared: &[&str]) -> Option<String> {
    if let Err(error) = compile::parse(source) {
        return Some(error);
    }
    let program = compile::program(source);
    let program = (*program).as_ref().ok()?;
    let is_declared = |name: &str| declared.contains(&name) || TYPE_NAMES.contains(&name);
    let name = program.names.iter().find(|name| !is_declared(name))?;
    let has_variables = declared.iter().any(|name| name.starts_with("variables."));
    let root = name.split('.').next()?;
    let (offset, error) = match name.strip_prefix("variables.") {
        Some(variable) if has_variables => (source.find(name)? + root.len(), format!("undefined field '{variable}'")),
        _ => (source.find(name)?, format!("undeclared reference to '{root}' (in container '')")),
    };
    Some(at_place(source, offset, &error))
}

/// With the line of the source, and a mark below it.
fn at_place(source: &str, offset: usize, error: &str) -> String {
    let before = &source[..offset];
    let line = before.matches('\n').count();
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count();
    let text = source.lines().nth(line).unwrap_or_default();
    format!("ERROR: <input>:{}:{}: {error}\n | {text}\n | {}^", line + 1, column + 1, ".".repeat(column))
}

impl Expressions for Request<'_> {
    fn with_scope(&self, params: &Value, variables: &[Value], work: &mut dyn FnMut(&mut dyn Scope)) {
        let context: &Context<'_, '_> = &self.context;
        let mut scope = context.new_inner_scope();
        let params = cost::within(&self.budget, || values::convert(params, &Value::Null, false));
        scope.add_variable_as_val("params", params);
        work(&mut Invocation { scope, budget: &self.budget, variables, tried: HashMap::new() });
    }
}

impl Scope for Invocation<'_, '_> {
    fn evaluate(&mut self, source: &str) -> Result<Value, Failure> {
        to_value(self.run(source)?.as_ref())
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
        let name = text_in(&variable["name"]);
        if self.tried.contains_key(name) {
            return;
        }
        self.tried.insert(name, Some(Failure::NotRun("a variable names itself".into())));
        let result = self.run(text_in(&variable["expression"]));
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
            _ => evaluation::failure(error),
        }
    }
}

fn not_compiled(source: &str, reason: &str) -> Failure {
    Failure::NotRun(if source.contains("authorizer.") { "it asks what you are allowed to do" } else { reason }.into())
}

fn to_value(value: &dyn Val) -> Result<Value, Failure> {
    if let Some(flag) = value.downcast_ref::<CelBool>() {
        Ok((*flag.inner()).into())
    } else if let Some(text) = text_of(value) {
        Ok(text.into())
    } else if let Some(number) = value.downcast_ref::<CelInt>() {
        Ok((*number.inner()).into())
    } else if let Some(number) = value.downcast_ref::<CelUInt>() {
        Ok((*number.inner()).into())
    } else if let Some(number) = value.downcast_ref::<CelDouble>() {
        Ok((*number.inner()).into())
    } else if let Some(bytes) = value.downcast_ref::<CelBytes>() {
        Ok(base64::prelude::BASE64_STANDARD.encode(bytes.inner()).into())
    } else if value.downcast_ref::<CelNull>().is_some() {
        Ok(Value::Null)
    } else if let Some(optional) = value.downcast_ref::<CelOptional>() {
        optional.option().map_or(Ok(Value::Null), to_value)
    } else if let Some(map) = value.downcast_ref::<CelMap>() {
        map_to_value(map)
    } else if value.get_type().kind() == Kind::List {
        items_of(value).into_iter().map(to_value).collect()
    } else {
        Err(Failure::NotRun("its result has no form in JSON".into()))
    }
}

/// In the order of the keys, so that the same input always gives the same answer.
fn map_to_value(map: &CelMap) -> Result<Value, Failure> {
    let mut entries = Map::new();
    for (key, value) in map.inner() {
        let key = text_of(key.inner()).ok_or_else(|| Failure::NotRun("a key of its result is not text".into()))?;
        entries.insert(key.into(), to_value(value.as_ref())?);
    }
    entries.sort_keys();
    Ok(entries.into())
}
