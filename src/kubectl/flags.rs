//! A command's words to flags and operands, by the rules and with the messages of kubectl's flag library.

use super::help;
use crate::report::Problem;
use crate::server::validation::formats::duration;
use crate::value::go_quote;
use std::ops::Range;

#[derive(Clone, Copy)]
struct Flag {
    name: &'static str,
    short: Option<char>,
    takes: Takes,
}

#[derive(Clone, Copy, PartialEq)]
enum Takes {
    Text,
    Integer,
    Duration,
    Boolean,
    /// A value only after `=`; alone, it has this one.
    Optional(&'static str),
}

impl Flag {
    /// What the flag means when no value is attached to it. None if it then takes the next word.
    fn value_alone(self) -> Option<&'static str> {
        match self.takes {
            Takes::Boolean => Some("true"),
            Takes::Optional(value) => Some(value),
            Takes::Text | Takes::Integer | Takes::Duration => None,
        }
    }
}

/// The flags of one of `help`'s tables.
fn listed(table: &'static str) -> impl Iterator<Item = Flag> {
    table.split_whitespace().map(|entry| {
        let (short, entry) = entry.split_once(',').unwrap_or(("", entry));
        let (name, mark) = entry.split_at(entry.find(['!', '#', '~', '=']).unwrap_or(entry.len()));
        let takes = match mark {
            "" => Takes::Text,
            "!" => Takes::Boolean,
            "#" => Takes::Integer,
            "~" => Takes::Duration,
            _ => Takes::Optional(mark.trim_start_matches('=')),
        };
        Flag { name, short: short.chars().next(), takes }
    })
}

/// Whether one of `help`'s tables has the flag.
pub fn is_listed(table: &'static str, name: &str) -> bool {
    listed(table).any(|flag| flag.name == name)
}

/// Each flag of one of `help`'s tables by its name, and as it is typed: `-f, --filename=VALUE`.
pub fn spellings(table: &'static str) -> impl Iterator<Item = (&'static str, String)> {
    listed(table).map(|flag| {
        let short = flag.short.map(|letter| format!("-{letter}, ")).unwrap_or_default();
        let value = match flag.takes {
            Takes::Text => "=VALUE",
            Takes::Integer => "=NUMBER",
            Takes::Duration => "=DURATION",
            Takes::Boolean => "",
            Takes::Optional(_) => "[=VALUE]",
        };
        (flag.name, format!("{short}--{}{value}", flag.name))
    })
}

#[derive(Debug, Default)]
pub struct Arguments {
    /// The words that are not flags, the verb first.
    pub operands: Vec<String>,
    /// How many of the operands stand after `--`.
    pub after_dashes: usize,
    flags: Vec<GivenFlag>,
}

#[derive(Debug)]
struct GivenFlag {
    name: &'static str,
    value: String,
    /// The indexes of its words. The last holds the value.
    words: Range<usize>,
}

impl Arguments {
    /// The last value given. A switch has `true` or `false`.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.last(name).map(|flag| flag.value.as_str())
    }

    /// As [`Self::get`], for the flags of which kubectl takes an empty value for none.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| !value.is_empty())
    }

    pub fn integer(&self, name: &str) -> Option<i64> {
        self.get(name)?.parse().ok()
    }

    pub fn nanoseconds(&self, name: &str) -> Option<i64> {
        duration(self.get(name)?).ok()
    }

    /// Every value of a flag that may be repeated.
    pub fn all(&self, name: &str) -> Vec<&str> {
        self.given().filter(|(given, _)| *given == name).map(|(_, value)| value).collect()
    }

    /// The same, for a flag that also takes several values with commas between them.
    pub fn list(&self, name: &str) -> Vec<&str> {
        self.all(name).into_iter().flat_map(|values| values.split_terminator(',')).collect()
    }

    /// Each flag's long name and value, as typed.
    pub fn given(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.flags.iter().map(|flag| (flag.name, flag.value.as_str()))
    }

    /// The words that were read, without those of some flags.
    pub fn without(&self, words: &[String], names: &[&str]) -> Vec<String> {
        let mut kept: Vec<_> = words.iter().map(Some).collect();
        for flag in self.flags.iter().filter(|flag| names.contains(&flag.name)) {
            kept.get_mut(flag.words.clone()).unwrap_or_default().fill(None);
        }
        kept.into_iter().flatten().cloned().collect()
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.get(name) == Some("true")
    }

    /// Whether a switch was turned off, as in `--wait=false`.
    pub fn is_off(&self, name: &str) -> bool {
        self.get(name) == Some("false")
    }

    /// Which of the words held the value that [`Self::get`] gives.
    pub fn word_of(&self, name: &str) -> Option<usize> {
        self.last(name).map(|flag| flag.words.end - 1)
    }

    fn last(&self, name: &str) -> Option<&GivenFlag> {
        self.flags.iter().rfind(|flag| flag.name == name)
    }
}

/// The words after the program's name, if the command runs kubectl: also as `k`, `oc`, `sudo kubectl` and so on.
pub fn after_kubectl(words: &[String]) -> Option<&[String]> {
    const WRAPPERS: [&str; 11] =
        ["do", "then", "sudo", "time", "env", "xargs", "microk8s", "minikube", "k3s", "k0s", "rancher"];
    let is_kubectl = |word: &String| {
        let program = word.rsplit(['/', '\\']).next().unwrap_or_default();
        matches!(program.trim_end_matches(".exe"), "kubectl" | "k" | "oc" | "microk8s.kubectl")
    };
    let is_wrapped = words.first().is_some_and(|first| WRAPPERS.contains(&first.as_str()) || first.contains('='));
    let position = words.iter().position(is_kubectl)?;
    if position > 0 && !is_wrapped {
        return None;
    }
    match words.get(position + 1..)? {
        [dashes, rest @ ..] if is_wrapped && dashes == "--" => Some(rest),
        rest => Some(rest),
    }
}

/// The first of kubectl's words that is neither a flag nor a flag's value.
pub fn verb(words: &[String]) -> Option<&str> {
    command_words(words).next()
}

/// The words that name the command, as kubectl finds them before it knows the command's flags. Operands follow.
pub fn command_words(words: &[String]) -> impl Iterator<Item = &str> {
    let is_switch = |name: &str| listed(help::GLOBAL).any(|flag| flag.name == name && flag.takes == Takes::Boolean);
    let mut is_value = false;
    words.iter().map(String::as_str).filter(move |word| {
        if std::mem::take(&mut is_value) {
            return false;
        }
        is_value = match word.strip_prefix("--") {
            Some(name) => !name.contains('=') && !is_switch(name),
            None => word.starts_with('-') && word.len() == 2,
        };
        !word.starts_with('-')
    })
}

/// Reads kubectl's words, without the program's name, given the verb's table in `help`.
pub fn read(words: &[String], own: &'static str) -> Result<Arguments, Problem> {
    // A command's own flag hides the global one of its name, and that one's short form too.
    let known = listed(own).chain(listed(help::GLOBAL).filter(|flag| !is_listed(own, flag.name))).collect();
    let mut reader = Reader { words, start: 0, next: 0, known, arguments: Arguments::default() };
    while let Some(word) = reader.take() {
        reader.start = reader.next - 1;
        if word == "--" {
            reader.arguments.operands.extend(words.iter().skip(reader.next).cloned());
            reader.arguments.after_dashes = words.len() - reader.next;
            break;
        } else if let Some(flag) = word.strip_prefix("--") {
            reader.long(flag)?;
        } else if let Some(letters) = word.strip_prefix('-').filter(|letters| !letters.is_empty()) {
            reader.shorts(letters)?;
        } else {
            reader.arguments.operands.push(word.into());
        }
    }
    Ok(reader.arguments)
}

struct Reader<'a> {
    words: &'a [String],
    /// The word that the flag being read starts in.
    start: usize,
    next: usize,
    known: Vec<Flag>,
    arguments: Arguments,
}

impl<'a> Reader<'a> {
    fn take(&mut self) -> Option<&'a str> {
        let word = self.words.get(self.next)?;
        self.next += 1;
        Some(word)
    }

    fn long(&mut self, text: &'a str) -> Result<(), Problem> {
        let (name, attached) = text.split_once('=').map_or((text, None), |(name, value)| (name, Some(value)));
        let flag = self.known.iter().copied().find(|flag| flag.name == name.replace('_', "-"));
        let flag = flag.ok_or_else(|| Problem::new(format!("unknown flag: --{name}")))?;
        let value = attached.or(flag.value_alone()).or_else(|| self.take());
        self.set(flag, value.ok_or_else(|| Problem::new(format!("flag needs an argument: --{name}")))?)
    }

    /// `-Rf x`, `-fx` and `-f=x`.
    fn shorts(&mut self, mut letters: &'a str) -> Result<(), Problem> {
        while let Some(letter) = letters.chars().next() {
            let refuse = |why: &str| Problem::new(format!("{why}: '{letter}' in -{letters}"));
            let flag = self.known.iter().copied().find(|flag| flag.short == Some(letter));
            let flag = flag.ok_or_else(|| refuse("unknown shorthand flag"))?;
            let rest = letters.get(letter.len_utf8()..).unwrap_or_default();
            let (value, left) = match (rest.strip_prefix('=').filter(|value| !value.is_empty()), flag.value_alone()) {
                (Some(value), _) => (value, ""),
                (None, Some(value)) => (value, rest),
                (None, None) if rest.is_empty() => (self.take().ok_or_else(|| refuse("flag needs an argument"))?, ""),
                (None, None) => (rest, ""),
            };
            self.set(flag, value)?;
            letters = left;
        }
        Ok(())
    }

    fn set(&mut self, flag: Flag, value: &str) -> Result<(), Problem> {
        let unreadable = |parser: &str| format!("strconv.{parser}: parsing {}: invalid syntax", go_quote(value));
        let read = match flag.takes {
            Takes::Boolean => boolean(value).map(|truth| truth.to_string()).ok_or_else(|| unreadable("ParseBool")),
            Takes::Integer if value.parse::<i64>().is_err() => Err(unreadable("ParseInt")),
            Takes::Duration => duration(value).map(|_| value.into()).map_err(|why| format!("time: {why}")),
            _ => Ok(value.into()),
        };
        let value = read.map_err(|why| {
            let short = flag.short.map(|letter| format!("-{letter}, ")).unwrap_or_default();
            Problem::new(format!("invalid argument {} for \"{short}--{}\" flag: {why}", go_quote(value), flag.name))
        })?;
        self.arguments.flags.push(GivenFlag { name: flag.name, value, words: self.start..self.next });
        Ok(())
    }
}

/// The words that Go takes for true and false.
pub fn boolean(word: &str) -> Option<bool> {
    match word {
        "1" | "t" | "T" | "true" | "True" | "TRUE" => Some(true),
        "0" | "f" | "F" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DryRun {
    Client,
    Server,
}

pub fn dry_run(arguments: &Arguments) -> Result<Option<DryRun>, Problem> {
    let word = arguments.get("dry-run").unwrap_or("none");
    match (word, boolean(word)) {
        ("none", _) | (_, Some(false)) => Ok(None),
        ("client", _) | (_, Some(true)) => Ok(Some(DryRun::Client)),
        ("server", _) => Ok(Some(DryRun::Server)),
        _ => Err(Problem::new(format!(r#"Invalid dry-run value ({word}). Must be "none", "server", or "client"."#))),
    }
}
