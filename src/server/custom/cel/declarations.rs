//! What the server finds wrong with an expression when a definition or a policy is written.

use super::checker::{Checker, TypeError};
use super::compile::{offset_of, parse, parser};
use super::types::{NAMESPACE, REQUEST, Type};
use crate::server::custom::engine::{Compilation, Compiler, Declaration, Role};
use crate::text::line_and_column;
use crate::value::sort_by;

/// A text of this size cannot reach the parser's limits, so what the parser refuses in it is wrong.
const MAX_SURE_LENGTH: usize = 2000;
const MAX_SURE_BRACKETS: usize = 30;
/// Variables that wrap one another would make a type of any depth.
const MAX_TYPE_NAME: usize = 100;
/// Placing one takes a pass over the source.
const MAX_ERRORS: usize = 20;

pub fn check_rule(source: &str, declaration: Declaration) -> Option<Compilation> {
    let Declaration { schema, is_resource, is_old_self_optional } = declaration;
    let own = Type::Declared { schema, is_resource };
    let old = if is_old_self_optional { Type::Unknown } else { own.clone() };
    let mut checker = Checker::default();
    checker.variables = vec![("self".into(), own), ("oldSelf".into(), old)];
    let is_small = source.len() <= MAX_SURE_LENGTH && source.matches(['(', '[', '{']).count() <= MAX_SURE_BRACKETS;
    let checked = match parse(source) {
        Ok(expression) => checker.check_whole(&expression).map_err(|mut errors| errors.remove(0).message),
        Err(why) if is_small => Err(format!("Syntax error: {why}")),
        Err(_) => return None,
    };
    Some(Compilation {
        result: checked.as_ref().ok().and_then(Type::scalar),
        error: checked.err().map(|why| format!("ERROR: <input>: {why}")),
        uses_old_self: checker.uses_old_self,
    })
}

pub fn new_compiler() -> Box<dyn Compiler> {
    let mut checker = Checker::default();
    checker.variables = vec![
        ("object".into(), Type::Dyn),
        ("oldObject".into(), Type::Dyn),
        ("request".into(), Type::Struct(REQUEST.into())),
        ("namespaceObject".into(), Type::Struct(NAMESPACE.into())),
        ("authorizer".into(), Type::Unknown),
    ];
    Box::new(checker)
}

impl Compiler for Checker<'static> {
    fn declare_params(&mut self) {
        self.variables.push(("params".into(), Type::Dyn));
    }

    fn check(&mut self, source: &str, role: Role) -> Result<(), String> {
        self.has_patch_types = matches!(role, Role::JsonPatch | Role::ApplyConfiguration);
        let checked = compile(self, source);
        let wanted = match role {
            Role::Variable(name) => {
                let is_kept = |own: &Type| own.name().is_some_and(|name| name.len() <= MAX_TYPE_NAME);
                let own = match &checked {
                    Ok(own) if is_kept(own) => own.clone(),
                    Ok(_) => Type::Unknown,
                    Err(_) => Type::Dyn,
                };
                self.variables.push((format!("variables.{name}"), own));
                return checked.map(drop);
            }
            Role::Annotation => return checked.map(drop),
            Role::Condition => "bool",
            Role::Message => "string",
            Role::JsonPatch => "list(JSONPatch)",
            Role::ApplyConfiguration => "Object",
        };
        let found = match checked? {
            Type::List(item) if matches!(*item, Type::Free) => Some("list(dyn)".into()),
            other => other.name(),
        };
        match found {
            Some(found) if found != wanted => Err(format!("must evaluate to {wanted} but got {found}")),
            _ => Ok(()),
        }
    }
}

fn compile(checker: &mut Checker<'static>, source: &str) -> Result<Type<'static>, String> {
    let expression = parser().parse(source).map_err(|failure| {
        let first = failure.errors.into_iter().take(1);
        failed(
            source,
            first.map(|error| ((error.pos.0.max(1) as usize, error.pos.1.max(1) as usize), error.msg)).collect(),
        )
    })?;
    checker.check_whole(&expression).map_err(|errors| {
        let placed = |TypeError { id, message }| (line_and_column(source, offset_of(source, id)), message);
        failed(source, errors.into_iter().take(MAX_ERRORS).map(placed).collect())
    })
}

/// Each error has its line and column, from 1, and is shown with that line of the source and a mark below it.
fn failed(source: &str, mut errors: Vec<((usize, usize), String)>) -> String {
    sort_by(&mut errors, |(a, _), (b, _)| a.cmp(b));
    let shown = errors.iter().map(|((line, column), error)| {
        let text = source.lines().nth(line - 1).unwrap_or_default();
        format!("ERROR: <input>:{line}:{column}: {error}\n | {text}\n | {}^", ".".repeat(column - 1))
    });
    format!("compilation failed: {}", shown.collect::<Vec<_>>().join("\n"))
}
