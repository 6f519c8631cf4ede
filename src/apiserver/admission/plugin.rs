//! What an admission plugin is given, and what it may do.

use crate::apiserver::object::Identity;
use crate::apiserver::request::Request;
use crate::apiserver::state::ApiServer;
use crate::apiserver::store::{Store, Write};
use crate::report::Caveat;
use crate::server::{Answer, Cause, Refusal, Status};
use crate::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Create,
    /// A patch too.
    Update,
    Delete,
}

/// All about a write but its objects.
#[derive(Clone, Copy)]
pub struct Attributes<'a> {
    pub server: &'a ApiServer,
    pub request: &'a Request,
    /// With the name that the server generated, if it did.
    pub identity: &'a Identity,
    pub operation: Operation,
}

impl<'a> Attributes<'a> {
    pub fn store(&self) -> &'a Store {
        self.server.store()
    }

    /// Whether the write goes to the object itself: neither a DELETE, nor a subresource, nor a controller's edit.
    pub fn writes_whole_object(&self) -> bool {
        self.operation != Operation::Delete && self.request.subresource.is_none() && !self.request.verb.is_edit()
    }

    pub fn forbid(&self, why: &str) -> Status {
        Status::forbidden(&self.identity.kind, &self.identity.name, why)
    }

    /// Forbids the write, in the words of the refusal's rule.
    pub fn refuse(&self, refusal: Refusal) -> Status {
        self.forbid(&refusal.rule).caused_by(Cause::Refused(Box::new(refusal)))
    }

    pub fn creates(&self, kind: (&str, &str)) -> bool {
        self.operation == Operation::Create && self.identity.kind.is(kind)
    }
}

/// A write under review.
pub struct Review<'a> {
    pub attributes: Attributes<'a>,
    /// The stored object. None for a creation.
    pub old: Option<&'a Value>,
    /// For warnings and caveats, which go out with a refusal too.
    pub answer: &'a mut Answer,
    pub reinvocation: Reinvocation,
}

/// Once a policy has patched the object, the whole mutating chain runs one more time.
#[derive(Default)]
pub struct Reinvocation {
    pub is_wanted: bool,
    pub has_begun: bool,
    /// The runs of policies that take part in it, each by its names.
    pub runs: Vec<String>,
}

impl Review<'_> {
    /// A rule that was not run, as a noun phrase, and that bears on the whole request.
    pub fn doubt(&mut self, rule: String) {
        let doubt = Caveat::Doubt { field: String::new(), rule };
        if !self.answer.caveats.contains(&doubt) {
            self.answer.caveats.push(doubt);
        }
    }
}

pub trait Plugin: Sync {
    /// As Kubernetes calls it.
    fn name(&self) -> &'static str;

    /// Refuses a write for where it goes, whatever it holds. Every write passes here.
    fn screen(&self, _attributes: &Attributes) -> Result<(), Status> {
        Ok(())
    }

    /// Whether it needs to see the objects. This is asked of every write, so it has to be quick.
    fn handles(&self, _attributes: &Attributes) -> bool {
        false
    }

    /// After defaulting.
    fn mutate(&self, _object: &mut Value, _review: &mut Review) -> Result<(), Status> {
        Ok(())
    }

    /// Before storage, for an object that is valid. In a DELETE the object is null.
    fn validate(&self, _object: &Value, _review: &mut Review) -> Result<(), Status> {
        Ok(())
    }

    /// Is told of every write that a request has made, to keep a count of its own.
    fn stored(&self, _store: &mut Store, _write: &Write) {}
}
