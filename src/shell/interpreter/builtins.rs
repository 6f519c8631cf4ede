//! The commands that change the shell itself.

use super::session::is_name;
use super::state::Interpreter;
use crate::shell::files::{FileError, START};
use crate::shell::interrupt::{Interrupt, Run, Status};
use crate::text::excerpt;
use std::sync::Arc;

/// Their arguments are assignments, and so are not expanded as other words are.
pub const DECLARATIONS: &[&str] = &["declare", "export", "local", "readonly", "typeset"];

/// They change nothing that kubedry keeps.
const IDLE: &[&str] = &[":", "true", "chmod", "clear", "complete", "disown", "hash", "kill", "umask"];

const OTHERS: &[&str] = &[
    ".",
    "[",
    "alias",
    "break",
    "cd",
    "continue",
    "eval",
    "exit",
    "false",
    "getopts",
    "let",
    "mapfile",
    "popd",
    "pushd",
    "pwd",
    "read",
    "readarray",
    "return",
    "set",
    "shift",
    "shopt",
    "sleep",
    "source",
    "test",
    "trap",
    "unalias",
    "unset",
    "wait",
];

pub fn is_builtin(name: &str) -> bool {
    IDLE.contains(&name) || OTHERS.contains(&name)
}

impl Interpreter<'_> {
    pub fn run_builtin(&mut self, name: &str, words: &[String]) -> Run<Status> {
        let texts: Vec<&str> = words.iter().map(String::as_str).collect();
        match (name, &texts[..]) {
            _ if IDLE.contains(&name) => {}
            ("false", _) => return Ok(Status::FAILURE),
            ("test", _) => return self.test(words),
            ("[", [.., "]"]) => return self.test(&words[..words.len() - 1]),
            ("[", _) => return Err(Interrupt::Fails(2, "bash: [: missing `]'".into())),
            ("exit", _) => return Err(Interrupt::Exit(self.status_from(name, &texts)?)),
            ("return", _) => return Err(Interrupt::Return(self.status_from(name, &texts)?)),
            ("break" | "continue", _) if self.settings.loops == 0 => {}
            ("break", _) => return Err(Interrupt::Break(count(name, &texts)?.clamp(1, self.settings.loops))),
            ("continue", _) => return Err(Interrupt::Continue(count(name, &texts)?.clamp(1, self.settings.loops))),
            ("eval", _) => return self.run_text(&texts.join(" ")),
            ("source" | ".", [path, ..]) => return self.source_file(path, &words[1..]),
            ("let", [_, ..]) => return self.decide(|shell| Ok(shell.calculate(&texts.join(","))? != 0)),
            ("read", _) => return self.read(words),
            ("mapfile" | "readarray", ["-t", array]) => self.read_lines(array)?,
            ("set", [_, ..]) => self.set(words)?,
            ("shift", _) => return Ok(self.shift(count(name, &texts)?)),
            ("shopt", ["-s" | "-u", "expand_aliases"]) => {}
            ("shopt", [switch @ ("-s" | "-u"), "nullglob"]) => self.settings.drops_unmatched_globs = *switch == "-s",
            ("alias", [_, ..]) if texts.iter().all(|word| word.contains('=')) => self.define_aliases(&texts),
            ("unalias", _) => Arc::make_mut(&mut self.session.scope.aliases).retain(|name, _| !words.contains(name)),
            ("unset", _) => self.unset(&texts)?,
            ("trap", [action, signals @ ..]) if !signals.contains(&"ERR") && !signals.contains(&"DEBUG") => {
                if signals.contains(&"EXIT") || signals.contains(&"0") {
                    self.settings.exit_trap = if *action == "-" { None } else { Some(action.to_string()) };
                }
            }
            ("cd", []) => return self.change_folder("/home/user"),
            ("cd", ["-"]) => {
                let previous = self.session.scope.text("OLDPWD").map(String::from);
                let previous = previous.ok_or_else(|| Interrupt::not_modelled("cd -"))?;
                let status = self.change_folder(&previous)?;
                self.write_output(&format!("{previous}\n"))?;
                return Ok(status);
            }
            ("cd", [path] | ["--" | "-P" | "-L", path]) => return self.change_folder(path),
            ("pushd", [path]) => {
                let here = self.session.scope.folder.clone();
                self.session.scope.folder_stack.push(here);
                return self.change_folder(path);
            }
            ("popd", []) => {
                let left = self.session.scope.folder_stack.pop();
                self.enter(left.ok_or_else(|| Interrupt::Fails(1, "bash: popd: directory stack empty".into()))?);
            }
            ("pwd", [] | ["-P" | "-L"]) => {
                let path = self.folder().resolve(".")?;
                self.write_output(&format!("{}\n", absolute(&path)))?;
            }
            ("sleep", [_, ..]) => self.sleep(&texts)?,
            ("wait", []) => {}
            ("wait", _) => return Ok(self.background_status),
            _ => return Err(Interrupt::not_modelled(&format!("{name} {}", texts.join(" ")))),
        }
        Ok(Status::SUCCESS)
    }

    fn status_from(&self, name: &str, words: &[&str]) -> Run<Status> {
        match words.first().map(|word| word.parse::<i64>()) {
            None => Ok(self.status),
            Some(Ok(number)) => Ok(Status::Known(number as u8)),
            Some(Err(_)) if name == "exit" => Ok(Status::Known(2)),
            Some(Err(_)) => Err(Interrupt::not_modelled(&format!("{name} {}", words.join(" ")))),
        }
    }

    pub fn set(&mut self, words: &[String]) -> Run<()> {
        let mut rest = words.iter();
        while let Some(word) = rest.next() {
            let Some(letters) = word.strip_prefix(['-', '+']).filter(|_| word != "--") else {
                let first = if word == "--" { None } else { Some(word) };
                self.settings.arguments = Some(first.into_iter().chain(rest).cloned().collect());
                break;
            };
            for letter in letters.chars() {
                let option = if letter == 'o' { rest.next().cloned().unwrap_or_default() } else { letter.into() };
                let setting = match option.as_str() {
                    "e" | "errexit" => &mut self.settings.exits_on_error,
                    "u" | "nounset" => &mut self.settings.refuses_unset,
                    "a" | "allexport" => &mut self.settings.exports_all,
                    "f" | "noglob" => &mut self.settings.skips_globs,
                    "pipefail" => &mut self.settings.pipefail,
                    "x" | "xtrace" | "v" | "verbose" | "E" | "errtrace" | "m" | "monitor" => continue,
                    _ => return Err(Interrupt::not_modelled(&format!("set {}", words.join(" ")))),
                };
                *setting = word.starts_with('-');
            }
        }
        Ok(())
    }

    fn shift(&mut self, count: usize) -> Status {
        let Some(arguments) = &mut self.settings.arguments else { return Status::Unknown };
        if count > arguments.len() {
            return Status::FAILURE;
        }
        arguments.drain(..count);
        Status::SUCCESS
    }

    fn define_aliases(&mut self, definitions: &[&str]) {
        for (name, text) in definitions.iter().filter_map(|definition| definition.split_once('=')) {
            Arc::make_mut(&mut self.session.scope.aliases).insert(name.into(), text.into());
        }
    }

    fn unset(&mut self, words: &[&str]) -> Run<()> {
        for name in words.iter().filter(|word| !word.starts_with('-')) {
            if words.contains(&"-f") {
                Arc::make_mut(&mut self.session.scope.functions).remove(*name);
            } else if is_name(name) {
                self.assign(name, Vec::new(), true)?;
                self.session.scope.variable_mut(name).is_exported = false;
            } else {
                self.session.scope.forget(name.split('[').next().unwrap_or_default());
                return Err(Interrupt::not_modelled(&format!("unset {name}")));
            }
        }
        Ok(())
    }

    fn source_file(&mut self, path: &str, arguments: &[String]) -> Run<Status> {
        let text = self.folder().read("bash", path)?;
        let outer = self.settings.arguments.clone();
        if !arguments.is_empty() {
            self.settings.arguments = Some(arguments.to_vec());
        }
        let outer_path = self.settings.source_path.replace(path.into());
        let result = self.repeating(|shell| shell.run_text(&text));
        self.settings.source_path = outer_path;
        self.settings.arguments = outer;
        match result {
            Err(Interrupt::Return(status)) => Ok(status),
            other => other,
        }
    }

    fn change_folder(&mut self, typed: &str) -> Run<Status> {
        let folder = self.folder();
        let path = folder.resolve(typed)?;
        if folder.is_folder(typed)? || typed == "/home/user" {
            self.enter(Some(path));
            return Ok(Status::SUCCESS);
        }
        if folder.try_read(typed)? != Err(FileError::NotGiven) {
            folder.read("bash: cd", typed)?;
            return Err(Interrupt::Fails(1, format!("bash: cd: {typed}: Not a directory")));
        }
        // What is written there can still be read back.
        self.enter(Some(path));
        let why =
            format!("The folder `{}` was not given to kubedry, so whether `cd` succeeds is not known.", excerpt(typed));
        self.leave_unanswered(why, false);
        Ok(Status::Unknown)
    }

    fn enter(&mut self, folder: Option<String>) {
        let scope = &mut self.session.scope;
        *scope.variable_mut("OLDPWD") = scope.variable("PWD").cloned().unwrap_or_default();
        match &folder {
            Some(path) => scope.set("PWD", absolute(path)),
            None => scope.forget("PWD"),
        }
        scope.folder = folder;
    }

    fn sleep(&mut self, words: &[&str]) -> Run<()> {
        const YEAR: f64 = 365.0 * 86_400.0;
        let mut seconds = 0.0;
        for word in words {
            let units = [('s', 1.0), ('m', 60.0), ('h', 3600.0), ('d', 86_400.0)];
            let with_unit = units.iter().find_map(|(suffix, unit)| Some((word.strip_suffix(*suffix)?, *unit)));
            let (number, unit) = with_unit.unwrap_or((word, 1.0));
            let length =
                number.parse::<f64>().ok().map(|number| number * unit).filter(|length| (0.0..=YEAR).contains(length));
            seconds += length.ok_or_else(|| Interrupt::not_modelled(&format!("sleep {word}")))?;
        }
        self.end_step(None);
        self.host.sleep(f64::ceil(seconds) as i64);
        Ok(())
    }
}

fn absolute(path: &str) -> String {
    match path {
        "." => START.into(),
        _ if path.starts_with('/') => path.into(),
        _ => format!("{START}/{path}"),
    }
}

fn count(name: &str, words: &[&str]) -> Run<usize> {
    let Some(word) = words.first() else { return Ok(1) };
    word.parse().map_err(|_| Interrupt::not_modelled(&format!("{name} {word}")))
}
