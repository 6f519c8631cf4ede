//! `<`, `>`, `2>&1` and their like. Only the three standard streams are modelled.

use super::state::Interpreter;
use super::steps::needs_value;
use super::streams::{Pipe, Sink};
use crate::shell::interrupt::{Interrupt, Run, Status};
use brush_parser::ast::{
    IoFileRedirectKind as Kind, IoFileRedirectTarget as Target, IoRedirect, ProcessSubstitutionKind, SubshellCommand,
    Word,
};

impl Interpreter<'_> {
    pub fn redirected(
        &mut self,
        redirects: &[&IoRedirect],
        work: impl FnOnce(&mut Self) -> Run<Status>,
    ) -> Run<Status> {
        if redirects.is_empty() {
            return work(self);
        }
        let outer = self.streams.clone();
        let result = self.redirect_all(redirects).and_then(|()| work(self));
        let result = self.conclude(result, true);
        self.streams = outer;
        result
    }

    pub fn redirect_all(&mut self, redirects: &[&IoRedirect]) -> Run<()> {
        redirects.iter().try_for_each(|redirect| self.redirect(redirect))
    }

    fn redirect(&mut self, redirect: &IoRedirect) -> Run<()> {
        let not_modelled = || Interrupt::not_modelled(redirect.to_string().trim());
        match redirect {
            IoRedirect::HereString(None | Some(0), word) => {
                let (text, unknown) = self.tracking(|shell| shell.expand_text(&word.value))?;
                self.streams.input = Some(match unknown {
                    Some(typed) => Pipe::unknown(needs_value(&typed)),
                    None => Pipe::of(text + "\n"),
                });
            }
            IoRedirect::File(None | Some(0), Kind::Read, Target::Filename(word)) => {
                let name = self.file_name(word)?;
                if name != "/dev/stdin" {
                    self.streams.input = Some(Pipe::of(self.folder().read("bash", &name)?.to_string()));
                }
            }
            IoRedirect::File(None | Some(0), Kind::Read, Target::ProcessSubstitution(kind, inner)) => {
                self.streams.input = Some(self.substitute_process(kind, inner)?);
            }
            IoRedirect::File(descriptor, kind, Target::Filename(word) | Target::Duplicate(word)) => {
                let sink = match (kind, word.value.as_str()) {
                    (Kind::Write | Kind::Clobber, _) => self.open(word, false)?,
                    (Kind::Append, _) => self.open(word, true)?,
                    (Kind::DuplicateOutput, "1") => self.streams.output.clone(),
                    (Kind::DuplicateOutput, "2") => self.streams.errors.clone(),
                    (Kind::DuplicateOutput, "-") => Sink::Null,
                    _ => return Err(not_modelled()),
                };
                match descriptor {
                    None | Some(1) => self.streams.output = sink,
                    Some(2) => self.streams.errors = sink,
                    Some(_) => return Err(not_modelled()),
                }
            }
            // What the parser makes of `|&`.
            IoRedirect::File(Some(2), Kind::DuplicateOutput, Target::Fd(1)) => {
                self.streams.errors = self.streams.output.clone();
            }
            IoRedirect::OutputAndError(word, appends) => {
                self.streams.output = self.open(word, *appends)?;
                self.streams.errors = self.streams.output.clone();
            }
            _ => return Err(not_modelled()),
        }
        Ok(())
    }

    fn file_name(&mut self, word: &Word) -> Run<String> {
        let (mut fields, unknown) = self.tracking(|shell| shell.expand_fields(&word.value))?;
        if let Some(typed) = unknown {
            return Err(Interrupt::Unknown(needs_value(&typed)));
        }
        match fields.pop() {
            Some(name) if fields.is_empty() => Ok(name),
            _ => Err(Interrupt::Fails(1, format!("bash: {}: ambiguous redirect", word.value))),
        }
    }

    fn open(&mut self, word: &Word, appends: bool) -> Run<Sink> {
        let name = self.file_name(word)?;
        match name.as_str() {
            "/dev/null" => return Ok(Sink::Null),
            "/dev/stdout" => return Ok(self.streams.output.clone()),
            "/dev/stderr" => return Ok(self.streams.errors.clone()),
            "/dev/tty" => return Ok(Sink::Stderr),
            _ if self.folder().is_folder(&name)? => {
                return Err(Interrupt::Fails(1, format!("bash: {name}: Is a directory")));
            }
            _ => {}
        }
        let path = self.folder().resolve(&name)?;
        if self.doubt.is_some() {
            self.session.files.forget(&path);
        } else if appends {
            self.session.files.open_to_append(self.file_source, &path);
        } else {
            self.session.files.write(&path, String::new());
        }
        Ok(Sink::File(path))
    }

    /// `<(…)`
    pub fn substitute_process(&mut self, kind: &ProcessSubstitutionKind, inner: &SubshellCommand) -> Run<Pipe> {
        match kind {
            ProcessSubstitutionKind::Read => Ok(self.capture(|shell| shell.run_list(&inner.list))?.0),
            ProcessSubstitutionKind::Write => Err(Interrupt::not_modelled(">(…)")),
        }
    }
}
