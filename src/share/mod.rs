//! Links: their format, what should not go into one, and the snippets that carry one.

mod link;
mod managed_fields;
mod params;
mod secrets;
mod snippets;

pub use link::{read, write, write_plain};
pub use managed_fields::without_managed_fields;
pub use secrets::{find_secrets, redact};
pub use snippets::{embed_code, markdown};

/// Chat tools cut or refuse a longer link.
pub const LONG_LINK_CHARS: usize = 4000;

/// The state of a view, as names and texts in order. A name may repeat.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Params(pub Vec<(String, String)>);

impl Params {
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

    /// Each value that `change` gives a new text for is replaced.
    fn changed(&self, change: &mut dyn FnMut(&str, &str) -> Option<String>) -> Self {
        let entry =
            |(name, value): &(String, String)| (name.clone(), change(name, value).unwrap_or_else(|| value.clone()));
        Self(self.0.iter().map(entry).collect())
    }
}

#[cfg(test)]
mod tests;
