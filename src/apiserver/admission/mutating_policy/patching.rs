//! What the two kinds of mutation share: an expression's result on its way to being a patch, and what can go wrong.

use crate::apiserver::admission::dynamic::Problem;
use crate::report::PatchType;
use crate::schema::{Definition, Layout, Release};
use crate::server::custom::{LITERAL_KEY, TYPE_KEY};
use crate::server::{Context, MutationFailure, read_mutated};
use crate::value::{Value, entries_of, go_quote, items_of};

pub const NESTED_LITERAL: &str = "In a field of an `Object`, the server cannot read a `{…}` or `[…]` that stands \
    directly inside another. Write each map there with its type, such as `Object.spec.containers.resources{…}`.";
const TYPE_NAMES: &str = "A type's name is the path of its field, with nothing added for the items of a list.";

pub enum Trouble {
    /// The policy's `failurePolicy` says what comes of it.
    Failed(Box<MutationFailure>),
    /// The server fails, whatever that says.
    Breakdown(Box<MutationFailure>),
    /// Why kubedry cannot tell, as a clause.
    Unknown(String),
}

impl Trouble {
    pub fn failed(message: String, hint: &'static str) -> Self {
        Self::Failed(Box::new(MutationFailure { message, hint, ..MutationFailure::default() }))
    }

    pub fn breakdown(message: String, hint: &'static str) -> Self {
        Self::Breakdown(Box::new(MutationFailure { message, hint, ..MutationFailure::default() }))
    }
}

impl From<&Problem> for Trouble {
    fn from(problem: &Problem) -> Self {
        match problem {
            Problem::Misconfigured { message, .. } => {
                Self::failed(message.clone(), "Check the binding's `paramRef` too.")
            }
            Problem::Unknown(why) => Self::Unknown(why.clone()),
        }
    }
}

pub struct Patching<'a> {
    pub release: &'static Release,
    pub object: &'a Value,
    pub definition: Option<&'a Definition>,
    /// As the expression gave it, with the marks of its types.
    pub result: &'a Value,
    /// The same as plain JSON.
    pub patch: Value,
    /// Set where the outcome is read from a later release's source, and could not be measured. A clause.
    pub unmeasured: Option<&'static str>,
}

impl<'a> Patching<'a> {
    pub fn new(
        release: &'static Release,
        object: &'a Value,
        definition: Option<&'a Definition>,
        result: &'a Value,
    ) -> Self {
        Self { release, object, definition, result, patch: plain(result), unmeasured: None }
    }

    pub fn layout(&self) -> Layout<'a> {
        self.release.layout_of(self.object, self.definition)
    }

    /// The error is Go's.
    pub fn read(&self, mut patched: Value, patch_type: PatchType) -> Result<Value, String> {
        read_mutated(&mut patched, patch_type, &Context { definition: self.definition, ..Context::new(self.release) })?;
        Ok(patched)
    }
}

pub fn plain(result: &Value) -> Value {
    if let Some(literal) = result.get(LITERAL_KEY) {
        return plain(literal);
    }
    match result {
        Value::Array(items) => items.iter().map(plain).collect(),
        Value::Object(_) => fields_of(result).map(|(name, value)| (name.clone(), plain(value))).collect(),
        scalar => scalar.clone(),
    }
}

/// Of `Object.spec{…}` and the like.
pub fn type_of(result: &Value) -> Option<&str> {
    result[TYPE_KEY].as_str().filter(|name| name.starts_with("Object") || *name == "JSONPatch")
}

pub fn fields_of(result: &Value) -> impl Iterator<Item = (&String, &Value)> {
    let is_typed = type_of(result).is_some();
    entries_of(result).filter(move |(name, _)| !is_typed || *name != TYPE_KEY)
}

/// The first part of the result, or the whole, that is `wanted`.
pub fn find_part(result: &Value, wanted: fn(&Value) -> bool) -> Option<&Value> {
    if wanted(result) {
        return Some(result);
    }
    entries_of(result).map(|(_, value)| value).chain(items_of(result)).find_map(|part| find_part(part, wanted))
}

/// The types inside `Object.a{…}` must be named after their fields. The outermost name is free.
pub fn check_type_names(result: &Value) -> Result<(), Trouble> {
    let mut errors = Vec::new();
    find_misnamed(result, type_of(result).unwrap_or_default(), &mut errors);
    if errors.is_empty() {
        return Ok(());
    }
    Err(Trouble::failed(format!("type mismatch: {}", errors.join("\n")), TYPE_NAMES))
}

fn find_misnamed(part: &Value, expected: &str, errors: &mut Vec<String>) {
    let Some(name) = type_of(part) else {
        for inner in entries_of(part).map(|(_, value)| value).chain(items_of(part)) {
            find_misnamed(inner, expected, errors);
        }
        return;
    };
    if name != expected {
        errors.push(format!(
            "unexpected type name {}, expected {}, which matches field name path from root Object type",
            go_quote(name),
            go_quote(expected)
        ));
    }
    for (field, value) in fields_of(part) {
        find_misnamed(value, &format!("{expected}.{field}"), errors);
    }
}
