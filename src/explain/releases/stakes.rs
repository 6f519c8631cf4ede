//! What in a request the releases do not all treat alike.

use crate::apiserver::releases::gated_fields;
use crate::explain::attempt::{Proposal, Subject};
use crate::report::distinct;
use crate::schema::{Release, Shape};
use crate::server::{AdjustmentKind, Answer};
use crate::value::edit::all_at;
use crate::value::{Path, Step};

/// More would not be read.
const MAX_FROM_SOURCE: usize = 3;

#[derive(Default)]
pub struct Stakes {
    /// Those that the request changes, and that some release does not store. `[]` stands for the items of a list.
    pub fields: Vec<String>,
    /// The fields whose rule in this release no recording shows. An empty one stands for the whole request.
    pub from_source: Vec<String>,
    /// The request creates an object of a kind that the default release lacks.
    pub is_new_kind: bool,
    asks_a_gate: bool,
}

impl Stakes {
    pub fn of(subject: &Subject, proposal: &Proposal, answer: &Answer) -> Self {
        let release = subject.release;
        let Some(version) = release.version_of(subject.document) else { return Self::default() };
        let mut stakes = Self { asks_a_gate: !answer.asked_gates.is_empty(), ..Self::default() };
        stakes.is_new_kind = answer.before.is_null() && Release::default_release().kind_of(subject.document).is_none();
        for asked in answer.asked_gates.iter().filter(|asked| release.is_on(asked.gate) && !asked.gate.is_recorded()) {
            stakes.from_source.push(asked.path.to_string());
        }
        let sent = answer.merged.as_ref().unwrap_or(&proposal.patch);
        let mut add = |field: String, is_from_source: bool| {
            if !stakes.fields.contains(&field) && all_at(sent, &field) != all_at(&answer.before, &field) {
                stakes.from_source.extend(is_from_source.then(|| field.clone()));
                stakes.fields.push(field);
            }
        };
        for (gate, field) in gated_fields(sent) {
            add(field, release.is_on(gate) && !gate.is_recorded());
        }
        // In the default release, a new field shows as an unknown one.
        let has_unknown_field = answer.adjustments.iter().any(|change| change.kind == AdjustmentKind::UnknownField);
        let shape = if !release.is_default() || has_unknown_field || answer.result.is_err() {
            version.shape()
        } else {
            Shape::Unknown
        };
        for new in shape.new_fields(sent) {
            add(without_indexes(&new.path), new.field.is_some());
        }
        stakes.from_source = distinct(stakes.from_source.into_iter());
        stakes.from_source.truncate(MAX_FROM_SOURCE);
        stakes
    }

    pub fn may_differ(&self) -> bool {
        self.asks_a_gate || !self.fields.is_empty()
    }
}

fn without_indexes(path: &Path) -> String {
    let mut text = String::new();
    for step in &path.0 {
        match step {
            Step::Key(key) => text.extend([if text.is_empty() { "" } else { "." }, key]),
            Step::Index(_) => text.push_str("[]"),
        }
    }
    text
}
