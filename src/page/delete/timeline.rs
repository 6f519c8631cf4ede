//! The transcript: each command with its whole answer, the controllers' steps after it, and what they all come to.

use super::command_view::CommandView;
use super::current_step::CurrentStep;
use super::standing::Standing;
use super::summary::{Heading, summary};
use crate::controllers::API_SERVER;
use crate::explain::narration::describe_writes;
use crate::report::count;
use crate::scenario::{CommandStep, History, StepKind, Verdict};
use borsh::{BorshDeserialize, BorshSerialize};
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;

const COMMANDS_PER_PAGE: usize = 50;
/// More of the controllers' steps than this after one command are folded, until one of them is looked at.
const STEPS_UNFOLDED: usize = 3;
const STEPS_PER_PAGE: usize = 20;

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Timeline {
    pub step: usize,
    pub last_step: usize,
    /// The last step before the next command, or that of the next command's span if this is it.
    pub next_rest: usize,
    /// The newest command up to this step.
    pub cause: Option<String>,
    /// Whether there is only the graph to look at, or the commands delete something, or something is terminating.
    pub needs_graph: bool,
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
    pub command: Option<CommandView>,
    /// How a real cluster may differ.
    pub race: Option<String>,
}

/// What is slow to work out about a history, and the same at each of its steps.
#[derive(Default)]
pub struct TimelineCache {
    /// By step.
    commands: RefCell<HashMap<usize, CommandView>>,
    /// By the first step of a span.
    controller_work: RefCell<HashMap<usize, Vec<String>>>,
    needs_graph: OnceCell<bool>,
    summary: OnceCell<Vec<(Heading, Vec<String>)>>,
}

impl Timeline {
    pub(super) fn of(current: &CurrentStep, cache: &TimelineCache) -> Self {
        let history = &*current.history;
        let step = current.step;
        Self {
            step,
            last_step: history.last_step(),
            next_rest: *history.span((step + 1).min(history.last_step())).end(),
            cause: history.commands_until(step).last().map(|command| command.execution.typed.clone()),
            needs_graph: *cache.needs_graph.get_or_init(|| needs_graph(history)),
            tally: current.summary(),
            rows: cache.rows(history, step),
            summary: cache.summary.get_or_init(|| summary(history)).clone(),
        }
    }

    pub fn current(&self) -> Option<&Narration> {
        self.rows.iter().find_map(|row| match row {
            Row::Step(narration) if narration.step == self.step => Some(&**narration),
            _ => None,
        })
    }
}

fn needs_graph(history: &History) -> bool {
    let mut writes = history.commands().iter().flat_map(|command| command.execution.own_writes());
    history.commands().is_empty()
        || writes.any(|write| write.after.as_ref().is_none_or(|object| object.is_terminating()))
        || history.start().objects().any(|(_, object)| object.is_terminating())
}

fn fold(label: String, target: usize) -> Row {
    Row::Fold { label, sentences: Vec::new(), target }
}

impl TimelineCache {
    /// The page of commands that the current step is on. The start counts as the first of them.
    fn rows(&self, history: &History, current: usize) -> Vec<Row> {
        let mut starts = vec![0];
        starts.extend(history.commands().iter().map(|command| command.step));
        let sent = history.commands_until(current).len();
        let first = sent - sent % COMMANDS_PER_PAGE;
        let next_page = first + COMMANDS_PER_PAGE;

        let mut rows = Vec::new();
        if first > 0 {
            rows.push(fold(count(first - 1, "earlier command"), starts[first] - 1));
        }
        for start in starts.iter().take(next_page).skip(first) {
            self.add_span(history, *start, current, &mut rows);
        }
        if let Some(start) = starts.get(next_page) {
            rows.push(fold(count(starts.len() - next_page, "later command"), *start));
        }
        rows
    }

    /// Adds the rows of the span that begins at `start`. Many steps are folded unless one of them is looked at.
    fn add_span(&self, history: &History, start: usize, current: usize, rows: &mut Vec<Row>) {
        let row = |step| Row::Step(self.narrate(history, step).into());
        rows.push(row(start));

        let first = start + 1;
        let last = *history.span(start).end();
        if last - start <= STEPS_UNFOLDED {
            rows.extend((first..=last).map(row));
        } else if (first..last).contains(&current) {
            let from = current - (current - first) % STEPS_PER_PAGE;
            let to = last.min(from + STEPS_PER_PAGE - 1);
            if from > first {
                rows.push(fold(count(from - first, "earlier step"), from - 1));
            }
            rows.extend((from..=to).map(row));
            if to < last {
                rows.push(fold(count(last - to, "later step"), to + 1));
            }
        } else {
            let mut known = self.controller_work.borrow_mut();
            let sentences = known.entry(start).or_insert_with(|| history.controller_work(first..=last)).clone();
            let label = format!("{} of the controllers", count(last - start, "step"));
            rows.push(Row::Fold { label, sentences, target: first });
            if current == last {
                rows.push(row(last));
            }
        }
    }

    fn narrate(&self, history: &History, step: usize) -> Narration {
        match history.kind_of(step) {
            StepKind::Start => Narration::new(step, "start", describe_start(history)),
            StepKind::Controller(controller) => Narration {
                race: controller.race.map(String::from),
                ..Narration::new(step, controller.actor.name, controller.sentence(history.end()))
            },
            StepKind::Command(command) => {
                let mut known = self.commands.borrow_mut();
                let view = known.entry(step).or_insert_with(|| CommandView::in_history(history, command));
                Narration { command: Some(view.clone()), ..narrate_command(command) }
            }
        }
    }
}

impl Narration {
    fn new(step: usize, actor: &str, sentence: impl Into<String>) -> Self {
        Self { step, actor: actor.into(), sentence: sentence.into(), command: None, race: None }
    }
}

fn describe_start(history: &History) -> String {
    let pasted = history.start().objects().filter(|(_, object)| object.is_given()).count();
    if pasted == 0 {
        return "An empty cluster.".into();
    }
    let mut sentence = format!("{}, as pasted.", count(pasted, "object"));
    if history.commands().is_empty() {
        sentence += " Select one and delete it, type a command, or paste a runbook.";
    }
    sentence
}

fn narrate_command(command: &CommandStep) -> Narration {
    let step = command.step;
    let reply = &command.execution.reply;
    let mut narration = match command.execution.verdict {
        Verdict::Skipped => {
            Narration::new(step, "shell", "Does not run this line, because of how an earlier one ended.")
        }
        Verdict::Unanswered => Narration::new(step, "kubedry", "Goes on as if this line had changed nothing."),
        Verdict::Accepted if command.execution.sent.is_none() => Narration::new(step, "shell", "Sends no request."),
        Verdict::Accepted | Verdict::Refused => {
            let sentence = describe_writes(&reply.effects).unwrap_or_else(|| "Nothing changes.".into());
            Narration::new(step, API_SERVER.name, sentence)
        }
    };
    if command.is_early && reply.wrote() {
        let race = "A real cluster may differ: this command races with controllers that have not finished.";
        narration.race = Some(race.into());
    }
    narration
}
