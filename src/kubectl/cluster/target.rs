//! Which objects a `delete` or a `get` is about.

use super::selector::Selector;
use super::{as_kubectl, kubectl_error};
use crate::kubectl::flags::{self, Arguments, Flag};
use crate::kubectl::selection::{self, Named};
use crate::report::Problem;
use crate::value::Value;

const FLAGS: [Flag; 7] = [
    Flag::value("selector").short('l'),
    Flag::value("field-selector"),
    Flag::switch("all-namespaces").short('A'),
    Flag::switch("ignore-not-found"),
    Flag::value("output").short('o'),
    Flag::value("filename").short('f'),
    Flag::value("kustomize").short('k'),
];

/// Reads the words of a verb that takes a target, given its other flags.
pub fn arguments(words: &[String], own: &[Flag]) -> Result<Arguments, Problem> {
    let arguments = flags::read(words, &[own, &FLAGS].concat()[..]).map_err(as_kubectl)?;
    if arguments.get("filename").or(arguments.get("kustomize")).is_some() {
        return Err(Problem::new("kubedry reads no files. Name the objects instead, as in `deployment web`."));
    }
    Ok(arguments)
}

#[derive(Debug, Default)]
pub struct Target {
    /// Those without a name stand for every match of their kind.
    pub objects: Vec<Named>,
    pub namespace: Option<String>,
    pub all_namespaces: bool,
    pub ignore_not_found: bool,
    selector: Selector,
}

impl Target {
    pub fn named(objects: Vec<Named>, namespace: Option<String>) -> Self {
        Self { objects, namespace, ..Self::default() }
    }

    pub fn read(arguments: &Arguments) -> Result<Self, Problem> {
        let objects = selection::read(arguments.operands.get(1..).unwrap_or_default()).map_err(as_kubectl)?;
        let (labels, fields) = (arguments.get("selector"), arguments.get("field-selector"));
        let target = Self {
            selector: Selector::read(labels.unwrap_or_default(), fields.unwrap_or_default())?,
            all_namespaces: arguments.is_on("all-namespaces"),
            ignore_not_found: arguments.is_on("ignore-not-found"),
            ..Self::named(objects, arguments.get("namespace").filter(|name| !name.is_empty()).map(String::from))
        };
        if target.has_names() && (target.has_selector() || arguments.is_on("all")) {
            return Err(kubectl_error("name cannot be provided when a selector is specified"));
        }
        Ok(target)
    }

    pub fn has_names(&self) -> bool {
        self.objects.iter().any(|named| named.name.is_some())
    }

    pub fn has_selector(&self) -> bool {
        !self.selector.is_empty()
    }

    pub fn selects(&self, object: &Value) -> bool {
        self.selector.matches(object)
    }

    /// The first field of `--field-selector` that the API server does not index for this kind.
    pub fn unknown_field(&self, kind: &str) -> Option<&str> {
        self.selector.unknown_field(kind)
    }
}
