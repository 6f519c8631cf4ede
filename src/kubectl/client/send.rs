//! Writes.

use super::files::Manifest;
use super::review::Source;
use super::state::Client;
use crate::apiserver::{Accepted, Identity, Request, Verb};
use crate::kubectl::stop::{Done, Stop};
use crate::patch::{self, Guards};
use crate::report::PatchType;
use crate::server::Status;
use crate::value::{Value, entries_of, text_of};
use std::sync::Arc;

impl Client<'_> {
    /// A write with the options that the flags give.
    pub fn request(&self, identity: &Arc<Identity>, verb: Verb) -> Request {
        Request {
            subresource: self.options.subresource,
            field_manager: self.options.field_manager.clone(),
            force: self.options.force_conflicts,
            validation: self.options.validation,
            dry_run: self.options.dry_run.is_some(),
            ..Request::new(identity.clone(), verb)
        }
    }

    /// The same for an object of a file, in the file's API version.
    pub fn request_for(&self, manifest: &Manifest, verb: Verb) -> Request {
        let api_version = text_of(&manifest.value["apiVersion"]);
        Request { api_version: Some(api_version.into()), ..self.request(&manifest.identity, verb) }
    }

    /// Sends a write, and reviews the answer.
    pub fn send(&mut self, request: &Request, source: Source) -> Result<Accepted, Status> {
        let response = self.exchange(request);
        self.review(request, &response, source);
        response.accepted()
    }

    /// Sends a write that is made of an object of a file.
    pub fn send_manifest(&mut self, manifest: &Manifest, verb: Verb) -> Result<Accepted, Status> {
        self.send(&self.request_for(manifest, verb), Source::Manifest(manifest))
    }

    /// Sends a write that kubectl has made up itself.
    pub fn send_own(&mut self, identity: &Arc<Identity>, verb: Verb) -> Result<Accepted, Status> {
        self.send(&self.request(identity, verb), Source::Kubectl)
    }

    /// Sends the strategic patch that makes `edited` of `object`, and gives the result. None if they are alike.
    pub fn send_edit(
        &mut self,
        identity: &Arc<Identity>,
        object: &Value,
        edited: Value,
        failure: &str,
    ) -> Done<Option<Value>> {
        let shape = self.connection.discovery().release().shape_of(object, None);
        let patch = patch::create(PatchType::Strategic, object, &edited, shape, Guards::None);
        let patch = patch.map_err(|error| Stop::refused(error.to_string()))?;
        if entries_of(&patch).next().is_none() {
            return Ok(None);
        }
        if self.sends_no_write() {
            return Ok(Some(edited));
        }
        match self.send_own(identity, Verb::Patch(PatchType::Strategic, patch)) {
            Ok(accepted) => Ok(Some(accepted.object.value())),
            Err(status) => Err(Stop::quoting(failure, &status, "")),
        }
    }
}
