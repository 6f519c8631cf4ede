//! A definition's rule against its schema, before any value is seen. Only what is sure is reported: where a type is
//! not followed, as through most functions, anything goes.

use super::compile::{children, parse};
use super::names::{escaped, unreserved};
use crate::server::custom::engine::{Compilation, Declaration};
use crate::value::{Value, entries_of, text_of};
use cel::common::ast::{CallExpr, Expr, IdedExpr, LiteralValue, operators};

/// A text of this size cannot reach the parser's limits, so what the parser refuses in it is wrong.
const MAX_SURE_LENGTH: usize = 2000;
const MAX_SURE_BRACKETS: usize = 30;
const MAX_DEPTH: usize = 64;

/// The names of types, and the first words of qualified functions.
const GLOBALS: [&str; 22] = [
    "bool",
    "bytes",
    "double",
    "dyn",
    "int",
    "list",
    "map",
    "null_type",
    "optional_type",
    "string",
    "type",
    "uint",
    "cidr",
    "format",
    "google",
    "ip",
    "kubernetes",
    "lists",
    "net",
    "optional",
    "sets",
    "strings",
];
/// The macros that the parser leaves as calls. Their first arguments name variables.
const BINDERS: [&str; 10] = [
    "all",
    "exists",
    "existsOne",
    "exists_one",
    "optFlatMap",
    "optMap",
    "sortBy",
    "transformList",
    "transformMap",
    "transformMapEntry",
];

#[derive(Clone, Copy)]
enum Type<'a> {
    Declared { schema: &'a Value, is_resource: bool },
    Scalar(&'static str),
    Unknown,
}

impl<'a> Type<'a> {
    fn of(schema: &'a Value) -> Self {
        Self::Declared { schema, is_resource: schema["x-kubernetes-embedded-resource"] == true }
    }

    /// CEL's name for it, if it is known to be a scalar.
    fn scalar(self) -> Option<&'static str> {
        match self {
            Self::Scalar(name) => Some(name),
            Self::Declared { schema, .. } if schema["x-kubernetes-int-or-string"] != true => {
                let is_text = !matches!(text_of(&schema["format"]), "byte" | "date" | "date-time" | "duration");
                match text_of(&schema["type"]) {
                    "boolean" => Some("bool"),
                    "integer" => Some("int"),
                    "number" => Some("double"),
                    "string" if is_text => Some("string"),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn item(self) -> Self {
        match self {
            Self::Declared { schema, .. } if schema["type"] == "array" => Self::of(&schema["items"]),
            _ => Self::Unknown,
        }
    }

    fn field(self, name: &str) -> Result<Self, String> {
        if let Some(scalar) = self.scalar() {
            return Err(format!("type '{scalar}' does not support field selection"));
        }
        let Self::Declared { schema, is_resource } = self else { return Ok(Self::Unknown) };
        let is_implied = is_resource && matches!(name, "apiVersion" | "kind" | "metadata");
        if is_implied || schema["type"] != "object" || schema.get("additionalProperties").is_some() {
            return Ok(Self::Unknown);
        }
        let found = entries_of(&schema["properties"]).find(|(property, _)| escaped(property) == unreserved(name));
        found.map(|(_, schema)| Self::of(schema)).ok_or_else(|| format!("undefined field '{name}'"))
    }
}

struct Checker<'a> {
    /// The innermost last.
    variables: Vec<(String, Type<'a>)>,
    uses_old_self: bool,
    depth: usize,
}

pub fn check_rule(source: &str, declaration: Declaration) -> Option<Compilation> {
    let Declaration { schema, is_resource, is_old_self_optional } = declaration;
    let own = Type::Declared { schema, is_resource };
    let old = if is_old_self_optional { Type::Unknown } else { own };
    let variables = vec![("self".into(), own), ("oldSelf".into(), old)];
    let mut checker = Checker { variables, uses_old_self: false, depth: 0 };
    let is_small = source.len() <= MAX_SURE_LENGTH && source.matches(['(', '[', '{']).count() <= MAX_SURE_BRACKETS;
    let checked = match parse(source) {
        Ok(mut expression) => checker.check(&mut expression),
        Err(why) if is_small => Err(format!("Syntax error: {why}")),
        Err(_) => return None,
    };
    Some(Compilation {
        result: checked.as_ref().ok().and_then(|result| result.scalar()),
        error: checked.err().map(|why| format!("ERROR: <input>: {why}")),
        uses_old_self: checker.uses_old_self,
    })
}

impl<'a> Checker<'a> {
    fn check(&mut self, expression: &mut IdedExpr) -> Result<Type<'a>, String> {
        if self.depth > MAX_DEPTH {
            return Ok(Type::Unknown);
        }
        let outer_variables = self.variables.len();
        self.depth += 1;
        let result = self.type_of(expression);
        self.depth -= 1;
        self.variables.truncate(outer_variables);
        result
    }

    fn type_of(&mut self, expression: &mut IdedExpr) -> Result<Type<'a>, String> {
        match &mut expression.expr {
            Expr::Literal(literal) => Ok(type_of_literal(literal)),
            Expr::Ident(name) => self.look_up(name),
            Expr::Select(select) => {
                let field = self.check(&mut select.operand)?.field(&select.field)?;
                Ok(if select.test { Type::Scalar("bool") } else { field })
            }
            Expr::Call(call) => self.type_of_call(call),
            Expr::Comprehension(each) => {
                let item = self.check(&mut each.iter_range)?.item();
                match &each.iter_var2 {
                    Some(value) => {
                        self.variables.extend([(each.iter_var.clone(), Type::Unknown), (value.clone(), item)])
                    }
                    None => self.variables.push((each.iter_var.clone(), item)),
                }
                self.variables.push((each.accu_var.clone(), Type::Unknown));
                self.check(&mut each.loop_step)?;
                Ok(Type::Unknown)
            }
            _ => {
                for child in children(expression) {
                    self.check(child)?;
                }
                Ok(Type::Unknown)
            }
        }
    }

    fn look_up(&mut self, name: &str) -> Result<Type<'a>, String> {
        self.uses_old_self |= name == "oldSelf";
        match self.variables.iter().rfind(|(known, _)| known == name) {
            Some((_, found)) => Ok(*found),
            None if GLOBALS.contains(&name) => Ok(Type::Unknown),
            None => Err(format!("undeclared reference to '{name}' (in container '')")),
        }
    }

    fn type_of_call(&mut self, call: &mut CallExpr) -> Result<Type<'a>, String> {
        use operators::*;
        if let Some(target) = &mut call.target {
            self.check(target)?;
        }
        if BINDERS.contains(&call.func_name.as_str()) {
            for argument in call.args.iter().rev().skip(1) {
                if let Expr::Ident(name) = &argument.expr {
                    self.variables.push((name.clone(), Type::Unknown));
                }
            }
        }
        let operands = call.args.iter_mut().map(|argument| self.check(argument)).collect::<Result<Vec<_>, _>>()?;
        let function = call.func_name.as_str();
        let orders = matches!(function, LESS | LESS_EQUALS | GREATER | GREATER_EQUALS);
        let compares = orders || matches!(function, EQUALS | NOT_EQUALS);
        let computes = matches!(function, ADD | SUBSTRACT | MULTIPLY | DIVIDE | MODULO);
        if let [left, right] = operands[..]
            && let (Some(left), Some(right)) = (left.scalar(), right.scalar())
            && (compares || computes)
        {
            let are_numbers = [left, right].iter().all(|name| matches!(*name, "int" | "uint" | "double"));
            if left != right && !(orders && are_numbers) {
                return Err(format!("found no matching overload for '{function}' applied to '({left}, {right})'"));
            }
            if computes {
                return Ok(Type::Scalar(left));
            }
        }
        Ok(match function {
            _ if compares => Type::Scalar("bool"),
            LOGICAL_AND | LOGICAL_OR | LOGICAL_NOT => Type::Scalar("bool"),
            INDEX => operands.first().map_or(Type::Unknown, |list| list.item()),
            "size" => Type::Scalar("int"),
            _ => Type::Unknown,
        })
    }
}

fn type_of_literal(literal: &LiteralValue) -> Type<'static> {
    match literal {
        LiteralValue::Boolean(_) => Type::Scalar("bool"),
        LiteralValue::Double(_) => Type::Scalar("double"),
        LiteralValue::Int(_) => Type::Scalar("int"),
        LiteralValue::String(_) => Type::Scalar("string"),
        LiteralValue::UInt(_) => Type::Scalar("uint"),
        LiteralValue::Bytes(_) | LiteralValue::Null => Type::Unknown,
    }
}
