//! `Object{…}` and `JSONPatch{…}`. The library builds only types that it has been told of, and these have any name
//! and any fields, so each is run as a map with one more entry for its type.

use crate::server::custom::engine::{LITERAL_KEY, TYPE_KEY};
use cel::common::ast::{EntryExpr, Expr, IdedEntryExpr, IdedExpr, LiteralValue, MapEntryExpr, MapExpr};
use cel::common::ast::{StructExpr, operators};

pub const JSON_PATCH: &str = "JSONPatch";

pub fn is_patch_type(name: &str) -> bool {
    name == JSON_PATCH || name.split('.').next() == Some("Object")
}

pub fn as_map(built: StructExpr) -> Expr {
    let mut entries = vec![entry(TYPE_KEY, text(&built.type_name), false)];
    for field in built.entries {
        let EntryExpr::StructField(mut field) = field.expr else { continue };
        if built.type_name != JSON_PATCH {
            each_literal(&mut field.value, &mut mark_inner_literals);
        }
        entries.push(entry(&field.field, field.value, field.optional));
    }
    Expr::Map(MapExpr { entries })
}

fn mark_inner_literals(parts: Vec<&mut IdedExpr>) {
    for part in parts {
        let mut is_literal = false;
        each_literal(part, &mut |_| is_literal = true);
        if is_literal {
            let entries = vec![entry(LITERAL_KEY, std::mem::take(part), false)];
            part.expr = Expr::Map(MapExpr { entries });
        }
    }
}

/// Visits each `[…]` and `{…}` that the expression's result may be made of, with its items or values.
fn each_literal(expression: &mut IdedExpr, visit: &mut dyn FnMut(Vec<&mut IdedExpr>)) {
    match &mut expression.expr {
        Expr::List(list) => visit(list.elements.iter_mut().collect()),
        Expr::Map(map) => visit(map.entries.iter_mut().map(value_of).collect()),
        Expr::Comprehension(each) => each_literal(&mut each.loop_step, visit),
        Expr::Call(call) if matches!(&*call.func_name, operators::CONDITIONAL | operators::ADD | "dyn") => {
            for operand in &mut call.args {
                each_literal(operand, visit);
            }
        }
        _ => {}
    }
}

fn value_of(entry: &mut IdedEntryExpr) -> &mut IdedExpr {
    match &mut entry.expr {
        EntryExpr::MapEntry(entry) => &mut entry.value,
        EntryExpr::StructField(field) => &mut field.value,
    }
}

fn entry(key: &str, value: IdedExpr, optional: bool) -> IdedEntryExpr {
    IdedEntryExpr { id: 0, expr: EntryExpr::MapEntry(MapEntryExpr { key: text(key), value, optional }) }
}

fn text(text: &str) -> IdedExpr {
    IdedExpr { id: 0, expr: Expr::Literal(LiteralValue::String(text.to_owned().into())) }
}
