//! A script's variables. A secret is often put together from them, and a line that does not run gives it to no Secret.

use super::redactor::Redactor;
use super::signs::is_variable_name;
use super::spelling::occurrences;

pub fn mentions(text: &str, name: &str) -> bool {
    occurrences(text, name).any(|start| text.split_at(start).0.trim_end_matches('{').ends_with('$'))
}

/// The name and the value in `NAME=value` or `export NAME='value'`.
pub fn assignment(line: &str) -> Option<(&str, &str)> {
    let (start, rest) = line.trim().split_once('=')?;
    let keywords = ["export ", "local ", "readonly ", "declare "];
    let name = keywords.iter().find_map(|keyword| start.strip_prefix(keyword)).unwrap_or(start);
    let value = match rest.split_at_checked(1) {
        Some((quote @ ("'" | "\""), inside)) => inside.split(quote).next(),
        _ => rest.split([' ', ';']).next(),
    };
    is_variable_name(name).then_some((name, value?))
}

impl Redactor {
    /// The value of each variable that is a part of a secret, or that the text of one names.
    pub(super) fn learn_variables(&mut self, script: &str) {
        self.is_in_script = true;
        // From the end, since a variable is set before the one that uses it.
        for (name, value) in script.lines().rev().filter_map(assignment) {
            let is_named = self.is_secret_variable(name);
            if is_named && value.contains('$') {
                self.variable_uses.insert(value.into());
            }
            let is_part = || mentions(script, name) && self.known.keys().any(|secret| secret.contains(value));
            if !value.starts_with("$(") && (is_named || is_part()) && !self.vocabulary.is_ordinary(value) {
                self.stand_in(value, format!("the value of `{name}`, which goes into a secret"));
            }
        }
    }

    pub(super) fn is_secret_variable(&self, name: &str) -> bool {
        self.variable_uses.iter().any(|text| mentions(text, name))
    }
}
