//! Checks that many rules share. Unless its name says otherwise, each passes over an absent value.

use super::Node;
use crate::server::validation::formats::Format;
use std::collections::HashSet;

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
        if let Some(text) = self.require() {
            text.conforms(format);
        }
    }

    pub fn require_one_of(self, choices: &[&str]) {
        if let Some(text) = self.require() {
            text.one_of(choices);
        }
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

    /// As `conforms`, with all complaints in one fault.
    pub fn conforms_at_once(&self, format: Format) {
        let complaints = format(self.text());
        if self.is_set() && !complaints.is_empty() {
            self.invalid(&complaints.join(","));
        }
    }

    /// Checks some text, such as a map's key or an absent string, and blames this place.
    pub fn text_conforms(&self, text: &str, format: Format) {
        for complaint in &format(text) {
            self.invalid_as(text.into(), complaint);
        }
    }

    pub fn non_negative(&self) {
        if self.int() < 0 {
            self.invalid("must be greater than or equal to 0");
        }
    }

    pub fn all_non_negative(&self, fields: &[&str]) {
        for field in fields {
            self.get(field).non_negative();
        }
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
