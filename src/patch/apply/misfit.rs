//! Why a manifest cannot be applied at all: it does not have the form that its schema gives it.

use super::element::{of_item, spell};
use crate::patch::error::go_type;
use crate::schema::{Form, Layout};
use crate::value::{Path, Step, Value, entries_of, go_format, go_quote, items_of};
use std::collections::HashSet;

#[derive(Clone, Debug, PartialEq)]
pub struct Misfit {
    /// In the manifest.
    pub path: Path,
    pub kind: MisfitKind,
    /// In the server's words, with its own spelling of the place.
    pub message: String,
}

impl Misfit {
    /// As the server lists them in one message.
    pub fn list(misfits: &[Self]) -> String {
        let mut lines: Vec<_> = misfits.iter().map(|misfit| misfit.message.as_str()).collect();
        if lines.len() > 1 {
            lines.insert(0, "errors:");
        }
        lines.join("\n  ")
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MisfitKind {
    UnknownField,
    /// The field takes this instead.
    WrongType(Form),
    /// An earlier entry of the list has the same key.
    DuplicateKey,
    /// The entry has nothing that tells it from the others.
    NoKey,
}

pub fn misfits(manifest: &Value, layout: Layout) -> Vec<Misfit> {
    let mut search = Search::default();
    search.value(manifest, layout);
    search.found
}

#[derive(Default)]
struct Search {
    path: Path,
    /// For each step of `path` into a granular list, the entry's element.
    entries: Vec<Option<String>>,
    found: Vec<Misfit>,
}

impl Search {
    fn value(&mut self, value: &Value, layout: Layout) {
        if let Some(complaint) = wrong_type(value, layout.form()) {
            return self.report(None, MisfitKind::WrongType(layout.form()), &complaint);
        }
        for (name, value) in entries_of(value) {
            let member = layout.member(name);
            self.within(Step::Key(name.clone()), None, &|search| match member {
                Some((layout, _)) => search.value(value, layout),
                None => search.report(None, MisfitKind::UnknownField, "field not declared in schema"),
            });
            // The server reads no further in this map.
            if member.is_none() {
                break;
            }
        }
        let mut seen = HashSet::new();
        for (index, item) in items_of(value).iter().enumerate() {
            let element = layout.is_granular(value).then(|| of_item(item, layout));
            if let Some(element) = &element {
                if let Some(complaint) = keyless(item, layout) {
                    let complaint = format!("element {index}: associative list {complaint}");
                    return self.report(Some(index), MisfitKind::NoKey, &complaint);
                }
                if !seen.insert(element.clone()) {
                    let complaint = format!("duplicate entries for key {}", spell(element));
                    self.report(Some(index), MisfitKind::DuplicateKey, &complaint);
                }
            }
            self.within(Step::Index(index), element, &|search| search.value(item, layout.item()));
        }
    }

    fn within(&mut self, step: Step, element: Option<String>, visit: &dyn Fn(&mut Self)) {
        self.path.0.push(step);
        self.entries.push(element);
        visit(self);
        self.path.0.pop();
        self.entries.pop();
    }

    /// The server blames a list for its `item`.
    fn report(&mut self, item: Option<usize>, kind: MisfitKind, complaint: &str) {
        let spelt = self.path.0.iter().zip(&self.entries).map(|step| match step {
            (_, Some(element)) => spell(element),
            (Step::Key(name), None) => format!(".{name}"),
            (Step::Index(index), None) => format!("[{index}]"),
        });
        let message = format!("{}: {complaint}", spelt.collect::<String>());
        self.found.push(Misfit { path: item.map_or(self.path.clone(), |index| self.path.index(index)), kind, message });
    }
}

fn wrong_type(value: &Value, form: Form) -> Option<String> {
    let expected = match (form, value) {
        (Form::Any, _)
        | (_, Value::Null)
        | (Form::String | Form::Scalar, Value::String(_))
        | (Form::Number | Form::Scalar, Value::Number(_))
        | (Form::Boolean | Form::Scalar, Value::Bool(_))
        | (Form::List, Value::Array(_))
        | (Form::Map, Value::Object(_)) => return None,
        (Form::Number, _) => return Some(format!("expected numeric (int or float), got {}", go_type(value))),
        (Form::String, _) => {
            return Some(format!("expected string, got &value.valueUnstructured{{Value:{}}}", go_syntax(value)));
        }
        (Form::Boolean, _) => "boolean",
        (Form::Scalar, _) => "any scalar",
        (Form::List, _) => "list",
        (Form::Map, _) => "map",
    };
    Some(format!("expected {expected}, got &{{{}}}", go_format(value)))
}

/// Go's `%#v`.
fn go_syntax(value: &Value) -> String {
    let entries = entries_of(value).map(|(key, value)| format!("{}:{}", go_quote(key), go_syntax(value)));
    let parts: Vec<_> = entries.chain(items_of(value).iter().map(go_syntax)).collect();
    match value {
        Value::Null => "interface {}(nil)".into(),
        Value::Array(_) | Value::Object(_) => format!("{}{{{}}}", go_type(value), parts.join(", ")),
        scalar => scalar.to_string(),
    }
}

fn keyless(item: &Value, list: Layout) -> Option<String> {
    let keys: Vec<_> = list.keys().into_iter().map(go_quote).collect();
    Some(match (keys.is_empty(), item) {
        (true, Value::Null) => "without keys has an element that's an explicit null".into(),
        (true, Value::Object(_)) => "without keys has an element that's a map type".into(),
        (true, Value::Array(_)) => "with lists as elements".into(),
        (true, _) => return None,
        (false, Value::Null) => "with keys may not have a null element".into(),
        (false, Value::Object(_)) if entries_of(&list.identity(item)).next().is_some() => return None,
        (false, Value::Object(_)) => format!(
            "with keys has an element that omits all key fields [{}] (and doesn't have default values for any key fields)",
            keys.join(" ")
        ),
        (false, _) => "with keys may not have non-map elements".into(),
    })
}
