//! A word to the text, the fields or the pattern that it stands for.

use super::braces::expand_braces;
use super::state::Interpreter;
use crate::shell::escapes::{Escapes, unescape};
use crate::shell::interrupt::{Interrupt, Run, check_length};
use crate::shell::patterns::{escape_glob, has_wildcard};
use crate::shell::syntax::parser_options;
use brush_parser::word::{WordPiece, WordPieceWithSource};

/// A piece of an expanded word.
pub enum Part {
    Quoted(String),
    /// Typed outside quotes: it may be a glob.
    Bare(String),
    /// The value of something outside quotes: it is split too.
    Value(String),
    /// Between the items of `$@` or of an array.
    Gap,
}

impl Part {
    pub fn value(text: String, is_quoted: bool) -> Self {
        if is_quoted { Self::Quoted(text) } else { Self::Value(text) }
    }

    fn text(&self) -> &str {
        match self {
            Self::Quoted(text) | Self::Bare(text) | Self::Value(text) => text,
            Self::Gap => " ",
        }
    }
}

#[derive(Default)]
struct Field {
    text: String,
    glob: String,
}

impl Interpreter<'_> {
    /// As in an assignment: no braces, no splitting and no globs.
    pub fn expand_text(&mut self, word: &str) -> Run<String> {
        Ok(self.expand(word, false)?.iter().map(Part::text).collect())
    }

    pub fn expand_glob(&mut self, word: &str) -> Run<String> {
        self.expand_pattern(word, escape_glob)
    }

    /// `escape` makes what was in quotes plain.
    pub fn expand_pattern(&mut self, word: &str, escape: fn(&str) -> String) -> Run<String> {
        let parts = self.expand(word, false)?;
        let piece = |part: &Part| if let Part::Quoted(text) = part { escape(text) } else { part.text().into() };
        Ok(parts.iter().map(piece).collect())
    }

    /// As for a command's arguments.
    pub fn expand_fields(&mut self, word: &str) -> Run<Vec<String>> {
        if !word.contains(['\'', '"', '\\', '$', '`', '~', '{', '*', '?', '[']) {
            return Ok(vec![word.into()]);
        }
        let mut fields = Vec::new();
        for word in expand_braces(word)? {
            let parts = self.expand(&word, false)?;
            for field in split(&parts, self.session.scope.separators()) {
                let is_glob = !self.settings.skips_globs && has_wildcard(&field.glob);
                // Such as a JSONPath, which is hardly a glob that was meant.
                let paths = if is_glob { self.folder().glob(&field.glob).unwrap_or_default() } else { Vec::new() };
                if paths.is_empty() && !(is_glob && self.settings.drops_unmatched_globs) {
                    fields.push(field.text);
                }
                fields.extend(paths);
            }
        }
        self.budget.spend(fields.len() / 20)?;
        Ok(fields)
    }

    pub fn expand(&mut self, word: &str, is_quoted: bool) -> Run<Vec<Part>> {
        let mut parts = Vec::new();
        if let Some(inside) = word.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''))
            && !inside.contains('\'')
            && !is_quoted
        {
            parts.push(Part::Quoted(inside.into()));
        } else {
            let pieces =
                brush_parser::word::parse(word, &parser_options()).map_err(|_| Interrupt::not_modelled(word))?;
            self.nested(|shell| shell.add_pieces(word, &pieces, is_quoted, &mut parts))?;
        }
        Ok(parts)
    }

    fn add_pieces(
        &mut self,
        word: &str,
        pieces: &[WordPieceWithSource],
        is_quoted: bool,
        parts: &mut Vec<Part>,
    ) -> Run<()> {
        let mut length = 0;
        for WordPieceWithSource { piece, start_index, end_index } in pieces {
            let typed = word.get(*start_index..*end_index).unwrap_or(word);
            let first_new = parts.len();
            match piece {
                WordPiece::Text(_)
                    if typed == "$" && word.get(*end_index..).is_some_and(|rest| rest.starts_with('{')) =>
                {
                    return Err(Interrupt::not_modelled(word));
                }
                WordPiece::Text(text) if is_quoted => parts.push(Part::Quoted(text.clone())),
                WordPiece::Text(text) => parts.push(Part::Bare(text.clone())),
                WordPiece::SingleQuotedText(_) if is_quoted => parts.push(Part::Quoted(typed.into())),
                WordPiece::SingleQuotedText(text) => parts.push(Part::Quoted(text.clone())),
                WordPiece::AnsiCQuotedText(text) => parts.push(Part::Quoted(unescape(text, Escapes::C)?)),
                WordPiece::EscapeSequence(text) => parts.push(Part::Quoted(text.get(1..).unwrap_or_default().into())),
                WordPiece::DoubleQuotedSequence(inner) | WordPiece::GettextDoubleQuotedSequence(inner) => {
                    if inner.is_empty() {
                        parts.push(Part::Quoted(String::new()));
                    }
                    self.add_pieces(word, inner, true, parts)?;
                }
                WordPiece::TildePrefix(user) if user.is_empty() && !is_quoted => {
                    parts.push(Part::Quoted(self.session.scope.text("HOME").unwrap_or(typed).into()));
                }
                WordPiece::TildePrefix(_) => parts.push(Part::Quoted(typed.into())),
                WordPiece::ParameterExpansion(expression) => {
                    let (added, unknown) =
                        self.tracking(|shell| shell.expand_parameter(expression, typed, is_quoted))?;
                    match unknown {
                        Some(_) => self.add_unknown(typed, parts),
                        None => parts.extend(added),
                    }
                }
                WordPiece::CommandSubstitution(text) | WordPiece::BackquotedCommandSubstitution(text) => {
                    match self.substitute(text)? {
                        Some(output) => parts.push(Part::value(output, is_quoted)),
                        None => self.add_unknown(typed, parts),
                    }
                }
                WordPiece::ArithmeticExpression(expression) => {
                    match self.tracking(|shell| shell.arithmetic(&expression.value))? {
                        (number, None) => parts.push(Part::value(number.to_string(), is_quoted)),
                        (_, Some(_)) => self.add_unknown(typed, parts),
                    }
                }
            }
            length += parts.iter().skip(first_new).map(|part| part.text().len()).sum::<usize>();
            check_length(length)?;
        }
        self.budget.spend_bytes(length)
    }

    /// What is not known stays as it was typed.
    fn add_unknown(&mut self, typed: &str, parts: &mut Vec<Part>) {
        self.note_unknown(typed);
        parts.push(Part::Quoted(typed.into()));
    }

    /// `$(…)`. `None` if its output is not known.
    fn substitute(&mut self, text: &str) -> Run<Option<String>> {
        let text = if text.trim_start().starts_with('<') { format!("cat {text}") } else { text.into() };
        let aliases = std::mem::take(&mut self.open_aliases);
        let captured = self.capture(|shell| {
            shell.settings.exits_on_error = false;
            shell.run_text(&text)
        });
        self.open_aliases = aliases;
        let (pipe, status) = captured?;
        self.status = status;
        self.substitution_status = Some(status);
        Ok(pipe.take_all().ok().map(|output| output.trim_end_matches('\n').into()))
    }
}

/// Splits values at the letters of `IFS`. Blanks only part fields, and any other separator ends one.
fn split(parts: &[Part], separators: &str) -> Vec<Field> {
    let mut fields = Vec::new();
    let mut current: Option<Field> = None;
    let mut follows_field = false;
    for part in parts {
        match part {
            Part::Gap => fields.extend(current.take()),
            Part::Quoted(text) => current.get_or_insert_default().add(text, &escape_glob(text)),
            Part::Bare(text) => current.get_or_insert_default().add(text, text),
            Part::Value(text) => {
                for letter in text.chars() {
                    if !separators.contains(letter) {
                        let field = current.get_or_insert_default();
                        field.text.push(letter);
                        field.glob.push(letter);
                    } else if letter.is_whitespace() {
                        follows_field |= current.is_some();
                        fields.extend(current.take());
                    } else {
                        if current.is_some() || !follows_field {
                            fields.push(current.take().unwrap_or_default());
                        }
                        follows_field = false;
                    }
                }
            }
        }
    }
    fields.extend(current);
    fields
}

impl Field {
    fn add(&mut self, text: &str, glob: &str) {
        self.text.push_str(text);
        self.glob.push_str(glob);
    }
}
