//! Takes kubedry's own flags out of a command line. All the rest is kubectl's, and goes on untouched.

use super::files::NAMED_TWICE;
use crate::api::ClusterOptions;
use crate::report::{Problem, Severity};
use crate::schema::Release;

#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    /// With the command to tell of, if any.
    Help(Option<String>),
    Version,
    Serve,
    /// With the words after `kubectl`.
    Kubectl(Vec<String>),
    /// With the runbook's file.
    Run(String),
    Why(Vec<String>),
    /// With the Markdown files.
    Check(Vec<String>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flags {
    pub objects: Vec<String>,
    pub cluster: ClusterOptions,
    /// Each URL or name, and the path of the file that stands for it.
    pub files: Vec<(String, String)>,
    pub ignore: Vec<String>,
    pub fail_on: Option<Severity>,
    pub save: Option<String>,
    pub site: Option<String>,
    pub json: bool,
    pub link: bool,
    pub show_secrets: bool,
    pub verbose: bool,
    help: bool,
    version: bool,
}

pub fn read(arguments: &[String]) -> Result<(Job, Flags), Problem> {
    let mut flags = Flags::default();
    let mut words = Vec::new();
    let mut rest = arguments.iter();
    while let Some(word) = rest.next() {
        if word == "--" {
            words.push(word.clone());
            words.extend(rest.by_ref().cloned());
        } else if !flags.take_switch(word) && !flags.take_valued(word, &mut rest)? {
            words.push(word.clone());
        }
    }
    let is_stdin = |word: &String| ["-", "-f-", "-f=-", "--filename=-"].contains(&word.as_str());
    if flags.objects.iter().any(is_stdin) && words.iter().any(is_stdin) {
        return Err(Problem::new(NAMED_TWICE));
    }
    Ok((job_of(&words, &flags)?, flags))
}

impl Flags {
    /// False for a word that is no switch of kubedry's.
    fn take_switch(&mut self, word: &str) -> bool {
        match word {
            "--json" => self.json = true,
            "--link" => self.link = true,
            "--show-secrets" => self.show_secrets = true,
            "--verbose" => self.verbose = true,
            "--complete" => self.cluster.complete = Some(true),
            "--help" | "-h" => self.help = true,
            "--version" => self.version = true,
            _ => return false,
        }
        true
    }

    /// The same for a flag with a value, which follows it or its `=`.
    fn take_valued(&mut self, word: &str, rest: &mut std::slice::Iter<String>) -> Result<bool, Problem> {
        let (flag, joined) = word.split_once('=').map_or((word, None), |(flag, value)| (flag, Some(value)));
        let mut value = || {
            let given = joined.or_else(|| rest.next().map(String::as_str).filter(|next| !next.starts_with("--")));
            let filled = given.filter(|value| !value.is_empty());
            filled.map(String::from).ok_or_else(|| Problem::new(format!("{flag} needs a value.")))
        };
        match flag {
            "--objects" => self.objects.push(value()?),
            "--broken-image" => self.cluster.broken_images.push(value()?),
            "--file" => self.files.push(stand_in(&value()?)?),
            "--ignore" => self.ignore.extend(value()?.split(',').map(String::from)),
            "--fail-on" => self.fail_on = Some(severity(&value()?)?),
            "--kubernetes" => self.cluster.kubernetes = Some(release(&value()?)?),
            "--save" => self.save = Some(value()?),
            "--site" => self.site = Some(value()?),
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// A URL's query may hold a `=` too, so the last one counts.
fn stand_in(value: &str) -> Result<(String, String), Problem> {
    match value.rsplit_once('=') {
        Some((url, path)) if !url.is_empty() && !path.is_empty() => Ok((url.into(), path.into())),
        _ => Err(Problem::new(format!("--file takes URL=PATH, not \"{value}\". For a manifest, use -f."))),
    }
}

fn release(word: &str) -> Result<String, Problem> {
    let release = Release::named(word).map_err(|problem| problem.in_input("--kubernetes"))?;
    Ok(release.version.into())
}

fn severity(word: &str) -> Result<Severity, Problem> {
    match word {
        "note" => Ok(Severity::Note),
        "warning" => Ok(Severity::Warning),
        "error" => Ok(Severity::Error),
        _ => Err(Problem::new(format!("--fail-on takes note, warning, error, not \"{word}\"."))),
    }
}

fn job_of(words: &[String], flags: &Flags) -> Result<Job, Problem> {
    let first = words.first().map_or("", String::as_str);
    let others = words.get(1..).unwrap_or_default();
    let names_image = others.iter().any(|word| word == "--image" || word.starts_with("--image="));
    let is_for_server = first.is_empty() || first.starts_with("--port") || first.starts_with("-p");
    match (first, others) {
        ("help", _) => Ok(Job::Help(others.first().cloned())),
        _ if flags.help => Ok(Job::Help(words.first().cloned())),
        _ if flags.version => Ok(Job::Version),
        ("-v", []) => Ok(Job::Version),
        ("run", _) if names_image => Ok(Job::Kubectl(words.to_vec())),
        ("run", [file]) => Ok(Job::Run(file.clone())),
        ("run", _) => Err(Problem::new(
            "`run` takes one file of commands, as in `kubedry run runbook.sh`, or a Pod's name and `--image`.",
        )),
        ("check", []) => Err(Problem::new("`check` takes Markdown files, as in `kubedry check docs/*.md`.")),
        ("check", _) => Ok(Job::Check(others.to_vec())),
        ("why", _) => Ok(Job::Why(others.to_vec())),
        ("kubectl", _) => Ok(Job::Kubectl(others.to_vec())),
        _ if !is_for_server => Ok(Job::Kubectl(words.to_vec())),
        _ if *flags == Flags::default() => Ok(Job::Serve),
        _ => Err(Problem::new(
            "Name a command, as in `kubedry get pods --objects live.yaml`. `kubedry --help` lists them.",
        )),
    }
}

/// Splits `-n shop`, in any of its spellings, from the other words.
pub fn take_namespace(words: &[String]) -> (Option<&str>, Vec<&str>) {
    let mut namespace = None;
    let mut others = Vec::new();
    let mut rest = words.iter().map(String::as_str);
    while let Some(word) = rest.next() {
        if word == "-n" || word == "--namespace" {
            namespace = rest.next();
        } else if let Some(name) = word.strip_prefix("--namespace=").or(word.strip_prefix("-n")) {
            namespace = Some(name.trim_start_matches('='));
        } else {
            others.push(word);
        }
    }
    (namespace, others)
}
