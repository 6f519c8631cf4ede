//! The operands `KEY=VALUE` and `KEY-` of `label`, `annotate` and `set`.

use super::state::Client;
use crate::kubectl::stop::{Done, Stop};

#[derive(Default)]
pub struct Changes {
    pub set: Vec<(String, String)>,
    pub removed: Vec<String>,
}

impl Changes {
    pub fn add(&mut self, word: &str) {
        match word.split_once('=') {
            Some((key, value)) => self.set.push((key.into(), value.into())),
            None => self.removed.push(word.strip_suffix('-').unwrap_or(word).into()),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.set.is_empty() && self.removed.is_empty()
    }

    /// A key that is both set and removed.
    pub fn contradiction(&self) -> Option<&str> {
        self.removed.iter().map(String::as_str).find(|removed| self.set.iter().any(|(key, _)| key == removed))
    }
}

impl Client<'_> {
    /// Takes them off the operands, which leaves those that name objects. `noun` is such as `label`.
    pub fn take_changes(&mut self, noun: &str) -> Done<Changes> {
        let first_change = self.operands.iter().position(|word| is_change(word)).unwrap_or(self.operands.len());
        let words = self.operands.split_off(first_change);
        if let Some(stray) = words.iter().find(|word| !is_change(word)) {
            return Err(Stop::usage(format!("all resources must be specified before {noun} changes: {stray}")));
        }
        if self.operands.is_empty() && !self.has_files() {
            return Err(Stop::usage(
                "one or more resources must be specified as <resource> <name> or <resource>/<name>",
            ));
        }
        let mut changes = Changes::default();
        for word in &words {
            changes.add(word);
        }
        Ok(changes)
    }
}

fn is_change(word: &str) -> bool {
    let sets = word.contains('=') && !word.starts_with('=');
    let removes = word.len() > 1 && word.ends_with('-');
    sets || removes
}
