//! A script as people paste it, to the text that the parser gets.
//!
//! Prompts, Markdown fences and carriage returns go, and documentation's `<name>` becomes a word. A here-document becomes
//! a here-string, because the parser loses the `${…}` and `$(…)` that follow `<<EOF` on its line.

use crate::report::Problem;
use crate::shell::quoting::quote;
use crate::text::{after_prompt, excerpt, line_and_column};

/// The parser's time grows exponentially with the depth.
const MAX_NESTING: usize = 10;

/// Each letter with its offset in the text that was typed.
pub type Letters = Vec<(char, usize)>;

pub fn prepare(typed: &str) -> Result<Letters, Problem> {
    let mut scanner = Scanner::new(typed, Vec::new());
    scanner.offset = typed.len() - typed.trim_start_matches('\u{feff}').len();
    scanner.skip_prompt();
    scanner.scan()
}

#[derive(Clone, Copy, PartialEq)]
enum Context {
    DoubleQuotes,
    /// The text of a here-document that is expanded.
    Document,
    Command,
    Arithmetic,
    Parameter,
}

/// A `<<WORD` whose text starts on the next line.
struct HereDocument {
    terminator: String,
    is_literal: bool,
    strips_tabs: bool,
    /// Of its `<<`, in the typed text and among the letters.
    offset: usize,
    position: usize,
}

struct Scanner<'a> {
    text: &'a str,
    offset: usize,
    letters: Letters,
    /// Each with the offset that it opens at.
    contexts: Vec<(Context, usize)>,
    awaited: Vec<HereDocument>,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str, contexts: Vec<(Context, usize)>) -> Self {
        Self { text, offset: 0, letters: Vec::new(), contexts, awaited: Vec::new() }
    }

    fn rest(&self) -> &'a str {
        self.text.get(self.offset..).unwrap_or_default()
    }

    fn line(&self) -> &'a str {
        self.rest().split('\n').next().unwrap_or_default()
    }

    fn problem(&self, offset: usize, message: &str) -> Problem {
        let (line, column) = line_and_column(self.text, offset);
        Problem::new(message).at(line, column)
    }

    fn unclosed(&self, offset: usize) -> Problem {
        let rest = self.text.get(offset..).unwrap_or_default();
        let opener = rest.get(..if rest.starts_with('$') { 2 } else { 1 }).unwrap_or_default();
        let name = if opener == "`" { "backtick".into() } else { format!("`{opener}`") };
        self.problem(offset, &format!("This {name} is never closed, so the shell would wait for more."))
    }

    fn copy(&mut self, count: usize) {
        for _ in 0..count {
            self.offset += usize::from(self.rest().starts_with("\r\n"));
            let Some(letter) = self.rest().chars().next() else { return };
            self.letters.push((letter, self.offset));
            self.offset += letter.len_utf8();
        }
    }

    fn insert(&mut self, letter: char) {
        self.letters.push((letter, self.offset));
    }

    fn open(&mut self, context: Context, length: usize) -> Result<(), Problem> {
        if self.contexts.len() >= MAX_NESTING {
            return Err(self.problem(self.offset, "The substitutions are nested too deeply."));
        }
        self.contexts.push((context, self.offset));
        self.copy(length);
        Ok(())
    }

    fn close(&mut self) {
        self.contexts.pop();
        self.copy(1);
    }

    fn scan(mut self) -> Result<Letters, Problem> {
        let depth = self.contexts.len();
        while let Some(letter) = self.rest().chars().next() {
            let rest = self.rest();
            let context = self.contexts.last().map(|(context, _)| *context);
            match (letter, context) {
                ('\\', Some(Context::Document)) if rest.len() == 1 || rest.starts_with("\\\"") => {
                    self.insert('\\');
                    self.copy(1);
                }
                ('"', Some(Context::Document)) => {
                    self.insert('\\');
                    self.copy(1);
                }
                ('\\', None) => self.escape(),
                ('\\', _) => self.copy(2),
                ('`', _) => self.quoted(1, '`')?,
                ('$', _) if rest.starts_with("$((") => self.open(Context::Arithmetic, 2)?,
                ('$', _) if rest.starts_with("$(") => self.open(Context::Command, 2)?,
                ('$', _) if rest.starts_with("${") => self.open(Context::Parameter, 2)?,
                ('"', Some(Context::DoubleQuotes)) | ('}', Some(Context::Parameter)) => self.close(),
                (_, Some(Context::DoubleQuotes | Context::Document)) => self.copy(1),
                ('"', _) => self.open(Context::DoubleQuotes, 1)?,
                ('$', _) if rest.starts_with("$'") => self.quoted(2, '\'')?,
                ('\'', _) => self.quoted(1, '\'')?,
                (')', Some(Context::Command | Context::Arithmetic)) => self.close(),
                ('(', Some(inner @ (Context::Command | Context::Arithmetic))) => self.open(inner, 1)?,
                (_, Some(Context::Arithmetic | Context::Parameter)) => self.copy(1),
                _ => self.between_words(letter)?,
            }
        }
        if let Some((_, offset)) = self.contexts.get(depth) {
            return Err(self.unclosed(*offset));
        }
        self.read_here_documents()?;
        Ok(self.letters)
    }

    /// Also passes over the prompt that a shell shows on a continued line.
    fn escape(&mut self) {
        self.copy(2);
        let is_new_line = self.letters.last().is_some_and(|(letter, _)| *letter == '\n');
        if is_new_line && self.rest().starts_with('>') && self.rest().trim_start_matches(['>', ' ']).starts_with('-') {
            self.offset = self.text.len() - self.rest().trim_start_matches('>').len();
        }
    }

    fn quoted(&mut self, opener_length: usize, closer: char) -> Result<(), Problem> {
        let start = self.offset;
        let has_escapes = opener_length == 2 || closer == '`';
        self.copy(opener_length);
        loop {
            let letter = self.rest().chars().next().ok_or_else(|| self.unclosed(start))?;
            self.copy(if letter == '\\' && has_escapes { 2 } else { 1 });
            if letter == closer {
                return Ok(());
            }
        }
    }

    fn between_words(&mut self, letter: char) -> Result<(), Problem> {
        let rest = self.rest();
        let starts_word = self.letters.last().is_none_or(|(last, _)| " \t\n;&|(".contains(*last));
        match letter {
            '#' if starts_word => self.offset += self.line().len(),
            '\r' => self.offset += 1,
            '\n' => {
                self.copy(1);
                self.read_here_documents()?;
                self.skip_prompt();
            }
            '(' if rest.starts_with("((") => self.open(Context::Arithmetic, 1)?,
            '<' if rest.starts_with("<<<") => self.copy(3),
            '<' if rest.starts_with("<<") => self.await_here_document()?,
            '<' => self.placeholder_or_sign(),
            _ => self.copy(1),
        }
        Ok(())
    }

    fn placeholder_or_sign(&mut self) {
        let inside = self.rest().get(1..).unwrap_or_default();
        let after = inside.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || "-_.".contains(letter));
        let length = inside.len() - after.len();
        if length == 0 || !after.starts_with('>') {
            return self.copy(1);
        }
        self.insert('\\');
        self.copy(1 + length);
        self.insert('\\');
        self.copy(1);
    }

    /// Also a Markdown fence, and the number that `history` prints before kubectl.
    fn skip_prompt(&mut self) {
        let line = self.line();
        let content = line.trim_start();
        if content.starts_with("```") {
            self.offset += line.len();
            return;
        }
        let unnumbered = content.trim_start_matches(|letter: char| letter.is_ascii_digit()).trim_start();
        let command = if unnumbered.starts_with("kubectl ") { Some(unnumbered) } else { after_prompt(content) };
        let prompt = command.and_then(|command| line.strip_suffix(command)).unwrap_or_default();
        if is_no_code(prompt.trim(), command.unwrap_or_default()) {
            self.offset += prompt.len();
        }
    }

    fn await_here_document(&mut self) -> Result<(), Problem> {
        let offset = self.offset;
        let strips_tabs = self.rest().starts_with("<<-");
        let after = self.rest().get(2 + usize::from(strips_tabs)..).unwrap_or_default().trim_start_matches([' ', '\t']);
        let word = after.split(|letter: char| letter.is_whitespace() || ";&|<>()".contains(letter)).next();
        let word =
            word.filter(|word| !word.is_empty()).ok_or_else(|| self.problem(offset, "A word is missing here."))?;
        let terminator = word.replace(['\'', '"', '\\'], "");
        let is_literal = terminator != word;
        self.offset = self.text.len() - after.len() + word.len();
        self.awaited.push(HereDocument { terminator, is_literal, strips_tabs, offset, position: self.letters.len() });
        Ok(())
    }

    fn read_here_documents(&mut self) -> Result<(), Problem> {
        let mut inserted = 0;
        for here in std::mem::take(&mut self.awaited) {
            let body = self.body_of(&here)?;
            let redirection = match body.strip_suffix('\n') {
                None => "< /dev/null ".into(),
                Some(body) if here.is_literal || !body.contains(['$', '`', '\\']) => format!("<<< {} ", quote(body)),
                Some(body) => format!("<<< \"{}\" ", self.double_quoted(body, &here)?),
            };
            let last_letter = self.text.get(..self.offset).and_then(|read| read.trim_end().char_indices().next_back());
            let origin = last_letter.map_or(0, |(offset, _)| offset);
            let position = here.position + inserted;
            inserted += redirection.chars().count();
            self.letters.splice(position..position, redirection.chars().map(|letter| (letter, origin)));
        }
        Ok(())
    }

    /// Like bash, takes the end of the text for a missing terminator, unless one was plainly meant.
    fn body_of(&mut self, here: &HereDocument) -> Result<String, Problem> {
        let mut body = String::new();
        let mut near_miss = None;
        while !self.rest().is_empty() {
            let start = self.offset;
            let whole = self.line();
            let line = whole.strip_suffix('\r').unwrap_or(whole);
            let line = if here.strips_tabs { line.trim_start_matches('\t') } else { line };
            self.offset = self.text.len().min(start + whole.len() + 1);
            match line.strip_prefix(&here.terminator) {
                Some("") => return Ok(body),
                Some(after) if after.starts_with(')') && !self.contexts.is_empty() => {
                    self.offset = start + whole.find(')').unwrap_or_default();
                    return Ok(body);
                }
                _ if line.trim() == here.terminator => near_miss = near_miss.or(Some(start)),
                _ => {}
            }
            body.extend([line, "\n"]);
        }
        let Some(offset) = near_miss else { return Ok(body) };
        let message = format!(
            "This `{}` has blanks around it, so it does not end the here-document, and bash takes the rest of the script \
             for text. Put it alone at the start of its line.",
            excerpt(&here.terminator)
        );
        Err(self.problem(offset, &message))
    }

    fn double_quoted(&self, body: &str, here: &HereDocument) -> Result<String, Problem> {
        let contexts = [&self.contexts[..], &[(Context::Document, 0)]].concat();
        let letters = Scanner::new(body, contexts).scan().map_err(|problem| {
            let (line, _) = line_and_column(self.text, here.offset);
            Problem { line: problem.line.map(|inner| inner + line), ..problem }
        })?;
        Ok(letters.into_iter().map(|(letter, _)| letter).collect())
    }
}

/// What looks like a prompt may be the start of a command, as in `(( n % 2 ))`, `(a) > b` and `a # kubectl b`.
fn is_no_code(prompt: &str, command: &str) -> bool {
    if prompt.starts_with("PS ") || prompt.get(1..3) == Some(":\\") {
        return true;
    }
    if prompt.starts_with('#') || prompt.ends_with(" #") || prompt.len() > 1 && prompt.ends_with('>') {
        return false;
    }
    let names_user = prompt.split(' ').any(|word| word.contains('@') && !word.contains(['=', '{', '"']));
    prompt.chars().count() == 1 || command.starts_with("kubectl ") || names_user && !prompt.starts_with("((")
}
