//! kubedry has one cluster, so a script that goes from one context to another is not modelled.

use super::flags;
use crate::text::excerpt;

#[derive(Default)]
pub struct Contexts {
    /// By `config use-context`.
    current: Option<String>,
    /// Those that the script makes itself lead to the same cluster.
    made: Vec<String>,
    first_context: Option<String>,
    first_kubeconfig: Option<String>,
}

impl Contexts {
    /// For the words after `kubectl`. The error is a sentence.
    pub fn check(&mut self, words: &[String], kubeconfig: Option<&str>) -> Result<(), String> {
        match Vec::from_iter(flags::command_words(words))[..] {
            ["config", "use-context" | "use", name] => self.current = Some(name.into()),
            ["config", "set-context", name] => self.made.push(name.into()),
            ["config", ..] => {}
            _ => {
                let context = value_of("--context", words).or(self.current.as_deref());
                let context = context.filter(|name| !self.made.iter().any(|made| made == name));
                check_same("context", &mut self.first_context, context)?;
                check_same("kubeconfig", &mut self.first_kubeconfig, value_of("--kubeconfig", words).or(kubeconfig))?;
            }
        }
        Ok(())
    }
}

fn value_of<'a>(flag: &str, words: &'a [String]) -> Option<&'a str> {
    let mut words = words.iter().take_while(|word| *word != "--");
    while let Some(word) = words.next() {
        match word.strip_prefix(flag) {
            Some("") => return words.next().map(String::as_str),
            Some(rest) if rest.starts_with('=') => return rest.get(1..),
            _ => {}
        }
    }
    None
}

fn check_same(noun: &str, first: &mut Option<String>, named: Option<&str>) -> Result<(), String> {
    let Some(named) = named else { return Ok(()) };
    let first = first.get_or_insert_with(|| named.into());
    if first == named {
        return Ok(());
    }
    Err(format!(
        "A second {noun} is not modelled. The objects stand for `{}`, and this command goes to `{}`.",
        excerpt(first),
        excerpt(named)
    ))
}
