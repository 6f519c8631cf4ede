//! The requests of a race, in their order.

use super::client::{Client, Method, edited};
use super::findings::Finding;
use super::serial::{Edited, Serial};
use super::setup::server_with;
use super::stale_index::stale_index;
use crate::apiserver::{ApiServer, Evidence, Identity, Outcome, Request, Verb};
use crate::explain::{self, Input, Prepared, Proposal, Review, Subject};
use crate::report::{PatchType, Problem};
use crate::schema::{Definition, Shape};
use crate::server::{Cause, Conflict, Status};
use crate::value::{Value, items_of, text_of};
use std::sync::Arc;

/// One request, and where everyone stands after it.
pub struct RaceStep {
    pub client: Client,
    /// None for a read.
    pub body: Option<Value>,
    pub result: Result<Outcome, Problem>,
    pub review: Review,
    /// None once the object is gone.
    pub stored: Option<Value>,
    /// A's and B's.
    pub copies: [Option<Value>; 2],
}

pub struct Race {
    pub steps: Vec<RaceStep>,
    /// The gravest first. Empty if the outcome is what the edits give in either order.
    pub findings: Vec<Finding>,
}

/// The error is about a text: the document, or an edit that never applied.
pub fn race(prepared: &Prepared, edits: [&Value; 2], method: Method) -> Result<Race, Problem> {
    let (server, identity) = server_with(prepared).map_err(|problem| problem.in_input("document"))?;
    let api_version = text_of(&prepared.document()["apiVersion"]);
    let definition = prepared.definition.as_ref();
    let mut writers =
        Writers { server, identity, api_version, definition, edits, method, steps: Vec::new(), copies: [None, None] };
    writers.read(Client::A);
    writers.read(Client::B);
    let mut accepted = Vec::new();
    let mut failures = Vec::new();
    for client in [Client::B, Client::A] {
        let mut written = writers.write(client).map_err(|why| Problem::new(why).at(1, 1).in_input(client.input()))?;
        if method.retries && matches!(written, Written::Refused { cause: Cause::Conflict, .. }) {
            writers.read(client);
            match writers.write(client) {
                Ok(second) => written = second,
                Err(why) => {
                    failures.push(Finding::CannotRedo { client, why });
                    continue;
                }
            }
        }
        match written {
            Written::Refused { cause, conflicts } => failures.push(Finding::Refused { client, cause, conflicts }),
            Written::Accepted(Outcome::Created) => failures.push(Finding::Recreated { client }),
            Written::Accepted(_) => accepted.push(client),
        }
    }
    let is_recreated = failures.iter().any(|failure| matches!(failure, Finding::Recreated { .. }));
    let mut findings = if is_recreated { Vec::new() } else { writers.judge(&accepted) };
    findings.append(&mut failures);
    Ok(Race { steps: writers.steps, findings })
}

/// The two clients, and the server that they write to.
struct Writers<'a> {
    server: ApiServer,
    identity: Arc<Identity>,
    api_version: &'a str,
    definition: Option<&'a Definition>,
    edits: [&'a Value; 2],
    method: Method,
    steps: Vec<RaceStep>,
    copies: [Option<Value>; 2],
}

enum Written {
    Accepted(Outcome),
    Refused { cause: Cause, conflicts: Vec<Conflict> },
}

impl Writers<'_> {
    fn request(&self, verb: Verb) -> Request {
        Request { api_version: Some(self.api_version.into()), ..Request::new(self.identity.clone(), verb) }
    }

    fn write_request(&self, client: Client, verb: Verb) -> Request {
        Request {
            subresource: self.method.subresource,
            field_manager: Some(client.field_manager().into()),
            force: self.method.forces && matches!(verb, Verb::Patch(PatchType::Apply, _)),
            ..self.request(verb)
        }
    }

    fn get(&self) -> Option<Value> {
        let accepted = self.server.dry_run(&self.request(Verb::Get)).accepted().ok()?;
        Some(accepted.object.value())
    }

    fn read(&mut self, client: Client) {
        self.copies[client as usize] = self.get();
        self.record(client, None, Ok(Outcome::Read), Review::default());
    }

    /// The error says why the client had nothing to send.
    fn write(&mut self, client: Client) -> Result<Written, String> {
        let release = self.server.release();
        let original = self.copies[client as usize].clone().unwrap_or_default();
        let edit = self.edits[client as usize];
        let copy = edited(release, &original, edit, self.definition)
            .map_err(|why| format!("The edit does not apply to {}'s copy: {why}", client.name()))?;
        let request = self.write_request(client, self.method.verb(release, &original, edit, &copy)?);
        let proposal = Proposal::of(&request).unwrap_or_default();
        let response = self.server.request(&request);
        let result = response.accepted();
        let review = response.evidence.as_deref().map(|evidence| self.review(&proposal, evidence)).unwrap_or_default();
        let outcome = result.as_ref().map(|accepted| accepted.outcome).map_err(Status::problem);
        self.copies[client as usize] = Some(copy);
        self.record(client, Some(proposal.patch), outcome, review);
        Ok(match result {
            Ok(accepted) => Written::Accepted(accepted.outcome),
            Err(status) => {
                let applied = response.evidence.and_then(|evidence| evidence.answer.applied);
                Written::Refused { cause: status.cause, conflicts: applied.unwrap_or_default().conflicts }
            }
        })
    }

    fn review(&self, proposal: &Proposal, evidence: &Evidence) -> Review {
        let document = if evidence.document.is_null() { &proposal.patch } else { &evidence.document };
        let subject = Subject::on(&self.server, &self.identity, document, evidence.definition.as_deref());
        explain::review(&subject, proposal, &evidence.answer, &Input::new("", "").whole())
    }

    /// What there is to say about the stored object, once the writes of `accepted` are in.
    fn judge(&self, accepted: &[Client]) -> Vec<Finding> {
        let Some(first) = self.steps.first().and_then(|step| step.stored.as_ref()) else { return Vec::new() };
        let shape = self.server.release().shape_of(first, self.definition);
        let serial = Serial { shape, first, edit: &|client, object| self.alone(client, object) };
        let mut findings = self.get().map(|last| serial.compare(accepted, &last)).unwrap_or_default();
        findings.extend(accepted.iter().flat_map(|client| serial.ignored(*client)));
        findings.extend(self.stale_index(first, shape));
        findings.sort_by_key(|finding| matches!(finding, Finding::OrderMatters { .. }));
        findings
    }

    /// Only a JSON Patch that A sent without reading again, and that was accepted, can have one.
    fn stale_index(&self, first: &Value, shape: Shape) -> Option<Finding> {
        let [_, _, of_b, of_a] = &self.steps[..] else { return None };
        if self.method.patch_type != Some(PatchType::Json) || of_a.result.is_err() {
            return None;
        }
        let apply = |object: &Value, operation: &Value| self.with_operation(object, operation);
        stale_index(of_a.body.as_ref()?, first, of_b.stored.as_ref()?, shape, &apply)
    }

    fn with_operation(&self, object: &Value, operation: &Value) -> Option<Value> {
        edited(self.server.release(), object, &vec![operation.clone()].into(), self.definition).ok()
    }

    /// Of an edit that does not apply as a whole, the operations that do are made.
    fn alone(&self, client: Client, object: &Value) -> Edited {
        let edit = self.edits[client as usize];
        let whole = edited(self.server.release(), object, edit, self.definition).ok();
        let applies = whole.is_some();
        let try_on = |object: Value, operation: &Value| self.with_operation(&object, operation).unwrap_or(object);
        let typed = whole.unwrap_or_else(|| items_of(edit).iter().fold(object.clone(), try_on));
        let answer = self.server.rehearse(Some(object), &self.write_request(client, Verb::Update(typed.clone())));
        Edited {
            stored: answer.outcome().unwrap_or(&typed).clone(),
            is_whole: applies && answer.result.is_ok(),
            adjustments: answer.adjustments,
            typed,
        }
    }

    fn record(&mut self, client: Client, body: Option<Value>, result: Result<Outcome, Problem>, review: Review) {
        let stored = self.get();
        self.steps.push(RaceStep { client, body, result, review, stored, copies: self.copies.clone() });
    }
}
