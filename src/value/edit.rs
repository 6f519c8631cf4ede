//! Reading and changing an object by dotted field names. A value of the wrong type is passed over.

use crate::value::{Map, Value, items_of, text_of};

/// The value at `spec.template.spec`, or null.
pub fn get<'a>(value: &'a Value, fields: &str) -> &'a Value {
    fields.split_terminator('.').fold(value, member)
}

/// Most maps are so small that a search is quicker than a hash.
fn member<'a>(value: &'a Value, name: &str) -> &'a Value {
    match value.as_object() {
        Some(map) if map.len() <= 16 => map.iter().find(|(key, _)| *key == name).map_or(&Value::Null, |(_, it)| it),
        _ => &value[name],
    }
}

pub fn text_at<'a>(value: &'a Value, fields: &str) -> &'a str {
    text_of(get(value, fields))
}

/// Every value at `spec.ports[].name`, where `[]` stands for each item of a list.
pub fn all_at<'a>(value: &'a Value, fields: &str) -> Vec<&'a Value> {
    match fields.split_once("[]") {
        Some((list, rest)) => {
            let items = items_of(get(value, list)).iter();
            items.flat_map(|item| all_at(item, rest.trim_start_matches('.'))).collect()
        }
        None => Vec::from_iter(Some(get(value, fields)).filter(|found| !found.is_null())),
    }
}

/// Visits every value at `spec.ports[].name`, where `[]` stands for each item of a list.
pub fn each(value: &mut Value, fields: &str, visit: &mut dyn FnMut(&mut Value)) {
    if fields.is_empty() {
        return visit(value);
    }
    let (first, rest) = fields.split_once('.').unwrap_or((fields, ""));
    match (first.ends_with("[]"), value.get_mut(first.trim_end_matches("[]"))) {
        (true, Some(Value::Array(items))) => items.iter_mut().for_each(|item| each(item, rest, visit)),
        (false, Some(child)) if !child.is_null() => each(child, rest, visit),
        _ => {}
    }
}

/// Gives a field its default wherever its parent exists and it does not.
pub fn fill(value: &mut Value, fields: &str, default: impl Into<Value>) {
    fill_value(value, fields, &default.into());
}

fn fill_value(value: &mut Value, fields: &str, default: &Value) {
    let (parents, name) = fields.rsplit_once('.').unwrap_or(("", fields));
    each(value, parents, &mut |parent| {
        if parent[name].is_null() && !default.is_null() {
            put(parent, name, default.clone());
        }
    });
}

/// As `fill`, for a string that Go writes even when it is empty.
pub fn fill_blank(value: &mut Value, name: &str, default: &str) {
    if text_of(&value[name]).is_empty() {
        put(value, name, default.into());
    }
}

/// Sets a field and creates its parents. Null removes the field.
pub fn set(value: &mut Value, fields: &str, new: impl Into<Value>) {
    set_value(value, fields, new.into());
}

fn set_value(value: &mut Value, fields: &str, new: Value) {
    let Some((first, rest)) = fields.split_once('.') else { return put(value, fields, new) };
    if value[first].is_null() && !new.is_null() {
        put(value, first, empty_map());
    }
    if let Some(child) = value.get_mut(first) {
        set_value(child, rest, new);
    }
}

pub fn clear(value: &mut Value, fields: &str) {
    set_value(value, fields, Value::Null);
}

/// Gives a field the value that it has in `source`.
pub fn copy(value: &mut Value, fields: &str, source: &Value) {
    set_value(value, fields, get(source, fields).clone());
}

/// Sets one key, which may hold dots. Null removes it.
pub fn put(value: &mut Value, key: &str, new: Value) {
    match value {
        Value::Object(map) if new.is_null() => drop(map.shift_remove(key)),
        Value::Object(map) => drop(map.insert(key.into(), new)),
        _ => {}
    }
}

/// Sets one key of the map at `fields`, which is created if absent.
pub fn put_in(value: &mut Value, fields: &str, key: &str, new: Value) {
    if get(value, fields).is_null() {
        set_value(value, fields, empty_map());
    }
    each(value, fields, &mut |map| put(map, key, new.clone()));
}

/// Appends to the list at `fields`, unless the item is there.
pub fn include(value: &mut Value, fields: &str, item: Value) {
    let mut items = get(value, fields).as_array().cloned().unwrap_or_default();
    if !items.contains(&item) {
        items.push(item);
        set_value(value, fields, items.into());
    }
}

pub fn empty_map() -> Value {
    Value::Object(Map::new())
}

/// A value from a JSON text in our own source.
pub fn literal(json: &str) -> Value {
    serde_json::from_str(json).unwrap_or_default()
}

/// Sets or removes a key. A new one keeps kubectl's alphabetical order, if the map has it.
pub fn put_in_order(map: &mut Map, key: &str, value: Option<Value>) {
    match (value, map.get_mut(key)) {
        (None, _) => drop(map.shift_remove(key)),
        (Some(value), Some(place)) => *place = value,
        (Some(value), None) => {
            let later = map.keys().position(|other| other.as_str() > key).filter(|_| map.keys().is_sorted());
            let position = later.unwrap_or(map.len());
            map.shift_insert(position, key.into(), value);
        }
    }
}
