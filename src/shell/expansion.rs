//! Variables and substitutions, as far as the text itself shows their values.

use super::reader::Reader;
use super::{Command, Word};
use crate::report::Problem;
use crate::value::MAX_TEXT_BYTES;

const MAX_NESTING: usize = 8;
const MAX_UNKNOWNS: usize = 8;

impl Reader<'_> {
    /// Keeps the variable or the file that a finished command sets.
    pub fn remember(&mut self, command: &Command) {
        let written = || {
            let path = command.output.as_ref()?.trim_start_matches("./");
            let mut content = self.script.output_of(command)?;
            if command.appends {
                content.text.insert_str(0, &self.script.file(path)?.text);
            }
            Some((path.into(), content))
        };
        if let Some((name, value)) = assignment(&command.words).or_else(written)
            && self.may_copy(&value)
        {
            self.script.known.insert(name, value);
        }
    }

    /// Variables that repeat one another could otherwise double the text at every line.
    pub fn may_copy(&mut self, value: &Word) -> bool {
        let size = value.text.len() + value.unknowns.iter().map(String::len).sum::<usize>();
        self.copied = self.copied.saturating_add(size);
        if self.copied > MAX_TEXT_BYTES {
            self.script.known.clear();
        }
        self.copied <= MAX_TEXT_BYTES
    }

    /// Adds the value of what was typed from `start` on or, if that is not known, the typed text itself.
    fn expand(&mut self, word: &mut Word, start: usize, value: Option<Word>) {
        match value.filter(|value| self.may_copy(value)) {
            Some(value) => {
                word.text.push_str(&value.text);
                word.unknowns.extend(value.unknowns);
                word.is_filled = true;
            }
            None => self.unknown(word, start),
        }
    }

    pub fn unknown(&self, word: &mut Word, start: usize) {
        word.text.push_str(self.since(start));
        if word.unknowns.len() < MAX_UNKNOWNS {
            word.unknowns.push(self.since(start).into());
        }
    }

    /// At a `$`.
    pub fn dollar(&mut self, word: &mut Word) -> Result<(), Problem> {
        let start = self.offset;
        self.offset += 1;
        let name = if self.peek() == Some('(') {
            let mut output = self.substitution(start)?;
            if let Some(output) = &mut output {
                output.text.truncate(output.text.trim_end_matches('\n').len());
            }
            self.expand(word, start, output);
            return Ok(());
        } else if self.take("{") {
            let name = self.take_while(|letter| letter != '}');
            self.take("}").then_some(name).ok_or_else(|| self.unclosed(start, "${"))?
        } else {
            self.take("env:");
            self.take_while(is_name_letter)
        };
        if self.offset == start + 1 {
            word.text.push('$');
        } else {
            self.expand(word, start, self.variable(name));
        }
        Ok(())
    }

    /// `NAME`, `NAME:-default` or `NAME:?complaint`. What the text does not set is taken to be unset.
    fn variable(&self, expression: &str) -> Option<Word> {
        let modifier = expression.trim_start_matches(is_name_letter);
        let value = self.script.known.get(&format!("${}", expression.strip_suffix(modifier)?));
        match modifier.strip_prefix(":-") {
            Some(default) if value.is_none_or(|value| value.text.is_empty()) => {
                let is_plain = !default.contains(['$', '`', '"', '\'', '\\']);
                is_plain.then(|| Word { text: default.into(), ..Word::default() })
            }
            Some(_) => value.cloned(),
            None => value.filter(|_| modifier.is_empty() || modifier.starts_with(":?")).cloned(),
        }
    }

    /// At the `(` of a command inside a word. Gives its output, if the text shows it.
    pub fn substitution(&mut self, start: usize) -> Result<Option<Word>, Problem> {
        if self.nesting == MAX_NESTING {
            return Err(self.problem(start, "The substitutions are nested too deeply."));
        }
        self.offset += 1;
        self.nesting += 1;
        let commands = self.commands()?;
        self.nesting -= 1;
        if !self.take(")") {
            return Err(self.unclosed(start, "("));
        }
        Ok(if let [only] = commands.as_slice() { self.script.output_of(only) } else { None })
    }

    /// At `<(`, which makes a file of a command's output.
    pub fn process_substitution(&mut self, word: &mut Word) -> Result<(), Problem> {
        let start = self.offset;
        self.offset += 1;
        let path = format!("/dev/fd/{start}");
        match self.substitution(start)?.filter(|output| self.may_copy(output)) {
            Some(output) => {
                word.text.push_str(&path);
                word.is_filled = true;
                self.script.known.insert(path, output);
            }
            None => self.unknown(word, start),
        }
        Ok(())
    }
}

pub(super) fn is_name_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// `NAME=value`, `export NAME=value`, or PowerShell's `$name = value`.
fn assignment(words: &[Word]) -> Option<(String, Word)> {
    let word = match words {
        [name, sign, value] if sign.text == "=" && name.text.starts_with('$') => {
            return Some((name.text.clone(), value.clone()));
        }
        [export, word] if matches!(&*export.text, "export" | "readonly") => word,
        [word] => word,
        _ => return None,
    };
    let (name, value) = word.text.split_once('=').filter(|(name, _)| name.chars().all(is_name_letter))?;
    Some((format!("${name}"), Word { text: value.into(), ..word.clone() }))
}
