//! Each rule and pattern is compiled once.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// What has been compiled, by its text.
pub struct Compiled<T>(RefCell<HashMap<String, Rc<T>>>);

impl<T> Compiled<T> {
    const CAPACITY: usize = 2048;

    pub fn new() -> Self {
        Self(RefCell::default())
    }

    pub fn get(&self, source: &str, compile: fn(&str) -> T) -> Rc<T> {
        let mut known = self.0.borrow_mut();
        if let Some(compiled) = known.get(source) {
            return compiled.clone();
        }
        if known.len() >= Self::CAPACITY {
            known.clear();
        }
        known.entry(source.into()).or_insert(Rc::new(compile(source))).clone()
    }
}
