//! The list of steps: each command with its whole answer, the controllers' steps after it, and what they all come to.

use super::current_step::CurrentStep;
use super::exchange::Exchange;
use super::standing::Standing;
use super::summary::{Heading, summary};
use crate::cluster::Actor;
use crate::explain::narration::{describe_race, describe_step, describe_writes};
use crate::report::count;
use crate::scenario::consequences::controllers_work;
use crate::scenario::{Entry, History, Verdict};
use borsh::{BorshDeserialize, BorshSerialize};
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;

const COMMANDS_PER_PAGE: usize = 50;
/// More of the controllers' steps than this after one command are folded, or listed this many at a time.
const STEPS_PER_PAGE: usize = 20;

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Timeline {
    pub step: usize,
    pub last_step: usize,
    /// The last step before the next command, or that of the next command's span if this is it.
    pub next_rest: usize,
    /// The newest command up to this step.
    pub cause: Option<String>,
    pub tally: Vec<(Standing, usize)>,
    pub rows: Vec<Row>,
    /// What the commands come to, as headings with their sentences. Empty if they wrote nothing.
    pub summary: Vec<(Heading, Vec<String>)>,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Row {
    Step(Box<Narration>),
    /// Steps that are not listed, and the one to go to for them.
    Fold {
        label: String,
        sentences: Vec<String>,
        target: usize,
    },
}

/// A step in words.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Narration {
    pub step: usize,
    pub actor: String,
    pub sentence: String,
    pub exchange: Option<Exchange>,
    /// How a real cluster may differ.
    pub race: Option<String>,
}

/// What is slow to work out about a history, and the same at each of its steps.
#[derive(Default)]
pub struct Accounts {
    /// By step.
    exchanges: RefCell<HashMap<usize, Exchange>>,
    /// By the first step of a span.
    work: RefCell<HashMap<usize, Vec<String>>>,
    summary: OnceCell<Vec<(Heading, Vec<String>)>>,
}

impl Timeline {
    pub(super) fn of(current: &CurrentStep, accounts: &Accounts) -> Self {
        let (history, step) = (&*current.history, current.step);
        let (turns, done) = (history.turns(usize::MAX), history.turns(step));
        // Span 0 is the start's.
        let first = done.len() - done.len() % COMMANDS_PER_PAGE;
        let starts: Vec<_> = [0].into_iter().chain(turns.iter().map(|turn| turn.step)).collect();
        let mut rows =
            Vec::from_iter((first > 0).then(|| fold(count(first - 1, "earlier command"), starts[first] - 1)));
        starts
            .iter()
            .skip(first)
            .take(COMMANDS_PER_PAGE)
            .for_each(|start| accounts.list(history, *start, step, &mut rows));
        let next = first + COMMANDS_PER_PAGE;
        rows.extend(starts.get(next).map(|start| fold(count(starts.len() - next, "later command"), *start)));
        Self {
            step,
            last_step: history.last_step(),
            next_rest: *history.span((step + 1).min(history.last_step())).end(),
            cause: done.last().map(|turn| turn.played.typed.clone()),
            tally: current.summary(),
            rows,
            summary: accounts.summary.get_or_init(|| summary(history)).clone(),
        }
    }

    pub fn current(&self) -> Option<&Narration> {
        self.rows.iter().find_map(|row| match row {
            Row::Step(narration) if narration.step == self.step => Some(&**narration),
            _ => None,
        })
    }
}

fn fold(label: String, target: usize) -> Row {
    Row::Fold { label, sentences: Vec::new(), target }
}

impl Accounts {
    /// Adds the rows of the span that begins at `start`. A runbook's are folded unless one of them is looked at.
    fn list(&self, history: &History, start: usize, current: usize, rows: &mut Vec<Row>) {
        let (first, last) = (start + 1, *history.span(start).end());
        let row = |step| Row::Step(self.narrate(history, step).into());
        rows.push(row(start));
        let most = if history.turns(usize::MAX).len() > 2 { 3 } else { STEPS_PER_PAGE };
        if last - start <= most {
            rows.extend((first..=last).map(row));
        } else if (first..last).contains(&current) {
            let from = current - (current - first) % STEPS_PER_PAGE;
            let to = last.min(from + STEPS_PER_PAGE - 1);
            rows.extend((from > first).then(|| fold(count(from - first, "earlier step"), from - 1)));
            rows.extend((from..=to).map(row));
            rows.extend((to < last).then(|| fold(count(last - to, "later step"), to + 1)));
        } else {
            let mut work = self.work.borrow_mut();
            let sentences = work.entry(start).or_insert_with(|| controllers_work(history, first..=last)).clone();
            rows.push(Row::Fold {
                label: format!("{} of the controllers", count(last - start, "step")),
                sentences,
                target: first,
            });
            rows.extend((current == last).then(|| row(last)));
        }
    }

    fn narrate(&self, history: &History, step: usize) -> Narration {
        let told =
            |actor: &str, sentence| Narration { step, actor: actor.into(), sentence, exchange: None, race: None };
        match history.entry(step) {
            Entry::Start => {
                let given = history.start().objects().filter(|(_, object)| !object.is_ghost()).count();
                let is_idle = history.turns(usize::MAX).is_empty() && given > 0;
                let hint = if is_idle { " Select one and delete it, type a command, or paste a runbook." } else { "" };
                told("start", format!("{}, as pasted.{hint}", count(given, "object")))
            }
            Entry::Controller(it) => Narration {
                race: it.race.map(|race| describe_race(race).into()),
                ..told(it.reason.actor().name(), describe_step(history.end(), it))
            },
            Entry::Command(turn) => {
                let mut exchanges = self.exchanges.borrow_mut();
                let exchange = exchanges.entry(step).or_insert_with(|| Exchange::in_history(history, turn)).clone();
                let (actor, sentence) = match turn.played.verdict {
                    Verdict::Skipped => {
                        ("shell", "Does not run this line, because of how an earlier one ended.".into())
                    }
                    Verdict::Unanswered => ("kubedry", "Goes on as if this line had changed nothing.".into()),
                    _ => {
                        let sentence = describe_writes(&turn.played.reply.effects);
                        (Actor::ApiServer.name(), sentence.unwrap_or_else(|| "Nothing changes.".into()))
                    }
                };
                let race = (turn.is_early && turn.played.reply.wrote()).then(|| {
                    "A real cluster may differ: this command races with controllers that have not finished.".into()
                });
                Narration { exchange: Some(exchange), race, ..told(actor, sentence) }
            }
        }
    }
}
