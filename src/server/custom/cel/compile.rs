//! From a rule's text to an expression that pays for its own work.

use super::cache::Compiled;
use super::functions;
use super::names::unreserved;
use super::structs;
use cel::common::ast::{CallExpr, EntryExpr, Expr, IdedExpr, LiteralValue, operators};
use cel::parser::PrattParser;
use std::rc::Rc;

/// Evaluation recurses, and the stack is small.
const MAX_DEPTH: usize = 64;
const MAX_NODES: usize = 4000;
/// What the library's loops call their result so far.
const ACCUMULATOR: &str = "@result";

pub struct Program {
    pub expression: IdedExpr,
    /// The variables that it reads. One of a policy's own is named in full: `variables.images`.
    pub names: Vec<String>,
}

impl Program {
    pub fn uses(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }

    /// The policy's own variables that it reads.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.names.iter().filter_map(|name| name.strip_prefix("variables."))
    }
}

/// The error is the reason why the rule cannot be run.
pub fn program(source: &str) -> Rc<Result<Program, String>> {
    thread_local!(static PROGRAMS: Compiled<Result<Program, String>> = Compiled::new());
    PROGRAMS.with(|programs| programs.get(source, compile))
}

fn compile(source: &str) -> Result<Program, String> {
    let mut expression = parse(source)?;
    prepare(&mut expression, 0)?;
    let mut names = Vec::new();
    collect_names(&mut expression, &mut Vec::new(), &mut names);
    Ok(Program { expression, names })
}

/// `bound` has the variables of the loops around the expression.
fn collect_names(expression: &mut IdedExpr, bound: &mut Vec<String>, names: &mut Vec<String>) {
    let outside = bound.len();
    match &expression.expr {
        Expr::Ident(name) if !bound.contains(name) => names.push(name.clone()),
        Expr::Select(select) if is_variables(&select.operand) => {
            return names.push(format!("variables.{}", select.field));
        }
        Expr::Comprehension(each) => bound.extend([each.iter_var.clone(), each.accu_var.clone()]),
        Expr::Call(call) => bound.extend(namespace_of(call).map(String::from)),
        _ => {}
    }
    for child in children(expression) {
        collect_names(child, bound, names);
    }
    bound.truncate(outside);
}

pub fn is_variables(expression: &IdedExpr) -> bool {
    matches!(&expression.expr, Expr::Ident(name) if name == "variables")
}

/// The first part of a function's name such as `optional.of`, which the parser takes for a variable.
fn namespace_of(call: &CallExpr) -> Option<&str> {
    match &call.target.as_ref()?.expr {
        Expr::Ident(name) if functions::is_qualified(name, &call.func_name) => Some(name),
        _ => None,
    }
}

pub fn parser() -> PrattParser {
    let parser = PrattParser::new().enable_optional_syntax(true).max_expression_node_count(MAX_NODES);
    parser.max_recursion_depth(MAX_DEPTH as u16)
}

/// Where the part with this id stands in the source. The parser tells places only along with an error, so it gets one.
pub fn offset_of(source: &str, id: u64) -> usize {
    let errors = parser().parse(&format!("{source}\n)")).err().map(|failure| failure.errors).unwrap_or_default();
    let span = errors.iter().find_map(|error| error.source_info.as_ref()?.offset_for(id));
    span.map(|(start, _)| start as usize).filter(|start| source.is_char_boundary(*start)).unwrap_or(0)
}

pub fn parse(source: &str) -> Result<IdedExpr, String> {
    parser().parse(source).map_err(|failure| {
        let first = failure.errors.first().map(|error| format!("{} (column {})", error.msg, error.pos.1));
        format!("it does not compile: {}", first.unwrap_or_default())
    })
}

pub fn children(expression: &mut IdedExpr) -> Vec<&mut IdedExpr> {
    match &mut expression.expr {
        Expr::Call(call) => call.target.as_deref_mut().into_iter().chain(&mut call.args).collect(),
        Expr::Select(select) => vec![&mut select.operand],
        Expr::List(list) => list.elements.iter_mut().collect(),
        Expr::Map(map) => (map.entries.iter_mut())
            .flat_map(|entry| match &mut entry.expr {
                EntryExpr::MapEntry(entry) => vec![&mut entry.key, &mut entry.value],
                EntryExpr::StructField(field) => vec![&mut field.value],
            })
            .collect(),
        Expr::Comprehension(each) => {
            vec![&mut each.iter_range, &mut each.accu_init, &mut each.loop_cond, &mut each.loop_step, &mut each.result]
        }
        _ => Vec::new(),
    }
}

/// Gives the number of steps that the expression takes, each loop's body counted once.
fn prepare(expression: &mut IdedExpr, depth: usize) -> Result<usize, String> {
    if depth > MAX_DEPTH {
        return Err("it is nested more deeply than kubedry allows".into());
    }
    expand_macro(expression)?;
    if let Expr::Struct(built) = &mut expression.expr
        && structs::is_patch_type(&built.type_name)
    {
        expression.expr = structs::as_map(std::mem::take(built));
    }
    let mut sizes = Vec::new();
    for child in children(expression) {
        sizes.push(prepare(child, depth + 1)?);
    }
    match &mut expression.expr {
        // A policy's variable is always set.
        Expr::Select(select) if select.test && is_variables(&select.operand) => {
            expression.expr = Expr::Literal(LiteralValue::Boolean(true.into()));
        }
        Expr::Select(select) => {
            select.field = unreserved(&select.field).into();
            guard_against_null(&mut select.operand);
        }
        Expr::Comprehension(each) => {
            let steps = LiteralValue::Int((sizes[1..].iter().sum::<usize>() as i64).into());
            let arguments = vec![std::mem::take(&mut each.iter_range), IdedExpr { id: 0, expr: Expr::Literal(steps) }];
            each.iter_range = call_of("@repeat", arguments);
        }
        Expr::List(_) | Expr::Map(_) => {
            for item in children(expression) {
                wrap(item, "@read");
            }
        }
        Expr::Call(call) if !functions::is_known(&call.func_name) => {
            return Err(format!("kubedry does not know the function `{}`", call.func_name));
        }
        Expr::Call(_) => meter_call(expression),
        Expr::Struct(_) | Expr::Unspecified => return Err("it builds a typed object".into()),
        Expr::Ident(_) | Expr::Literal(_) => {}
    }
    Ok(1 + sizes.iter().sum::<usize>())
}

fn meter_call(expression: &mut IdedExpr) {
    use operators::*;
    let Expr::Call(call) = &mut expression.expr else { return };
    let has_literal = call.args.iter().any(|argument| matches!(argument.expr, Expr::Literal(_)));
    let meter = match call.func_name.as_str() {
        CONDITIONAL | LOGICAL_AND | LOGICAL_OR | LOGICAL_NOT | NOT_STRICTLY_FALSE => return,
        EQUALS | NOT_EQUALS if has_literal && call.args.iter().all(is_plain) => return,
        // The library builds a loop's list in place only while this step keeps its form.
        ADD if matches!(&call.args[0].expr, Expr::Ident(name) if name == ACCUMULATOR) => return,
        OPT_SELECT | OPT_INDEX => {
            if let (OPT_SELECT, Expr::Literal(LiteralValue::String(field))) = (&*call.func_name, &mut call.args[1].expr)
            {
                *field = unreserved(field).to_owned().into();
            }
            guard_against_null(&mut call.args[0]);
            wrap(&mut call.args[0], "@glance");
            return wrap(expression, "@read");
        }
        // Even a literal passes a meter here, so that nothing is built once the limit is passed.
        "range" => {
            for size in &mut call.args {
                *size = call_of("@read", vec![std::mem::take(size)]);
            }
            return;
        }
        INDEX | "size" => "@glance",
        "distinct" => "@pair_up",
        _ => "@read",
    };
    if namespace_of(call).is_none()
        && let Some(target) = &mut call.target
    {
        wrap(target, meter);
    }
    for argument in &mut call.args {
        wrap(argument, meter);
        if let Some(adapter) = functions::go_adapter(&call.func_name) {
            *argument = call_of(adapter, vec![std::mem::take(argument)]);
        }
    }
}

/// A policy's objects may be null. On the server null then has no fields, and the library refuses to look.
fn guard_against_null(operand: &mut IdedExpr) {
    if matches!(&operand.expr, Expr::Ident(name) if ["object", "oldObject", "params", "namespaceObject"].contains(&name.as_str()))
    {
        wrap(operand, "@fields");
    }
}

/// Whether the expression only points at a value that is already there.
fn is_plain(expression: &IdedExpr) -> bool {
    match &expression.expr {
        Expr::Select(select) => is_plain(&select.operand),
        other => matches!(other, Expr::Ident(_) | Expr::Literal(_)),
    }
}

fn wrap(operand: &mut IdedExpr, meter: &str) {
    let is_short = match &operand.expr {
        Expr::Literal(LiteralValue::String(text)) => text.len() < 256,
        Expr::Literal(LiteralValue::Bytes(_)) => false,
        other => matches!(other, Expr::Literal(_)),
    };
    if !is_short {
        *operand = call_of(meter, vec![std::mem::take(operand)]);
    }
}

fn call_of(function: &str, args: Vec<IdedExpr>) -> IdedExpr {
    IdedExpr { id: 0, expr: Expr::Call(CallExpr { func_name: function.into(), target: None, args }) }
}

/// Writes the macros that the parser lacks in terms of those that it has. `_0` stands for the target, `_1` and so on
/// for the arguments.
fn expand_macro(expression: &mut IdedExpr) -> Result<(), String> {
    let Expr::Call(CallExpr { func_name, target: Some(target), args }) = &mut expression.expr else { return Ok(()) };
    let variable = |index: usize| match args.get(index).map(|argument| &argument.expr) {
        Some(Expr::Ident(name)) => name.as_str(),
        _ => "0",
    };
    let key = variable(0);
    let value = variable(1);
    let keys = "_it._keys()";
    let entry = format!("[_it[{key}]]");
    let body = match (func_name.as_str(), args.len()) {
        ("all" | "exists" | "existsOne" | "exists_one", 3) => {
            format!("{keys}.{func_name}({key}, {entry}.all({value}, _3))")
        }
        ("transformList", 3) => format!("{keys}.map({key}, {entry}.map({value}, _3)[0])"),
        ("transformList", 4) => format!("{keys}.map({key}, {entry}.all({value}, _3), {entry}.map({value}, _4)[0])"),
        ("transformMap", 3) => format!("{keys}.map({key}, {entry}.map({value}, {{{key}: _3}})[0])._merged()"),
        ("transformMap", 4) => {
            format!("{keys}.map({key}, {entry}.all({value}, _3), {entry}.map({value}, {{{key}: _4}})[0])._merged()")
        }
        ("transformMapEntry", 3) => format!("{keys}.map({key}, {entry}.map({value}, _3)[0])._merged()"),
        ("transformMapEntry", 4) => {
            format!("{keys}.map({key}, {entry}.all({value}, _3), {entry}.map({value}, _4)[0])._merged()")
        }
        ("optMap", 2) => format!("_it.hasValue() ? optional.of([_it.value()].map({key}, _2)[0]) : _it"),
        ("optFlatMap", 2) => format!("_it.hasValue() ? [_it.value()].map({key}, _2)[0] : _it"),
        _ => return Ok(()),
    };
    let mut parts: Vec<_> = std::iter::once(std::mem::take(&mut **target)).chain(std::mem::take(args)).collect();
    *expression = parse(&format!("[_0].map(_it, {body})[0]"))?;
    fill_in(expression, &mut parts);
    Ok(())
}

fn fill_in(template: &mut IdedExpr, parts: &mut [IdedExpr]) {
    let Expr::Ident(name) = &template.expr else {
        for child in children(template) {
            fill_in(child, parts);
        }
        return;
    };
    if let Some(part) = name.strip_prefix('_').and_then(|number| parts.get_mut(number.parse::<usize>().ok()?)) {
        *template = std::mem::take(part);
    }
}
