//! Reporting a fault or a warning at a node.

use super::Node;
use crate::server::validation::fault::{Fault, FaultKind};
use crate::value::{Path, Value, go_quote};

impl Node<'_> {
    pub fn report(&self, kind: FaultKind, value: Option<Value>, detail: &str) {
        self.push(self.field(), self.path(), kind, value, detail);
    }

    fn push(&self, field: String, mut path: Path, kind: FaultKind, value: Option<Value>, detail: &str) {
        while path.get(self.review.object).is_none() && path.0.pop().is_some() {}
        let field = if field.is_empty() { "<nil>".into() } else { field };
        self.review.findings.borrow_mut().faults.push(Fault::new(field, path, kind, value, detail));
    }

    /// Runs a rule, and gives its faults back instead of reporting them.
    pub fn set_aside(&self, rule: &dyn Fn()) -> Vec<Fault> {
        let before = self.fault_count();
        rule();
        self.review.findings.borrow_mut().faults.split_off(before)
    }

    pub fn report_all(&self, faults: &[Fault]) {
        self.review.findings.borrow_mut().faults.extend_from_slice(faults);
    }

    pub fn fault_count(&self) -> usize {
        self.review.findings.borrow().faults.len()
    }

    pub fn has_fault(&self, is_wanted: fn(FaultKind) -> bool) -> bool {
        self.review.findings.borrow().faults.iter().any(|fault| is_wanted(fault.kind))
    }

    /// An invalid value for which the server names only where it started, which may be nothing.
    pub fn report_unplaced(&self, start: &str, detail: &str) {
        self.push(start.into(), self.path(), FaultKind::Invalid, Some("".into()), detail);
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
        self.unsupported_as(self.shown(), choices.iter().map(|choice| choice.to_string()).collect());
    }

    pub fn unsupported_as(&self, shown: Value, choices: Vec<String>) {
        let quoted: Vec<_> = choices.iter().map(|choice| go_quote(choice)).collect();
        self.report(FaultKind::Unsupported, Some(shown), &format!("supported values: {}", quoted.join(", ")));
        if let Some(fault) = self.review.findings.borrow_mut().faults.last_mut() {
            fault.choices = choices;
        }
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

    pub fn warn_early(&self, text: &str) {
        self.review.findings.borrow_mut().early_warnings.push(text.into());
    }

    pub(super) fn shown(&self) -> Value {
        if self.is_set() { self.value.clone() } else { "".into() }
    }
}
