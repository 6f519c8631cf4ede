//! The requests of a race, in their order.

use super::client::{Client, Method, edited};
use super::findings::{Finding, Intent, compare};
use super::setup::{as_pasted, cluster_with};
use crate::cluster::{Cluster, Evidence, Identity, Outcome, Request, Response, Verb};
use crate::explain::{self, Input, Proposal, Review, Subject};
use crate::report::{PatchType, Problem};
use crate::schema::Definition;
use crate::server::{self, Cause, WriteOptions};
use crate::value::Value;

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
    stored: &Value,
    definition: Option<&Definition>,
    edits: [&Value; 2],
    method: Method,
) -> Result<Race, Problem> {
    let (cluster, identity) = cluster_with(stored, definition).map_err(|problem| problem.in_input("document"))?;
    let mut run = Run { cluster, identity, definition, edits, method, steps: Vec::new(), copies: [None, None] };
    let (start, first) = (run.cluster.clone(), run.stored().unwrap_or_default());
    run.read(Client::A);
    run.read(Client::B);
    let (mut intents, mut findings, mut last) = (Vec::new(), Vec::new(), first.clone());
    for client in [Client::B, Client::A] {
        let in_edit = |why| Problem::new(why).at(1, 1).in_input(client.input());
        let (mut seen, mut result) = (start.clone(), run.write(client).map_err(in_edit)?);
        let is_retried = method.retries && result.as_ref().is_err_and(|refusal| matches!(refusal.0, Cause::Conflict));
        if is_retried {
            seen = run.cluster.clone();
            run.read(client);
            match run.write(client) {
                Ok(second) => result = second,
                Err(why) => {
                    findings.push(Finding::CannotRedo { client, why });
                    continue;
                }
            }
        }
        match result {
            Err((cause, conflicts)) => findings.push(Finding::Refused { client, cause, conflicts }),
            Ok((outcome, object)) => {
                findings.extend((outcome == Outcome::Created).then_some(Finding::Recreated { client }));
                intents.extend(run.intent(client, &mut seen).map(|intent| Intent { is_retried, ..intent }));
                last = object;
            }
        }
    }
    if findings.iter().all(|finding| !matches!(finding, Finding::Recreated { .. })) {
        let again = |client| run.intent(client, &mut run.cluster.clone());
        findings.splice(..0, compare(&first, &last, &intents, &again, edits));
    }
    Ok(Race { steps: run.steps, findings })
}

struct Run<'a> {
    cluster: Cluster,
    identity: Identity,
    definition: Option<&'a Definition>,
    edits: [&'a Value; 2],
    method: Method,
    steps: Vec<RaceStep>,
    copies: [Option<Value>; 2],
}

/// What the server returned, or why it refused.
type Written = Result<(Outcome, Value), (Cause, Vec<server::Conflict>)>;

impl Run<'_> {
    fn stored(&self) -> Option<Value> {
        Some(as_pasted(self.cluster.get(&self.identity).ok()?.1.value()))
    }

    fn read(&mut self, client: Client) {
        self.copies[client as usize] = self.stored();
        self.record(client, None, Ok(Outcome::Unchanged), Review::default());
    }

    fn request(&self, client: Client, verb: Verb) -> Request {
        let force = self.method.forces && matches!(verb, Verb::Patch(PatchType::Apply, _));
        let field_manager = Some(client.field_manager().into());
        Request {
            subresource: self.method.subresource,
            field_manager,
            force,
            ..Request::new(self.identity.clone(), verb)
        }
    }

    /// The error says why the client had nothing to send.
    fn write(&mut self, client: Client) -> Result<Written, String> {
        let (original, edit) = (self.copies[client as usize].clone().unwrap_or_default(), self.edits[client as usize]);
        let copy = edited(&original, edit, self.definition);
        let copy = copy.map_err(|why| format!("The edit does not apply to {}'s copy: {why}", client.name()))?;
        let request = self.request(client, self.method.verb(&original, edit, &copy)?);
        let proposal = proposal_of(&request);
        let response = self.cluster.request(&request);
        let result = response.accepted();
        let evidence = response.evidence;
        let review = evidence.as_deref().map(|evidence| review(&proposal, evidence)).unwrap_or_default();
        let outcome = result.as_ref().map(|accepted| accepted.outcome).map_err(server::Refusal::problem);
        self.copies[client as usize] = Some(copy);
        self.record(client, Some(proposal.patch), outcome, review);
        let conflicts = evidence.and_then(|evidence| evidence.answer.applied).unwrap_or_default().conflicts;
        Ok(result
            .map(|accepted| (accepted.outcome, as_pasted(accepted.object.value())))
            .map_err(|refusal| (refusal.cause, conflicts)))
    }

    /// What the client's edit would make of the object in `cluster`, with nobody else about.
    fn intent(&self, client: Client, cluster: &mut Cluster) -> Option<Intent> {
        let read = as_pasted(cluster.get(&self.identity).ok()?.1.value());
        let typed = edited(&read, self.edits[client as usize], self.definition).ok()?;
        let response = cluster.request(&Request { dry_run: true, ..self.request(client, Verb::Update(typed.clone())) });
        let meant = response.accepted().map_or_else(|_| typed.clone(), |accepted| as_pasted(accepted.object.value()));
        let adjustments = response.evidence.map(|evidence| evidence.answer.adjustments).unwrap_or_default();
        Some(Intent { client, read, typed, meant, adjustments, is_retried: false })
    }

    fn record(&mut self, client: Client, body: Option<Value>, result: Result<Outcome, Problem>, review: Review) {
        let (stored, copies) = (self.stored(), self.copies.clone());
        self.steps.push(RaceStep { client, body, result, review, stored, copies });
    }
}

fn proposal_of(request: &Request) -> Proposal {
    let proposal = match &request.verb {
        Verb::Patch(patch_type, patch) => Proposal::new(*patch_type, patch.clone()),
        Verb::Update(object) => Proposal::manifest(explain::Verb::Replace, object.clone()),
        _ => Proposal::default(),
    };
    Proposal {
        subresource: request.subresource,
        field_manager: request.field_manager.clone(),
        force: request.force,
        ..proposal
    }
}

fn review(proposal: &Proposal, Evidence { document, definition, answer }: &Evidence) -> Review {
    let subject = Subject::stored(if document.is_null() { &proposal.patch } else { document }, definition.as_deref());
    explain::review(&subject, proposal, answer, &Input::new("", "").whole())
}
