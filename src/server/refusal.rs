//! What admission knows beyond its answer: which object refuses, and what would help.

use crate::report::Advice;
use crate::value::{Path, Step, Value};
use serde_json::json;

#[derive(Clone, Debug, Default)]
pub struct Refusal {
    /// The object that refuses, in a sentence: `ResourceQuota cap`.
    pub by: String,
    /// Its rule with the values, in the server's words.
    pub rule: String,
    /// `by` is an object that the request names, and that does not exist.
    pub is_for_lack: bool,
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

    /// The refusal for the lack of an object.
    pub fn for_lack_of(label: &str, rule: String) -> Self {
        Self { is_for_lack: true, ..Self::new(label.into(), rule) }
    }

    /// To follow "refused", without a full stop.
    pub fn cause(&self) -> String {
        let Self { by, rule, .. } = self;
        if self.is_for_lack {
            return format!("because {by} does not exist");
        }
        format!("by {by}: {}", rule.trim_end_matches('.'))
    }
}

impl Mend {
    pub fn apply(&self, object: &mut Value) {
        for (path, value) in &self.fields {
            path.put(object, value.clone());
        }
    }

    /// As a strategic patch for `object`. Every list on the way to a field is one of containers, or the like.
    pub fn as_patch(&self, object: &Value) -> Value {
        let mut patch = Value::Null;
        for (path, value) in &self.fields {
            write_by_name(&mut patch, object, &path.0, value);
        }
        patch
    }
}

fn write_by_name(patch: &mut Value, object: &Value, steps: &[Step], value: &Value) {
    let Some((step, rest)) = steps.split_first() else { return patch.clone_from(value) };
    let child = step.child_of(object);
    if patch.is_null() {
        *patch = if matches!(step, Step::Key(_)) { json!({}) } else { json!([]) };
    }
    match (step, patch) {
        (Step::Key(key), Value::Object(map)) => {
            write_by_name(map.entry(key).or_insert(Value::Null), child, rest, value)
        }
        (Step::Index(_), Value::Array(entries)) => {
            let known = entries.iter().position(|entry| entry["name"] == child["name"]);
            let position = known.unwrap_or(entries.len());
            if known.is_none() {
                entries.push(json!({"name": child["name"]}));
            }
            write_by_name(&mut entries[position], child, rest, value);
        }
        _ => {}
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

impl Forecast {
    pub fn advice(&self) -> Advice {
        if self.is_refusal {
            Advice::warning("pods-refused", &self.message)
        } else {
            Advice::note("pods-defaulted", &self.message)
        }
    }
}
