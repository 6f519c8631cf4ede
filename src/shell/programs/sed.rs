//! `sed`'s commands `s`, `d`, `p` and `q`, with their addresses.

use super::options::Options;
use super::process::{Process, lines_of};
use crate::shell::interrupt::{Interrupt, Run, check_length};
use crate::shell::patterns::{Dialect, compile, posix_source};
use regex_lite::Regex;

enum Address {
    Line(usize),
    Last,
    Matching(Regex),
    /// `+N`, after a comma.
    Later(usize),
}

enum Action {
    Delete,
    Print,
    Quit,
    Substitute(Substitution),
}

struct Substitution {
    regex: Regex,
    /// As `regex_lite` expands it.
    replacement: String,
    /// Which match is the first to be replaced, from 1.
    occurrence: usize,
    is_global: bool,
    prints: bool,
}

struct Command {
    first: Option<Address>,
    last: Option<Address>,
    is_negated: bool,
    action: Action,
    /// The line at which its range began, while it is in one.
    open_since: Option<usize>,
}

pub fn sed(process: &mut Process) -> Run<u8> {
    // `-i.bak` keeps a copy. BSD's sed takes `-i ''` for GNU's `-i`.
    let mut words = process.words.to_vec();
    words.dedup_by(|later, earlier| later.is_empty() && earlier == "-i");
    let with_suffix = words.iter_mut().find(|word| word.starts_with("-i."));
    let backup_suffix = with_suffix.map(|word| word.split_off(2));
    let long = [("expression", 'e'), ("in-place", 'i'), ("quiet", 'n'), ("regexp-extended", 'E')];
    let options = Options::read("sed", &words, "Einr", "e", &long)?;
    let mut files = options.operands.clone();
    let mut scripts = options.values('e');
    if scripts.is_empty() && !files.is_empty() {
        scripts.push(files.remove(0));
    }
    let script = scripts.join("\n");
    let dialect = if options.has('E') || options.has('r') { Dialect::Extended } else { Dialect::Basic };
    let read_commands = || {
        Parser { rest: &script, dialect }.commands().ok_or_else(|| Interrupt::not_modelled(&format!("sed {script}")))
    };

    if !options.has('i') {
        let commands = read_commands()?;
        let text = process.read_all(&files)?;
        process.print(&edited(commands, &text, options.has('n'))?)?;
        return Ok(0);
    }
    for file in files {
        let text = process.read(file)?;
        let mut folder = process.shell.folder();
        folder.write(file, edited(read_commands()?, &text, options.has('n'))?)?;
        if let Some(suffix) = &backup_suffix {
            folder.write(&format!("{file}{suffix}"), text)?;
        }
    }
    Ok(0)
}

fn edited(mut commands: Vec<Command>, text: &str, is_quiet: bool) -> Run<String> {
    let lines = lines_of(text);
    let mut output = String::new();
    let mut length_before_last = 0;
    for (index, line) in lines.iter().enumerate() {
        let mut line = line.to_string();
        let mut is_kept = !is_quiet;
        let mut quits = false;
        length_before_last = output.len();
        for command in &mut commands {
            if command.selects(&line, index + 1, lines.len()) == command.is_negated {
                continue;
            }
            match &command.action {
                Action::Delete => is_kept = false,
                Action::Quit => quits = true,
                Action::Print => output.extend([line.as_str(), "\n"]),
                Action::Substitute(substitution) => {
                    if substitution.apply(&mut line)? && substitution.prints {
                        output.extend([line.as_str(), "\n"]);
                    }
                }
            }
            if matches!(command.action, Action::Delete | Action::Quit) {
                break;
            }
        }
        if is_kept {
            output.extend([line.as_str(), "\n"]);
        }
        check_length(output.len())?;
        if quits && index + 1 < lines.len() {
            return Ok(output);
        }
    }
    if !text.ends_with('\n') && output.len() > length_before_last {
        output.pop();
    }
    Ok(output)
}

impl Command {
    fn selects(&mut self, line: &str, number: usize, total: usize) -> bool {
        let Some(first) = &self.first else { return true };
        let is_reached = |address: &Address, since: usize| match address {
            Address::Line(wanted) => number >= *wanted,
            Address::Last => number == total,
            Address::Matching(regex) => regex.is_match(line),
            Address::Later(count) => number - since >= *count,
        };
        let since = match (self.open_since, first) {
            (Some(since), _) => since,
            (None, Address::Line(wanted)) if *wanted != number => return false,
            (None, _) if is_reached(first, number) => number,
            (None, _) => return false,
        };
        let ends = match &self.last {
            None => true,
            Some(Address::Matching(_)) if since == number => false,
            Some(last) => is_reached(last, since),
        };
        self.open_since = if ends { None } else { Some(since) };
        true
    }
}

impl Substitution {
    /// Tells whether it replaced something.
    fn apply(&self, line: &mut String) -> Run<bool> {
        let mut result = String::new();
        let mut done = None;
        let most = if self.is_global { usize::MAX } else { 1 };
        for captures in self.regex.captures_iter(line).skip(self.occurrence - 1).take(most) {
            let Some(whole) = captures.get(0) else { continue };
            result.push_str(line.get(done.unwrap_or(0)..whole.start()).unwrap_or_default());
            captures.expand(&self.replacement, &mut result);
            check_length(result.len())?;
            done = Some(whole.end());
        }
        if let Some(done) = done {
            line.replace_range(..done, &result);
        }
        Ok(done.is_some())
    }
}

/// Each method gives `None` for what is not modelled.
struct Parser<'a> {
    rest: &'a str,
    dialect: Dialect,
}

impl Parser<'_> {
    fn take(&mut self, sign: char) -> bool {
        let rest = self.rest.trim_start_matches(' ').strip_prefix(sign);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn next_letter(&mut self) -> Option<char> {
        let mut letters = self.rest.chars();
        let letter = letters.next()?;
        self.rest = letters.as_str();
        Some(letter)
    }

    fn number(&mut self) -> Option<usize> {
        let after = self.rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let number = self.rest.strip_suffix(after)?.parse().ok()?;
        self.rest = after;
        Some(number)
    }

    fn commands(mut self) -> Option<Vec<Command>> {
        let mut commands = Vec::new();
        loop {
            self.rest = self.rest.trim_start_matches([' ', '\t', '\n', ';']);
            if self.rest.is_empty() {
                return Some(commands);
            }
            commands.push(self.command()?);
            if !(self.take(';') || self.take('\n') || self.rest.trim().is_empty()) {
                return None;
            }
        }
    }

    fn command(&mut self) -> Option<Command> {
        let has_address = self.rest.starts_with(|letter: char| letter.is_ascii_digit() || "$/".contains(letter));
        let first = if has_address { Some(self.address()?) } else { None };
        let last = if self.take(',') { Some(self.address()?) } else { None };
        let is_negated = self.take('!');
        self.rest = self.rest.trim_start_matches(' ');
        let action = match self.next_letter()? {
            'd' => Action::Delete,
            'p' => Action::Print,
            'q' => Action::Quit,
            's' => Action::Substitute(self.substitution()?),
            _ => return None,
        };
        // `0,/x/` is open before the first line.
        let open_since = matches!(first, Some(Address::Line(0))).then_some(0);
        Some(Command { first, last, is_negated, action, open_since })
    }

    fn address(&mut self) -> Option<Address> {
        if self.take('$') {
            Some(Address::Last)
        } else if self.take('+') {
            self.number().map(Address::Later)
        } else if self.take('/') {
            let pattern = self.until('/')?;
            self.regex(&pattern, "").map(Address::Matching)
        } else {
            self.number().map(Address::Line)
        }
    }

    fn regex(&self, pattern: &str, flags: &str) -> Option<Regex> {
        if pattern.is_empty() {
            return None;
        }
        compile(&format!("{flags}{}", posix_source(pattern, self.dialect).ok()?)).ok()
    }

    fn until(&mut self, delimiter: char) -> Option<String> {
        let mut text = String::new();
        loop {
            match self.next_letter()? {
                letter if letter == delimiter => return Some(text),
                '\\' => match self.next_letter()? {
                    letter if letter == delimiter => text.push(letter),
                    letter => text.extend(['\\', letter]),
                },
                letter => text.push(letter),
            }
        }
    }

    fn substitution(&mut self) -> Option<Substitution> {
        let delimiter = self.next_letter()?;
        let pattern = self.until(delimiter)?;
        let replacement = replacement_of(&self.until(delimiter)?)?;
        let after = self.rest.trim_start_matches(|letter: char| letter.is_ascii_digit() || "gpIi".contains(letter));
        let flags = self.rest.strip_suffix(after)?;
        self.rest = after;
        let occurrence = flags.trim_matches(char::is_alphabetic).parse().unwrap_or(1_usize).max(1);
        let regex = self.regex(&pattern, if flags.contains(['i', 'I']) { "(?i)" } else { "" })?;
        Some(Substitution {
            regex,
            replacement,
            occurrence,
            is_global: flags.contains('g'),
            prints: flags.contains('p'),
        })
    }
}

fn replacement_of(typed: &str) -> Option<String> {
    let mut replacement = String::new();
    let mut letters = typed.chars();
    while let Some(letter) = letters.next() {
        let is_escaped = letter == '\\';
        match if is_escaped { letters.next()? } else { letter } {
            '$' => replacement.push_str("$$"),
            '&' if !is_escaped => replacement.push_str("${0}"),
            'n' if is_escaped => replacement.push('\n'),
            't' if is_escaped => replacement.push('\t'),
            digit @ '0'..='9' if is_escaped => replacement.extend(['$', '{', digit, '}']),
            other if is_escaped && other.is_alphabetic() => return None,
            other => replacement.push(other),
        }
    }
    Some(replacement)
}
