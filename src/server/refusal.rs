//! What admission knows beyond its answer: which object refuses, and what would help.

use crate::value::{Path, Value};

#[derive(Clone, Debug, Default)]
pub struct Refusal {
    /// The object that refuses, in a sentence: `ResourceQuota cap`.
    pub by: String,
    /// Its rule with the values, in the server's words.
    pub rule: String,
    /// A quota is used up, so the same request may pass once something else is gone.
    pub is_for_room: bool,
    pub mend: Option<Mend>,
    pub workaround: Option<Workaround>,
}

/// A change to the object of the request. It has not been tried.
#[derive(Clone, Debug, Default)]
pub struct Mend {
    /// In the imperative: "Lower the limits".
    pub label: String,
    pub fields: Vec<(Path, Value)>,
}

/// A change to another object, in the same namespace if its kind has one. It has not been tried.
#[derive(Clone, Debug)]
pub struct Workaround {
    /// What it is for, to open a sentence: "To raise the quota".
    pub purpose: &'static str,
    pub kind: (&'static str, &'static str),
    pub name: String,
    /// A merge patch. Without one, the object is created with nothing but its name.
    pub patch: Option<Value>,
}

impl Refusal {
    pub fn new(by: String, rule: String) -> Self {
        Self { by, rule, ..Self::default() }
    }
}

impl Mend {
    pub fn apply(&self, object: &mut Value) {
        for (path, value) in &self.fields {
            path.put(object, value.clone());
        }
    }
}

/// What admission will make of the Pods that an accepted write leads to.
#[derive(Clone, Debug, Default)]
pub struct Forecast {
    /// Otherwise it only tells what they will be given.
    pub is_refusal: bool,
    pub message: String,
    pub path: Path,
    pub mend: Option<Mend>,
    /// A sentence with the mend as a command of its own, for a request that has no text to rewrite.
    pub follow_up: String,
}
