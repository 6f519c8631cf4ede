//! What the three shells share: commands, pipes, redirections, comments and variables.

use super::Shell;
use crate::text::{after_prompt, line_and_column};
use crate::value::{MAX_TEXT_BYTES, Problem};
use std::collections::HashMap;
use std::ops::Range;

const MAX_NESTING: usize = 8;
const MAX_WORDS: usize = 250_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Word {
    /// What the program receives, with each of `unknowns` left as it was typed.
    pub text: String,
    /// Where it was typed.
    pub span: Range<usize>,
    /// The variables and substitutions whose values the text does not show: `$TAG`, `$(date)`.
    pub unknowns: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Command {
    pub words: Vec<Word>,
    pub stdin: Option<Word>,
    /// Whether the command before it feeds it.
    pub is_piped: bool,
    /// The file after `>`.
    output: Option<String>,
}

impl Command {
    pub fn texts(&self) -> Vec<String> {
        self.words.iter().map(|word| word.text.clone()).collect()
    }
}

#[derive(Debug, Default)]
pub struct Script {
    pub commands: Vec<Command>,
    /// What the commands so far have set: `$NAME` for a variable, and a path for a file.
    known: HashMap<String, Word>,
}

impl Script {
    pub(super) fn read(text: &str, shell: Shell) -> Result<Self, Problem> {
        let mut reader = Reader { text, offset: 0, shell, script: Self::default(), nesting: 0, words: 0, copied: 0 };
        reader.script.commands = reader.commands()?;
        Ok(reader.script)
    }

    /// The content of a file that the text itself writes, or makes with `<( )`.
    pub fn file(&self, path: &str) -> Option<&Word> {
        self.known.get(path.trim_start_matches("./").trim_start_matches(".\\"))
    }

    /// What the last of `commands` reads, if the text shows it.
    pub fn input_of(&self, commands: &[Command]) -> Option<Word> {
        let (last, before) = commands.split_last()?;
        last.stdin.clone().or_else(|| self.output_of(before.last().filter(|_| last.is_piped)?))
    }

    /// What `echo`, `printf` or `cat` prints.
    fn output_of(&self, command: &Command) -> Option<Word> {
        let (program, rest) = command.words.split_first()?;
        let mut operands = rest.iter().filter(|word| !matches!(&*word.text, "-" | "-n" | "-Raw" | "%s" | "%s\\n"));
        match (program.text.as_str(), operands.next(), operands.next()) {
            ("cat" | "tee", None, _) => command.stdin.clone(),
            ("cat" | "Get-Content", Some(path), None) => self.file(&path.text).cloned(),
            ("echo", Some(word), None) => Some(word.clone()),
            ("printf", Some(word), None) if rest.len() > 1 || !word.text.contains(['%', '\\']) => Some(word.clone()),
            _ => None,
        }
    }
}

pub(super) struct Reader<'a> {
    pub text: &'a str,
    pub offset: usize,
    pub shell: Shell,
    script: Script,
    /// How many `$(` are open.
    pub nesting: usize,
    words: usize,
    copied: usize,
}

/// A `<<WORD` whose text starts on the next line.
pub(super) struct HereDocument {
    pub terminator: Word,
    pub strips_tabs: bool,
    command: usize,
}

/// The commands of a text or of one substitution.
#[derive(Default)]
struct Sequence {
    commands: Vec<Command>,
    current: Command,
    here_documents: Vec<HereDocument>,
    /// How many of `commands` have had their effect on variables and files.
    noted: usize,
}

impl Sequence {
    fn end_command(&mut self) {
        if !self.current.words.is_empty() {
            self.commands.push(std::mem::take(&mut self.current));
        }
    }
}

impl<'a> Reader<'a> {
    pub fn rest(&self) -> &'a str {
        self.text.get(self.offset..).unwrap_or_default()
    }

    pub fn since(&self, start: usize) -> &'a str {
        self.text.get(start..self.offset).unwrap_or_default()
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn next_letter(&mut self) -> Option<char> {
        self.peek().inspect(|letter| self.offset += letter.len_utf8())
    }

    pub fn take(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        self.offset += if found { text.len() } else { 0 };
        found
    }

    pub fn take_while(&mut self, wanted: fn(char) -> bool) -> &'a str {
        let start = self.offset;
        self.offset = self.text.len() - self.rest().trim_start_matches(wanted).len();
        self.since(start)
    }

    pub fn problem(&self, offset: usize, message: &str) -> Problem {
        let (line, column) = line_and_column(self.text, offset);
        Problem::new(message).at(line, column)
    }

    pub fn unclosed(&self, offset: usize, opener: &str) -> Problem {
        self.problem(offset, &format!("This `{opener}` is never closed, so the shell would wait for more."))
    }

    /// Reads to the end of the text, or to the `)` of a substitution.
    fn commands(&mut self) -> Result<Vec<Command>, Problem> {
        let mut sequence = Sequence::default();
        self.skip_prompt();
        loop {
            self.skip_blanks();
            match self.peek() {
                None => break,
                Some(')') if self.nesting > 0 => break,
                Some('#') if self.shell != Shell::Cmd => _ = self.take_while(|letter| letter != '\n'),
                Some('\n') => self.end_line(&mut sequence)?,
                Some('|' | '&' | ';') if self.separator(&mut sequence) => {}
                _ if self.redirection(&mut sequence)? => {}
                _ => sequence.current.words.push(self.word()?),
            }
        }
        self.end_line(&mut sequence)?;
        Ok(sequence.commands)
    }

    fn skip_blanks(&mut self) {
        let continuation = match self.shell {
            Shell::Bash => "\\\n",
            Shell::PowerShell => "`\n",
            Shell::Cmd => "^\n",
        };
        while self.take(" ") || self.take("\t") || self.take("\r") || self.take(continuation) {
            // The prompt that a shell shows on a continued line.
            if self.since(0).ends_with('\n')
                && self.rest().starts_with('>')
                && self.rest().trim_start_matches(['>', ' ']).starts_with('-')
            {
                self.take_while(|letter| letter == '>');
            }
        }
    }

    /// Also the `# ` of a root prompt and the number that `history` prints, when kubectl follows.
    fn skip_prompt(&mut self) {
        if self.nesting > 0 {
            return;
        }
        self.skip_blanks();
        let line = self.rest().split('\n').next().unwrap_or_default();
        let numbered = line.trim_start_matches(|letter: char| letter.is_ascii_digit()).trim_start();
        let command = after_prompt(line).or(numbered.starts_with("kubectl ").then_some(numbered));
        self.offset += line.len() - command.unwrap_or(line).len();
    }

    fn separator(&mut self, sequence: &mut Sequence) -> bool {
        if self.shell == Shell::Cmd && self.peek() == Some(';') {
            return false;
        }
        let is_pipe = self.take_while(|letter| matches!(letter, '|' | '&' | ';')) == "|";
        sequence.end_command();
        sequence.current.is_piped = is_pipe;
        self.note_effects(sequence);
        true
    }

    fn end_line(&mut self, sequence: &mut Sequence) -> Result<(), Problem> {
        self.take("\n");
        sequence.end_command();
        for here in std::mem::take(&mut sequence.here_documents) {
            let body = self.here_document(&here)?;
            if let Some(command) = sequence.commands.get_mut(here.command) {
                command.stdin = Some(body);
            }
        }
        self.note_effects(sequence);
        self.skip_prompt();
        Ok(())
    }

    fn redirection(&mut self, sequence: &mut Sequence) -> Result<bool, Problem> {
        const SIGNS: [&str; 9] = ["2>&1", "2>>", "2>", "<<<", "<<-", "<<", ">>", ">", "<"];
        let starts_placeholder = self.placeholder().is_some() || self.rest().starts_with("<(");
        let Some(sign) = SIGNS.into_iter().find(|sign| !starts_placeholder && self.take(sign)) else {
            return Ok(false);
        };
        if sign == "2>&1" {
            return Ok(true);
        }
        self.skip_blanks();
        let word = self.word()?;
        match sign {
            "<<<" => sequence.current.stdin = Some(word),
            "<" => sequence.current.stdin = self.script.file(&word.text).cloned().filter(|file| self.may_copy(file)),
            ">" => sequence.current.output = Some(word.text),
            "<<" | "<<-" => {
                let command = sequence.commands.len();
                sequence.here_documents.push(HereDocument { terminator: word, strips_tabs: sign == "<<-", command });
            }
            _ => {}
        }
        Ok(true)
    }

    /// Documentation's `<name>`, which is no redirection.
    pub fn placeholder(&self) -> Option<&'a str> {
        let inside = self.rest().strip_prefix('<')?;
        let after = inside.trim_start_matches(|letter: char| letter.is_alphanumeric() || "-_.".contains(letter));
        self.rest().get(..inside.len() - after.len() + 2).filter(|_| after.starts_with('>'))
    }

    fn word(&mut self) -> Result<Word, Problem> {
        let start = self.offset;
        self.words += 1;
        if self.words > MAX_WORDS {
            return Err(self.problem(start, "The command is too long."));
        }
        let mut word = Word::default();
        match self.shell {
            Shell::Bash => self.bash_word(&mut word)?,
            Shell::PowerShell => self.powershell_word(&mut word)?,
            Shell::Cmd => self.cmd_word(&mut word),
        }
        if self.offset == start {
            return Err(self.problem(start, "A word is missing here."));
        }
        Ok(Word { span: start..self.offset, ..word })
    }

    /// Takes the next letter into an unquoted word, unless it ends the word.
    pub fn bare_letter(&mut self, word: &mut Word) -> bool {
        if let Some(placeholder) = self.placeholder() {
            word.text.push_str(placeholder);
            return self.take(placeholder);
        }
        match self.peek() {
            None | Some(' ' | '\t' | '\r' | '\n' | '|' | '&' | '<' | '>') => return false,
            Some(';') if self.shell != Shell::Cmd => return false,
            Some(')') if self.nesting > 0 => return false,
            _ => word.text.extend(self.next_letter()),
        }
        true
    }

    /// Remembers the variables and files that finished commands set.
    fn note_effects(&mut self, sequence: &mut Sequence) {
        if !sequence.here_documents.is_empty() {
            return;
        }
        for command in sequence.commands.iter().skip(sequence.noted) {
            let written =
                || Some((command.output.as_ref()?.trim_start_matches("./").into(), self.script.output_of(command)?));
            if let Some((name, value)) = assignment(&command.words).or_else(written)
                && self.may_copy(&value)
            {
                self.script.known.insert(name, value);
            }
        }
        sequence.noted = sequence.commands.len();
    }

    /// Variables that repeat one another could otherwise double the text at every line.
    fn may_copy(&mut self, value: &Word) -> bool {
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
            }
            None => self.unknown(word, start),
        }
    }

    pub fn unknown(&self, word: &mut Word, start: usize) {
        word.text.push_str(self.since(start));
        if word.unknowns.len() < MAX_NESTING {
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
            self.expand(word, start, self.script.known.get(&format!("${name}")).cloned());
        }
        Ok(())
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
        [export, word] if export.text == "export" => word,
        [word] => word,
        _ => return None,
    };
    let (name, value) = word.text.split_once('=').filter(|(name, _)| name.chars().all(is_name_letter))?;
    Some((format!("${name}"), Word { text: value.into(), ..word.clone() }))
}
