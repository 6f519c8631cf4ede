//! One command: its words, assignments and redirections, and what its name stands for.

use super::builtins::{DECLARATIONS, is_builtin};
use super::parameters::could_be_inherited;
use super::session::is_name;
use super::state::{Escape, Interpreter};
use super::steps::{depends_on_line, needs_value};
use crate::shell::folder::Folder;
use crate::shell::host::Time;
use crate::shell::interrupt::{Interrupt, Run, Status};
use crate::shell::programs::{self, Process, Surroundings};
use crate::shell::quoting::quote;
use brush_parser::ast::{Assignment, CommandPrefixOrSuffixItem as Item, IoRedirect, SimpleCommand};

/// A program costs about as much as this many commands of the shell's own.
const PROGRAM_WORK: usize = 3;

impl Interpreter<'_> {
    pub fn run_simple(&mut self, command: &SimpleCommand) -> Run<Status> {
        let prefix = command.prefix.as_ref().map_or(&[][..], |prefix| &prefix.0);
        let suffix = command.suffix.as_ref().map_or(&[][..], |suffix| &suffix.0);
        let name = command.word_or_name.as_ref().map_or("", |word| word.value.as_str());
        let mut redirects: Vec<&IoRedirect> = Vec::new();
        for item in prefix.iter().chain(suffix) {
            if let Item::IoRedirect(redirect) = item {
                redirects.push(redirect);
            }
        }
        let mut assignments: Vec<&Assignment> = Vec::new();
        for item in prefix {
            if let Item::AssignmentWord(assignment, _) = item {
                assignments.push(assignment);
            }
        }
        self.substitution_status = None;

        if DECLARATIONS.contains(&name) {
            return self.redirected(&redirects, |shell| shell.declare(name, suffix));
        }
        let (words, unknown) = self.tracking(|shell| shell.expand_words(name, suffix))?;
        if words.is_empty() {
            for assignment in assignments {
                self.run_assignment(assignment)?;
            }
            let status = self.substitution_status.unwrap_or_default();
            return self.redirected(&redirects, |_| Ok(status));
        }
        if words == ["exec"] && self.doubt.is_none() {
            return self.redirect_all(&redirects).map(|()| Status::SUCCESS);
        }
        self.redirected(&redirects, |shell| {
            shell.with_assignments(&assignments, |shell| match shell.alias_for(name) {
                Some(alias) if unknown.is_none() => shell.run_alias(name, &alias, &words),
                _ => shell.dispatch(&words, unknown.as_deref()),
            })
        })
    }

    fn expand_words(&mut self, name: &str, suffix: &[Item]) -> Run<Vec<String>> {
        let mut words = if name.is_empty() { Vec::new() } else { self.expand_fields(name)? };
        for item in suffix {
            match item {
                Item::Word(word) | Item::AssignmentWord(_, word) => words.extend(self.expand_fields(&word.value)?),
                // These only set up a terminal, and people paste them along with the alias `k`.
                Item::ProcessSubstitution(_, inner) if inner.to_string().contains(" completion ") => {
                    words.push("/dev/null".into());
                }
                Item::ProcessSubstitution(kind, inner) => {
                    let path = format!("/dev/fd/{}", 63_usize.saturating_sub(words.len()));
                    match self.substitute_process(kind, inner)?.take_all() {
                        Ok(text) => self.session.files.write(&path, text),
                        Err(_) => self.session.files.forget(&path),
                    }
                    words.push(path);
                }
                Item::IoRedirect(_) => {}
            }
        }
        Ok(words)
    }

    fn alias_for(&self, name: &str) -> Option<String> {
        if self.open_aliases.iter().any(|open| open == name) {
            return None;
        }
        self.session.scope.aliases.get(name).cloned()
    }

    fn run_alias(&mut self, name: &str, alias: &str, words: &[String]) -> Run<Status> {
        let arguments: Vec<String> = words.iter().skip(1).map(|word| quote(word)).collect();
        self.open_aliases.push(name.into());
        let result = self.run_text(&format!("{alias} {}", arguments.join(" ")));
        self.open_aliases.pop();
        result
    }

    /// `unknown` is the first unknown value in the words.
    fn dispatch(&mut self, words: &[String], unknown: Option<&str>) -> Run<Status> {
        let Some((name, arguments)) = words.split_first() else { return Ok(Status::SUCCESS) };
        if let Some(function) = self.session.scope.functions.get(name).cloned() {
            return self.call_function(function, unknown.is_none().then(|| arguments.to_vec()));
        }
        let why = match (self.doubt, unknown) {
            (Some(line), _) => depends_on_line(line),
            // A message is shown with the unknown value as it was typed.
            (None, Some(_)) if matches!(name.as_str(), "echo" | "printf") && self.streams.output.is_terminal() => {
                return self.run_words(words);
            }
            (None, Some(typed)) => needs_value(typed),
            (None, None) => return self.run_words(words),
        };
        self.pass_over(words, why)
    }

    /// Runs a builtin, a program or kubectl, but no function.
    pub fn run_words(&mut self, words: &[String]) -> Run<Status> {
        let Some((path, arguments)) = words.split_first() else { return Ok(Status::SUCCESS) };
        let name = program_name(path);
        let result = if is_builtin(name) {
            self.run_builtin(name, arguments)
        } else if let Some(program) = programs::find(name) {
            self.run_program(name, program, arguments)
        } else if let Some(result) = self.run_wrapper(name, arguments) {
            result
        } else if let Some(needs) = self.host.needs(words) {
            self.run_client(words, needs)
        } else {
            self.run_executable(path, arguments)
        };
        match result {
            Err(Interrupt::Unknown(why)) => self.pass_over(words, why),
            Err(Interrupt::NotModelled(why)) => {
                self.forget_effects(words);
                self.conclude(Err(Interrupt::NotModelled(why)), self.may_write(words))
            }
            other => self.conclude(other, false),
        }
    }

    fn run_program(&mut self, name: &str, program: programs::Program, arguments: &[String]) -> Run<Status> {
        let mut process = Process::new(name, arguments, self);
        let result = program(&mut process);
        let Process { stdout, stderr, work, .. } = process;
        self.budget.spend(PROGRAM_WORK + work)?;
        if matches!(result, Ok(_) | Err(Interrupt::Fails(..))) {
            self.write_errors(&stderr)?;
            self.write_output(&stdout)?;
        }
        result.map(Status::Known)
    }

    fn may_write(&self, words: &[String]) -> bool {
        let name = words.first().map_or("", |path| program_name(path));
        let is_harmless = is_builtin(name) && !matches!(name, "eval" | "source" | ".") || programs::is_harmless(name);
        !is_harmless && self.host.needs(words).is_none_or(|needs| needs.may_write)
    }

    /// For a command that cannot be played, because of something unknown. That is said if it concerns the cluster, or if
    /// its output is missing from the terminal.
    fn pass_over(&mut self, words: &[String], why: String) -> Run<Status> {
        let name = words.first().map_or("", |path| program_name(path));
        let may_write = self.may_write(words);
        let is_missed = self.doubt.is_none() && self.streams.output.is_terminal() && !is_builtin(name);
        match name {
            "exit" | "return" if self.doubt.is_none() => {
                let interrupt = if name == "exit" { Interrupt::Exit } else { Interrupt::Return };
                return Err(interrupt(Status::Unknown));
            }
            "exit" => self.leave_unanswered(why, true),
            "return" => self.escape = Some(Escape::Function),
            "break" | "continue" if self.settings.loops > 0 => self.escape = self.escape.or(Some(Escape::Loop)),
            _ if may_write || is_missed || self.host.needs(words).is_some() => self.leave_unanswered(why, may_write),
            _ => {}
        }
        self.forget_effects(words);
        if !is_builtin(name) || matches!(name, "eval" | "source" | "." | "pwd") {
            self.forget_output();
        }
        Ok(Status::Unknown)
    }

    /// Makes unknown what a command that is not played would have set.
    fn forget_effects(&mut self, words: &[String]) {
        let Some((path, arguments)) = words.split_first() else { return };
        match program_name(path) {
            "cd" | "pushd" | "popd" => {
                self.session.scope.folder = None;
                self.session.scope.forget("PWD");
            }
            "shift" => self.settings.arguments = None,
            "set" if arguments.iter().any(|word| word == "--") => self.settings.arguments = None,
            "read" | "mapfile" | "readarray" | "unset" | "getopts" | "let" => {
                let names = arguments.iter().filter_map(|word| word.split(['=', '+']).next());
                for name in names.filter(|name| is_name(name)).chain(["REPLY"]) {
                    self.session.scope.forget(name);
                }
            }
            name => {
                for file in programs::files_written(name, arguments) {
                    let folder = self.folder();
                    if let Ok(path) = folder.resolve(file)
                        && !folder.is_folder(file).unwrap_or(true)
                    {
                        folder.files.forget(&path);
                    }
                }
            }
        }
    }
}

impl Surroundings for Interpreter<'_> {
    fn read_input(&mut self) -> Run<String> {
        self.typed_input()?.take_all()
    }

    fn now(&mut self) -> Time {
        self.host.now()
    }

    fn folder(&mut self) -> Folder<'_> {
        Interpreter::folder(self)
    }

    fn environment(&self, name: &str) -> Run<String> {
        let variable = self.session.scope.variable(name);
        if variable.is_none_or(|variable| variable.is_unknown) && could_be_inherited(name) {
            return Err(Interrupt::NotModelled(needs_value(&format!("${name}"))));
        }
        Ok(self.session.scope.exported(name).and_then(|variable| variable.values.first()).cloned().unwrap_or_default())
    }
}

/// `cat` for `/bin/cat`.
fn program_name(path: &str) -> &str {
    ["/usr/local/bin/", "/usr/bin/", "/bin/"].iter().find_map(|folder| path.strip_prefix(folder)).unwrap_or(path)
}
