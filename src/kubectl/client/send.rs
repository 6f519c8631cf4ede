//! Requests out, through the cluster's one entry.

use super::review::{Sent, Typed};
use super::state::Client;
use crate::cluster::{Effect, Identity, Request, Verb};
use crate::kubectl::stop::{Done, Stop};
use crate::patch::{self, Guards};
use crate::report::PatchType;
use crate::schema::Shape;
use crate::server::Refusal;
use crate::value::{Path, Value, entries_of};
use serde_json::json;

pub const CHANGE_CAUSE: &str = "kubernetes.io/change-cause";

impl Client<'_> {
    /// Sends a write and reviews the answer. Gives the object that the server returns.
    pub fn send(&mut self, identity: &Identity, verb: Verb, typed: Typed) -> Result<Value, Refusal> {
        let sent = self.request(identity, verb);
        self.review(&sent, typed);
        sent.object()
    }

    pub fn request(&mut self, identity: &Identity, verb: Verb) -> Sent {
        let response = self.cluster.request(&Request {
            subresource: self.subresource,
            field_manager: Some(self.manager.clone()).filter(|manager| !manager.is_empty()),
            force: self.force,
            validation: self.validation,
            dry_run: self.dry_run.is_some(),
            ..Request::new(identity.clone(), verb.clone())
        });
        response.warnings.iter().for_each(|warning| self.reply.warn(warning));
        response.caveats.iter().for_each(|caveat| self.reply.add_caveat(caveat.clone()));
        self.reply
            .effects
            .extend(response.writes.iter().map(|write| Effect { verb: verb.clone(), write: write.clone() }));
        if let Err(refusal) = &response.result {
            self.explain_absence(identity, refusal);
        }
        Sent { verb, result: response.accepted(), evidence: response.evidence }
    }

    /// Sends the strategic patch that makes `edited` of `object`. None if they are alike.
    pub fn send_edit(
        &mut self,
        identity: &Identity,
        object: &Value,
        edited: Value,
        failure: &str,
    ) -> Done<Option<Value>> {
        let patch = patch::create(PatchType::Strategic, object, &edited, Shape::of(object, None), Guards::None);
        let patch = patch.map_err(|error| Stop::refused(error.to_string()))?;
        if entries_of(&patch).next().is_none() {
            return Ok(None);
        } else if self.sends_nothing() {
            return Ok(Some(edited));
        }
        let sent = self.send(identity, Verb::Patch(PatchType::Strategic, patch), Typed::Nothing);
        sent.map(Some).map_err(|refusal| Stop::quoting(failure, &refusal, ""))
    }

    /// `--record` keeps the command in the object, with its flags last and in their long form.
    pub fn record(&self, object: &mut Value) {
        if self.arguments.is_on("record") {
            let mut flags: Vec<_> = self.arguments.given().map(|(name, value)| format!("--{name}={value}")).collect();
            flags.sort_unstable();
            let command = format!("kubectl {} {}", self.arguments.operands.join(" "), flags.join(" "));
            Path::of(&["metadata", "annotations", CHANGE_CAUSE]).put(object, command.into());
        }
    }

    /// The same by a request of its own, for a verb that does not send the object's metadata.
    pub fn record_apart(&mut self, identity: &Identity) {
        if self.arguments.is_on("record") {
            let (mut patch, subresource) = (json!({}), self.subresource.take());
            self.record(&mut patch);
            self.request(identity, Verb::merge(patch));
            self.subresource = subresource;
        }
    }
}
