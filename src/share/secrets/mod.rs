//! Finds a Secret's data and values that look like credentials in a link's texts, and replaces them.
//!
//! First the secrets are learnt: the commands are played, and every text is searched for the signs of a credential.
//! Then each is taken out of every text, in whichever spelling it stands there.

mod commands;
mod edits;
mod known;
mod lessons;
mod lines;
mod playing;
mod redactor;
mod signs;
mod sources;
mod spelling;
mod texts;
mod unread;
mod values;
mod variables;
mod vocabulary;

use super::Params;
use super::parameters::holds_text;
use crate::scenario::SecretValue;
use redactor::{Redactor, Within, has_stand_in};

/// The parameters that hold objects. A patch is read by the objects that it is for, so these come first.
const OBJECTS: [&str; 3] = ["document", "original", "objects"];

/// Where a secret is. It never holds the secret itself.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Secret {
    /// The link's parameter: `document`, `patch`, `command`.
    pub param: String,
    /// For a sentence: "Secret data `tls.key`", "a private key".
    pub what: String,
}

/// A link's secrets, and the link without them.
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Redaction {
    pub secrets: Vec<Secret>,
    /// Equal secrets get equal stand-ins and others do not, so a patch still changes what it changed.
    pub redacted: Params,
    redactor: Redactor,
}

impl Redaction {
    /// What the texts of `public` hold is no secret.
    pub fn of(params: &Params, public: &Params) -> Self {
        let mut redactor =
            Redactor { public: Redactor::default().having_learnt(public).numbers, ..Redactor::default() };
        redactor = redactor.having_learnt(params);
        let (redacted, secrets) = redactor.run(params);
        // From here on it judges what commands send.
        redactor.is_in_script = true;
        Self { secrets, redacted, redactor }
    }

    /// For texts that are added to the link later, such as its title.
    pub fn hide_in(&self, added: &Params) -> Params {
        self.redactor.clone().run(added).0
    }

    /// Whether the redacted commands still put a value of their own into a Secret, such as one that they compute.
    pub fn is_incomplete(&self) -> bool {
        let is_left = |value: &SecretValue| self.redactor.is_secret(&value.text) && !has_stand_in(&value.text);
        lessons::trials(&self.redacted).iter().flat_map(playing::played).any(|played| played.values.iter().any(is_left))
    }
}

#[cfg(any(test, fuzzing))]
pub fn find_secrets(params: &Params, public: &Params) -> Vec<Secret> {
    Redaction::of(params, public).secrets
}

pub fn redact(params: &Params, public: &Params) -> Params {
    Redaction::of(params, public).redacted
}

impl Redactor {
    fn having_learnt(mut self, params: &Params) -> Self {
        let trials = lessons::trials(params);
        self.run(params);
        for trial in &trials {
            self.vocabulary.add_texts(trial);
            if let Some(played) = playing::played(trial) {
                self.learn_from(&played);
            }
        }
        for (_, text) in trials.iter().flat_map(|trial| &trial.0) {
            self.learn_sources(text);
            self.learn_variables(text);
        }
        self.spell_out();
        self.found.clear();
        self.has_shifted = false;
        self
    }

    fn run(&mut self, params: &Params) -> (Params, Vec<Secret>) {
        let within = if lessons::trials(params).iter().any(is_about_secret) { Within::Secret } else { Within::Other };
        let mut redacted = params.clone();
        let mut secrets = Vec::new();
        for is_objects_turn in [true, false] {
            redacted = redacted.rewritten(&mut |name, text| {
                if OBJECTS.contains(&name) != is_objects_turn {
                    return None;
                }
                let redacted = match lessons::read(name, text) {
                    Some(lesson) => self.lesson(text, lesson, within),
                    None => self.parameter(name, text, within),
                };
                for what in self.found.drain(..) {
                    secrets.push(Secret { param: name.into(), what });
                }
                redacted
            });
        }
        secrets.dedup();
        (redacted, secrets)
    }
}

fn is_about_secret(params: &Params) -> bool {
    params.text("kind") == "Secret"
        || params.0.iter().any(|(name, text)| holds_text(name) && text.lines().any(unread::says_secret))
        || ["document", "original"].iter().any(|name| values::is_part_of_secret(params.text(name)))
}

#[cfg(test)]
mod planted_tests;
#[cfg(test)]
mod tests;
