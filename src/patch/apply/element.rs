//! One step of a field's path as `managedFields` writes it: `f:name`, `k:{"name":"app"}` or `v:"value"`.

use crate::schema::Layout;
use crate::value::{Step, Value, entries_of, go_format, go_json, go_quote, items_of};

/// A field of a granular map, or an entry of a granular list.
pub struct Part<'v, 's> {
    pub element: String,
    pub value: &'v Value,
    pub layout: Layout<'s>,
    pub position: usize,
    /// The schema names this field, so that to set something in it is not to own it.
    pub is_named: bool,
}

impl Part<'_, '_> {
    pub fn step(&self) -> Step {
        field_name(&self.element).map_or(Step::Index(self.position), |name| Step::Key(name.into()))
    }
}

/// None of a value that is owned as a whole.
pub fn parts<'v, 's>(value: &'v Value, layout: Layout<'s>) -> Vec<Part<'v, 's>> {
    if !layout.is_granular(value) {
        return Vec::new();
    }
    let mut parts = Vec::new();
    for (name, value) in entries_of(value) {
        let (layout, is_named) = layout.member(name).unwrap_or_default();
        parts.push(Part { element: of_field(name), value, layout, position: parts.len(), is_named });
    }
    for (position, value) in items_of(value).iter().enumerate() {
        parts.push(Part { element: of_item(value, layout), value, layout: layout.item(), position, is_named: false });
    }
    parts
}

pub fn of_field(name: &str) -> String {
    ["f:", name].concat()
}

pub fn of_item(item: &Value, list: Layout) -> String {
    let identity = list.identity(item);
    [if identity.is_object() { "k:" } else { "v:" }, &go_json(&identity)].concat()
}

pub fn field_name(element: &str) -> Option<&str> {
    element.strip_prefix("f:")
}

/// The keys or the value that an element names a list's entry by.
pub fn identity(element: &str) -> Option<Value> {
    serde_json::from_str(element.get(2..)?).ok()
}

/// In our own spelling, so that equal elements are equal texts. None for a kind of element that servers pass over.
pub fn read(text: &str) -> Result<Option<String>, String> {
    match (text.as_bytes(), text.get(..2)) {
        ([b'f', b':', ..], _) => Ok(Some(text.into())),
        ([kind @ (b'k' | b'v' | b'i'), b':', ..], Some(prefix)) => match identity(text) {
            Some(identity) if *kind != b'k' || identity.is_object() => Ok(Some([prefix, &go_json(&identity)].concat())),
            _ => Err(format!("invalid JSON in {text}")),
        },
        ([_, b':', ..], _) => Ok(None),
        ([] | [_], _) => Err("key must be 2 characters long:".into()),
        _ => Err(format!("missing colon: {text}")),
    }
}

/// As the server's messages spell it: `.name`, `[name="app"]` or `[="value"]`.
pub fn spell(element: &str) -> String {
    let shown = |value: &Value| value.as_str().map_or_else(|| go_format(value), go_quote);
    match (field_name(element), identity(element).unwrap_or_default()) {
        (Some(name), _) => format!(".{name}"),
        (_, Value::Object(keys)) => {
            let keys: Vec<_> = keys.iter().map(|(key, value)| format!("{key}={}", shown(value))).collect();
            format!("[{}]", keys.join(","))
        }
        (_, value) => format!("[={}]", shown(&value)),
    }
}
