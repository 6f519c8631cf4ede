//! A view's state is its link's parameters. An empty value is the same as none.

use crate::share::Params;

impl Params {
    pub fn of(pairs: &[(&str, &str)]) -> Self {
        Self(pairs.iter().map(|(name, value)| ((*name).into(), (*value).into())).collect())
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

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|(_, value)| value.len()).sum()
    }
}
