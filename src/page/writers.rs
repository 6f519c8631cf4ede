//! What the "Two writers" view shows.

use super::comparison::Comparison;
use super::status::Status;
use super::work::{self, Replier, Report};
use crate::explain::{Prepared, describe_place, read_one, shown};
use crate::report::{Format, Mode, PatchType, Problem};
use crate::scenario::writers::{self, Client, Exchange, Loss, Manner, Race};
use crate::share::Params;
use crate::text;
use crate::value::{Value, text_of};
use borsh::{BorshDeserialize, BorshSerialize};

/// The value of `type` for a full update.
pub const UPDATE: &str = "update";

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct WritersReport(pub Result<Story, Problem>);

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct Story {
    pub steps: Vec<Step>,
    /// The step on show, from 1.
    pub current: usize,
    /// A's copy, the server and B's copy at that step.
    pub columns: Vec<Column>,
    pub verdict: Verdict,
    /// The verdict in a few words, then its grounds.
    pub headline: String,
    pub details: Vec<String>,
    pub unchecked: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Verdict {
    BothKept,
    Refused,
    Lost,
}

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct Step {
    pub title: String,
    pub client: Client,
    pub request: String,
    pub body: Option<String>,
    pub status: Status,
    /// What became of the `resourceVersion`.
    pub version: String,
}

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct Column {
    /// None until the client has read. Marked against what the client read, or what the server held before this step.
    pub object: Option<Comparison>,
    pub version: String,
    pub is_stale: bool,
}

pub const QUESTIONS: &[Replier] = &[work::report::<WritersReport>];

impl Report for WritersReport {
    fn of(params: &Params) -> Self {
        Self(story(params))
    }

    fn unreadable(&self) -> Option<&Problem> {
        self.0.as_ref().err()
    }
}

pub fn manner(params: &Params) -> Manner {
    let patch_type = match params.text("type") {
        UPDATE => None,
        name => PatchType::from_name(name).or(Some(PatchType::Merge)),
    };
    Manner { patch_type, locks: params.flag("lock"), retries: params.flag("retry") }
}

fn story(params: &Params) -> Result<Story, Problem> {
    let setting = Prepared::new(read_one("document", params.text("document"), text::read)?, Some(Mode::Server), None)?;
    let [a, b] = ["a", "b"].map(|name| read_one(name, params.text(name), text::read_value));
    let (manner, format) = (manner(params), setting.source.format);
    let race = writers::race(setting.document(), [&a?.object.value, &b?.object.value], manner)?;
    let exchanges = &race.exchanges;
    let current = params.number("step").unwrap_or(usize::MAX).clamp(1, exchanges.len());
    let (verdict, headline, details) = judge(&race);
    Ok(Story {
        steps: (0..exchanges.len()).map(|index| step(&exchanges[..=index], manner, format)).collect(),
        current,
        columns: columns(&exchanges[..current], format),
        verdict,
        headline: headline.into(),
        details,
        unchecked: race.unchecked,
    })
}

fn version_of(object: &Value) -> &str {
    text_of(&object["metadata"]["resourceVersion"])
}

/// The last of `history`, which is not empty.
fn step(history: &[Exchange], manner: Manner, format: Format) -> Step {
    let (now, before) = (&history[history.len() - 1], &history[history.len().saturating_sub(2)]);
    let again = if history.len() > 4 { " again" } else { "" };
    let (verb, request) = match (&now.body, manner.patch_type) {
        (None, _) => ("reads", "GET".into()),
        (_, None) => ("writes", "PUT".into()),
        (_, Some(patch_type)) => ("writes", format!("PATCH {}", patch_type.content_type())),
    };
    let (old, new) = (version_of(&before.stored), version_of(&now.stored));
    Step {
        title: format!("{} {verb}{again}", now.client.name()),
        client: now.client,
        request,
        body: now.body.as_ref().map(|body| text::write(body, format)),
        status: now.refusal.as_ref().map_or(Status::accepted(Mode::Server), Status::refused),
        version: if old == new { new.into() } else { format!("{old} → {new}") },
    }
}

fn columns(history: &[Exchange], format: Format) -> Vec<Column> {
    let (now, before) = (&history[history.len() - 1], &history[history.len().saturating_sub(2)]);
    let column = |base: &Value, object: &Value, is_stale| Column {
        object: Some(Comparison::of(base, object, format, &[])),
        version: version_of(object).into(),
        is_stale,
    };
    let of_client = |client: Client| {
        let own = history.iter().rev().filter(|exchange| exchange.client == client);
        let (read, last) = (own.clone().find(|exchange| exchange.body.is_none()), own.clone().next());
        let has_written = last.is_some_and(|last| last.body.is_some() && last.refusal.is_none());
        match read.zip(now.copies[client as usize].as_ref()) {
            Some((read, copy)) => {
                column(&read.stored, copy, !has_written && version_of(copy) != version_of(&now.stored))
            }
            None => Column { object: None, version: String::new(), is_stale: false },
        }
    };
    vec![of_client(Client::A), column(&before.stored, &now.stored, false), of_client(Client::B)]
}

const MAX_LOSSES_TOLD: usize = 5;

fn judge(race: &Race) -> (Verdict, &'static str, Vec<String>) {
    let last_write = |client| race.exchanges.iter().rfind(|it| it.client == client && it.body.is_some());
    let refused =
        [Client::B, Client::A].into_iter().filter_map(|client| Some((client, last_write(client)?.refusal.as_ref()?)));
    let mut details: Vec<_> = race.losses.iter().take(MAX_LOSSES_TOLD).map(describe_loss).collect();
    details.extend(refused.clone().map(|(client, problem)| match problem.code {
        Some(409) => {
            format!("{} is told that its copy is stale, so nothing is lost silently. It can retry.", client.name())
        }
        _ => format!("The server refuses {}'s write, so its edit is not stored.", client.name()),
    }));
    let (verdict, headline) = match race.losses.first() {
        Some(loss) if loss.was_seen => (Verdict::Refused, "The edits contradict each other"),
        Some(_) => (Verdict::Lost, "Lost update"),
        None if refused.count() > 0 => (Verdict::Refused, "One edit is refused"),
        None => (Verdict::BothKept, "Both edits survive"),
    };
    (verdict, headline, details)
}

fn describe_loss(loss: &Loss) -> String {
    let is_item = matches!(loss.place.0.last(), Some(crate::patch::Turn::Index(_)));
    let place = describe_place(&if is_item { loss.place.parent() } else { loss.place.clone() });
    let value = loss.value.as_ref().map(|value| match value {
        Value::Array(items) if items.len() == 1 => shown(&items[0]),
        _ => shown(value),
    });
    let name = loss.client.name();
    let what = value
        .map_or(format!("{name}'s removal from {place} is undone"), |it| format!("{name}'s {it} in {place} is gone"));
    match (loss.was_seen, loss.client) {
        (true, _) => format!("{what}: A read it, and its edit overwrote it all the same."),
        (_, Client::B) => {
            format!("{what}. A wrote from a copy that it read before B's write, and nobody got an error.")
        }
        (_, Client::A) => format!("{what}: A's patch was made for a copy that is no longer what the server holds."),
    }
}
