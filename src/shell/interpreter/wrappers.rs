//! Programs that run another command.

use super::builtins::is_builtin;
use super::session::is_name;
use super::state::{Interpreter, Settings};
use super::streams::Pipe;
use crate::shell::interrupt::{Interrupt, Run, Status};
use crate::shell::programs::{self, Options};
use crate::text::excerpt;

impl Interpreter<'_> {
    /// `None` if `name` is not one of them.
    pub fn run_wrapper(&mut self, name: &str, words: &[String]) -> Option<Run<Status>> {
        let wrapper = match name {
            "bash" | "sh" => Self::run_bash,
            "command" | "which" | "type" => Self::run_or_find,
            "env" | "sudo" | "nohup" | "exec" => Self::run_with_environment,
            "timeout" => Self::run_with_timeout,
            "watch" => Self::run_once,
            "xargs" => Self::run_xargs,
            _ => return None,
        };
        Some(self.nested(|shell| wrapper(shell, name, words)))
    }

    /// A script that is called by its path.
    pub fn run_executable(&mut self, path: &str, arguments: &[String]) -> Run<Status> {
        let text = if path.contains('/') { self.folder().try_read(path)?.ok() } else { None };
        let is_for_bash = |text: &str| {
            let first = text.lines().next().unwrap_or_default();
            !first.starts_with("#!") || first.split([' ', '/']).any(|word| word == "bash" || word == "sh")
        };
        match text {
            Some(text) if is_for_bash(&text) => self.run_child(arguments, |shell| {
                shell.name_script(Some(path));
                shell.follow_shebang(&text);
                shell.run_text(&text)
            }),
            _ => Err(Interrupt::NotModelled(format!(
                "`{}` is not modelled, so what it prints and whether it succeeds are not known.",
                excerpt(path)
            ))),
        }
    }

    /// In a new bash.
    fn run_child(&mut self, arguments: &[String], work: impl FnOnce(&mut Self) -> Run<Status>) -> Run<Status> {
        let was_tested = std::mem::take(&mut self.is_tested);
        let result = self.subshell(|shell| {
            shell.session.scope = shell.session.scope.for_child();
            let is_in_background = shell.settings.is_in_background;
            shell.settings = Settings { arguments: Some(arguments.to_vec()), is_in_background, ..Settings::default() };
            shell.repeating(work)
        });
        self.is_tested = was_tested;
        result
    }

    fn run_bash(&mut self, name: &str, words: &[String]) -> Run<Status> {
        let options = Options::leading(name, words, "ceux", "", &[])?;
        let operands = &words[words.len() - options.operands.len()..];
        let (text, arguments) = match operands {
            [text, rest @ ..] if options.has('c') => (text.clone(), rest.get(1..).unwrap_or_default()),
            [path, rest @ ..] => (self.folder().read(name, path)?.to_string(), rest),
            [] => (self.typed_input()?.take_all()?, operands),
        };
        self.run_child(arguments, |shell| {
            shell.name_script(Some(options.operands.get(usize::from(options.has('c'))).copied().unwrap_or(name)));
            shell.settings.exits_on_error = options.has('e');
            shell.settings.refuses_unset = options.has('u');
            shell.run_text(&text)
        })
    }

    /// What kubedry models is taken to be installed. Of any other program that is not known.
    fn run_or_find(&mut self, name: &str, words: &[String]) -> Run<Status> {
        let wanted = match words {
            [flag, wanted] if name == "command" && flag == "-v" => wanted,
            _ if name == "command" => return self.run_words(words),
            [wanted] => wanted,
            _ => return Err(Interrupt::not_modelled(name)),
        };
        let is_client = self.host.needs(std::slice::from_ref(wanted)).is_some();
        if !is_client && !is_builtin(wanted) && programs::find(wanted).is_none() {
            let why = format!("kubedry does not know whether `{}` is installed.", excerpt(wanted));
            return self.conclude(Err(Interrupt::NotModelled(why)), false);
        }
        let subject = if name == "type" { format!("{wanted} is ") } else { String::new() };
        self.write_output(&format!("{subject}/usr/bin/{wanted}\n"))?;
        Ok(Status::SUCCESS)
    }

    fn run_with_environment(&mut self, name: &str, words: &[String]) -> Run<Status> {
        let options = Options::leading(name, words, "E", "", &[])?;
        let mut command = &words[words.len() - options.operands.len()..];
        let status = self.subshell(|shell| {
            while let [first, rest @ ..] = command
                && let Some((variable, value)) = first.split_once('=').filter(|(variable, _)| is_name(variable))
            {
                shell.session.scope.set(variable, value.into());
                shell.session.scope.variable_mut(variable).is_exported = true;
                command = rest;
            }
            if command.is_empty() {
                return shell.conclude(Err(Interrupt::not_modelled(name)), false);
            }
            shell.run_words(command)
        })?;
        if name == "exec" { Err(Interrupt::Exit(status)) } else { Ok(status) }
    }

    /// No command takes time here.
    fn run_with_timeout(&mut self, name: &str, words: &[String]) -> Run<Status> {
        let options = Options::leading(name, words, "", "ks", &[])?;
        let command = words.get(words.len() - options.operands.len() + 1..).unwrap_or_default();
        self.subshell(|shell| shell.run_words(command))
    }

    /// `watch` shows its command once.
    fn run_once(&mut self, name: &str, words: &[String]) -> Run<Status> {
        let options = Options::leading(name, words, "dt", "n", &[("interval", 'n')])?;
        self.run_child(&[], |shell| shell.run_text(&options.operands.join(" ")))
    }

    fn run_xargs(&mut self, name: &str, words: &[String]) -> Run<Status> {
        let long = [("no-run-if-empty", 'r'), ("max-args", 'n'), ("null", '0')];
        let options = Options::leading(name, words, "r0", "nILP", &long)?;
        let command: Vec<String> = match &options.operands[..] {
            [] => vec!["echo".into()],
            operands => operands.iter().map(|word| word.to_string()).collect(),
        };
        let input = self.typed_input()?.take_all()?;
        let calls = xargs_calls(&options, &command, &input)?;
        let mut status = Status::SUCCESS;
        for call in calls {
            let ended = self.repeating(|shell| {
                shell.budget.spend(1)?;
                shell.subshell(|shell| {
                    shell.streams.input = Some(Pipe::default());
                    shell.run_words(&call)
                })
            })?;
            if ended != Status::SUCCESS && status != Status::Unknown {
                status = if ended.is_failure() { Status::Known(123) } else { ended };
            }
        }
        Ok(status)
    }
}

/// As GNU's xargs, which runs its command once on empty input.
fn xargs_calls(options: &Options, command: &[String], input: &str) -> Run<Vec<Vec<String>>> {
    let with = |arguments: &[String]| [command, arguments].concat();
    let mut lines = Vec::new();
    if options.has('0') {
        lines.extend(input.split_terminator('\0').map(|item| vec![item.to_string()]));
    } else {
        for line in input.lines().filter(|line| !line.trim().is_empty()) {
            lines.push(xargs_words(line.trim_start(), !options.has('I'))?);
        }
    }
    if let Some(mark) = options.value('I') {
        let filled = |line: &Vec<String>| command.iter().map(|word| word.replace(mark, &line.concat())).collect();
        return Ok(lines.iter().map(filled).collect());
    }
    if lines.is_empty() {
        return Ok(if options.has('r') { Vec::new() } else { vec![with(&[])] });
    }
    if let Some(count) = options.number('L')? {
        return Ok(lines.chunks(count.max(1)).map(|lines| with(&lines.concat())).collect());
    }
    Ok(lines.concat().chunks(options.number('n')?.unwrap_or(usize::MAX).max(1)).map(with).collect())
}

fn xargs_words(line: &str, splits_at_blanks: bool) -> Run<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut letters = line.chars();
    while let Some(letter) = letters.next() {
        match letter {
            ' ' | '\t' if splits_at_blanks => words.extend(word.take()),
            '\\' => word.get_or_insert_default().extend(letters.next()),
            '\'' | '"' => {
                let unmatched =
                    || Interrupt::NotModelled("An unmatched quote in the input of `xargs` is not modelled.".into());
                let (inside, rest) = letters.as_str().split_once(letter).ok_or_else(unmatched)?;
                word.get_or_insert_default().push_str(inside);
                letters = rest.chars();
            }
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    Ok(words)
}
