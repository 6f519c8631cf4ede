//! What Tab makes of the word before the caret in the command box.

use super::cache;
use super::current_step::CurrentStep;
use crate::kubectl::{self, flags};
use crate::page::work::Question;
use crate::report::Problem;
use crate::share::Params;
use borsh::{BorshDeserialize, BorshSerialize};
use std::collections::BTreeSet;

/// Of one kind.
const NAMES_KNOWN: usize = 5000;
const PROGRAMS: &[&str] = &["cat", "echo", "kubectl", "ls", "rm", "sleep", "vi"];
const FILE_FLAGS: &[&str] = &["-f", "--filename", "--from-env-file", "--from-file", "--patch-file"];
const FORMATS: &[&str] = &["custom-columns=", "json", "jsonpath=", "name", "wide", "yaml"];

/// Asks for the [`Vocabulary`] of the step on show.
#[derive(Clone, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Words;

impl Question for Words {
    type Answer = Vocabulary;

    fn answer(&self, params: &Params) -> Result<Vocabulary, Problem> {
        Ok(Vocabulary::of(&cache::current_step(params)?))
    }
}

/// The kinds, objects and files at one step.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Vocabulary {
    kinds: Vec<KindNames>,
    default_namespace: String,
    files: Vec<String>,
}

#[derive(BorshSerialize, BorshDeserialize)]
struct KindNames {
    plural: String,
    singular: String,
    short_names: Vec<String>,
    /// Each namespace and name.
    objects: Vec<(String, String)>,
}

pub struct Completion {
    /// The text before the caret, with as much added as all the choices share.
    pub text: String,
    /// Empty if there is only one.
    pub choices: Vec<String>,
}

impl Vocabulary {
    fn of(current: &CurrentStep) -> Self {
        let history = &current.history;
        let store = history.end();
        let cluster = history.last_cluster();
        let mut kinds = Vec::new();
        for kind in cluster.server().discovery().kinds() {
            let stored = store.keys_of(kind).iter().filter(|key| current.object(**key).is_some());
            let identities = stored.take(NAMES_KNOWN).map(|key| store.identity(*key));
            kinds.push(KindNames {
                plural: kind.plural.clone(),
                singular: kind.name.to_lowercase(),
                short_names: kind.short_names.clone(),
                objects: identities.map(|identity| (identity.namespace.to_string(), identity.name.clone())).collect(),
            });
        }
        Self { kinds, default_namespace: cluster.default_namespace().into(), files: current.files() }
    }

    /// `None` if nothing fits.
    pub fn complete(&self, before: &str) -> Option<Completion> {
        let command = before.rsplit(['\n', '|', ';', '&', '(']).next()?;
        let word = command.rsplit(' ').next()?;
        let earlier: Vec<String> = command.strip_suffix(word)?.split_whitespace().map(String::from).collect();
        let mut choices = self.candidates(&earlier, word);
        choices.retain(|choice| choice.starts_with(word));

        let mut shared = choices.first()?.clone();
        while !choices.iter().all(|choice| choice.starts_with(&shared)) {
            shared.pop();
        }
        if choices.len() == 1 {
            choices.clear();
            if !shared.ends_with('=') {
                shared.push(' ');
            }
        }
        let text = format!("{}{shared}", before.strip_suffix(word)?);
        Some(Completion { text, choices: choices.into_iter().collect() })
    }

    fn candidates(&self, earlier: &[String], word: &str) -> BTreeSet<String> {
        let Some(previous) = earlier.last() else { return owned(PROGRAMS) };
        let Some(words) = flags::after_kubectl(earlier) else { return self.files.iter().cloned().collect() };
        if word.starts_with('-') {
            let Some((flag, _)) = word.split_once('=') else {
                return kubectl::flags_of(words).map(|name| format!("--{name}")).collect();
            };
            return self.values_of(flag).into_iter().flatten().map(|value| format!("{flag}={value}")).collect();
        }
        if let Some(values) = self.values_of(previous) {
            return values;
        }
        let verbs = next_verbs(words);
        if verbs.is_empty() { self.operands(words, word).unwrap_or_default() } else { verbs }
    }

    /// `None` for a word that is no flag with known values.
    fn values_of(&self, flag: &str) -> Option<BTreeSet<String>> {
        match flag {
            "-n" | "--namespace" => Some(self.names("namespaces", "").collect()),
            "-o" | "--output" => Some(owned(FORMATS)),
            "--type" => Some(owned(&["json", "merge", "strategic"])),
            _ if FILE_FLAGS.contains(&flag) => Some(self.files.iter().cloned().collect()),
            _ => None,
        }
    }

    fn operands(&self, words: &[String], word: &str) -> Option<BTreeSet<String>> {
        let arguments = kubectl::arguments(words)?;
        let namespace = arguments.text("namespace").unwrap_or(&self.default_namespace);
        if let Some((kind, _)) = word.split_once('/') {
            return Some(self.names(kind, namespace).map(|name| format!("{kind}/{name}")).collect());
        }
        let verb = arguments.operands.first()?.as_str();
        let verb_length = match verb {
            "config" | "create" | "run" => return None,
            "apply" | "rollout" | "set" => 2,
            _ => 1,
        };
        Some(match arguments.operands.get(verb_length) {
            Some(kind) => self.names(kind, namespace).collect(),
            None => self.kinds.iter().map(|kind| kind.plural.clone()).collect(),
        })
    }

    fn names(&self, word: &str, namespace: &str) -> impl Iterator<Item = String> {
        let resource = word.split('.').next().unwrap_or_default().to_lowercase();
        let named = self.kinds.iter().filter(move |kind| {
            kind.plural == resource || kind.singular == resource || kind.short_names.contains(&resource)
        });
        let objects = named.flat_map(|kind| &kind.objects);
        objects.filter(move |(own, _)| own.is_empty() || own == namespace).map(|(_, name)| name.clone())
    }
}

/// The words that make a longer command of these, such as `undo` after `rollout`.
fn next_verbs(words: &[String]) -> BTreeSet<String> {
    let typed: String = flags::command_words(words).flat_map(|word| [word, " "]).collect();
    let rests = kubectl::command_names().filter_map(|name| name.strip_prefix(&typed));
    rests.filter_map(|rest| rest.split(' ').next()).map(String::from).collect()
}

fn owned(words: &[&str]) -> BTreeSet<String> {
    words.iter().copied().map(String::from).collect()
}
