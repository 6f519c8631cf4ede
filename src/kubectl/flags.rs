//! A command's words to flags and operands, by the rules and with the messages of kubectl's flag library.

use crate::report::Problem;
use crate::value::go_quote;

#[derive(Clone, Copy)]
pub struct Flag {
    name: &'static str,
    short: Option<char>,
    takes: Takes,
}

#[derive(Clone, Copy, PartialEq)]
enum Takes {
    Value,
    Boolean,
    /// A value only after `=`; alone, it has this one.
    Optional(&'static str),
}

impl Flag {
    /// `--name value` or `--name=value`.
    pub const fn value(name: &'static str) -> Self {
        Self { name, short: None, takes: Takes::Value }
    }

    /// `--name`, or `--name=false`.
    pub const fn switch(name: &'static str) -> Self {
        Self { name, short: None, takes: Takes::Boolean }
    }

    /// `--name=value`, or `--name` for `alone`. The next word is never its value.
    pub const fn optional(name: &'static str, alone: &'static str) -> Self {
        Self { name, short: None, takes: Takes::Optional(alone) }
    }

    pub const fn short(self, letter: char) -> Self {
        Self { short: Some(letter), ..self }
    }
}

/// The flags that every verb takes.
const GLOBAL: &[Flag] = &[
    Flag::value("namespace").short('n'),
    Flag::value("server").short('s'),
    Flag::value("v").short('v'),
    Flag::value("as"),
    Flag::value("as-group"),
    Flag::value("as-uid"),
    Flag::value("cache-dir"),
    Flag::value("certificate-authority"),
    Flag::value("client-certificate"),
    Flag::value("client-key"),
    Flag::value("cluster"),
    Flag::value("context"),
    Flag::value("kubeconfig"),
    Flag::value("kuberc"),
    Flag::value("log-flush-frequency"),
    Flag::value("password"),
    Flag::value("profile"),
    Flag::value("profile-output"),
    Flag::value("request-timeout"),
    Flag::value("tls-server-name"),
    Flag::value("token"),
    Flag::value("user"),
    Flag::value("username"),
    Flag::value("vmodule"),
    Flag::switch("disable-compression"),
    Flag::switch("insecure-skip-tls-verify"),
    Flag::switch("match-server-version"),
    Flag::switch("warnings-as-errors"),
];

#[derive(Debug, Default)]
pub struct Arguments {
    /// The words that are not flags, the verb first.
    pub operands: Vec<String>,
    settings: Vec<Setting>,
}

#[derive(Debug)]
struct Setting {
    name: &'static str,
    value: String,
    /// The index of the word that holds the value.
    word: usize,
}

impl Arguments {
    /// The last value given. A switch has `true` or `false`.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.last(name).map(|setting| setting.value.as_str())
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.get(name) == Some("true")
    }

    /// Which of the words held the value that [`Self::get`] gives.
    pub fn word_of(&self, name: &str) -> Option<usize> {
        self.last(name).map(|setting| setting.word)
    }

    fn last(&self, name: &str) -> Option<&Setting> {
        self.settings.iter().rfind(|setting| setting.name == name)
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
    let position = words.iter().position(is_kubectl).filter(|position| *position == 0 || is_wrapped)?;
    let rest = words.get(position + 1..)?;
    Some(if is_wrapped && rest.first().is_some_and(|word| word == "--") { rest.get(1..)? } else { rest })
}

/// The first of kubectl's words that is neither a flag nor a flag's value.
pub fn verb(words: &[String]) -> Option<&str> {
    let mut words = words.iter();
    while let Some(word) = words.next() {
        let is_switch = |name| GLOBAL.iter().any(|flag| flag.name == name && flag.takes == Takes::Boolean);
        let takes_next = match word.strip_prefix("--") {
            Some(name) => !name.contains('=') && !is_switch(name),
            None if word.starts_with('-') => word.len() == 2,
            None => return Some(word),
        };
        if takes_next {
            words.next();
        }
    }
    None
}

/// Reads kubectl's words, without the program's name, given the verb's own flags.
pub fn read(words: &[String], own: &[Flag]) -> Result<Arguments, Problem> {
    let mut reader = Reader { words, next: 0, own, arguments: Arguments::default() };
    while let Some(word) = reader.take() {
        if word == "--" {
            reader.arguments.operands.extend(words.iter().skip(reader.next).cloned());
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
    next: usize,
    own: &'a [Flag],
    arguments: Arguments,
}

impl<'a> Reader<'a> {
    fn take(&mut self) -> Option<&'a str> {
        let word = self.words.get(self.next)?;
        self.next += 1;
        Some(word)
    }

    fn known(&self) -> impl Iterator<Item = Flag> {
        self.own.iter().chain(GLOBAL).copied()
    }

    fn long(&mut self, text: &'a str) -> Result<(), Problem> {
        let (name, attached) = text.split_once('=').map_or((text, None), |(name, value)| (name, Some(value)));
        let flag = self.known().find(|flag| flag.name == name.replace('_', "-"));
        let flag = flag.ok_or_else(|| Problem::new(format!("unknown flag: --{name}")))?;
        let value = attached.or(alone(flag)).or_else(|| self.take());
        self.set(flag, value.ok_or_else(|| Problem::new(format!("flag needs an argument: --{name}")))?)
    }

    /// `-Rf x`, `-fx` and `-f=x`.
    fn shorts(&mut self, mut letters: &'a str) -> Result<(), Problem> {
        while let Some(letter) = letters.chars().next() {
            let refuse = |why: &str| Problem::new(format!("{why}: '{letter}' in -{letters}"));
            let flag = self.known().find(|flag| flag.short == Some(letter));
            let flag = flag.ok_or_else(|| refuse("unknown shorthand flag"))?;
            let rest = letters.get(letter.len_utf8()..).unwrap_or_default();
            let (value, left) = match (rest.strip_prefix('=').filter(|value| !value.is_empty()), alone(flag)) {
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
        let value = match (flag.takes, boolean(value)) {
            (Takes::Boolean, Some(truth)) => truth.to_string(),
            (Takes::Boolean, None) => {
                let (quoted, short) = (go_quote(value), flag.short.map(|letter| format!("-{letter}, ")));
                let name = format!("{}--{}", short.unwrap_or_default(), flag.name);
                let why = format!("strconv.ParseBool: parsing {quoted}: invalid syntax");
                return Err(Problem::new(format!("invalid argument {quoted} for \"{name}\" flag: {why}")));
            }
            _ => value.into(),
        };
        self.arguments.settings.push(Setting { name: flag.name, value, word: self.next - 1 });
        Ok(())
    }
}

fn alone(flag: Flag) -> Option<&'static str> {
    match flag.takes {
        Takes::Value => None,
        Takes::Boolean => Some("true"),
        Takes::Optional(value) => Some(value),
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

pub const DRY_RUN: Flag = Flag::optional("dry-run", "client");

pub fn dry_run(arguments: &Arguments) -> Result<Option<DryRun>, Problem> {
    let word = arguments.get("dry-run").unwrap_or("none");
    match (word, boolean(word)) {
        ("none", _) | (_, Some(false)) => Ok(None),
        ("client", _) | (_, Some(true)) => Ok(Some(DryRun::Client)),
        ("server", _) => Ok(Some(DryRun::Server)),
        _ => Err(Problem::new(format!(r#"Invalid dry-run value ({word}). Must be "none", "server", or "client"."#))),
    }
}
