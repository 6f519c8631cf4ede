//! Command lines sent from the step on show.

use super::cache;
use super::current_step::CurrentStep;
use super::exchange::Exchange;
use super::params::with_commands;
use crate::kubectl::Input;
use crate::page::action::Action;
use crate::page::work::Question;
use crate::report::Problem;
use crate::scenario::{Runbook, uninstall};
use crate::share::Params;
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
    Aside(Box<Exchange>),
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
        let mut commands = history.branch(step, &text);
        if let Self::Now(_) = self {
            let mut runbook = Runbook::read(&text);
            let first = runbook.play_next(&mut history.cluster(step), Input::default());
            if let Some(played) = first.filter(|it| it.reply.effects.is_empty() && !runbook.has_more()) {
                let unknown = history.turns(step).iter().rfind(|turn| turn.played.may_have_written());
                let depends_on = unknown.map(|turn| turn.played.line);
                return Ok(Ran::Aside(Exchange { depends_on, ..Exchange::of(&played) }.into()));
            }
        } else if let Some(last) = commands.last_mut() {
            last.cut = None;
        }
        let changes = with_commands(&commands);
        let changes = if params.text("panel") == "delete" { changes.with("panel", "") } else { changes };
        let drops_commands = history.turns(step).len() < history.turns(usize::MAX).len();
        Ok(Ran::Kept(Branch { changes: changes.0, cuts_at: drops_commands.then_some(step) }))
    }
}

impl Run {
    pub fn unanswered(&self, problem: Problem) -> Ran {
        let line = if let Self::Now(text) | Self::AtRest(text) = self { text } else { "" };
        Ran::Aside(Exchange::unanswered(line, problem).into())
    }
}

impl Ran {
    /// The answer to a line that failed.
    pub fn failure(&self) -> Option<&Exchange> {
        match self {
            Self::Kept(_) => None,
            Self::Aside(exchange) => exchange.error.as_ref().map(|_| &**exchange),
        }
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
