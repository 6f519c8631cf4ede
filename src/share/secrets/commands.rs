//! Secrets in the words and here-documents of a command, which is quoted again so that it still runs.

use super::edits::Edits;
use super::redactor::{Redactor, Within};
use crate::shell::{self, Command, Shell, Word};
use crate::value::sort_by;

impl Redactor {
    /// None if the text is no command; inside, None if it holds no secret.
    pub(super) fn commands(&mut self, text: &str) -> Option<Option<String>> {
        if self.nesting > 0 || !crate::kubectl::is_command(text) {
            return None;
        }
        let shell = Shell::guess(text);
        let commands = shell.read(text).ok()?.commands;
        let words = || commands.iter().flat_map(|command| &command.words);
        if words().any(|word| word.text.ends_with(':')) {
            // A prompt line with the output below it, or JSON that was not quoted.
            return None;
        }
        let names_secret =
            |word: &Word| matches!(word.text.split(['/', '.']).next(), Some("secret" | "secrets" | "Secret"));
        let within = if words().any(names_secret) { Within::Secret } else { Within::Other };
        let mut replacements = Vec::new();
        for command in &commands {
            self.command(command, within, &mut replacements);
        }
        // A here-document comes after the words of later commands on its line.
        sort_by(&mut replacements, |(a, _), (b, _)| a.span.start.cmp(&b.span.start));
        let mut edits = Edits::of(text);
        for (word, new) in replacements {
            let typed = text.get(word.span.clone()).unwrap_or_default();
            let is_here_document = typed.ends_with('\n');
            // The word may have had its variables filled in.
            let is_above_data = |line: &&str| is_here_document && !matches!(line.trim(), "data:" | "stringData:");
            let uses = typed.lines().skip_while(is_above_data).filter(|line| line.contains('$'));
            self.variable_uses.extend(uses.map(String::from));
            edits.replace(word.span.clone(), Some(if is_here_document { new } else { quoted(&new, shell) }));
        }
        Some(edits.finish())
    }

    fn command<'a>(&mut self, command: &'a Command, within: Within, replacements: &mut Vec<(&'a Word, String)>) {
        let mut flag = "";
        for word in command.words.iter().chain(&command.stdin) {
            let text = word.text.as_str();
            let (prefix, value) = text.split_at_checked(value_start(text, flag)).unwrap_or(("", text));
            let name = if prefix.is_empty() { flag } else { prefix.trim_end_matches('=') };
            if let Some(redacted) = self.argument(name, value, within) {
                replacements.push((word, format!("{prefix}{redacted}")));
            }
            flag = if text.starts_with("--") && prefix.is_empty() { text } else { "" };
        }
    }

    fn argument(&mut self, flag: &str, value: &str, within: Within) -> Option<String> {
        if flag == "--from-literal"
            && within == Within::Secret
            && let Some((key, secret)) = value.split_once('=')
        {
            return Some(format!("{key}={}", self.plain_data(key, secret)?));
        }
        self.nesting += 1;
        let redacted = self.named(flag, value).or_else(|| self.text(value, within));
        self.nesting -= 1;
        redacted
    }
}

/// Where the value starts in `--name=value` or `-p{…}`. `flag` is the word before, if that is a long flag.
fn value_start(word: &str, flag: &str) -> usize {
    if flag != "--from-literal"
        && let Some(sign) = word.find(['=', '{', '[', ' ', '\n'])
        && word.as_bytes().get(sign) == Some(&b'=')
    {
        return sign + 1;
    }
    if word.starts_with("-p") && word.contains('{') { 2 } else { 0 }
}

fn quoted(word: &str, shell: Shell) -> String {
    match shell {
        Shell::Bash => shell::quote(word),
        Shell::PowerShell => shell::powershell_quote(word),
        Shell::Cmd => shell::cmd_quote(word).unwrap_or_else(|| shell::quote(word)),
    }
}
