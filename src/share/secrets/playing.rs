//! The values that end up in a Secret when a link's commands are played, whichever way they take there.

use super::redactor::{Redactor, Within};
use super::texts::is_script;
use super::unread::says_secret;
use crate::cluster::Options;
use crate::scenario::{self, History, Script, SecretValue, SecretValues};
use crate::share::Params;

pub struct Played {
    history: History,
    pub values: SecretValues,
}

/// None if no command speaks of a Secret. Without objects that can be read, the commands meet a new cluster.
pub fn played(params: &Params) -> Option<Played> {
    let texts = params.0.iter().filter(|(name, text)| is_script(name, text));
    let scripts: Vec<_> = texts.map(|(_, text)| Script { text: text.clone(), cut: None }).collect();
    let speaks_of_secret = |script: &Script| script.text.to_ascii_lowercase().contains("secret");
    if !scripts.iter().any(speaks_of_secret) {
        return None;
    }
    let options = Options { workloads: params.flag("workloads"), ..Options::default() };
    let objects = params.get("objects").unwrap_or(params.text("document"));
    let loaded = scenario::load(objects, options.clone()).or_else(|_| scenario::load("", options)).ok()?;
    let history = History::new(&loaded.cluster, &scripts);
    Some(Played { values: SecretValues::of_history(&history), history })
}

impl Redactor {
    pub(super) fn learn_from(&mut self, Played { history, values }: &Played) {
        self.is_in_script = true;
        for SecretValue { key, text } in values.iter() {
            self.plain_data(key, text);
            // kubectl puts a registry login together from its flags.
            if key.starts_with(".docker") {
                self.text(text, Within::Other);
            }
        }
        // `--dry-run=client -o yaml` makes a Secret, and sends it nowhere.
        for command in history.commands() {
            let printed = &command.execution.reply.stdout;
            if printed.lines().any(says_secret) {
                self.text(printed, Within::Other);
            }
        }
        for object in history.end().keys().filter_map(|key| history.nearest_version(key, history.last_step())) {
            self.vocabulary.add(&object.value());
        }
    }
}
