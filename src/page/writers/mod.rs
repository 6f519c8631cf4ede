//! What the "Two writers" view shows.

mod verdict;

use verdict::Judgement;
pub use verdict::Verdict;

use super::comparison::Comparison;
use super::patch::{Choices, pick_beside};
use super::status::Status;
use super::work::{self, Replier, Report};
use crate::apiserver::Outcome;
use crate::explain::{Prepared, named_by_patch, read_one};
use crate::page::release;
use crate::report::{Advice, Caveat, Format, Mode, PatchType, Problem, Subresource};
use crate::scenario::writers::{self, Client, Method, RaceStep};
use crate::share::Params;
use crate::text::{self, Object};
use crate::value::Value;
use crate::value::edit::text_at;
use borsh::{BorshDeserialize, BorshSerialize};

/// The value of `type` for a full update.
pub const UPDATE: &str = "update";
pub const QUESTIONS: &[Replier] = &[work::report::<WritersReport>];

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
    /// About the texts themselves.
    pub notes: Vec<Advice>,
    pub caveats: Vec<Caveat>,
    /// Whether it is a custom resource whose definition is missing.
    pub is_custom: bool,
    pub choices: Choices,
}

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct Step {
    pub title: String,
    pub client: Client,
    pub request: String,
    pub body: Option<String>,
    pub status: Status,
    pub warnings: Vec<String>,
    pub advice: Vec<Advice>,
    /// What became of the object's `resourceVersion`.
    pub version: String,
}

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct Column {
    /// Marked against what the client read, or what the server held before this step. None until the client has
    /// read, and once the server's object is gone.
    pub object: Option<Comparison>,
    pub version: String,
    pub is_stale: bool,
}

impl Report for WritersReport {
    fn of(params: &Params) -> Self {
        Self(story(params))
    }

    fn unreadable(&self) -> Option<&Problem> {
        self.0.as_ref().err()
    }
}

pub fn method(params: &Params) -> Method {
    let patch_type = match params.text("type") {
        UPDATE => None,
        name => PatchType::from_name(name).or(Some(PatchType::Merge)),
    };
    Method {
        patch_type,
        subresource: Subresource::from_name(params.text("subresource"))
            .filter(|subresource| *subresource == Subresource::Status),
        locks: params.flag("lock"),
        retries: params.flag("retry"),
        forces: params.flag("force"),
    }
}

fn story(params: &Params) -> Result<Story, Problem> {
    let read_edit = |client: Client| read_one(client.input(), params.text(client.input()), text::read_value);
    let named_by_edit =
        |objects: &[Object]| ["a", "b"].into_iter().find_map(|edit| named_by_patch(objects, params.text(edit)));
    let (document, choices) = pick_beside(params, "document", &named_by_edit)?;
    let mut prepared = Prepared::new(release::named(params), document, Some(Mode::Server), params.filled("schema"))?;
    prepared.set_complete(params.flag("complete"));
    let a = read_edit(Client::A)?;
    let b = read_edit(Client::B)?;
    let method = method(params);
    let format = prepared.source.format;
    let race = writers::race(&prepared, [&a.object.value, &b.object.value], method)?;
    let steps = &race.steps;
    let current = params.number("step").unwrap_or(usize::MAX).clamp(1, steps.len());
    let Judgement { verdict, headline, details } = verdict::judge(&race, method);
    let last_caveats = steps.iter().map(|step| &step.review.caveats).rfind(|caveats| !caveats.is_empty());
    Ok(Story {
        steps: (0..steps.len()).map(|index| step(&steps[..=index], method, format)).collect(),
        current,
        columns: columns(&steps[..current], format),
        verdict,
        headline: headline.into(),
        details,
        notes: [&prepared.source.notes[..], &a.notes, &b.notes].concat(),
        caveats: last_caveats.cloned().unwrap_or_default(),
        is_custom: prepared.release.kind_of(prepared.document()).is_none() && prepared.definition.is_none(),
        choices,
    })
}

fn version_of(object: &Value) -> &str {
    text_at(object, "metadata.resourceVersion")
}

/// The last step of a history that is not empty, and the one before it.
fn last_two(history: &[RaceStep]) -> (&RaceStep, &RaceStep) {
    (&history[history.len() - 1], &history[history.len().saturating_sub(2)])
}

fn step(history: &[RaceStep], method: Method, format: Format) -> Step {
    let (now, before) = last_two(history);
    let again = if history.len() > 4 { " again" } else { "" };
    let endpoint = method.subresource.map(|subresource| format!(" /{}", subresource.name())).unwrap_or_default();
    let verb = if now.body.is_none() { "reads" } else { "writes" };
    let request = match method.patch_type {
        _ if now.body.is_none() => "GET".into(),
        None => format!("PUT{endpoint}"),
        Some(patch_type) => format!("PATCH{endpoint} {}", patch_type.content_type()),
    };
    let status = match &now.result {
        Ok(Outcome::Created) => {
            Status { label: "201 Created".into(), code: Some(201), ..Status::accepted(Mode::Server) }
        }
        Ok(_) => Status::accepted(Mode::Server),
        Err(problem) => Status::refused(problem),
    };
    let version = match [before, now].map(|step| step.stored.as_ref().map(version_of)) {
        [_, None] => "object gone".into(),
        [Some(old), Some(new)] if old != new => format!("version {old} → {new}"),
        [_, Some(new)] => format!("version {new}"),
    };
    Step {
        title: format!("{} {verb}{again}", now.client.name()),
        client: now.client,
        request,
        body: now.body.as_ref().map(|body| text::write(body, format)),
        status: status.doubting(&now.review.caveats),
        warnings: now.review.warnings.clone(),
        advice: now.review.advice.clone(),
        version,
    }
}

fn columns(history: &[RaceStep], format: Format) -> Vec<Column> {
    let (now, before) = last_two(history);
    let column = |base: Option<&Value>, object: Option<&Value>, is_stale| Column {
        object: object.map(|object| Comparison::of(base.unwrap_or(object), object, format, &[])),
        version: object.map(version_of).unwrap_or_default().into(),
        is_stale,
    };
    let of_client = |client: Client| {
        let mut own = history.iter().rev().filter(|step| step.client == client);
        let has_written = own.clone().next().is_some_and(|last| last.body.is_some() && last.result.is_ok());
        let read = own.find(|step| step.body.is_none());
        let copy = now.copies[client as usize].as_ref();
        let is_behind = copy.is_some() && copy.map(version_of) != now.stored.as_ref().map(version_of);
        column(read.and_then(|read| read.stored.as_ref()), copy, is_behind && !has_written)
    };
    vec![of_client(Client::A), column(before.stored.as_ref(), now.stored.as_ref(), false), of_client(Client::B)]
}
