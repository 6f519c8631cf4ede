//! What the names that a series of writes has touched held before it.

use super::object::Object;
use super::store::{Key, Store, Write};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Originals(BTreeMap<Key, Option<Arc<Object>>>);

impl Originals {
    pub fn add(&mut self, write: &Write) {
        self.0.entry(write.key).or_insert_with(|| write.before.clone());
    }

    /// The names that were written.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.0.keys().copied()
    }

    /// For any name. `store` is as the writes leave it.
    pub fn get<'a>(&'a self, store: &'a Store, key: Key) -> Option<&'a Arc<Object>> {
        self.0.get(&key).map_or_else(|| store.get(key), Option::as_ref)
    }
}
