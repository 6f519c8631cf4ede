//! CEL rules and regular expressions. The `cel` and `regex-lite` crates parse and run them; this folder adds
//! Kubernetes' types and functions, and a limit on the work. Only `ENGINE` leads here.

mod cache;
mod checker;
mod compile;
mod cost;
mod declarations;
mod diagnosis;
mod evaluation;
mod expressions;
mod functions;
mod names;
mod pattern;
mod results;
mod semver;
mod special;
mod structs;
#[cfg(test)]
mod tests;
mod types;
mod values;

use super::engine::{Engine, Evaluation, Failure, Outcome};
use cel::Context;
use cel::common::types::{CelBool, CelOptional};
use cel::common::value::CowVal;
use evaluation::{failure, reason_not_run, run};
use results::text_of;
use std::cell::Cell;
use std::rc::Rc;

pub const ENGINE: Engine = Engine {
    evaluate,
    matches,
    check_rule: declarations::check_rule,
    with_globals: expressions::with_globals,
    new_compiler: declarations::new_compiler,
};

fn matches(pattern: &str, text: &str, budget: &Cell<usize>) -> Result<bool, String> {
    cost::within(budget, || pattern::with(pattern, text, |regex| regex.is_match(text)).map_err(reason_not_run))
}

fn evaluate(evaluation: &Evaluation) -> Vec<Outcome> {
    let Evaluation { schema, value, old, budget, .. } = *evaluation;
    let rules =
        || evaluation.rules.iter().map(|rule| (rule, compile::program(rule["rule"].as_str().unwrap_or("true"))));
    let needs_old = rules().any(|(_, program)| (*program).as_ref().is_ok_and(|program| program.uses("oldSelf")));
    let mut context = evaluation::new_context();
    let convert = |value| cost::within(budget, || values::convert(value, schema, evaluation.is_resource));
    context.add_variable_as_val("self", convert(value));
    let old = if needs_old { old.map(convert) } else { None };
    let has_old = old.is_some();
    if let Some(old) = old {
        context.add_variable_as_val("oldSelf", old);
    }
    let outcome = |(rule, program): (&crate::value::Value, Rc<Result<compile::Program, String>>)| {
        let program = match &*program {
            Ok(program) => program,
            Err(reason) => return Outcome::NotRun(reason.clone()),
        };
        let mut scope = context.new_inner_scope();
        if rule["optionalOldSelf"] == true {
            let old = context.get_variable("oldSelf").map(CowVal::into_owned);
            scope.add_variable_as_val("oldSelf", Box::new(CelOptional::from(old)));
        } else if program.uses("oldSelf") && !has_old {
            return Outcome::Holds;
        }
        match run(program, &scope, budget).map(|result| result.downcast_ref::<CelBool>().map(|holds| *holds.inner())) {
            Ok(Some(true)) => Outcome::Holds,
            Ok(Some(false)) => {
                let message = rule["messageExpression"].as_str().and_then(|source| message(source, &context, budget));
                Outcome::Broken { message, is_transition: program.uses("oldSelf") }
            }
            Ok(None) => Outcome::NotRun("its result is not true or false".into()),
            Err(error) => match failure(error) {
                Failure::Error(why) => Outcome::Failed(why),
                Failure::NotRun(why) => Outcome::NotRun(why),
            },
        }
    };
    rules().map(outcome).collect()
}

/// The server falls back on `message` unless the expression gives one line of text.
fn message(source: &str, context: &Context, budget: &Cell<usize>) -> Option<String> {
    const MAX_BYTES: usize = 5 * 1024;
    let program = compile::program(source);
    let result = run((*program).as_ref().ok()?, context, budget).ok()?;
    let text = text_of(result.as_ref())?.trim();
    (!text.is_empty() && text.len() <= MAX_BYTES && !text.contains('\n')).then(|| text.into())
}
