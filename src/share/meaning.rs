//! Whether a link that could be read says what it was meant to say.

use super::Params;
use super::parameters::{PARAMETERS, Parameter, Takes, known};
use crate::text::excerpt;

/// No parameter is near a longer name.
const MAX_NAME_BYTES: usize = 20;

/// What the page will ignore or take for something else, in a sentence for the link's reader.
pub fn misread(params: &Params) -> Option<String> {
    for (name, value) in &params.0 {
        let complaint = match known(name) {
            Some(parameter) => unknown_value(parameter, value),
            None => misspelt(name),
        };
        if complaint.is_some() {
            return complaint;
        }
    }
    if params.0.iter().any(|(name, _)| known(name).is_some()) {
        return None;
    }
    let (first, _) = params.0.first()?;
    Some(format!("This link has no parameter that kubedry knows. It starts with `{}`.", excerpt(first)))
}

/// Why a lesson's input is no parameter of a link.
pub fn misfit(name: &str, value: &str) -> Option<String> {
    let Some(parameter) = known(name) else {
        let hint = meant(name).map(|meant| format!(" Did you mean `{meant}`?")).unwrap_or_default();
        return Some(format!("There is no input `{}`.{hint}", excerpt(name)));
    };
    let words = words_wanted(parameter, value)?;
    Some(format!("`{name}` takes one of `{words}`, not `{}`.", excerpt(value)))
}

/// The values that the parameter takes, if this is none of them.
fn words_wanted(parameter: &Parameter, value: &str) -> Option<String> {
    let words = match parameter.takes {
        Takes::OneOf(words) => words,
        Takes::Switch => &["1", "0", "true", "false"],
        _ => return None,
    };
    (!value.is_empty() && !words.contains(&value)).then(|| words.join("`, `"))
}

fn unknown_value(parameter: &Parameter, value: &str) -> Option<String> {
    let words = words_wanted(parameter, value)?;
    let name = parameter.name;
    Some(format!("This link's `{name}={}` was ignored. `{name}` takes one of `{words}`.", excerpt(value)))
}

fn meant(name: &str) -> Option<&'static str> {
    if name.len() >= MAX_NAME_BYTES {
        return None;
    }
    let lower_case = name.to_ascii_lowercase();
    let is_near = |known: &&str| strsim::osa_distance(&lower_case, known) <= (name.len() + 1) / 5;
    PARAMETERS.iter().map(|known| known.name).find(is_near)
}

fn misspelt(name: &str) -> Option<String> {
    Some(format!("This link's parameter `{name}` was ignored. It may have meant `{}`.", meant(name)?))
}
