//! A place in the object under review. Rules walk from node to node and report where they stand.

use super::compare::same;
use super::edit::get;
use super::formats::Format;
use super::{Fault, FaultKind};
use crate::value::{Path, Step, Value, entries_of, go_quote, items_of, text_of};
use std::cell::RefCell;
use std::collections::HashSet;

/// What the rules found in one object.
#[derive(Default)]
pub struct Findings {
    pub faults: Vec<Fault>,
    pub warnings: Vec<String>,
}

/// Runs `rules` on an object. `old` is the stored object, if the request is an update.
pub fn review(object: &Value, old: Option<&Value>, rules: &dyn Fn(Node)) -> Findings {
    let review = Review { object, old, findings: RefCell::default() };
    rules(Node { value: object, review: &review, parent: None, hop: Hop::Fields(""), alias: None });
    let mut findings = review.findings.into_inner();
    let mut seen = HashSet::new();
    findings.faults.retain(|fault| seen.insert(fault.to_string()));
    findings
}

struct Review<'a> {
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

/// Reporting.
impl Node<'_> {
    pub fn report(&self, kind: FaultKind, value: Option<Value>, detail: &str) {
        self.push(self.field(), self.path(), kind, value, detail);
    }

    fn push(&self, field: String, mut path: Path, kind: FaultKind, value: Option<Value>, detail: &str) {
        while path.get(self.review.object).is_none() && path.0.pop().is_some() {}
        let field = if field.is_empty() { "<nil>".into() } else { field };
        self.review.findings.borrow_mut().faults.push(Fault { field, path, kind, value, detail: detail.into() });
    }

    pub fn fault_count(&self) -> usize {
        self.review.findings.borrow().faults.len()
    }

    pub fn has_fault(&self, is_wanted: fn(FaultKind) -> bool) -> bool {
        self.review.findings.borrow().faults.iter().any(|fault| is_wanted(fault.kind))
    }

    /// An invalid value for which the server names no field.
    pub fn report_unplaced(&self, detail: &str) {
        self.push(String::new(), self.path(), FaultKind::Invalid, Some("".into()), detail);
    }

    /// Blames this field for a change at a place below it.
    pub fn forbidden_for(&self, below: &Path, detail: &str) {
        self.push(self.field(), self.path_to(below), FaultKind::Forbidden, None, detail);
    }

    pub fn invalid_for(&self, below: &Path, detail: &str) {
        self.push(self.field(), self.path_to(below), FaultKind::Invalid, Some(self.shown()), detail);
    }

    fn path_to(&self, below: &Path) -> Path {
        Path([self.path().0, below.0.clone()].concat())
    }

    pub fn invalid_without_value(&self, detail: &str) {
        self.report(FaultKind::Invalid, None, detail);
    }

    pub fn required(&self, detail: &str) {
        self.report(FaultKind::Required, None, detail);
    }

    pub fn forbidden(&self, detail: &str) {
        self.report(FaultKind::Forbidden, None, detail);
    }

    pub fn invalid(&self, detail: &str) {
        self.report(FaultKind::Invalid, Some(self.shown()), detail);
    }

    pub fn invalid_as(&self, shown: Value, detail: &str) {
        self.report(FaultKind::Invalid, Some(shown), detail);
    }

    pub fn duplicate(&self) {
        self.report(FaultKind::Duplicate, Some(self.shown()), "");
    }

    pub fn not_found(&self) {
        self.report(FaultKind::NotFound, Some(self.shown()), "");
    }

    pub fn unsupported(&self, choices: &[&str]) {
        let quoted: Vec<_> = choices.iter().map(|choice| go_quote(choice)).collect();
        self.report(FaultKind::Unsupported, Some(self.shown()), &format!("supported values: {}", quoted.join(", ")));
    }

    pub fn too_long(&self, limit: usize) {
        let unit = if limit == 1 { "byte" } else { "bytes" };
        self.report(FaultKind::TooLong, None, &format!("may not be more than {limit} {unit}"));
    }

    pub fn too_many(&self, count: usize, limit: usize) {
        let unit = if limit == 1 { "item" } else { "items" };
        self.report(FaultKind::TooMany, Some(count.into()), &format!("must have at most {limit} {unit}"));
    }

    /// A warning that starts with the field.
    pub fn warn(&self, text: &str) {
        self.warn_plainly(&format!("{}: {text}", self.field()));
    }

    pub fn warn_plainly(&self, text: &str) {
        self.review.findings.borrow_mut().warnings.push(text.into());
    }

    fn shown(&self) -> Value {
        if self.is_set() { self.value.clone() } else { "".into() }
    }
}

/// Checks that many rules share. Unless its name says otherwise, each passes over an absent value.
impl<'a> Node<'a> {
    /// Reports an absent or empty string, and gives the node back otherwise.
    pub fn require(self) -> Option<Self> {
        if self.text().is_empty() {
            self.required("");
            return None;
        }
        Some(self)
    }

    pub fn require_all(&self, fields: &[&str]) {
        for field in fields {
            self.get(field).require();
        }
    }

    pub fn require_format(self, format: Format) {
        self.require().inspect(|text| text.conforms(format));
    }

    pub fn require_one_of(self, choices: &[&str]) {
        self.require().inspect(|text| text.one_of(choices));
    }

    pub fn forbid(&self, detail: &str) {
        if self.is_set() {
            self.forbidden(detail);
        }
    }

    pub fn one_of(&self, choices: &[&str]) {
        if self.is_set() && !choices.contains(&self.text()) {
            self.unsupported(choices);
        }
    }

    pub fn conforms(&self, format: Format) {
        if self.is_set() {
            self.text_conforms(self.text(), format);
        }
    }

    /// Checks some text, such as a map's key or an absent string, and blames this place.
    pub fn text_conforms(&self, text: &str, format: Format) {
        format(text).iter().for_each(|complaint| self.invalid_as(text.into(), complaint));
    }

    pub fn non_negative(&self) {
        if self.int() < 0 {
            self.invalid("must be greater than or equal to 0");
        }
    }

    pub fn all_non_negative(&self, fields: &[&str]) {
        fields.iter().for_each(|field| self.get(field).non_negative());
    }

    pub fn between(&self, low: i64, high: i64) {
        if self.is_set() && !(low..=high).contains(&self.int()) {
            self.invalid(&format!("must be between {low} and {high}, inclusive"));
        }
    }

    pub fn at_most_items(&self, limit: usize) {
        if self.len() > limit {
            self.too_many(self.len(), limit);
        }
    }

    pub fn immutable(&self) {
        if self.changed() {
            let shown = if self.old().is_string() { self.shown() } else { self.value.clone() };
            self.invalid_as(shown, "field is immutable");
        }
    }

    /// Reports a string that `seen` already holds.
    pub fn unique(&self, seen: &mut HashSet<String>) {
        if !seen.insert(self.text().into()) {
            self.duplicate();
        }
    }

    /// How many of `fields` are set.
    pub fn count_of(&self, fields: &[&str]) -> usize {
        fields.iter().filter(|field| self.has(field)).count()
    }
}
