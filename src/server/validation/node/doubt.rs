//! Admitting that a rule which was not run bears on what the request changed. Each `rule` is a noun phrase.

use super::Node;
use crate::report::Caveat;
use crate::server::validation::compare::differences;
use crate::value::{Path, Value, entries_of, items_of};

/// More would not be read.
const MAX_DOUBTS: usize = 10;
const MAX_OF_ONE_RULE: usize = 3;

impl Node<'_> {
    /// If the request changed the value.
    pub fn doubt(&self, rule: &str) {
        if self.changed() || (!self.is_update() && self.is_set()) {
            self.doubt_since(Some(self.old()), rule);
        }
    }

    /// If the request changed anything of the object but its metadata and status.
    pub fn doubt_content(&self, rule: &str) {
        let removed = entries_of(self.old()).filter(|(key, _)| self.value.get(key).is_none());
        let keys = entries_of(self.value).chain(removed).map(|(key, _)| key.as_str());
        for key in keys.filter(|key| !matches!(*key, "apiVersion" | "kind" | "metadata" | "status")) {
            self.property(key).doubt(rule);
        }
    }

    /// Names the first place that differs from `old`.
    pub fn doubt_since(&self, old: Option<&Value>, rule: &str) {
        let below = differences(self.value, old.unwrap_or(&Value::Null)).into_iter().next().unwrap_or_default();
        let field = Path([self.path().0, below.0].concat()).to_string();
        let doubt = Caveat::Doubt { field, rule: rule.into() };
        let doubts = &mut self.review.findings.borrow_mut().doubts;
        let alike = doubts.iter().filter(|known| matches!(known, Caveat::Doubt { rule: known, .. } if known == rule));
        if doubts.len() < MAX_DOUBTS && alike.count() < MAX_OF_ONE_RULE && !doubts.contains(&doubt) {
            doubts.push(doubt);
        }
    }

    /// For a field of a list's item, which may only have moved: if no stored item of `list` has the same at `fields`.
    pub fn doubt_if_new(&self, list: Node, fields: &str, rule: &str) {
        let is_stored = |item: &Value| crate::value::edit::get(item, fields) == self.value;
        if self.is_set() && !items_of(list.old()).iter().any(is_stored) {
            self.doubt_since(None, rule);
        }
    }
}
