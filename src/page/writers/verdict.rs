//! The outcome of a race, in words.

use crate::explain::{describe_place, shown};
use crate::patch::{ChangeKind, Place, Turn};
use crate::report::code;
use crate::scenario::writers::{Client, Finding, Method, Race};
use crate::server::{AdjustmentKind, Cause, Conflict};
use crate::value::Value;
use borsh::{BorshDeserialize, BorshSerialize};

const MAX_FINDINGS_SHOWN: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Verdict {
    BothKept,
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
        Some(Finding::Lost { was_seen: true, .. }) => (Verdict::Refused, "The edits contradict each other"),
        Some(Finding::Lost { .. } | Finding::Overruled { .. }) => (Verdict::Lost, "Lost update"),
        Some(Finding::Stray { .. }) => (Verdict::Lost, "A change that neither meant"),
        Some(Finding::Recreated { .. }) => (Verdict::Lost, "The object comes back"),
        Some(Finding::Ignored { .. }) if is_unchanged && is_ignored(Client::A) && is_ignored(Client::B) => {
            (Verdict::Lost, "Neither edit is stored")
        }
        Some(Finding::Ignored { .. }) => (Verdict::Lost, "Accepted, but not all of it is stored"),
        Some(_) if refusals > 1 => (Verdict::Refused, "Both edits are refused"),
        Some(_) => (Verdict::Refused, "One edit is refused"),
    };
    let mut details: Vec<_> =
        race.findings.iter().take(MAX_FINDINGS_SHOWN).map(|finding| describe(finding, method)).collect();
    if race.findings.len() > MAX_FINDINGS_SHOWN {
        details.push(format!("And {} more.", race.findings.len() - MAX_FINDINGS_SHOWN));
    }
    if let Some(removal) = race.steps.iter().find(|step| step.stored.is_none()) {
        details
            .push(format!("{}'s write takes off the last finalizer, so the object is deleted.", removal.client.name()));
    }
    Judgement { verdict, headline, details }
}

fn describe(finding: &Finding, method: Method) -> String {
    match finding {
        Finding::Lost { client, place, value, was_seen } => {
            let name = client.name();
            let place = list_or_field(place);
            let what = match value {
                Some(value) => format!("{name}'s {} in {place} is gone", item_or_value(value)),
                None => format!("{name}'s removal from {place} is undone"),
            };
            let why = match client {
                _ if method.is_apply() && value.is_none() => {
                    ": an apply removes only fields that the same manager applied before."
                }
                Client::B if method.is_apply() => ". A's apply took the field over.",
                _ if *was_seen => ": A read it, and its edit overwrote it all the same.",
                Client::B => ". A wrote from a copy that it read before B's write, and nobody got an error.",
                Client::A => ": A's patch was made for a copy that is no longer what the server holds.",
            };
            what + why
        }
        Finding::Overruled { client, place } => format!(
            "{} is not as {}'s edit has it. The copy that it read already had that value, and the other write changed it.",
            list_or_field(place),
            client.name()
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
        Finding::Stray { place, kind, value } => {
            let what = if *kind == ChangeKind::Removed { "loses" } else { "gets" };
            format!(
                "{} {what} {}, which neither edit asks for: A's patch was made for a list that B has since changed.",
                list_or_field(place),
                item_or_value(value)
            )
        }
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
        Value::Array(items) if items.len() == 1 => shown(&items[0]),
        _ => shown(value),
    }
}
