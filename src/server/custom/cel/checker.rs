//! Checks the names and types in an expression, before any value is seen. Only what is sure is reported: where a type
//! is not followed, as through most functions, anything goes.

use super::compile::is_variables;
use super::structs::{JSON_PATCH, is_patch_type};
use super::types::{BOOL, STRING, Type};
use cel::common::ast::{CallExpr, ComprehensionExpr, EntryExpr, Expr, IdedExpr, ListExpr, LiteralValue, MapExpr};
use cel::common::ast::{StructExpr, operators};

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

pub struct TypeError {
    /// The parser's number for the part at fault.
    pub id: u64,
    pub message: String,
}

type Checked<'a> = Result<Type<'a>, String>;

#[derive(Default)]
pub struct Checker<'a> {
    /// The innermost last. One of a policy's own is named in full: `variables.images`.
    pub variables: Vec<(String, Type<'a>)>,
    /// `Object`, `JSONPatch` and `jsonpatch.escapeKey` exist only in a mutation.
    pub has_patch_types: bool,
    pub uses_old_self: bool,
    errors: Vec<TypeError>,
    /// The lists and maps whose parts differ in type. The server looks for those only if all else is well.
    mixed_literals: Vec<TypeError>,
    depth: usize,
}

impl<'a> Checker<'a> {
    pub fn check_whole(&mut self, expression: &IdedExpr) -> Result<Type<'a>, Vec<TypeError>> {
        let result = self.check(expression);
        let mixed_literals = std::mem::take(&mut self.mixed_literals);
        if !self.errors.is_empty() {
            return Err(std::mem::take(&mut self.errors));
        }
        if mixed_literals.is_empty() { Ok(result) } else { Err(mixed_literals) }
    }

    /// A part that is at fault goes with anything, so that it draws no further errors.
    fn check(&mut self, expression: &IdedExpr) -> Type<'a> {
        if self.depth > MAX_DEPTH {
            return Type::Unknown;
        }
        let outer_variables = self.variables.len();
        self.depth += 1;
        let result = self.type_of(expression);
        self.depth -= 1;
        self.variables.truncate(outer_variables);
        result.unwrap_or_else(|message| {
            self.errors.push(TypeError { id: expression.id, message });
            Type::Unknown
        })
    }

    fn type_of(&mut self, expression: &IdedExpr) -> Checked<'a> {
        match &expression.expr {
            Expr::Literal(literal) => Ok(type_of_literal(literal)),
            Expr::Ident(name) => self.look_up(name).ok_or_else(|| undeclared(name)),
            Expr::Select(select) => {
                let has_own_variables =
                    self.has_patch_types || self.variables.iter().any(|(name, _)| name.starts_with("variables."));
                let field = if has_own_variables && is_variables(&select.operand) {
                    let found = self.look_up(&format!("variables.{}", select.field));
                    found.ok_or_else(|| format!("undefined field '{}'", select.field))?
                } else {
                    self.check(&select.operand).field(&select.field)?
                };
                Ok(if select.test { BOOL } else { field })
            }
            Expr::Call(call) => self.type_of_call(call),
            Expr::Comprehension(each) => Ok(self.type_of_loop(each)),
            Expr::List(list) => Ok(self.type_of_list(list)),
            Expr::Map(map) => Ok(self.type_of_map(map)),
            Expr::Struct(built) => self.type_of_struct(built),
            Expr::Unspecified => Ok(Type::Unknown),
        }
    }

    fn look_up(&mut self, name: &str) -> Option<Type<'a>> {
        self.uses_old_self |= name == "oldSelf";
        let is_global = GLOBALS.contains(&name) || (self.has_patch_types && name == "jsonpatch");
        match self.variables.iter().rfind(|(known, _)| known == name) {
            Some((_, found)) => Some(found.clone()),
            None => is_global.then_some(Type::Unknown),
        }
    }

    fn type_of_loop(&mut self, each: &ComprehensionExpr) -> Type<'a> {
        let range = self.check(&each.iter_range);
        let start = self.check(&each.accu_init);
        match &each.iter_var2 {
            Some(value) => {
                self.variables.extend([(each.iter_var.clone(), Type::Unknown), (value.clone(), range.item())]);
            }
            None => self.variables.push((each.iter_var.clone(), range.element())),
        }
        self.variables.push((each.accu_var.clone(), start));
        let accumulated = self.check(&each.loop_step);
        self.variables.push((each.accu_var.clone(), accumulated));
        self.check(&each.result)
    }

    fn type_of_list(&mut self, list: &ListExpr) -> Type<'a> {
        let items =
            list.elements.iter().enumerate().map(|(index, item)| (item, list.optional_indices.contains(&index)));
        Type::List(Box::new(self.common_type(items.collect())))
    }

    fn type_of_map(&mut self, map: &MapExpr) -> Type<'a> {
        let mut keys = Vec::new();
        let mut values = Vec::new();
        for entry in &map.entries {
            if let EntryExpr::MapEntry(entry) = &entry.expr {
                keys.push((&entry.key, false));
                values.push((&entry.value, entry.optional));
            }
        }
        let key = self.common_type(keys);
        let value = self.common_type(values);
        key.scalar().map_or(Type::Unknown, |key| Type::Map(key, Box::new(value)))
    }

    /// In Kubernetes the parts of a list or a map all have one type, and `dyn` is a type of its own. Each part comes
    /// with whether it is optional.
    fn common_type(&mut self, parts: Vec<(&IdedExpr, bool)>) -> Type<'a> {
        let mut common = Type::Free;
        let mut mixed = None;
        for (part, is_optional) in parts {
            let own = self.check(part);
            let own = if is_optional { Type::Unknown } else { own };
            if let (Some(expected), Some(found)) = (common.name(), own.name())
                && expected != found
            {
                let message = format!("expected type '{expected}' but found '{found}'");
                mixed.get_or_insert(TypeError { id: part.id, message });
            }
            common = common.joined(&own).unwrap_or(Type::Dyn);
        }
        self.mixed_literals.extend(mixed);
        common
    }

    fn type_of_struct(&mut self, built: &StructExpr) -> Checked<'a> {
        let name = &built.type_name;
        if name.starts_with("google.") {
            return Ok(Type::Unknown);
        }
        if !self.has_patch_types || !is_patch_type(name) {
            return Err(undeclared(name));
        }
        for entry in &built.entries {
            let EntryExpr::StructField(field) = &entry.expr else { continue };
            let provided = self.check(&field.value);
            let expected = match field.field.as_str() {
                _ if name != JSON_PATCH || field.optional => continue,
                "value" => continue,
                "op" | "path" | "from" => "string",
                _ => "",
            };
            if let Some(provided) = provided.name()
                && provided != expected
                && provided != "dyn"
            {
                let message = format!(
                    "expected type of field '{}' is '{expected}' but provided type is '{provided}'",
                    field.field
                );
                self.errors.push(TypeError { id: entry.id, message });
            }
        }
        Ok(Type::Struct(name.clone()))
    }

    fn type_of_call(&mut self, call: &CallExpr) -> Checked<'a> {
        let function = call.func_name.as_str();
        let target = call.target.as_ref().map(|target| self.check(target));
        if BINDERS.contains(&function) {
            for argument in call.args.iter().rev().skip(1) {
                if let Expr::Ident(name) = &argument.expr {
                    self.variables.push((name.clone(), Type::Unknown));
                }
            }
        }
        let mixed_so_far = self.mixed_literals.len();
        let operands: Vec<_> = call.args.iter().map(|argument| self.check(argument)).collect();
        // The list that `format` takes is the one that may mix types.
        if function == "format" {
            self.mixed_literals.truncate(mixed_so_far);
        }
        if matches!((target, function), (Some(Type::OptionalDyn), "orValue" | "value")) {
            return Ok(Type::Dyn);
        }
        result_of(function, &operands).ok_or_else(|| {
            let names: Vec<_> = operands.iter().map(|operand| operand.name().unwrap_or("dyn".into())).collect();
            format!("found no matching overload for '{function}' applied to '({})'", names.join(", "))
        })
    }
}

/// None if the function is sure not to take such operands.
fn result_of<'a>(function: &str, operands: &[Type<'a>]) -> Option<Type<'a>> {
    use operators::*;
    let is_number = |name: &str| matches!(name, "int" | "uint" | "double");
    match (function, operands) {
        (EQUALS | NOT_EQUALS, [left, right]) => match (left.scalar(), right.scalar()) {
            (Some(left), Some(right)) if left != right => None,
            _ => Some(BOOL),
        },
        (LESS | LESS_EQUALS | GREATER | GREATER_EQUALS, [left, right]) => match (left.scalar(), right.scalar()) {
            (Some(left), Some(right)) if left != right && !(is_number(left) && is_number(right)) => None,
            _ => Some(BOOL),
        },
        (ADD | SUBSTRACT | MULTIPLY | DIVIDE | MODULO, [left, right]) => match (left, right) {
            (Type::Dyn, Type::Dyn) => Some(Type::Dyn),
            (Type::Dyn, other) | (other, Type::Dyn) => Some(other.scalar().map_or(Type::Unknown, Type::Scalar)),
            _ => left.joined(right),
        },
        (CONDITIONAL, [_, then, otherwise]) => then.joined(otherwise),
        (OPT_SELECT, [Type::Dyn | Type::OptionalDyn, _]) => Some(Type::OptionalDyn),
        (INDEX, [collection, _]) => Some(collection.item()),
        (
            LOGICAL_AND | LOGICAL_OR | LOGICAL_NOT | IN | "startsWith" | "endsWith" | "matches" | "contains"
            | "hasValue",
            _,
        ) => Some(BOOL),
        ("size" | "indexOf" | "int", _) => Some(Type::Scalar("int")),
        (
            "string" | "escapeKey" | "lowerAscii" | "upperAscii" | "replace" | "trim" | "join" | "format" | "substring",
            _,
        ) => Some(STRING),
        ("split", _) => Some(Type::List(Box::new(STRING))),
        ("dyn", _) => Some(Type::Dyn),
        _ => Some(Type::Unknown),
    }
}

fn undeclared(name: &str) -> String {
    format!("undeclared reference to '{name}' (in container '')")
}

fn type_of_literal(literal: &LiteralValue) -> Type<'static> {
    match literal {
        LiteralValue::Boolean(_) => BOOL,
        LiteralValue::Double(_) => Type::Scalar("double"),
        LiteralValue::Int(_) => Type::Scalar("int"),
        LiteralValue::String(_) => STRING,
        LiteralValue::UInt(_) => Type::Scalar("uint"),
        LiteralValue::Bytes(_) | LiteralValue::Null => Type::Unknown,
    }
}
