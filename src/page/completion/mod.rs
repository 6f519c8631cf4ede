//! What an editor offers at the cursor: field names and JSON Pointer paths, from the schema and the document.

mod cursor;

use super::patch::PatchReport;
use super::work::{LARGE_INPUT_BYTES, Report};
use crate::explain::read_definition;
use crate::page::release;
use crate::schema::Shape;
use crate::share::Params;
use crate::text;
use crate::value::{Value, entries_of, items_of, text_of, unescape_token};
use cursor::{Cursor, Level};
use serde::Serialize;

/// Reading more than this at a keystroke would hold up the typing.
const MAX_READ_BYTES: usize = 10 * LARGE_INPUT_BYTES;
const MAX_OPTIONS: usize = 300;
const OPERATION_MEMBERS: [&str; 4] = ["op", "path", "value", "from"];

#[derive(Debug, Default, Serialize)]
pub struct Completions {
    /// The part before the cursor that an option replaces.
    pub typed: String,
    /// What to type after an option.
    pub ending: &'static str,
    /// Each with what the document has there, if anything.
    pub options: Vec<(String, String)>,
}

/// A place in an object: what the schema allows there, and what the document holds.
#[derive(Clone, Copy)]
struct Place<'a> {
    shape: Shape<'a>,
    value: &'a Value,
}

impl Place<'_> {
    fn is_list(self) -> bool {
        self.shape.is_list() || self.value.is_array()
    }

    fn at(self, step: &str) -> Self {
        match self.is_list() {
            true => Self { shape: self.shape.item(), value: &self.value[step.parse().unwrap_or(0)] },
            false => {
                Self { shape: self.shape.member(step).map_or(Shape::Unknown, |it| it.shape), value: &self.value[step] }
            }
        }
    }

    fn at_pointer(self, pointer: &str) -> Self {
        pointer.split('/').skip(1).fold(self, |place, token| place.at(&unescape_token(token)))
    }

    fn steps(self) -> Vec<(String, String)> {
        let shown = |value: &Value| match value {
            Value::Object(_) | Value::Array(_) | Value::Null => text_of(&value["name"]).into(),
            Value::String(text) => text::excerpt(text).to_string(),
            scalar => scalar.to_string(),
        };
        if self.is_list() {
            let items = items_of(self.value).iter().enumerate().map(|(index, item)| (index.to_string(), shown(item)));
            return items.take(MAX_OPTIONS).chain([("-".into(), "after the last item".into())]).collect();
        }
        let held = entries_of(self.value).map(|(name, value)| (name.clone(), shown(value)));
        let allowed = self.shape.field_names().into_iter().filter(|name| self.value.get(name).is_none());
        held.chain(allowed.map(|name| (name.into(), String::new()))).take(MAX_OPTIONS).collect()
    }
}

/// `editor` is the parameter that is being typed, and `before` its text up to the cursor.
pub fn complete(params: &Params, editor: &str, before: &str) -> Option<Completions> {
    let cursor = Cursor::after(Some(before).filter(|_| before.len() + params.bytes() <= MAX_READ_BYTES)?)?;
    let is_patch = ["patch", "a", "b"].contains(&editor);
    // In a List, the object is further in. A reference names a kind too, but never first.
    let names_kind = |level: &Level| !matches!(level.value_of("kind"), "" | "List");
    let start = cursor.levels.iter().position(names_kind).filter(|_| !is_patch).unwrap_or(0);
    let (root, inner) = (cursor.levels.get(start)?, cursor.levels.last()?);
    let object = match is_patch {
        true => patched_object(params)?,
        false => serde_json::json!({ "apiVersion": root.value_of("apiVersion"), "kind": root.value_of("kind") }),
    };
    let definition = read_definition(params.filled("schema"), &object).ok().flatten();
    let mut place = Place { shape: release::of(params).shape_of(&object, definition.as_ref()), value: &object };
    let mut outer = cursor.levels.get(start..cursor.levels.len() - 1)?;
    let operation = cursor.levels.get(1).filter(|_| is_patch && root.is_list);
    let is_in_operation = operation.is_some() && outer.len() == 1;
    if cursor.is_in_value {
        let is_pointer = is_in_operation && ["path", "from"].contains(&inner.key());
        let (parent, typed) = cursor.word.rsplit_once('/').filter(|_| is_pointer)?;
        let escaped = |(step, shown): (String, String)| (step.replace('~', "~0").replace('/', "~1"), shown);
        let options = place.at_pointer(parent).steps().into_iter().map(escaped).collect();
        return Some(Completions { typed: typed.into(), ending: "", options });
    }
    if let Some(operation) = operation {
        (place, outer) = (place.at_pointer(operation.value_of("path")), outer.get(2..).unwrap_or_default());
    }
    let place = outer.iter().fold(place, |place, level| place.at(level.key()));
    let mut options = match is_in_operation {
        true => OPERATION_MEMBERS.map(|name| (name.into(), String::new())).into(),
        false => Some(place).filter(|place| !place.is_list() && !inner.is_list)?.steps(),
    };
    options.retain(|(name, _)| !inner.entries.iter().any(|(key, _)| key == name));
    Some(Completions { ending: if cursor.is_quoted { "\": " } else { ": " }, typed: cursor.word, options })
}

/// The one that the Patch view is on.
fn patched_object(params: &Params) -> Option<Value> {
    let objects = text::objects(text::read_value(params.text("document")).ok()?.documents);
    let index = if objects.len() > 1 { PatchReport::of(params).choices.index? } else { 0 };
    Some(objects.into_iter().nth(index)?.value)
}

#[cfg(test)]
mod tests;
