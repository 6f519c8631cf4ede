//! A JSON Patch finds list entries by their index, which another writer may have given to another entry.

use super::findings::Finding;
use crate::patch::Alignment;
use crate::schema::Shape;
use crate::value::{Path, Value, items_of, text_of, unescape_token};

/// The first operation that reaches another entry in `stored` than in `read`. `apply` runs one on an object.
pub fn stale_index(
    operations: &Value,
    read: &Value,
    stored: &Value,
    shape: Shape,
    apply: &dyn Fn(&Value, &Value) -> Option<Value>,
) -> Option<Finding> {
    let mut read = read.clone();
    let mut stored = stored.clone();
    for operation in items_of(operations).iter().filter(|operation| operation["op"] != "test") {
        let inserts = matches!(text_of(&operation["op"]), "add" | "move" | "copy");
        let path = text_of(&operation["path"]);
        // The index at which an entry is inserted names no entry.
        let holder = if inserts { path.rsplit_once('/').map_or("", |(parent, _)| parent) } else { path };
        let pointers = [text_of(&operation["from"]), holder];
        if let Some(finding) = pointers.into_iter().find_map(|pointer| other_entry(pointer, &read, &stored, shape)) {
            return Some(finding);
        }
        read = apply(&read, operation)?;
        stored = apply(&stored, operation)?;
    }
    None
}

fn other_entry(pointer: &str, read: &Value, stored: &Value, shape: Shape) -> Option<Finding> {
    let mut path = Path::root();
    for token in pointer.split('/').skip(1) {
        let (Value::Array(was), Value::Array(now)) = (path.get(read)?, path.get(stored)?) else {
            path = path.key(&unescape_token(token));
            continue;
        };
        let index: usize = token.parse().ok()?;
        let meant = was.get(index)?;
        let reached = now.get(index)?;
        if meant != reached && Alignment::of(was, now, &shape.at(&path)).sources[index] != Some(index) {
            return Some(Finding::StaleIndex { list: path, meant: meant.clone(), reached: reached.clone() });
        }
        path = path.index(index);
    }
    None
}
