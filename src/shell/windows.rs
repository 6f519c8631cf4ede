//! The quotes of PowerShell and cmd, and how a Windows program splits its command line.

use super::Word;
use super::expansion::is_name_letter;
use super::quoting::is_bare;
use super::reader::Reader;
use crate::report::Problem;

/// PowerShell takes curly quotes for straight ones.
const SINGLE_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];
const DOUBLE_QUOTES: [char; 4] = ['"', '“', '”', '„'];

impl Reader<'_> {
    pub(super) fn powershell_word(&mut self, word: &mut Word) -> Result<(), Problem> {
        loop {
            let start = self.offset;
            match self.peek() {
                Some('@') if self.take("@'\n") => {
                    let (body, _) = self.rest().split_once("\n'@").ok_or_else(|| self.unclosed(start, "@'"))?;
                    word.text.push_str(body);
                    self.offset += body.len() + "\n'@".len();
                }
                Some('@') if self.take("@\"\n") => {
                    while !self.take("\n\"@") {
                        self.powershell_letter(word)?.ok_or_else(|| self.unclosed(start, "@\""))?;
                    }
                }
                Some(letter) if SINGLE_QUOTES.contains(&letter) => self.powershell_string(word, &SINGLE_QUOTES)?,
                Some(letter) if DOUBLE_QUOTES.contains(&letter) => self.powershell_string(word, &DOUBLE_QUOTES)?,
                Some('(') => {
                    self.substitution(start)?;
                    self.unknown(word, start);
                }
                Some('`') if self.rest().starts_with("`\n") => return Ok(()),
                Some('`' | '$') => _ = self.powershell_letter(word)?,
                _ if self.bare_letter(word) => {}
                _ => return Ok(()),
            }
        }
    }

    /// A quote inside is doubled.
    fn powershell_string(&mut self, word: &mut Word, quotes: &[char]) -> Result<(), Problem> {
        let start = self.offset;
        self.next_letter();
        let opener = self.since(start);
        loop {
            if self.rest().starts_with(quotes) {
                self.next_letter();
                if !self.rest().starts_with(quotes) {
                    return Ok(());
                }
            } else if quotes == DOUBLE_QUOTES && self.powershell_letter(word)?.is_some() {
                continue;
            }
            word.text.push(self.next_letter().ok_or_else(|| self.unclosed(start, opener))?);
        }
    }

    /// One letter, escape or variable. None at the end of the text.
    fn powershell_letter(&mut self, word: &mut Word) -> Result<Option<()>, Problem> {
        if self.peek() == Some('$') {
            return self.dollar(word).map(Some);
        }
        let is_escaped = self.take("`");
        Ok(self.next_letter().map(|letter| {
            word.text.push(match letter {
                'n' if is_escaped => '\n',
                'r' if is_escaped => '\r',
                't' if is_escaped => '\t',
                letter => letter,
            });
        }))
    }

    /// cmd itself only handles `^` and `%NAME%`. The quotes are left to the program.
    pub(super) fn cmd_word(&mut self, word: &mut Word) {
        // cmd does not know `\"`, so it and the program can disagree on what is inside quotes.
        let mut cmd_is_quoting = false;
        let mut splitter = Splitter::default();
        while !matches!(self.peek(), None | Some('\n')) {
            let mut piece = Word::default();
            if !cmd_is_quoting && self.take("^") {
                piece.text.extend(self.next_letter().filter(|letter| *letter != '\n'));
            } else if self.cmd_variable(&mut piece) {
                word.unknowns.append(&mut piece.unknowns);
            } else if splitter.is_quoting && (cmd_is_quoting || self.rest().starts_with([' ', '\t']))
                || self.peek() == Some('"')
            {
                cmd_is_quoting ^= self.peek() == Some('"');
                piece.text.extend(self.next_letter());
            } else if !self.bare_letter(&mut piece) {
                break;
            }
            piece.text.chars().for_each(|letter| splitter.push(letter));
        }
        word.text = splitter.finish().join(" ");
    }

    fn cmd_variable(&mut self, word: &mut Word) -> bool {
        let start = self.offset;
        if self.take("%") && !self.take_while(is_name_letter).is_empty() && self.take("%") {
            self.unknown(word, start);
        } else {
            self.offset = start;
        }
        self.offset > start
    }
}

/// Go's rules for a Windows command line: backslashes are special only before a quote, and `""` in quotes is one.
#[derive(Default)]
struct Splitter {
    words: Vec<String>,
    word: String,
    backslashes: usize,
    is_quoting: bool,
    has_just_closed: bool,
}

impl Splitter {
    fn push(&mut self, letter: char) {
        if letter == '\\' {
            self.backslashes += 1;
            self.has_just_closed = false;
            return;
        }
        let backslashes = std::mem::take(&mut self.backslashes);
        let has_just_closed = std::mem::take(&mut self.has_just_closed);
        self.word += &"\\".repeat(if letter == '"' { backslashes / 2 } else { backslashes });
        match letter {
            '"' if backslashes % 2 == 1 || has_just_closed => self.word.push('"'),
            '"' => (self.has_just_closed, self.is_quoting) = (self.is_quoting, !self.is_quoting),
            ' ' | '\t' if !self.is_quoting => self.words.push(std::mem::take(&mut self.word)),
            _ => self.word.push(letter),
        }
    }

    fn finish(mut self) -> Vec<String> {
        self.is_quoting = false;
        self.push(' ');
        self.words
    }
}

/// What kubectl on Windows makes of text that a shell hands over without escaping it.
pub fn windows_words(line: &str) -> Vec<String> {
    let mut splitter = Splitter::default();
    line.chars().for_each(|letter| splitter.push(letter));
    splitter.finish()
}

pub fn powershell_quote(word: &str) -> String {
    // A bare word that starts with a digit or a sign could be read as a number or a parameter.
    if is_bare(word, "_-./") && word.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
        return word.into();
    }
    let mut quoted = String::from("'");
    for letter in word.chars() {
        quoted.extend(std::iter::repeat_n(letter, if SINGLE_QUOTES.contains(&letter) { 2 } else { 1 }));
    }
    quoted + "'"
}

/// None if the word has a character that cmd would act on whatever the quoting.
pub fn cmd_quote(word: &str) -> Option<String> {
    if is_bare(word, "_-./:") {
        return Some(word.into());
    }
    let may_leave_quotes = word.contains('"') && word.contains(['&', '|', '<', '>', '^']);
    if may_leave_quotes || word.contains(|letter: char| letter.is_control() || matches!(letter, '%' | '!')) {
        return None;
    }
    let mut quoted = String::from('"');
    let mut backslashes = 0;
    for letter in word.chars() {
        if letter == '"' {
            quoted += &"\\".repeat(backslashes + 1);
        }
        backslashes = if letter == '\\' { backslashes + 1 } else { 0 };
        quoted.push(letter);
    }
    Some(quoted + &"\\".repeat(backslashes) + "\"")
}
