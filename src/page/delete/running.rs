//! Command lines sent from the step on show.

use super::cache;
use super::command_view::CommandView;
use super::current_step::CurrentStep;
use super::params::with_commands;
use crate::kubectl::{self, Error, ErrorKind, Pipeline, Reply};
use crate::page::action::Action;
use crate::page::work::Question;
use crate::report::Problem;
use crate::scenario::{Execution, History, uninstall};
use crate::share::Params;
use crate::shell::GivenFiles;
use borsh::{BorshDeserialize, BorshSerialize};

#[derive(Clone, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Run {
    /// One command or a script, at this very step.
    Now(String),
    /// The same, once the controllers have done what is due.
    AtRest(String),
    /// Deletes everything pasted.
    Uninstall,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Ran {
    /// The history goes on with the lines.
    Kept(Branch),
    /// A lone line that reaches no object, such as a `get` or a typo, is answered and not kept.
    Aside(Box<CommandView>),
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Branch {
    changes: Vec<(String, String)>,
    /// The step that it starts from, if later commands are dropped for it.
    cuts_at: Option<usize>,
}

impl Question for Run {
    type Answer = Ran;

    fn answer(&self, params: &Params) -> Result<Ran, Problem> {
        let CurrentStep { history, step, end_of_command, .. } = cache::current_step(params)?;
        let (text, step) = match self {
            Self::Now(text) => (text.clone(), step),
            Self::AtRest(text) => (text.clone(), end_of_command),
            Self::Uninstall => (uninstall::runbook(history.start()), end_of_command),
        };
        if text.is_empty() {
            return Err(Problem::new("There is nothing to delete: no object is pasted that an uninstall would take."));
        }
        let mut scripts = history.branch(step, &text);
        if let Self::Now(_) = self {
            if let Some(view) = aside(&history, step, &text) {
                return Ok(Ran::Aside(view.into()));
            }
        } else if let Some(last) = scripts.last_mut() {
            last.cut = None;
        }
        let mut changes = with_commands(&scripts);
        if params.text("panel") == "delete" {
            changes = changes.with("panel", "");
        }
        let drops_commands = history.next_command(step).is_some();
        Ok(Ran::Kept(Branch { changes: changes.0, cuts_at: drops_commands.then_some(step) }))
    }
}

/// The answer to a text, if it is a lone line that reaches no object, and leaves the shell and the clock as they are.
fn aside(history: &History, step: usize, text: &str) -> Option<CommandView> {
    let mut cluster = history.cluster(step);
    let mut session = history.session(step);
    let start = cluster.now();
    let (mut pipelines, ending) = kubectl::run_pipelines(&mut cluster, &mut session, text, &GivenFiles::default(), 2);
    let is_lone = pipelines.len() < 2 && (pipelines.is_empty() || ending.printed.is_empty());
    let pipeline =
        pipelines.pop().unwrap_or_else(|| Pipeline::joined(text, Vec::new(), &ending.printed, ending.status));
    let has_effect = !pipeline.reply.effects.is_empty() || pipeline.reply.changed_context || cluster.now() != start;
    if !is_lone || has_effect || session != history.session(step) {
        return None;
    }
    let execution = Execution::from(pipeline);
    let mut view = CommandView::aside(&execution);
    view.played.depends_on = history.unmodelled_line(step);
    Some(view)
}

impl Run {
    pub fn unanswered(&self, problem: Problem) -> Ran {
        let line = if let Self::Now(text) | Self::AtRest(text) = self { text } else { "" };
        let error = Error { kind: ErrorKind::Input, problem, may_write: false };
        let execution = Execution::of_line(line, Reply { error: Some(error), ..Reply::default() });
        Ran::Aside(CommandView::aside(&execution).into())
    }
}

impl Ran {
    pub fn has_failed(&self) -> bool {
        matches!(self, Self::Aside(view) if view.played.error.is_some())
    }
}

impl Branch {
    /// A history that drops later commands can be taken back.
    pub fn action(&self) -> Action {
        let changes = Params(self.changes.clone());
        match self.cuts_at {
            Some(step) => {
                Action::Rewrite { changes, message: format!("The commands after step {step} were replaced.") }
            }
            None => Action::Update(changes),
        }
    }
}
