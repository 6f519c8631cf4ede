//! Which part of an expression fails, and on what values. The parts are run again one by one, from the outside in.

use super::compile::{children, is_variables};
use super::results::{items_of, to_value};
use crate::value::Value;
use cel::common::ast::{CallExpr, ComprehensionExpr, Expr, IdedExpr, LiteralValue, operators};
use cel::common::value::{CowVal, Val};
use cel::{Context, ExecutionError};

/// The innermost part that raises the error.
pub struct Culprit {
    pub id: u64,
    pub text: String,
    pub is_for_absent_key: bool,
    /// Set if the part is one of the policy's variables, whose own expression fails.
    pub variable: Option<String>,
    /// The variables of the loops around it, and then its operands.
    pub values: Vec<(String, Value)>,
}

/// None if the expression does not fail.
pub fn find_culprit(expression: &mut IdedExpr, context: &Context) -> Option<Culprit> {
    let error = evaluate(expression, context).err()?;
    raising(&error, expression, context)
}

fn evaluate<'v>(expression: &IdedExpr, context: &Context<'_, 'v>) -> Result<Box<dyn Val + 'v>, ExecutionError> {
    cel::Value::resolve_val(expression, context).map(CowVal::into_owned)
}

fn raising(error: &ExecutionError, expression: &mut IdedExpr, context: &Context) -> Option<Culprit> {
    if evaluate(expression, context).err().as_ref() != Some(error) {
        return None;
    }
    let is_for_absent_key = matches!(error, ExecutionError::NoSuchKey(_));
    let mut culprit =
        Culprit { id: expression.id, text: written(expression), is_for_absent_key, variable: None, values: Vec::new() };
    match &mut expression.expr {
        Expr::Select(select) if is_variables(&select.operand) => {
            return Some(Culprit { variable: Some(select.field.clone()), ..culprit });
        }
        Expr::Comprehension(each) => {
            let inner = raising(error, &mut each.iter_range, context).or_else(|| in_loop(error, each, context));
            return inner.or(Some(culprit));
        }
        Expr::Call(CallExpr { func_name, args, .. }) if func_name == operators::CONDITIONAL => {
            let taken = match evaluate(&args[0], context).map(|condition| to_value(condition.as_ref())) {
                Ok(Ok(Value::Bool(true))) => 1,
                Ok(Ok(Value::Bool(false))) => 2,
                _ => 0,
            };
            return raising(error, &mut args[taken], context).or(Some(culprit));
        }
        _ => {}
    }
    for operand in children(expression) {
        if let Some(inner) = raising(error, operand, context) {
            return Some(inner);
        }
        let operand = unmetered(operand);
        if !matches!(operand.expr, Expr::Literal(_))
            && let Ok(Ok(value)) = evaluate(operand, context).map(|value| to_value(value.as_ref()))
        {
            culprit.values.push((written(operand), value));
        }
    }
    Some(culprit)
}

fn in_loop(error: &ExecutionError, each: &mut ComprehensionExpr, context: &Context) -> Option<Culprit> {
    let range = evaluate(&each.iter_range, context).ok()?;
    for item in items_of(range.as_ref()) {
        let mut scope = context.new_inner_scope();
        scope.add_variable_as_val(each.accu_var.clone(), evaluate(&each.accu_init, context).ok()?);
        scope.add_variable_as_val(each.iter_var.clone(), item.clone_as_boxed());
        let Some(mut culprit) = raising(error, &mut each.loop_step, &scope) else { continue };
        // A name with `_` is of a loop that stands for a macro.
        let is_shown = each.iter_var.starts_with('_') || culprit.values.iter().any(|(name, _)| *name == each.iter_var);
        if !is_shown && let Ok(value) = to_value(item) {
            culprit.values.insert(0, (each.iter_var.clone(), value));
        }
        return Some(culprit);
    }
    None
}

/// Without the calls that `compile` puts around an operand.
fn unmetered(expression: &IdedExpr) -> &IdedExpr {
    match &expression.expr {
        Expr::Call(call) if expression.id == 0 && call.func_name.starts_with('@') => unmetered(&call.args[0]),
        _ => expression,
    }
}

/// Much as it was typed. Loops, lists and maps are left out.
fn written(expression: &IdedExpr) -> String {
    match &unmetered(expression).expr {
        Expr::Ident(name) => name.clone(),
        Expr::Literal(LiteralValue::String(text)) => format!("{:?}", text.inner()),
        Expr::Literal(LiteralValue::Int(number)) => number.inner().to_string(),
        Expr::Select(select) if select.test => format!("has({}.{})", written(&select.operand), select.field),
        Expr::Select(select) => format!("{}.{}", written(&select.operand), select.field),
        Expr::Call(call) => written_call(call),
        _ => "…".into(),
    }
}

fn written_call(call: &CallExpr) -> String {
    let function = call.func_name.as_str();
    let operands: Vec<_> = call.args.iter().map(written).collect();
    match (&call.target, function, &operands[..]) {
        (Some(target), ..) => format!("{}.{function}({})", written(target), operands.join(", ")),
        (_, operators::INDEX, [collection, index]) => format!("{collection}[{index}]"),
        (_, operators::OPT_INDEX, [collection, index]) => format!("{collection}[?{index}]"),
        (_, operators::OPT_SELECT, [operand, field]) => format!("{operand}.?{}", field.trim_matches('"')),
        (_, operators::CONDITIONAL, [condition, ..]) => format!("{condition} ? … : …"),
        (_, _, [left, right]) if function.starts_with(['_', '@']) => {
            format!("{left} {} {right}", function.trim_matches(['_', '@']))
        }
        _ => format!("{}({})", function.trim_end_matches('_'), operands.join(", ")),
    }
}
