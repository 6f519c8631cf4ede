//! The fields of a value that came to Kubernetes after the default release.

use super::shape::Shape;
use super::table::is_new_field;
use super::types::{Field, Type};
use crate::value::{Path, Step, Value, entries_of, items_of};

pub struct NewField {
    pub path: Path,
    /// None if it is another release that has it.
    pub field: Option<&'static Field>,
}

impl Shape<'_> {
    /// Those inside a new field are left out.
    pub fn new_fields(self, value: &Value) -> Vec<NewField> {
        let mut found = Vec::new();
        if let Self::Builtin(ty) = self {
            collect(ty, value, &mut found);
        }
        found
    }
}

fn collect(ty: &'static Type, value: &Value, found: &mut Vec<NewField>) {
    match ty {
        Type::List(item_type) => {
            for (index, item) in items_of(value).iter().enumerate() {
                collect_below(&|| Step::Index(index), item_type, item, found);
            }
        }
        Type::Map(entry_type) => {
            for (key, entry) in entries_of(value) {
                collect_below(&|| Step::Key(key.clone()), entry_type, entry, found);
            }
        }
        Type::Struct(id) => {
            for (name, member) in entries_of(value) {
                match id.get().field(name) {
                    Some(field) if !field.is_new => {
                        collect_below(&|| Step::Key(name.clone()), &field.ty, member, found)
                    }
                    None if !is_new_field(name) => {}
                    field => found.push(NewField { path: Path::of(&[name]), field }),
                }
            }
        }
        _ => {}
    }
}

/// Few values have a new field, so a path is put together only on the way back from one.
fn collect_below(step: &dyn Fn() -> Step, ty: &'static Type, value: &Value, found: &mut Vec<NewField>) {
    let known = found.len();
    collect(ty, value, found);
    for new in &mut found[known..] {
        new.path.0.insert(0, step());
    }
}
