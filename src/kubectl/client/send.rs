//! Requests out, through the cluster's one entry.

use super::review::{Sent, Typed};
use super::state::Client;
use crate::cluster::{Effect, Evidence, Identity, Request, Verb, pod_admission};
use crate::kubectl::stop::{Done, Stop};
use crate::patch::{self, Guards};
use crate::report::{Caveat, PatchType};
use crate::schema::Shape;
use crate::server::{Refusal, WriteOptions};
use crate::text::excerpt;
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
        if !matches!(verb, Verb::Delete(_)) && self.cluster.get(identity).is_ok_and(|(_, object)| object.is_ghost()) {
            let label = excerpt(&identity.label());
            let assumed = format!("{label} is not among the objects, so it is taken to have nothing but its name.");
            self.reply.add_caveat(Caveat::Assumed(assumed));
        }
        let field_manager = Some(self.manager.as_str()).filter(|manager| !manager.is_empty());
        let response = self.cluster.request(Request {
            subresource: self.subresource,
            options: WriteOptions { field_manager, force: self.force, validation: self.validation },
            dry_run: self.dry_run.is_some(),
            ..Request::new(identity.clone(), verb.clone())
        });
        response.warnings.iter().for_each(|warning| self.reply.warn(warning));
        match &response.result {
            Ok(accepted) => {
                if let Some(Evidence { document, .. }) = response.evidence.as_deref() {
                    let doubts = pod_admission::doubts(self.cluster.store(), identity, document, &accepted.object.body);
                    doubts.into_iter().for_each(|doubt| self.reply.add_caveat(doubt));
                }
                self.reply.effects.extend(accepted.write.clone().map(|write| Effect { verb: verb.clone(), write }))
            }
            Err(refusal) => self.explain_absence(identity, refusal),
        }
        Sent { verb, result: response.result, evidence: response.evidence }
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
