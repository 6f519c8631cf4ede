//! Keys that have left one large map. Closing the gap after each would take time in the square of their number.

use crate::value::{Map, Path, Step, Value};
use std::collections::HashSet;

/// In a smaller map, the gap is closed at once.
const LARGE_MAP: usize = 64;

#[derive(Default)]
pub struct Removals {
    map: Path,
    keys: HashSet<String>,
}

impl Removals {
    /// Takes out a value. Its key may stay in `map`, which is at `path`, until the next sweep.
    pub fn take(&mut self, map: &mut Map, path: Path, key: &str) -> Option<Value> {
        if map.len() < LARGE_MAP || (!self.keys.is_empty() && path != self.map) {
            return map.shift_remove(key);
        }
        self.map = path;
        self.keys.insert(key.into());
        map.get_mut(key).map(Value::take)
    }

    /// Whether an operation at `path` can neither see the keys that have left nor move their map.
    pub fn are_clear_of(&self, path: &Path) -> bool {
        let is_sibling = |step: &Step| matches!(step, Step::Key(key) if !self.keys.contains(key));
        self.keys.is_empty() || (path.starts_with(&self.map) && path.0.get(self.map.0.len()).is_some_and(is_sibling))
    }

    pub fn sweep(&mut self, document: &mut Value) {
        let keys = std::mem::take(&mut self.keys);
        if !keys.is_empty()
            && let Some(Value::Object(map)) = self.map.get_mut(document)
        {
            map.retain(|key, _| !keys.contains(key));
        }
    }
}
