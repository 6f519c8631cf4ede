//! Command lines sent from the step on show.

use super::history::Exchange;
use super::moment::Moment;
use super::{played, with_commands};
use crate::kubectl::verbs::Reply;
use crate::page::action::Action;
use crate::page::work::Question;
use crate::report::Problem;
use crate::share::Params;
use borsh::{BorshDeserialize, BorshSerialize};

#[derive(Clone, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Run(pub Vec<String>);

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Ran {
    /// The history goes on with the lines.
    Kept(Branch),
    /// A lone line that reaches no object, such as a `get` or a typo, is answered and not kept.
    Aside(Exchange),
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
        let Moment { history, step, .. } = played::moment(params)?;
        if let [line] = &self.0[..] {
            let reply = history.simulation(step).run(line);
            if reply.effects.is_empty() {
                return Ok(Ran::Aside(Exchange::of(line, &reply)));
            }
        }
        let changes = with_commands(&history.branch(step, &self.0));
        let changes = if params.text("panel") == "delete" { changes.with("panel", "") } else { changes };
        let drops_commands = history.commands(step).count() < history.commands(usize::MAX).count();
        Ok(Ran::Kept(Branch { changes: changes.0, cuts_at: drops_commands.then_some(step) }))
    }
}

impl Run {
    pub fn refused(&self, problem: Problem) -> Ran {
        Ran::Aside(Exchange::of(&self.0.join("\n"), &Reply { error: Some(problem), ..Reply::default() }))
    }
}

impl Ran {
    pub fn error(&self) -> Option<&Problem> {
        match self {
            Self::Kept(_) => None,
            Self::Aside(exchange) => exchange.error.as_ref(),
        }
    }
}

impl Branch {
    /// A history that drops later commands can be taken back.
    pub fn action(&self) -> Action {
        let changes = Params(self.changes.clone());
        match self.cuts_at {
            Some(step) => Action::Rewrite { changes, message: format!("A new history starts from step {step}.") },
            None => Action::Update(changes),
        }
    }
}
