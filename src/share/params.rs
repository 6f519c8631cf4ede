//! A view's state is its link's parameters. An empty value is the same as none.

use crate::value::{Value, entries_of};

/// The state of a view, as names and texts in order. A name may repeat.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Params(pub Vec<(String, String)>);

impl Params {
    pub fn of(pairs: &[(&str, &str)]) -> Self {
        Self(pairs.iter().map(|(name, value)| ((*name).into(), (*value).into())).collect())
    }

    /// From a map in a lesson or an example. A list repeats its parameter.
    pub fn of_inputs(inputs: &Value) -> Self {
        let mut params = Self::default();
        for (name, values) in entries_of(inputs) {
            for value in values.as_array().map_or(std::slice::from_ref(values), Vec::as_slice) {
                match value {
                    Value::String(text) => params.push(name, text),
                    Value::Null | Value::Bool(false) => params.push(name, ""),
                    Value::Bool(true) => params.push(name, "1"),
                    number => params.push(name, number.to_string()),
                }
            }
        }
        params
    }

    /// The first value, as `URLSearchParams` gives it.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn get_all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn push(&mut self, name: &str, value: impl Into<String>) {
        self.0.push((name.into(), value.into()));
    }

    pub fn text(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }

    /// The value, unless it is blank.
    pub fn filled(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| !value.trim().is_empty())
    }

    pub fn flag(&self, name: &str) -> bool {
        matches!(self.text(name), "1" | "true")
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.get(name)?.parse().ok()
    }

    /// Each name in `changes` loses the values that it had, and gets those.
    pub fn updated(&self, changes: &Params) -> Self {
        let kept = self.0.iter().filter(|(name, _)| changes.get(name).is_none());
        Self(kept.chain(changes.0.iter().filter(|(_, value)| !value.is_empty())).cloned().collect())
    }

    /// Adds to a set of changes: an empty value stays, and clears its name.
    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.0.retain(|(other, _)| other != name);
        self.push(name, value);
        self
    }

    pub fn without(&self, names: &[&str]) -> Self {
        Self(self.0.iter().filter(|(name, _)| !names.contains(&name.as_str())).cloned().collect())
    }

    pub fn agrees_on(&self, other: &Self, names: &[&str]) -> bool {
        std::ptr::eq(self, other) || names.iter().all(|name| self.get_all(name).eq(other.get_all(name)))
    }

    pub fn names_changed_in<'a>(&'a self, other: &'a Self) -> Vec<&'a str> {
        let mut names = Vec::new();
        for (name, _) in self.0.iter().chain(&other.0) {
            if !names.contains(&name.as_str()) {
                names.push(name.as_str());
            }
        }
        names.retain(|name| !self.agrees_on(other, &[name]));
        names
    }

    /// The least changes for which [`Self::updated`] gives what `other` holds.
    pub fn changes_to(&self, other: &Self) -> Self {
        let mut changes = Self::default();
        for name in self.names_changed_in(other) {
            changes.push(name, "");
            for value in other.get_all(name) {
                changes.push(name, value);
            }
        }
        changes
    }

    /// Each value that `change` gives a new text for is replaced.
    pub fn rewritten(&self, change: &mut dyn FnMut(&str, &str) -> Option<String>) -> Self {
        let entry =
            |(name, value): &(String, String)| (name.clone(), change(name, value).unwrap_or_else(|| value.clone()));
        Self(self.0.iter().map(entry).collect())
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|(_, value)| value.len()).sum()
    }
}
