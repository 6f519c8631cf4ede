//! From the arguments to the job that they ask for, and to its exit status.

use super::arguments::{self, Flags, Job};
use super::check::check;
use super::files::{Files, cause, shown_name};
use super::help::help;
use super::host::Host;
use super::mask::{About, Mask};
use super::play::{Script, play};
use super::printer::Printer;
use super::why;
use crate::report::Problem;
use crate::scenario::{SecretValues, UNANSWERED};
use crate::shell::quote;
use serde_json::json;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Exit(u8),
    /// The arguments ask for the playground, which is for the host to serve.
    Serve,
}

/// Runs the command with the arguments after its name.
pub fn run(arguments: &[String], host: &dyn Host) -> Outcome {
    let mut printer = Printer::new(host);
    let answer = arguments::read(arguments).and_then(|(job, flags)| {
        let runbook = if let Job::Run(name) = &job { Some(name.as_str()) } else { None };
        let files = Files::new(host, &flags.files, runbook);
        answer(&job, &flags, host, &files, &mut printer).map_err(|problem| masked(problem, &flags, &files))
    });
    let outcome = answer.unwrap_or_else(|problem| {
        printer.complain(&problem);
        if arguments.iter().any(|word| word == "--json") {
            printer.json(&json!({"ok": false, "error": problem, "steps": [], "objects": []}));
        }
        Outcome::Exit(UNANSWERED)
    });
    let Err(error) = printer.finish() else { return outcome };
    printer.complain(&Problem::new(format!("The output cannot be written: {}", cause(&error))));
    // There is nowhere left to tell of a second failure.
    drop(printer.finish());
    Outcome::Exit(UNANSWERED)
}

fn answer(job: &Job, flags: &Flags, host: &dyn Host, files: &Files, printer: &mut Printer) -> Result<Outcome, Problem> {
    let status = match job {
        Job::Serve => return Ok(Outcome::Serve),
        Job::Help(command) => {
            printer.text(&help(command.as_deref()));
            0
        }
        Job::Version => {
            printer.line(env!("CARGO_PKG_VERSION"));
            0
        }
        Job::Why(words) => why::explain(words, flags, host, files, printer)?,
        Job::Check(pages) => check(pages, flags, host, files, printer)?,
        Job::Run(name) => {
            let script = Script { text: &files.named(name)?, file: Some(shown_name(name)), is_piped: false };
            play(&script, flags, host, files, printer)?
        }
        Job::Kubectl(words) => {
            let quoted: Vec<_> = words.iter().map(|word| quote(word)).collect();
            let is_piped = words.iter().any(|word| word.starts_with("-o") || word.starts_with("--output"));
            let script = Script { text: &format!("kubectl {}", quoted.join(" ")), file: None, is_piped };
            play(&script, flags, host, files, printer)?
        }
    };
    Ok(Outcome::Exit(status))
}

/// A complaint about a file may quote it.
fn masked(mut problem: Problem, flags: &Flags, files: &Files) -> Problem {
    Mask::of(flags, &SecretValues::default(), files, &[], None).text(&mut problem.message, About::Secret);
    problem
}
