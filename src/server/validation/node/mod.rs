//! A place in the object under review. Rules walk from node to node and report where they stand.

mod checks;
mod doubt;
mod report;

use super::fault::Fault;
use super::gates::AskedGate;
use crate::report::Caveat;
use crate::schema::{Gate, Release};
use crate::server::validation::compare::same;
use crate::value::edit::get;
use crate::value::{Path, Step, Value, entries_of, items_of, text_of};
use std::cell::RefCell;
use std::collections::HashSet;

/// What the rules found in one object.
#[derive(Default)]
pub struct Findings {
    pub faults: Vec<Fault>,
    /// These go out only if the object is stored.
    pub warnings: Vec<String>,
    /// These go out with a refusal too.
    pub early_warnings: Vec<String>,
    pub doubts: Vec<Caveat>,
    pub asked_gates: Vec<AskedGate>,
}

/// Runs `rules` on an object. `old` is the stored object, if the request is an update.
pub fn review(release: &'static Release, object: &Value, old: Option<&Value>, rules: &dyn Fn(Node)) -> Findings {
    let review = Review { release, object, old, findings: RefCell::default() };
    rules(Node { value: object, review: &review, parent: None, hop: Hop::Fields(""), alias: None });
    let mut findings = review.findings.into_inner();
    let mut seen = HashSet::new();
    findings.faults.retain(|fault| seen.insert(fault.to_string()));
    findings
}

struct Review<'a> {
    release: &'static Release,
    object: &'a Value,
    old: Option<&'a Value>,
    findings: RefCell<Findings>,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub value: &'a Value,
    review: &'a Review<'a>,
    parent: Option<&'a Node<'a>>,
    hop: Hop<'a>,
    alias: Option<&'a str>,
}

#[derive(Clone, Copy)]
enum Hop<'a> {
    /// Field names joined by dots; none if empty.
    Fields(&'a str),
    /// One name of the user's, which may hold dots.
    Property(&'a str),
    Key(&'a str),
    Index(usize),
}

/// Walking.
impl<'a> Node<'a> {
    /// `fields` is one name, or several joined by dots.
    pub fn get<'b>(&'b self, fields: &'b str) -> Node<'b> {
        self.child(get(self.value, fields), Hop::Fields(fields))
    }

    /// An entry of a map, blamed as `map[key]`.
    pub fn key<'b>(&'b self, key: &'b str) -> Node<'b> {
        self.child(&self.value[key], Hop::Key(key))
    }

    /// An entry of a map, blamed as `map.key`.
    pub fn property<'b>(&'b self, key: &'b str) -> Node<'b> {
        self.child(&self.value[key], Hop::Property(key))
    }

    pub fn index(&self, index: usize) -> Node<'_> {
        self.child(&self.value[index], Hop::Index(index))
    }

    pub fn items(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.len()).map(|index| self.index(index))
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, Node<'_>)> {
        entries_of(self.value).map(|(key, value)| (key.as_str(), self.child(value, Hop::Key(key))))
    }

    /// Runs `rule` on the field, if it is set.
    pub fn with(&self, fields: &str, rule: fn(Node)) {
        let field = self.get(fields);
        if field.is_set() {
            rule(field);
        }
    }

    /// Runs `rule` on every item of a list field.
    pub fn each(&self, fields: &str, rule: fn(Node)) {
        self.get(fields).items().for_each(rule);
    }

    /// The same place, with the last step blamed under another name, as the server often does.
    pub fn named(self, alias: &'a str) -> Self {
        Self { alias: Some(alias), ..self }
    }

    /// The same place, blamed on what holds it.
    pub fn unnamed(self) -> Self {
        self.named("")
    }

    /// The same place, with one more name in the blamed field.
    pub fn suffixed<'b>(&'b self, name: &'b str) -> Node<'b> {
        self.get("").named(name)
    }

    /// The same place, with another value to check and show.
    pub fn holding(self, value: &'a Value) -> Self {
        Self { value, ..self }
    }

    fn child<'b>(&'b self, value: &'b Value, hop: Hop<'b>) -> Node<'b> {
        Node { value, review: self.review, parent: Some(self), hop, alias: None }
    }
}

/// Reading. An absent value reads as Go's zero value.
impl<'a> Node<'a> {
    pub fn is_set(&self) -> bool {
        !self.value.is_null()
    }

    pub fn has(&self, fields: &str) -> bool {
        self.get(fields).is_set()
    }

    pub fn is_true(&self) -> bool {
        self.value.as_bool() == Some(true)
    }

    pub fn text(&self) -> &'a str {
        text_of(self.value)
    }

    pub fn text_at(&self, fields: &str) -> &'a str {
        text_of(get(self.value, fields))
    }

    pub fn int(&self) -> i64 {
        self.value.as_i64().unwrap_or_default()
    }

    pub fn len(&self) -> usize {
        items_of(self.value).len()
    }

    pub fn release(&self) -> &'static Release {
        self.review.release
    }

    /// Ask only once the gate decides something here: the request is then tried on the other releases too.
    pub fn is_on(&self, gate: Gate) -> bool {
        self.review.findings.borrow_mut().asked_gates.push(AskedGate { gate, path: self.path() });
        self.release().is_on(gate)
    }

    /// The whole object.
    pub fn object(&self) -> &'a Value {
        self.review.object
    }

    pub fn old_object(&self) -> &'a Value {
        self.review.old.unwrap_or(&Value::Null)
    }

    pub fn is_update(&self) -> bool {
        self.review.old.is_some()
    }

    /// What the stored object has at this place.
    pub fn old(&self) -> &'a Value {
        let Some(parent) = self.parent else { return self.old_object() };
        match self.hop {
            Hop::Fields(fields) => get(parent.old(), fields),
            Hop::Property(key) | Hop::Key(key) => &parent.old()[key],
            Hop::Index(index) => &parent.old()[index],
        }
    }

    /// Whether this is an update that changes the value.
    pub fn changed(&self) -> bool {
        self.is_update() && !same(self.value, self.old())
    }

    /// The field as the server blames it.
    pub fn field(&self) -> String {
        let above = self.parent.map(Node::field).unwrap_or_default();
        match (self.alias, self.hop) {
            (Some(""), _) | (None, Hop::Fields("")) => above,
            (Some(name), _) | (None, Hop::Fields(name) | Hop::Property(name)) => {
                if above.is_empty() || name.starts_with('[') { above + name } else { format!("{above}.{name}") }
            }
            (None, Hop::Key(key)) => format!("{above}[{key}]"),
            (None, Hop::Index(index)) => format!("{above}[{index}]"),
        }
    }

    fn path(&self) -> Path {
        let mut path = self.parent.map(Node::path).unwrap_or_default();
        match self.hop {
            Hop::Fields(fields) => path.0.extend(fields.split_terminator('.').map(|name| Step::Key(name.into()))),
            Hop::Property(key) | Hop::Key(key) => path.0.push(Step::Key(key.into())),
            Hop::Index(index) => path.0.push(Step::Index(index)),
        }
        path
    }
}
