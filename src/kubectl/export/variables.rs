//! The shell variables of a pasted command, which stay variables in a copied one. Nothing else is left to the shell.

use crate::shell::{cmd_quote, powershell_quote, quote};

enum Piece<'a> {
    Text(&'a str),
    /// As in `$NAME`, `${NAME}`, `$env:NAME` or `%NAME%`.
    Variable {
        typed: &'a str,
        name: &'a str,
    },
}

/// The variable that a text starts with.
fn variable_at(text: &str) -> Option<(&str, &str)> {
    let forms = [("${", "}"), ("$env:", ""), ("$", ""), ("%", "%")];
    forms.into_iter().find_map(|(opening, closing)| {
        let rest = text.strip_prefix(opening)?;
        let length = rest.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').unwrap_or(rest.len());
        let (name, after) = rest.split_at(length);
        let is_name = name.starts_with(|letter: char| !letter.is_ascii_digit()) && after.starts_with(closing);
        is_name.then(|| (&text[..opening.len() + length + closing.len()], name))
    })
}

fn pieces<'a>(word: &'a str, is_variable: &dyn Fn(&str) -> bool) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for (at, _) in word.match_indices(['$', '%']) {
        if at >= start
            && let Some((typed, name)) = variable_at(&word[at..])
            && is_variable(typed)
        {
            pieces.extend([Piece::Text(&word[start..at]), Piece::Variable { typed, name }]);
            start = at + typed.len();
        }
    }
    pieces.push(Piece::Text(&word[start..]));
    pieces
}

pub fn has_variables(word: &str) -> bool {
    pieces(word, &|_| true).len() > 1
}

/// Whether it is one variable and no more, unlike `$(date)` or `${TAG:-latest}`.
#[cfg(any(feature = "ui", test))]
pub fn is_variable(word: &str) -> bool {
    variable_at(word).is_some_and(|(typed, _)| typed == word)
}

/// One word for bash, in which only what `is_variable` is filled in.
pub fn bash_word_with(word: &str, is_variable: &dyn Fn(&str) -> bool) -> String {
    let written = |piece| match piece {
        Piece::Text("") if !word.is_empty() => String::new(),
        Piece::Text(text) => quote(text),
        Piece::Variable { name, .. } => format!("\"${name}\""),
    };
    pieces(word, is_variable).into_iter().map(written).collect()
}

pub fn bash_word(word: &str) -> String {
    bash_word_with(word, &|_| true)
}

fn powershell_variable(typed: &str, name: &str) -> String {
    let drive = if typed.starts_with("$env:") || typed.starts_with('%') { "env:" } else { "" };
    format!("${{{drive}{name}}}")
}

pub fn powershell_word(word: &str) -> String {
    in_double_quotes(word, &powershell_variable).unwrap_or_else(|| powershell_quote(word))
}

/// One argument for PowerShell, in which only what `is_variable` is filled in.
pub fn powershell_word_with(word: &str, is_variable: &dyn Fn(&str) -> bool) -> String {
    let written = |piece| match piece {
        Piece::Text(text) => powershell_quote(text),
        Piece::Variable { typed, name } => powershell_variable(typed, name),
    };
    let parts: Vec<_> = pieces(word, is_variable).into_iter().map(written).collect();
    if parts.len() == 1 { parts.concat() } else { format!("({})", parts.join(" + ")) }
}

/// JSON that is already quoted for cmd, with each `%` as its escape, and what `is_variable` in cmd's own form.
pub fn with_cmd_variables(quoted: &str, is_variable: &dyn Fn(&str) -> bool) -> String {
    const PERCENT: &str = "\\u0025";
    let written = |piece| match piece {
        Piece::Text(text) => text.replace('%', PERCENT),
        Piece::Variable { name, .. } => format!("%{name}%"),
    };
    pieces(&quoted.replace(PERCENT, "%"), is_variable).into_iter().map(written).collect()
}

pub fn cmd_word(word: &str) -> Option<String> {
    in_double_quotes(word, &|_, name| format!("%{name}%")).or_else(|| cmd_quote(word))
}

/// None if the word has no variable, or has text that a shell acts on between double quotes.
fn in_double_quotes(word: &str, variable: &dyn Fn(&str, &str) -> String) -> Option<String> {
    if !has_variables(word) {
        return None;
    }
    let is_harmless = |letter: char| letter.is_ascii_alphanumeric() || "-_./:\\".contains(letter);
    let written = |piece| match piece {
        Piece::Text(text) => (text.chars().all(is_harmless) && !word.ends_with('\\')).then(|| text.to_owned()),
        Piece::Variable { typed, name } => Some(variable(typed, name)),
    };
    let inner: Option<String> = pieces(word, &|_| true).into_iter().map(written).collect();
    Some(format!("\"{}\"", inner?))
}
