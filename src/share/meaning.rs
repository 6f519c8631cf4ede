//! Whether a link that could be read says what it was meant to say.

use super::Params;
use crate::text::excerpt;

/// The parameters that take one of a few words.
const CHOICES: [(&str, &str); 6] = [
    ("view", "patch create writers delete lessons"),
    ("type", "strategic merge json apply update"),
    ("mode", "server local rfc"),
    ("subresource", "status scale resize ephemeralcontainers"),
    ("output", "yaml json"),
    ("missing", "present gone"),
];
const SWITCHES: &str = "lock retry guards force client workloads embed readonly";
/// Those that decide an answer or a text on show. Views have more, for how they are laid out.
const OTHERS: &str = "example source lesson write search unsent document patch schema original modified objects object kind command manager \
    broken down target pasted title note step show select panel pane theme opened";

/// What the page will ignore or take for something else, in a sentence for the link's reader.
pub fn misread(params: &Params) -> Option<String> {
    let known = || CHOICES.iter().map(|(name, _)| *name).chain(SWITCHES.split(' ')).chain(OTHERS.split(' '));
    let is_known = |name: &str| known().any(|known| known == name);
    for (name, value) in &params.0 {
        let choices = CHOICES.iter().find(|(other, _)| other == name).map(|(_, words)| *words);
        let words = choices.or(SWITCHES.split(' ').any(|switch| switch == name).then_some("1 0 true false"));
        if let Some(words) = words.filter(|words| !value.is_empty() && !words.split(' ').any(|word| word == value)) {
            let (value, words) = (excerpt(value), words.replace(' ', "`, `"));
            return Some(format!("This link's `{name}={value}` was ignored. `{name}` takes one of `{words}`."));
        }
        let is_near =
            |known: &&str| name.len() < 20 && strsim::osa_distance(&name.to_lowercase(), known) <= name.len() / 5;
        if let Some(meant) = known().find(is_near).filter(|_| !is_known(name)) {
            return Some(format!("This link's parameter `{name}` was ignored. It may have meant `{meant}`."));
        }
    }
    let (first, _) = params.0.first().filter(|_| !params.0.iter().any(|(name, _)| is_known(name)))?;
    Some(format!("This link has no parameter that kubedry knows. It starts with `{}`.", excerpt(first)))
}
