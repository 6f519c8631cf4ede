//! `matchConditions`: expressions that narrow which requests a policy or a webhook is for.

use crate::server::custom::{Failure, Scope};
use crate::value::{Value, items_of, text_of};

/// One that is false decides, even if another fails.
pub fn conditions_hold(holder: &Value, scope: &mut dyn Scope) -> Result<bool, Failure> {
    let mut errors = Vec::new();
    let mut not_run = None;
    for condition in items_of(&holder["matchConditions"]) {
        match scope.evaluate_in_full(text_of(&condition["expression"])) {
            Ok(Value::Bool(false)) => return Ok(false),
            Ok(_) => {}
            Err(Failure::Error(error)) => errors.push(error),
            Err(failure) => not_run = Some(failure),
        }
    }
    if let Some(failure) = not_run {
        return Err(failure);
    }
    match &errors[..] {
        [] => Ok(true),
        [error] => Err(Failure::Error(error.clone())),
        _ => Err(Failure::Error(format!("[{}]", errors.join(", ")))),
    }
}
