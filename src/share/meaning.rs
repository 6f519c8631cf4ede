//! Whether a link that could be read says what it was meant to say.

use super::Params;
use super::parameters::{PARAMETERS, Parameter, Takes};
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

fn known(name: &str) -> Option<&'static Parameter> {
    PARAMETERS.iter().find(|parameter| parameter.name == name)
}

fn unknown_value(Parameter { name, takes, .. }: &Parameter, value: &str) -> Option<String> {
    let words = match takes {
        Takes::OneOf(words) => *words,
        Takes::Switch => &["1", "0", "true", "false"],
        _ => return None,
    };
    if value.is_empty() || words.contains(&value) {
        return None;
    }
    Some(format!(
        "This link's `{name}={}` was ignored. `{name}` takes one of `{}`.",
        excerpt(value),
        words.join("`, `")
    ))
}

fn misspelt(name: &str) -> Option<String> {
    if name.len() >= MAX_NAME_BYTES {
        return None;
    }
    let lower_case = name.to_lowercase();
    let meant = PARAMETERS.iter().find(|known| strsim::osa_distance(&lower_case, known.name) <= name.len() / 5)?;
    Some(format!("This link's parameter `{name}` was ignored. It may have meant `{}`.", meant.name))
}
