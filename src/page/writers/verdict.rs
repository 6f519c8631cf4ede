//! The outcome of a race, in words.

use crate::explain::{brief, describe_place};
use crate::patch::{Place, Turn};
use crate::report::{code, distinct};
use crate::scenario::writers::{Client, Finding, Method, Race};
use crate::server::{AdjustmentKind, Cause, Conflict};
use crate::value::Value;
use borsh::{BorshDeserialize, BorshSerialize};

#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Verdict {
    BothKept,
    /// The object is what the edits give in turn, but an index in one of them reached another entry than in its copy.
    Misdirected,
    /// Something is not stored, and a client knows it.
    Refused,
    /// Something is not as it was meant, and nobody got an error.
    Lost,
}

pub struct Judgement {
    pub verdict: Verdict,
    /// The verdict in a few words.
    pub headline: &'static str,
    /// Its grounds.
    pub details: Vec<String>,
}

pub fn judge(race: &Race, method: Method) -> Judgement {
    let is_ignored = |writer| {
        race.findings.iter().any(|finding| matches!(finding, Finding::Ignored { client, .. } if *client == writer))
    };
    let refusals = race.findings.iter().filter(|finding| matches!(finding, Finding::Refused { .. })).count();
    let is_unchanged = race.steps.first().map(|step| &step.stored) == race.steps.last().map(|step| &step.stored);
    let (verdict, headline) = match race.findings.first() {
        None => (Verdict::BothKept, "Both edits survive"),
        Some(Finding::OrderMatters { .. }) => (Verdict::BothKept, "Nothing is lost, and the later edit wins"),
        Some(Finding::Lost { .. }) => (Verdict::Lost, "Lost update"),
        Some(Finding::StaleIndex { .. }) => {
            (Verdict::Misdirected, "No write is lost, but an index reaches another entry")
        }
        Some(Finding::Recreated { .. }) => (Verdict::Lost, "The object comes back"),
        Some(Finding::Ignored { .. }) if is_unchanged && is_ignored(Client::A) && is_ignored(Client::B) => {
            (Verdict::Lost, "Neither edit is stored")
        }
        Some(Finding::Ignored { .. }) => (Verdict::Lost, "Accepted, but not all of it is stored"),
        Some(_) if refusals > 1 => (Verdict::Refused, "Both edits are refused"),
        Some(_) => (Verdict::Refused, "One edit is refused"),
    };
    let mut details = distinct(race.findings.iter().map(describe));
    if matches!(race.findings.first(), Some(Finding::Lost { .. })) {
        details.insert(1, why_lost(method).into());
    }
    if let Some(removal) = race.steps.iter().find(|step| step.stored.is_none()) {
        details
            .push(format!("{}'s write takes off the last finalizer, so the object is deleted.", removal.client.name()));
    }
    Judgement { verdict, headline, details }
}

fn why_lost(method: Method) -> &'static str {
    if method.is_apply() {
        "An apply removes only fields that the same manager applied before, and takes an atomic list whole."
    } else {
        "A wrote from a copy that it read before B's write, and nobody got an error."
    }
}

fn describe(finding: &Finding) -> String {
    match finding {
        Finding::Lost { client, place, expected, stored } => describe_loss(client.name(), place, expected, stored),
        Finding::OrderMatters { later, place } => format!(
            "{} is as if {} had edited last. In the other order, the edits give something else there.",
            list_or_field(place),
            later.name()
        ),
        Finding::Ignored { client, path, why } => {
            let why = match why {
                AdjustmentKind::UnknownField => "this kind has no such field",
                AdjustmentKind::StatusIgnored => "only the status subresource writes it",
                AdjustmentKind::OnlyStatusWritten => "the status subresource does not write it",
                _ => "the server sets it itself",
            };
            format!("The server drops {}'s {}: {why}.", client.name(), code(&path.to_string()))
        }
        Finding::StaleIndex { list, meant, reached } => format!(
            "A's patch was made for {} in {}, and reaches {}: B has since changed that list.",
            brief(meant),
            code(&list.to_string()),
            brief(reached)
        ),
        Finding::Refused { client, cause, conflicts } => describe_refusal(client.name(), cause, conflicts),
        Finding::CannotRedo { client, why } => {
            format!("{} reads again, and has nothing to send. {why}.", client.name())
        }
        Finding::Recreated { client } => {
            format!(
                "An apply creates what is missing, so {0}'s makes a new object with only {0}'s fields.",
                client.name()
            )
        }
    }
}

fn describe_loss(name: &str, place: &Place, expected: &Option<Value>, stored: &Option<Value>) -> String {
    let field = list_or_field(place);
    match (expected, stored) {
        (Some(expected), None) => format!("{name}'s {} in {field} is gone.", item_or_value(expected)),
        (Some(expected), Some(stored)) if expected != stored => {
            format!("{field} has {} in place of {name}'s {}.", brief(stored), brief(expected))
        }
        (None, Some(stored)) => {
            format!("{field} has {}, which the edits do not leave there when they take turns.", item_or_value(stored))
        }
        _ => format!("{name}'s order of {} is undone.", describe_place(&place.parent())),
    }
}

fn describe_refusal(name: &str, cause: &Cause, conflicts: &[Conflict]) -> String {
    match (cause, conflicts.first()) {
        (Cause::Conflict, _) => {
            format!("{name} is told that its copy is stale, so nothing is lost silently. It can retry.")
        }
        (Cause::NotFound, _) => format!("{name} finds the object gone."),
        (Cause::FieldConflicts, Some(Conflict { field, manager, .. })) => format!(
            "{name}'s apply would change {}, which {} owns. It can leave the field out, or force the apply.",
            code(field),
            code(&manager.name)
        ),
        _ => format!("The server refuses {name}'s write, so its edit is not stored."),
    }
}

/// An index says nothing once a list has changed.
fn list_or_field(place: &Place) -> String {
    match place.0.last() {
        Some(Turn::Index(_)) => describe_place(&place.parent()),
        _ => describe_place(place),
    }
}

fn item_or_value(value: &Value) -> String {
    match value {
        Value::Array(items) if items.len() == 1 => brief(&items[0]),
        _ => brief(value),
    }
}
