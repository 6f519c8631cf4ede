//! The order of an updated object's keys.

use crate::schema::Layout;
use crate::value::{Map, Value};
use std::collections::HashMap;

/// Puts keys in the order that `model` has them, new keys last, so that a default that came back does not move.
pub fn order_like(value: &mut Value, model: &Value, layout: Layout) {
    match (value, model) {
        (Value::Object(map), Value::Object(model_map)) => {
            order_keys(map, model_map);
            for (key, child) in map.iter_mut().filter(|(_, child)| child.is_object() || child.is_array()) {
                let (child_layout, _) = layout.member(key).unwrap_or_default();
                order_like(child, &model[key], child_layout);
            }
        }
        (Value::Array(items), Value::Array(models)) if !layout.keys().is_empty() => {
            let by_identity: HashMap<_, _> = models.iter().map(|model| (layout.identity(model), model)).collect();
            for (index, item) in items.iter_mut().enumerate() {
                let model = by_identity.get(&layout.identity(item)).copied().unwrap_or(&model[index]);
                order_like(item, model, layout.item());
            }
        }
        (Value::Array(items), Value::Array(models)) if items.len() == models.len() => {
            for (item, model) in items.iter_mut().zip(models) {
                order_like(item, model, layout.item());
            }
        }
        _ => {}
    }
}

fn order_keys(map: &mut Map, model: &Map) {
    if map.keys().eq(model.keys()) {
        return;
    }
    let mut ordered = Map::new();
    for key in model.keys() {
        if let Some(child) = map.get_mut(key) {
            ordered.insert(key.clone(), child.take());
        }
    }
    for (key, child) in std::mem::take(map) {
        ordered.entry(key).or_insert(child);
    }
    *map = ordered;
}
