//! kubectl and curl: the shell hands them their files, their input and an editor, and passes on what they print.

use super::session::Session;
use super::state::Interpreter;
use super::streams::Sink;
use crate::report::Problem;
use crate::shell::files::{FileError, FileSource, resolve};
use crate::shell::host::{Answer, Call, Editor, FileName, Host, Needs, Place, Printed, Time};
use crate::shell::interrupt::{Interrupt, Run, Status};
use crate::shell::patterns::has_wildcard;
use crate::shell::syntax::Source;
use crate::text::excerpt;
use std::sync::Arc;

const MANIFEST_ENDINGS: [&str; 3] = [".json", ".yaml", ".yml"];

/// What a call reads.
#[derive(Default)]
struct Inputs {
    words: Vec<String>,
    stdin: Option<String>,
    files: Vec<(String, String)>,
    /// It names a file that a real shell may well have.
    lacks_file: bool,
    /// A file that it names, and that is not there.
    missing: Option<String>,
}

impl Interpreter<'_> {
    pub fn run_client(&mut self, words: &[String], needs: Needs) -> Run<Status> {
        let mut inputs = Inputs { words: words.to_vec(), ..Inputs::default() };
        for file in &needs.files {
            self.gather(file, &mut inputs)?;
        }
        if let Some(name) = &inputs.missing {
            self.leave_unanswered(format!("There is no such file as `{}`.", excerpt(name)), false);
            return Ok(Status::FAILURE);
        }
        self.begin_step(self.innermost());
        let answer = self.call(&inputs);

        self.budget.spend_on_call(self.host.work_done())?;
        if answer.status == Status::Unknown || inputs.lacks_file && answer.status.is_failure() {
            self.host.leave_unanswered(Problem::new("kubedry lacks a file that this reads."), needs.may_write);
            self.pass_on(&answer)?;
            self.forget_output();
            return Ok(Status::Unknown);
        }
        self.pass_on(&answer)?;
        if !matches!(self.streams.errors, Sink::Stderr) {
            self.write_errors(&answer.error)?;
        }
        Ok(answer.status)
    }

    fn call(&mut self, inputs: &Inputs) -> Answer {
        let session = &*self.session;
        let variable = |name: &str| session.scope.exported(name).and(session.scope.text(name));
        let command = variable("KUBE_EDITOR").or_else(|| variable("EDITOR"));
        let folder = session.scope.folder.as_deref().unwrap_or_default();
        let names = inputs.files.iter().map(|(name, _)| name.clone());
        let given_files: Vec<String> = names.filter(|name| !session.files.is_written(&resolve(folder, name))).collect();
        let file_source = self.file_source;
        let script = &self.script;
        let editor = |text: &str| edit(session, file_source, script, command.unwrap_or_default(), text);
        self.host.call(Call {
            words: &inputs.words,
            stdin: inputs.stdin.as_deref(),
            files: &inputs.files,
            given_files: &given_files,
            editor: command.map(|command| (command, &editor as Editor)),
            kubeconfig: variable("KUBECONFIG"),
            is_in_background: self.settings.is_in_background,
            shows_stderr: matches!(self.streams.errors, Sink::Stderr),
        })
    }

    fn pass_on(&mut self, answer: &Answer) -> Run<()> {
        if let (Sink::Stdout, Sink::Stderr) = (&self.streams.output, &self.streams.errors) {
            self.print(Printed { output: &answer.output, stdout: &answer.stdout, stderr: &answer.stderr });
            return self.budget.spend_bytes(answer.output.len());
        }
        self.write_errors(&answer.stderr)?;
        self.write_output(&answer.stdout)
    }

    /// A file that was not given is left out, and kubectl says so.
    fn gather(&mut self, file: &FileName, inputs: &mut Inputs) -> Run<()> {
        let name = file.name.as_str();
        if matches!(name, "-" | "/dev/stdin") {
            if inputs.stdin.is_none() {
                inputs.stdin = self.input().map(|pipe| pipe.take_all()).transpose()?;
            }
            return Ok(());
        }
        match self.folder().try_read(name)? {
            Ok(text) => inputs.files.push((name.into(), text.to_string())),
            Err(FileError::Unreadable(why)) => return Err(Interrupt::NotModelled(why)),
            Err(FileError::IsFolder) => self.gather_folder(file, inputs)?,
            Err(error) => {
                let is_glob = file.is_manifest && has_wildcard(name);
                let paths = if is_glob { self.folder().glob(name)? } else { Vec::new() };
                if paths.is_empty() {
                    if error == FileError::NotGiven || name.contains("://") {
                        inputs.lacks_file = true;
                    } else {
                        inputs.missing = Some(name.into());
                    }
                    return Ok(());
                }
                for word in &mut inputs.words {
                    *word = word.replace(name, &paths.join(","));
                }
                for name in paths {
                    self.gather(&FileName { name, is_manifest: true, recursive: file.recursive }, inputs)?;
                }
            }
        }
        Ok(())
    }

    fn gather_folder(&mut self, file: &FileName, inputs: &mut Inputs) -> Run<()> {
        let folder = self.folder();
        let prefix = match file.name.trim_start_matches("./").trim_end_matches('/') {
            "" | "." => String::new(),
            plain => format!("{plain}/"),
        };
        for inner in folder.files_in(&file.name, file.recursive)? {
            let path = format!("{prefix}{inner}");
            let is_read = !file.is_manifest || MANIFEST_ENDINGS.iter().any(|ending| path.ends_with(ending));
            let text = if is_read { folder.read("kubectl", &path)?.to_string() } else { String::new() };
            inputs.files.push((path, text));
        }
        Ok(())
    }
}

/// Runs an editor on a copy of the session, with no cluster.
fn edit(
    session: &Session,
    files: &dyn FileSource,
    script: &Arc<Source>,
    command: &str,
    text: &str,
) -> Result<String, String> {
    const PATH: &str = "/tmp/kubectl-edit.yaml";
    let mut session = session.clone();
    session.files.write(PATH, text.into());
    let mut host = EditorHost::default();
    let mut shell = Interpreter::new(&mut session, &mut host, files, script.clone());
    let result = shell.run_text(&format!("{command} {PATH}"));
    let saved = session.files.read(files, PATH);
    match (host.unanswered, result, saved) {
        (Some(why), ..) => Err(why),
        (None, Ok(Status::SUCCESS), Ok(saved)) => Ok(saved.to_string()),
        _ => Err("An editor that fails is not modelled.".into()),
    }
}

#[derive(Default)]
struct EditorHost {
    unanswered: Option<String>,
}

impl Host for EditorHost {
    fn needs(&self, _: &[String]) -> Option<Needs> {
        None
    }

    fn leave_unanswered(&mut self, problem: Problem, _: bool) {
        self.unanswered.get_or_insert(problem.message);
    }

    fn call(&mut self, _: Call) -> Answer {
        Answer::default()
    }

    fn begin_step(&mut self, _: &Place) {}

    fn end_step(&mut self, _: Option<Status>, _: bool) {}

    fn skip(&mut self, _: &Place) {}

    fn print(&mut self, _: Printed) {}

    fn sleep(&mut self, _: i64) {}

    fn now(&mut self) -> Time {
        Time::default()
    }

    fn work_done(&self) -> usize {
        0
    }
}
