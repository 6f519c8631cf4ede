//! Running one compiled expression, and telling the server's errors from kubedry's own gaps.

use super::compile::Program;
use super::results::Evaluated;
use super::{cost, functions};
use crate::server::custom::engine::Failure;
use cel::{Context, Env, ExecutionError};
use std::cell::Cell;
use std::sync::Arc;

thread_local! {
    static ENVIRONMENT: Arc<Env> = Arc::new(functions::environment());
}

pub fn new_context<'p, 'v>() -> Context<'p, 'v> {
    Context::with_env(ENVIRONMENT.with(Arc::clone))
}

pub fn run<'e, 'v>(program: &'e Program, context: &'e Context<'_, 'v>, budget: &Cell<usize>) -> Evaluated<'e, 'v> {
    cost::within(budget, || {
        let result = cost::charge(1).and_then(|()| cel::Value::resolve_val(&program.expression, context));
        // `||` and `&&` may have swallowed the error that the limit raised.
        cost::charge(0).and(result)
    })
}

/// An error about the data is the server's too. One about types may be a gap here, since the server checks types when
/// it takes the definition.
pub fn failure(error: ExecutionError) -> Failure {
    Failure::Error(match error {
        ExecutionError::NoSuchKey(key) => format!("no such key: {key}"),
        ExecutionError::IndexOutOfBounds(cel::Value::Int(index)) => format!("index out of bounds: {index}"),
        ExecutionError::DivisionByZero(_) => "division by zero".into(),
        ExecutionError::RemainderByZero(_) => "modulus by zero".into(),
        ExecutionError::Overflow(..) => "integer overflow".into(),
        ExecutionError::FunctionError { function, .. } if matches!(&*function, "int" | "uint" | "double" | "bool") => {
            format!("type conversion error from 'string' to '{function}'")
        }
        ExecutionError::FunctionError { message, .. } => message,
        other => return Failure::NotRun(reason_not_run(other)),
    })
}

pub fn reason_not_run(error: ExecutionError) -> String {
    match error {
        ExecutionError::InternalError(reason) => reason,
        ExecutionError::UndeclaredReference(name) => format!("kubedry does not know `{name}`"),
        ExecutionError::NoSuchOverload(call) => format!("kubedry {call}"),
        _ => "it mixes types that do not go together".into(),
    }
}
