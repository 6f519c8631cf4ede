//! Places in a document.

use super::Value;
use std::fmt;

/// One move from a value to a child.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Key(String),
    Index(usize),
}

impl Step {
    /// The child that this step leads to, or null.
    pub fn child_of<'a>(&self, value: &'a Value) -> &'a Value {
        match self {
            Self::Key(key) => &value[key],
            Self::Index(index) => &value[index],
        }
    }
}

/// The way from a document's root to one value. Displays as `spec.containers[0].image`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path(pub Vec<Step>);

impl Path {
    pub fn root() -> Self {
        Self::default()
    }

    pub fn of(keys: &[&str]) -> Self {
        Self(keys.iter().map(|key| Step::Key((*key).into())).collect())
    }

    pub fn key(&self, key: &str) -> Self {
        self.then(Step::Key(key.into()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    pub fn then(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    pub fn parent(&self) -> Option<Self> {
        self.0.split_last().map(|(_, steps)| Self(steps.to_vec()))
    }

    pub fn starts_with(&self, prefix: &Self) -> bool {
        self.0.starts_with(&prefix.0)
    }

    /// The innermost field name: `containers` for `spec.containers[0]`.
    pub fn field(&self) -> Option<&str> {
        self.0.iter().rev().find_map(|step| match step {
            Step::Key(key) => Some(key.as_str()),
            Step::Index(_) => None,
        })
    }

    pub fn get<'a>(&self, root: &'a Value) -> Option<&'a Value> {
        self.0.iter().try_fold(root, |value, step| match step {
            Step::Key(key) => value.get(key),
            Step::Index(index) => value.get(index),
        })
    }

    pub fn get_mut<'a>(&self, root: &'a mut Value) -> Option<&'a mut Value> {
        self.0.iter().try_fold(root, |value, step| match step {
            Step::Key(key) => value.get_mut(key),
            Step::Index(index) => value.get_mut(index),
        })
    }

    /// Sets the value here, making the maps that lead to it. None if something else is in the way.
    pub fn put(&self, root: &mut Value, value: Value) -> Option<()> {
        let slot = self.0.iter().try_fold(root, |here, step| match step {
            Step::Index(index) => here.get_mut(index),
            Step::Key(key) => {
                if here.is_null() {
                    *here = Value::Object(Default::default());
                }
                Some(here.as_object_mut()?.entry(key).or_insert(Value::Null))
            }
        });
        *slot? = value;
        Some(())
    }

    /// As a JSON Pointer (RFC 6901).
    pub fn pointer(&self) -> String {
        let token = |step: &Step| match step {
            Step::Key(key) => format!("/{}", escape_token(key)),
            Step::Index(index) => format!("/{index}"),
        };
        self.0.iter().map(token).collect()
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(position, step)| match step {
            Step::Key(key) if position == 0 => f.write_str(key),
            Step::Key(key) => write!(f, ".{key}"),
            Step::Index(index) => write!(f, "[{index}]"),
        })
    }
}

/// A key as one segment of a JSON Pointer.
pub fn escape_token(key: &str) -> String {
    if key.contains(['~', '/']) { key.replace('~', "~0").replace('/', "~1") } else { key.into() }
}

/// The key that one segment of a JSON Pointer names.
pub fn unescape_token(token: &str) -> String {
    token.replace("~1", "/").replace("~0", "~")
}
