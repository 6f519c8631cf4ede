//! The plain part of JSONPath: keys, indexes and `[*]`.

use crate::value::{Value, items_of};

pub struct FieldPath(Vec<String>);

impl FieldPath {
    /// With or without its braces.
    pub fn read(text: &str) -> Option<Self> {
        let text = text.strip_prefix('{').and_then(|inside| inside.strip_suffix('}')).unwrap_or(text);
        if text.contains("..") || text.contains("[-") || text.contains(['?', '@', ':', ',', '\'', '"', ' ', '{']) {
            return None;
        }
        // An escaped dot is part of a key, so it is hidden while the path is split.
        let escaped = text.replace(r"\.", "\0");
        let steps = escaped.split(['.', '[', ']']).filter(|step| !step.is_empty());
        Some(Self(steps.map(|step| step.replace('\0', ".")).collect()))
    }

    pub fn find<'a>(&self, root: &'a Value) -> Vec<&'a Value> {
        let mut values = vec![root];
        for step in &self.0 {
            values = values.into_iter().flat_map(|value| children(value, step)).collect();
        }
        values
    }

    /// As a template prints what it finds.
    pub fn text(&self, root: &Value) -> String {
        let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        self.find(root).into_iter().map(plain).collect::<Vec<_>>().join(" ")
    }
}

fn children<'a>(value: &'a Value, step: &str) -> Vec<&'a Value> {
    match (value, step.parse::<usize>()) {
        (Value::Object(map), _) if step == "*" => map.values().collect(),
        _ if step == "*" => items_of(value).iter().collect(),
        (Value::Array(items), Ok(index)) => Vec::from_iter(items.get(index)),
        _ => Vec::from_iter(value.get(step)),
    }
}
