//! Secrets' values as a text spells them. This finds those that never reach the cluster: in a file that cannot be read,
//! or in a command that is refused before it sends anything.

use regex_lite::Regex;

/// A flag that takes a value of a Secret or a patch, and one word as a shell splits it.
const VALUE_FLAG: &str =
    r#"\s(--from-literal|--docker-password|--patch|-p|--data|-d)[= ]*((?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\])+)"#;

/// What stands under `data` and `stringData`, in each document that is a Secret or names no kind.
pub fn in_documents(text: &str) -> Vec<String> {
    let mut values = Vec::new();
    for document in text.split("\n---").filter(|document| may_be_secret(document)) {
        let mut data_indent = None;
        for line in document.lines().filter(|line| !line.trim().is_empty()) {
            let indent = line.len() - line.trim_start().len();
            let (key, rest) = line.split_once(':').unwrap_or_default();
            if data_indent.is_some_and(|data_indent| indent > data_indent) {
                values.extend(value_in(line));
            } else if ["data", "stringdata"].contains(&key.trim_matches([' ', '"', '-']).to_lowercase().as_str()) {
                data_indent = Some(indent);
                values.extend(in_flow(rest));
            } else {
                data_indent = None;
            }
        }
    }
    // YAML takes the first word of such a value for a tag, and a note on that quotes it.
    let tags = values.iter().filter(|value| value.starts_with('!')).filter_map(|value| value.split(' ').next());
    let tags: Vec<_> = tags.map(String::from).collect();
    [values, tags].concat()
}

fn may_be_secret(document: &str) -> bool {
    if !document.contains("Secret") {
        return !document.contains("kind");
    }
    document
        .lines()
        .any(|line| line.contains("kind") && line.trim_end_matches(['"', '\'', ',', ' ']).ends_with("Secret"))
}

/// What the flags and the here-documents of commands about Secrets hold.
pub fn in_commands<'a>(commands: impl Iterator<Item = &'a str>) -> Vec<String> {
    let Ok(flags) = Regex::new(VALUE_FLAG) else { return Vec::new() };
    commands.flat_map(|command| in_command(command, &flags)).collect()
}

fn in_command(command: &str, flags: &Regex) -> Vec<String> {
    let mut values = in_documents(command);
    for found in flags.captures_iter(command) {
        let word = found[2].replace("\\\"", "\"");
        match &found[1] {
            "--from-literal" => values.push(unquoted(word.split_once('=').map_or(&word, |(_key, value)| value))),
            "--docker-password" => values.push(unquoted(&word)),
            _ if word.replace("metadata", "").to_lowercase().contains("data") => values.extend(in_flow(&word)),
            _ => {}
        }
    }
    // A variable's name is no secret.
    values.retain(|value| !value.starts_with('$'));
    values
}

/// The values in `{a: b, c: d}`, without those that steer a JSON Patch.
fn in_flow(text: &str) -> Vec<String> {
    let steers =
        |entry: &str| ["op", "path", "from"].contains(&unquoted(entry.split(':').next().unwrap_or_default()).as_str());
    let entries = text.split(['{', '}', '[', ']', ',', '\n']).filter(|entry| !steers(entry));
    entries.filter_map(value_in).collect()
}

/// What follows the key, or all of it if there is none.
fn value_in(entry: &str) -> Option<String> {
    let entry = entry.trim();
    let split = entry.split_once("\":").or(entry.split_once(": "));
    let value = unquoted(split.map_or(entry, |(_key, value)| value).trim_end_matches(','));
    let is_value = value.contains(char::is_alphanumeric) && !value.ends_with(':') && value != "null";
    is_value.then_some(value)
}

fn unquoted(word: &str) -> String {
    word.trim().trim_matches(['"', '\'']).into()
}
