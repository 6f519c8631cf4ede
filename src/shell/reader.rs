//! What the three shells share: commands, pipes, redirections, comments and prompts.

use super::{Command, Script, Shell, Word};
use crate::report::Problem;
use crate::text::{after_prompt, line_and_column};

const MAX_WORDS: usize = 250_000;

pub(super) struct Reader<'a> {
    pub text: &'a str,
    pub offset: usize,
    pub shell: Shell,
    pub script: Script,
    /// How many `$(` are open.
    pub nesting: usize,
    words: usize,
    /// How many bytes variables and files have been expanded to.
    pub copied: usize,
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
    pub fn read(text: &str, shell: Shell) -> Result<Script, Problem> {
        crate::text::check_size(text.len())?;
        let script = Script::default();
        let mut reader = Reader { text, offset: 0, shell, script, nesting: 0, words: 0, copied: 0 };
        reader.script.commands = reader.commands()?;
        Ok(reader.script)
    }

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
    pub fn commands(&mut self) -> Result<Vec<Command>, Problem> {
        let mut sequence = Sequence::default();
        self.skip_prompt();
        loop {
            self.skip_blanks();
            match self.peek() {
                None => break,
                Some(')') if self.nesting > 0 => break,
                Some('#') if self.shell != Shell::Cmd => _ = self.take_while(|letter| letter != '\n'),
                Some('\n') => self.end_line(&mut sequence)?,
                _ if self.redirection(&mut sequence)? => {}
                Some('|' | '&' | ';') if self.separator(&mut sequence) => {}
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
        while self.take(" ") || self.take("\t") || self.take("\r") || self.take(continuation) || self.take("\\\r\n") {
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
        let sign = self.take_while(|letter| matches!(letter, '|' | '&' | ';'));
        sequence.end_command();
        sequence.current.is_piped = sign == "|";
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
        const SIGNS: [&str; 15] =
            ["2>&1", "1>&2", ">&2", "2>>", "2>", "1>>", "1>", "&>>", "&>", "<<<", "<<-", "<<", ">>", ">", "<"];
        let starts_placeholder = self.placeholder().is_some() || self.rest().starts_with("<(");
        let Some(sign) = SIGNS.into_iter().find(|sign| !starts_placeholder && self.take(sign)) else {
            return Ok(false);
        };
        if sign.contains(">&") {
            return Ok(true);
        }
        self.skip_blanks();
        let word = self.word()?;
        match sign {
            "<<<" => sequence.current.stdin = Some(word),
            "<" => {
                sequence.current.stdin = self.script.file(&word.text).cloned().filter(|file| self.may_copy(file));
            }
            ">" | "1>" | "&>" | ">>" | "1>>" | "&>>" => {
                sequence.current.appends = sign.ends_with(">>");
                sequence.current.output = Some(word.text);
            }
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

    fn note_effects(&mut self, sequence: &mut Sequence) {
        if sequence.here_documents.is_empty() {
            sequence.commands.iter().skip(sequence.noted).for_each(|command| self.remember(command));
            sequence.noted = sequence.commands.len();
        }
    }
}

impl Shell {
    /// Reads every command in a text, past prompts and comments.
    pub fn read(self, text: &str) -> Result<Script, Problem> {
        Reader::read(text, self)
    }
}
