//! Command lines sent from the step on show.

use super::cache;
use super::command_view::CommandView;
use super::current_step::CurrentStep;
use super::opened_text::OpenedText;
use super::params::{command_inserted, with_commands};
use crate::apiserver::Request;
use crate::kubectl::{self, Error, ErrorKind, Pipeline, Reply};
use crate::page::action::Action;
use crate::page::work::Question;
use crate::report::Problem;
use crate::scenario::lines::Operation;
use crate::scenario::{Execution, History, Verdict, uninstall};
use crate::share::Params;
use crate::shell::GivenFiles;
use borsh::{BorshDeserialize, BorshSerialize};
use std::sync::Arc;

#[derive(Clone, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Run {
    /// One command or a script, at this very step.
    Now(String),
    /// The same, once the controllers have done what is due.
    AtRest(String),
    /// Deletes everything pasted.
    Uninstall,
    /// Saves what is in the editor. If a part of that would fail, it is only answered.
    Save(OpenedText),
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Ran {
    /// The history goes on with the lines.
    Kept(Branch),
    /// A lone line that fails, or that looks at an earlier step, is answered and not kept.
    Aside(Box<CommandView>),
    /// The line asks for an editor.
    Opened(OpenedText),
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
            Self::Now(text) => match unkept(&history, step, text) {
                Some(answer) => return Ok(answer),
                None => (text.clone(), step),
            },
            Self::AtRest(text) => (text.clone(), end_of_command),
            Self::Uninstall => (uninstall::runbook(history.start()), end_of_command),
            Self::Save(opened) => {
                if let Some(index) = opened.needed_by() {
                    let changes = command_inserted(params, index, &opened.script_to_save());
                    return Ok(Ran::Kept(Branch { changes: changes.0, cuts_at: None }));
                }
                match lines_to_save(&history, step, opened) {
                    Ok(lines) => (lines, step),
                    Err(view) => return Ok(Ran::Aside(view)),
                }
            }
        };
        if text.is_empty() {
            return Err(Problem::new("There is nothing to delete: no object is pasted that an uninstall would take."));
        }
        let mut scripts = history.branch(step, &text);
        if matches!(self, Self::AtRest(_) | Self::Uninstall)
            && let Some(last) = scripts.last_mut()
        {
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

/// What comes of a text that does not enter the history. A line that prints something at the last step enters it.
fn unkept(history: &History, step: usize, text: &str) -> Option<Ran> {
    let session = history.session(step);
    if let Some(opened) = OpenedText::of_file(&session, text) {
        return Some(Ran::Opened(opened));
    }
    let view = aside(history, step, text)?;
    let played = &view.played;
    if played.verdict == Verdict::Unanswered
        && let Some(opened) = OpenedText::of_objects(&mut history.cluster(step), &session, text)
    {
        return Some(Ran::Opened(opened));
    }
    let is_kept = played.ok && !played.output.is_empty() && step == history.last_step();
    (!is_kept).then(|| Ran::Aside(view.into()))
}

/// An edit of objects is kept as the patches that it sent. Its text would not fit them once an earlier command changes.
fn lines_to_save(history: &History, step: usize, opened: &OpenedText) -> Result<String, Box<CommandView>> {
    let script = opened.script_to_save();
    let mut cluster = history.cluster(step);
    let whole = kubectl::run_whole(&mut cluster, &mut history.session(step), &script, &GivenFiles::default());
    let reply = &whole.reply;
    if reply.error.is_none() && !opened.is_of_objects() {
        return Ok(script);
    }
    if reply.error.is_some() || reply.effects.is_empty() {
        let mut view = CommandView::aside(&Execution::from(whole));
        view.played.command = opened.title().into();
        return Err(view.into());
    }
    let patch = |request: &Arc<Request>| {
        let effect = reply.effects.iter().find(|effect| effect.write.identity.id == request.identity.id)?;
        Some(Operation::of_patch(request)?.line(cluster.store(), &[effect.write.key]))
    };
    Ok(reply.writes.iter().filter_map(patch).collect::<Vec<_>>().join("\n"))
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
    view.lacking = OpenedText::of_lacking(&execution, None, &session);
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
