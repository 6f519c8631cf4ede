//! What a check looks at, what it finds, and the phrases that the checks share.

use crate::apiserver::admission::pods::{Container, all_containers};
use crate::value::edit::get;
use crate::value::{Path, Value};
use std::collections::BTreeSet;

/// A Pod or a template, under one version of the standards.
pub struct Pod<'a> {
    pub annotations: &'a Value,
    pub spec: &'a Value,
    pub containers: Vec<Container<'a>>,
    /// The 30 of `v1.30`.
    pub minor: u64,
}

pub struct Violation {
    pub reason: &'static str,
    pub detail: String,
    /// The fields that end it. Empty where the Pod asks for something that it presumably needs.
    pub mend: Vec<(Path, Value)>,
}

impl Violation {
    pub fn new(reason: &'static str, detail: String) -> Self {
        Self { reason, detail, mend: Vec::new() }
    }
}

/// The Pod and the containers that have a forbidden value in one field of their `securityContext`.
pub struct Setters<'a> {
    /// Such as `pod and container "app"`. Empty if there are none.
    pub phrase: String,
    pub values: Vec<&'a Value>,
}

impl<'a> Pod<'a> {
    pub fn new(template: &'a Value, minor: u64) -> Self {
        let spec = &template["spec"];
        Self { annotations: get(template, "metadata.annotations"), spec, containers: all_containers(spec), minor }
    }

    /// From v1.25, what only Linux has is not asked of a Windows Pod.
    pub fn is_exempt_as_windows(&self) -> bool {
        self.minor >= 25 && self.spec["os"]["name"] == "windows"
    }

    /// From v1.35, root in a user namespace is not taken for root on the node.
    pub fn is_in_user_namespace(&self) -> bool {
        self.minor >= 35 && self.spec["hostUsers"] == false
    }

    pub fn containers_where(&self, test: impl Fn(&Value) -> bool) -> Vec<Container<'a>> {
        self.containers.iter().copied().filter(|container| test(container.value)).collect()
    }

    /// `is_forbidden` is asked only of values that are set.
    pub fn setters(&self, field: &str, is_forbidden: impl Fn(&Value) -> bool) -> Setters<'a> {
        let sets = |owner: &Value| !security(owner, field).is_null() && is_forbidden(security(owner, field));
        let containers = self.containers_where(sets);
        let mut values: Vec<_> = containers.iter().map(|container| security(container.value, field)).collect();
        let mut parts = Vec::new();
        if sets(self.spec) {
            parts.push("pod".into());
            values.push(security(self.spec, field));
        }
        if !containers.is_empty() {
            parts.push(named(&containers));
        }
        Setters { phrase: parts.join(" and "), values }
    }

    /// The containers that neither set the field nor get it from the Pod.
    pub fn lacking(&self, field: &str) -> Vec<Container<'a>> {
        self.containers_where(|container| security(container, field).is_null() && security(self.spec, field).is_null())
    }
}

/// A field in the `securityContext` of a Pod spec or a container.
pub fn security<'a>(owner: &'a Value, field: &str) -> &'a Value {
    get(&owner["securityContext"], field)
}

/// `containers "app", "proxy"`
pub fn named(containers: &[Container]) -> String {
    counted("container", &containers.iter().map(Container::name).collect::<Vec<_>>())
}

/// `volumes "a", "b"`
pub fn counted(noun: &str, names: &[&str]) -> String {
    format!("{} {}", plural(noun, names.len()), quoted(names))
}

pub fn plural(noun: &str, count: usize) -> String {
    if count == 1 { noun.into() } else { format!("{noun}s") }
}

pub fn uses(subjects: usize) -> &'static str {
    if subjects == 1 { "uses" } else { "use" }
}

pub fn quoted(names: &[&str]) -> String {
    format!("\"{}\"", names.join("\", \""))
}

/// Without repeats.
pub fn sorted<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    BTreeSet::from_iter(names).into_iter().collect()
}
