//! Whether a pasted object's metadata has the shape that the simulation reads.

use super::placing::Flaw;
use crate::server::Expected;
use crate::server::validation::formats::time;
use crate::text::{self, excerpt};
use crate::value::{Path, Value, entries_of, items_of, text_of, type_name};

const METADATA: [(&str, Expected); 12] = [
    ("name", Expected::String),
    ("generateName", Expected::String),
    ("namespace", Expected::String),
    ("uid", Expected::String),
    ("resourceVersion", Expected::String),
    ("generation", Expected::Integer),
    ("creationTimestamp", Expected::Time),
    ("deletionTimestamp", Expected::Time),
    ("deletionGracePeriodSeconds", Expected::Integer),
    ("labels", Expected::Map),
    ("finalizers", Expected::List),
    ("ownerReferences", Expected::List),
];

const REFERENCE: [(&str, Expected); 6] = [
    ("apiVersion", Expected::String),
    ("kind", Expected::String),
    ("name", Expected::String),
    ("uid", Expected::String),
    ("controller", Expected::Boolean),
    ("blockOwnerDeletion", Expected::Boolean),
];

pub(super) fn check(object: &text::Object) -> Result<(), Flaw> {
    let checker = Checker { object };
    let root = Path::root();
    let metadata = Path::of(&["metadata"]);
    checker.required(&root, Expected::Map)?;
    checker.required(&root.key("kind"), Expected::String)?;
    checker.required(&root.key("apiVersion"), Expected::String)?;
    checker.optional(&metadata, Expected::Map)?;
    checker.fields(&metadata, &METADATA)?;
    let fields = &object.value["metadata"];
    if text_of(&fields["generateName"]).is_empty() {
        checker.required(&metadata.key("name"), Expected::String)?;
    }
    for (label, _) in entries_of(&fields["labels"]).filter(|(_, value)| !value.is_string()) {
        checker.optional(&metadata.key("labels").key(label), Expected::String)?;
    }
    checker.names(&metadata.key("finalizers"))?;
    if object.value["kind"] == "Namespace" && object.value["apiVersion"] == "v1" {
        checker.optional(&Path::of(&["spec", "finalizers"]), Expected::List)?;
        checker.names(&Path::of(&["spec", "finalizers"]))?;
    }
    for index in 0..items_of(&fields["ownerReferences"]).len() {
        let reference = metadata.key("ownerReferences").index(index);
        checker.required(&reference, Expected::Map)?;
        checker.fields(&reference, &REFERENCE)?;
        checker.required(&reference.key("kind"), Expected::String)?;
        checker.required(&reference.key("name"), Expected::String)?;
    }
    Ok(())
}

struct Checker<'a> {
    object: &'a text::Object,
}

impl Checker<'_> {
    fn get(&self, path: &Path) -> &Value {
        path.get(&self.object.value).unwrap_or(&Value::Null)
    }

    fn fields(&self, parent: &Path, fields: &[(&str, Expected)]) -> Result<(), Flaw> {
        let map = self.get(parent);
        match fields.iter().find(|(field, expected)| !fits(&map[field], *expected)) {
            Some((field, expected)) => self.optional(&parent.key(field), *expected),
            None => Ok(()),
        }
    }

    fn names(&self, list: &Path) -> Result<(), Flaw> {
        (0..items_of(self.get(list)).len()).try_for_each(|index| self.required(&list.index(index), Expected::String))
    }

    fn required(&self, path: &Path, expected: Expected) -> Result<(), Flaw> {
        let value = self.get(path);
        if value.is_null() || value == "" {
            let what = if path.0.is_empty() { "is empty".into() } else { format!("has no `{path}`") };
            return Err(Flaw::new(self.object, path, format!("{} {what}.", self.subject())));
        }
        self.optional(path, expected)
    }

    fn optional(&self, path: &Path, expected: Expected) -> Result<(), Flaw> {
        let value = self.get(path);
        if fits(value, expected) {
            return Ok(());
        }
        let found = match value.as_str() {
            Some(text) if expected == Expected::Time => format!("`{}`", excerpt(text)),
            _ => type_name(value).into(),
        };
        let field = if path.0.is_empty() { String::new() } else { format!(": `{path}`") };
        let message = format!("{}{field} must be {}, not {found}.", self.subject(), expected.phrase());
        Err(Flaw::new(self.object, path, message))
    }

    /// The object by as much of its name as it has, or else by its place in the paste.
    fn subject(&self) -> String {
        let text::Object { value, document, path } = self.object;
        let place = if path.0.is_empty() { format!("document {}", document + 1) } else { format!("`{path}`") };
        let kind = excerpt(text_of(&value["kind"]));
        let name = excerpt(text_of(&value["metadata"]["name"]));
        match (kind.is_empty(), name.is_empty()) {
            (false, false) => format!("{kind} {name}"),
            (false, true) => format!("The {kind} in {place}"),
            (true, false) => format!("The object {name}"),
            (true, true) => format!("The object in {place}"),
        }
    }
}

fn fits(value: &Value, expected: Expected) -> bool {
    match expected {
        _ if value.is_null() => true,
        Expected::Integer => value.is_i64(),
        Expected::Boolean => value.is_boolean(),
        Expected::List => value.is_array(),
        Expected::Map => value.is_object(),
        Expected::Time => value.as_str().and_then(time::seconds).is_some(),
        _ => value.is_string(),
    }
}
