//! A program's options, read as `getopt` reads them.

use crate::shell::interrupt::{Interrupt, Run};

pub struct Options<'a> {
    program: &'a str,
    given: Vec<(char, &'a str)>,
    pub operands: Vec<&'a str>,
}

/// Each long name with the letter that means the same.
type LongNames<'a> = &'a [(&'a str, char)];

impl<'a> Options<'a> {
    /// `flags` are the letters that stand alone, and `valued` those that take a value.
    pub fn read(program: &'a str, words: &'a [String], flags: &str, valued: &str, long: LongNames) -> Run<Self> {
        let mut options = Self { program, given: Vec::new(), operands: Vec::new() };
        let mut rest = options.read_leading(words, flags, valued, long)?;
        while let [operand, later @ ..] = rest {
            options.operands.push(operand);
            rest = options.read_leading(later, flags, valued, long)?;
        }
        Ok(options)
    }

    /// For a program whose operands are another command: its options end at the first of them.
    pub fn leading(program: &'a str, words: &'a [String], flags: &str, valued: &str, long: LongNames) -> Run<Self> {
        let mut options = Self { program, given: Vec::new(), operands: Vec::new() };
        let rest = options.read_leading(words, flags, valued, long)?;
        options.operands.extend(rest.iter().map(String::as_str));
        Ok(options)
    }

    /// Returns the words from the next operand on.
    fn read_leading(&mut self, words: &'a [String], flags: &str, valued: &str, long: LongNames) -> Run<&'a [String]> {
        let mut words = words.iter();
        while let Some(word) = words.as_slice().first().filter(|word| word.starts_with('-') && word.len() > 1) {
            words.next();
            let program = self.program;
            let not_modelled = || Interrupt::not_modelled(&format!("{program} {word}"));
            if word == "--" {
                self.operands.extend(words.by_ref().map(String::as_str));
            } else if let Some(option) = word.strip_prefix("--") {
                let (name, value) = option.split_once('=').map_or((option, None), |(name, value)| (name, Some(value)));
                let (_, letter) = long.iter().find(|(known, _)| *known == name).ok_or_else(not_modelled)?;
                let value = match value {
                    None if valued.contains(*letter) => words.next().ok_or_else(not_modelled)?.as_str(),
                    value => value.unwrap_or_default(),
                };
                self.given.push((*letter, value));
            } else {
                let mut letters = word.get(1..).unwrap_or_default().chars();
                while let Some(letter) = letters.next() {
                    if valued.contains(letter) {
                        let value = match letters.as_str() {
                            "" => words.next().ok_or_else(not_modelled)?.as_str(),
                            attached => attached,
                        };
                        self.given.push((letter, value));
                        break;
                    }
                    if !flags.contains(letter) {
                        return Err(not_modelled());
                    }
                    self.given.push((letter, ""));
                }
            }
        }
        Ok(words.as_slice())
    }

    pub fn has(&self, letter: char) -> bool {
        self.value(letter).is_some()
    }

    pub fn values(&self, letter: char) -> Vec<&'a str> {
        self.given.iter().filter(|(given, _)| *given == letter).map(|(_, value)| *value).collect()
    }

    /// The last one that was given.
    pub fn value(&self, letter: char) -> Option<&'a str> {
        self.values(letter).pop()
    }

    pub fn number(&self, letter: char) -> Run<Option<usize>> {
        let parse = |value: &str| {
            value.parse().map_err(|_| Interrupt::not_modelled(&format!("{} -{letter} {value}", self.program)))
        };
        self.value(letter).map(parse).transpose()
    }
}
