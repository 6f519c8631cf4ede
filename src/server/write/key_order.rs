//! The order of an updated object's keys.

use crate::schema::Layout;
use crate::value::{Map, Value};
use std::collections::HashMap;

/// Puts keys in the order that `model` has them, new keys last, so that a default that came back does not move.
pub fn order_like(value: &mut Value, model: &Value, layout: Layout) {
    match (value, model) {
        (Value::Object(map), Value::Object(models)) => {
            if !map.keys().eq(models.keys()) {
                let mut ordered: Map =
                    models.keys().filter_map(|key| Some((key.clone(), map.get_mut(key)?.take()))).collect();
                for (key, child) in std::mem::take(map) {
                    ordered.entry(key).or_insert(child);
                }
                *map = ordered;
            }
            for (key, child) in map.iter_mut().filter(|(_, child)| child.is_object() || child.is_array()) {
                order_like(child, &model[key], layout.member(key).unwrap_or_default().0);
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
            items.iter_mut().zip(models).for_each(|(item, model)| order_like(item, model, layout.item()));
        }
        _ => {}
    }
}
