//! The one entry: a request is judged against the store as it is, and only then stored.

use super::accepted::{Accepted, Outcome};
use super::admission::note_stored;
use super::change::Change;
use super::object::{Identity, Object};
use super::request::{Request, User, Verb};
use super::response::{Body, Remarks, Response};
use super::state::ApiServer;
use super::store::Write;
use super::table::Reading;
use super::writing::Decision;
use crate::report::Subresource;
use crate::schema::kinds::DEFINITION;
use crate::server::Status;
use std::sync::Arc;

impl ApiServer {
    pub fn request(&mut self, request: &Request) -> Response {
        if request.verb.is_read() || request.is_dry_run() || request.identity.kind.is_review() {
            return self.dry_run(request);
        }
        let mut remarks = Remarks::default();
        let now = self.now();
        let events = self.events.delete(&self.store, now, request);
        if !events.is_empty() && matches!(request.verb, Verb::Delete(_)) {
            return remarks.respond(self.body_of(request, events), Vec::new());
        }
        let judged = self.judge(request, &mut remarks);
        self.warn_of_deprecation(request, &mut remarks);
        let decisions = match judged {
            Ok(decisions) => decisions,
            Err(status) => return remarks.respond(Err(status), Vec::new()),
        };
        let (items, writes) = decisions.into_iter().map(|decision| self.store_decision(decision)).unzip();
        remarks.respond(self.body_of(request, items), writes)
    }

    /// Answers a read, or a write that is not stored.
    pub fn dry_run(&self, request: &Request) -> Response {
        let mut remarks = Remarks::default();
        let items = if request.verb.is_read() {
            self.read(request).and_then(|items| {
                items.iter().try_for_each(|item| self.check_readable(request, &item.object, &mut remarks))?;
                Ok(items)
            })
        } else {
            self.judge(request, &mut remarks).map(|decisions| decisions.into_iter().map(as_if_stored).collect())
        };
        self.warn_of_deprecation(request, &mut remarks);
        remarks.respond(items.and_then(|items| self.body_of(request, items)), Vec::new())
    }

    fn store_decision(&mut self, decision: Decision) -> (Accepted, Write) {
        let outcome = decision.outcome();
        let Decision { identity, stored, change } = decision;
        let removed = match &change {
            Change::Changed(definition) if identity.kind.is(DEFINITION) => {
                self.store.learn_kind(&definition.body);
                None
            }
            Change::Removed(last) => Some(Arc::new(last.clone())),
            _ => None,
        };
        let key = self.store.reserve(Identity::clone(&identity));
        let write = self.commit(key, change);
        if outcome == Outcome::Created {
            self.store.note_made_uid(key);
        }
        if !self.is_making_up {
            note_stored(&mut self.store, &write);
        }
        let object = write.after.clone().or(removed).or(stored).unwrap_or_default();
        (Accepted { identity, outcome, object }, write)
    }

    pub(super) fn body_of(&self, request: &Request, mut items: Vec<Accepted>) -> Result<Body, Status> {
        // Controllers watch the store, and do not read their answers.
        if request.user == User::Person {
            items = items.into_iter().map(|item| self.in_version_asked(request, item)).collect();
        }
        let is_of_scale = request.subresource == Some(Subresource::Scale);
        if is_of_scale {
            items = items.into_iter().map(|item| self.as_scale(item)).collect::<Result<_, _>>()?;
        }
        if let Some(printer) = request.printer {
            let kind = &request.identity.kind;
            let reading =
                Reading { store: &self.store, kind, api_version: request.api_version(), is_of_scale, now: self.now() };
            return Ok(Body::Table(printer.print(reading, items)));
        }
        if matches!(request.verb, Verb::List(_) | Verb::DeleteCollection(..)) {
            return Ok(Body::List(self.list_of(&request.identity.kind, items)));
        }
        let identity = &request.identity;
        let accepted = items.pop().ok_or_else(|| Status::not_found(&identity.kind, &identity.name))?;
        Ok(Body::Object(accepted))
    }
}

/// A dry run gives out no new `resourceVersion`.
fn as_if_stored(decision: Decision) -> Accepted {
    let outcome = decision.outcome();
    let Decision { identity, stored, change } = decision;
    let object = match change {
        Change::Unchanged => stored.unwrap_or_default(),
        Change::Changed(next) | Change::Removed(next) => {
            let resource_version = stored.map(|stored| stored.resource_version.clone()).unwrap_or_default();
            Arc::new(Object { resource_version, ..next })
        }
    };
    Accepted { identity, outcome, object }
}
