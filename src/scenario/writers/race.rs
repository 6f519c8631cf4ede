//! The requests of a race, in their order.

use super::client::{Client, Method, edited};
use super::findings::{Finding, Intent, compare};
use super::setup::server_with;
use crate::apiserver::{Accepted, ApiServer, Evidence, Identity, Outcome, Request, Verb};
use crate::explain::{self, Input, Proposal, Review, Subject};
use crate::report::{PatchType, Problem};
use crate::schema::{Definition, Release};
use crate::server::{Cause, Conflict, Status};
use crate::value::{Value, text_of};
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
    /// How the outcome falls short of the two edits. Empty if it is just what both meant.
    pub findings: Vec<Finding>,
}

/// `stored` has a `resourceVersion`. The error is about a text: the object, or an edit that never applied.
pub fn race(
    release: &'static Release,
    stored: &Value,
    definition: Option<&Definition>,
    edits: [&Value; 2],
    method: Method,
) -> Result<Race, Problem> {
    let (server, identity) =
        server_with(release, stored, definition).map_err(|problem| problem.in_input("document"))?;
    let start = server.clone();
    let api_version = text_of(&stored["apiVersion"]);
    let mut writers =
        Writers { server, identity, api_version, definition, edits, method, steps: Vec::new(), copies: [None, None] };
    writers.read(Client::A);
    writers.read(Client::B);
    let first = writers.get(&start).unwrap_or_default();
    let mut last = first.clone();
    let mut intents = Vec::new();
    let mut findings = Vec::new();
    for client in [Client::B, Client::A] {
        let mut server_as_read = start.clone();
        let mut written = writers.write(client).map_err(|why| Problem::new(why).at(1, 1).in_input(client.input()))?;
        let is_retried = method.retries && matches!(written, Written::Refused { cause: Cause::Conflict, .. });
        if is_retried {
            server_as_read = writers.server.clone();
            writers.read(client);
            match writers.write(client) {
                Ok(second) => written = second,
                Err(why) => {
                    findings.push(Finding::CannotRedo { client, why });
                    continue;
                }
            }
        }
        match written {
            Written::Refused { cause, conflicts } => findings.push(Finding::Refused { client, cause, conflicts }),
            Written::Accepted(accepted) => {
                if accepted.outcome == Outcome::Created {
                    findings.push(Finding::Recreated { client });
                }
                if let Some(intent) = writers.intent(client, &server_as_read) {
                    intents.push(Intent { is_retried, ..intent });
                }
                last = accepted.object.value();
            }
        }
    }
    if !findings.iter().any(|finding| matches!(finding, Finding::Recreated { .. })) {
        let again = |client| writers.intent(client, &writers.server);
        findings.splice(..0, compare(release.shape_of(&first, None), &first, &last, &intents, &again, edits));
    }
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
    Accepted(Accepted),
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

    fn get(&self, server: &ApiServer) -> Option<Value> {
        let accepted = server.dry_run(&self.request(Verb::Get)).accepted().ok()?;
        Some(accepted.object.value())
    }

    fn read(&mut self, client: Client) {
        self.copies[client as usize] = self.get(&self.server);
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
            Ok(accepted) => Written::Accepted(accepted),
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

    /// What the client's edit would make of the object on `server`, with nobody else about.
    fn intent(&self, client: Client, server: &ApiServer) -> Option<Intent> {
        let read = self.get(server)?;
        let typed = edited(server.release(), &read, self.edits[client as usize], self.definition).ok()?;
        let response = server.dry_run(&self.write_request(client, Verb::Update(typed.clone())));
        let meant = response.accepted().map_or_else(|_| typed.clone(), |accepted| accepted.object.value());
        let adjustments = response.evidence.map(|evidence| evidence.answer.adjustments).unwrap_or_default();
        Some(Intent { client, read, typed, meant, adjustments, is_retried: false })
    }

    fn record(&mut self, client: Client, body: Option<Value>, result: Result<Outcome, Problem>, review: Review) {
        let stored = self.get(&self.server);
        self.steps.push(RaceStep { client, body, result, review, stored, copies: self.copies.clone() });
    }
}
