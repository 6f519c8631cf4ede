//! Takes the secrets that have been learnt out of a text, wherever and however they stand in it.

use super::edits::Edits;
use super::redactor::{Known, Redactor, Spelt};
use super::spelling::{ENCODED, PLAIN, occurrences};
use super::variables::{assignment, mentions};
use crate::value::sort_by;
use std::collections::BTreeMap;

impl Redactor {
    /// Lists every spelling of every secret, the longest first.
    pub(super) fn spell_out(&mut self) {
        // A file may be written a line at a time, or with variables in some of its lines.
        for (secret, Known { what, .. }) in self.known.clone() {
            for line in secret.lines().map(str::trim).filter(|line| *line != secret.trim()) {
                if !self.vocabulary.is_ordinary_line(line) {
                    self.stand_in(line, what.clone());
                }
            }
        }
        let mut spellings = BTreeMap::new();
        for (secret, Known { stand_in, what }) in &self.known {
            let mut add = |text: String, stand_in: String, is_ordinary: bool| {
                spellings.entry(text.clone()).or_insert(Spelt { text, stand_in, what: what.clone(), is_ordinary });
            };
            let is_ordinary = self.vocabulary.is_ordinary(secret.trim());
            for spell in PLAIN {
                add(spell(secret.trim()), spell(stand_in.trim()), is_ordinary);
            }
            for spell in ENCODED {
                add(spell(secret), spell(stand_in), false);
            }
        }
        self.spellings = spellings.into_values().collect();
        sort_by(&mut self.spellings, |a, b| b.text.len().cmp(&a.text.len()));
    }

    pub(super) fn hide_known(&mut self, text: &str) -> Option<String> {
        // By their start, with their end. No two overlap.
        let mut places: BTreeMap<usize, (usize, &Spelt)> = BTreeMap::new();
        for spelt in &self.spellings {
            for start in occurrences(text, &spelt.text) {
                let end = start + spelt.text.len();
                let is_taken = places.range(..end).next_back().is_some_and(|(_, (other_end, _))| *other_end > start);
                if !is_taken && (!spelt.is_ordinary || self.is_source(text, start, &spelt.text)) {
                    places.insert(start, (end, spelt));
                }
            }
        }
        let mut edits = Edits::of(text);
        for (start, (end, spelt)) in places {
            edits.replace(start..end, Some(spelt.stand_in.clone()));
            self.found.push(spelt.what.clone());
        }
        edits.finish()
    }

    /// Whether an ordinary word stands where a script gives it to a Secret: in a variable, a literal or a file.
    fn is_source(&self, script: &str, start: usize, word: &str) -> bool {
        if !self.is_in_script {
            return false;
        }
        let (before, rest) = script.split_at(start);
        let before = before.rsplit('\n').next().unwrap_or_default();
        let rest = rest.lines().next().unwrap_or_default();
        let line = format!("{before}{rest}");
        if let Some((name, value)) = assignment(&line) {
            let is_given = self.is_secret_variable(name) || !mentions(script, name);
            return is_given && value == word && before.contains('=');
        }
        let unquoted = before.trim_end_matches(['\'', '"']);
        let mut words = unquoted.rsplit(' ').take(2);
        let is_literal = unquoted.ends_with('=') && words.any(|word| word.starts_with("--from-literal"));
        let is_echoed = matches!(unquoted.trim(), "echo" | "echo -n" | "printf" | "printf %s" | "printf '%s'");
        is_literal || is_echoed || line.trim() == word
    }
}
