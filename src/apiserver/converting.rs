//! Between the version in which an object is stored, and the one that a request asks for.

use super::accepted::Accepted;
use super::admission::webhooks;
use super::object::{Identity, Object};
use super::request::Request;
use super::response::Remarks;
use super::state::ApiServer;
use crate::schema::Definition;
use crate::server::{self, Answer, Cause, Status, kinds};
use crate::value::edit::set;
use crate::value::{Value, text_of};
use std::sync::Arc;

const WEBHOOK_TIMEOUT_SECONDS: i64 = 30;

impl ApiServer {
    /// A stored name remembers the version that its kind once preferred, which may be served no more.
    fn version_asked<'a>(&'a self, request: &'a Request) -> &'a str {
        let kind = &request.identity.kind;
        if kind.definition.is_none() || self.store.serves_version(kind, request.api_version()) {
            return request.api_version();
        }
        self.store.kinds.find((kind.group(), &kind.name)).map_or(request.api_version(), |current| &current.api_version)
    }

    fn definition_asked(&self, request: &Request) -> Option<Arc<Definition>> {
        self.store.definition(&request.identity.kind, self.version_asked(request))
    }

    pub(super) fn warn_of_deprecation(&self, request: &Request, remarks: &mut Remarks) {
        let warning = match self.definition_asked(request) {
            Some(definition) => definition.deprecation.clone(),
            None => request.identity.rules().deprecation.map(String::from),
        };
        if let Some(warning) = warning
            && !remarks.warnings.contains(&warning)
        {
            remarks.warnings.insert(0, warning);
        }
    }

    /// Refuses a request that cannot read the object from storage.
    pub(super) fn check_readable(
        &self,
        request: &Request,
        stored: &Object,
        remarks: &mut Remarks,
    ) -> Result<(), Status> {
        let Some(definition) = self.definition_asked(request) else { return Ok(()) };
        if let Some(stored_as) = stored.stored_as.as_deref() {
            if definition.lacks_version(stored_as) {
                let message = format!("request to convert CR from an invalid group/version: {stored_as}");
                return Err(Status::new(500, message, Cause::Conversion));
            }
            self.reach_webhook(&definition, stored_as, &definition.api_version)?;
        }
        let known_in = text_of(&stored.body["apiVersion"]);
        if definition.conversion_webhook.is_some() && known_in != definition.api_version {
            let doubt = server::conversion_doubt(known_in, &definition.api_version);
            if !remarks.caveats.contains(&doubt) {
                remarks.caveats.push(doubt);
            }
        }
        Ok(())
    }

    /// Refuses an accepted write that cannot be converted for storage.
    pub(super) fn check_storable(&self, definition: Option<&Definition>, mut answer: Answer) -> Answer {
        if let Some(definition) = definition
            && let Some(storage) = definition.other_storage()
            && answer.result.is_ok()
            && let Err(status) = self.reach_webhook(definition, &definition.api_version, &storage.api_version)
        {
            answer.result = Err(status);
        }
        answer
    }

    fn reach_webhook(&self, definition: &Definition, from: &str, to: &str) -> Result<(), Status> {
        let (Some(client), Some(kind)) = (&definition.conversion_webhook, &definition.kind) else { return Ok(()) };
        if from == to {
            return Ok(());
        }
        let Some(why) = webhooks::unreachable(self, client, WEBHOOK_TIMEOUT_SECONDS) else { return Ok(()) };
        let message = format!("conversion webhook for {from}, Kind={} failed: {why}", kind.name);
        Err(Status::new(500, message, Cause::Conversion))
    }

    /// The document that the request reads. None if that is the object as it is.
    pub(super) fn converted(&self, request: &Request, object: &Object) -> Option<Value> {
        if object.is_ghost() {
            return None;
        }
        let asked = self.version_asked(request);
        let known_in = text_of(&object.body["apiVersion"]);
        let Some(definition) = self.definition_asked(request) else {
            return if asked == known_in { None } else { kinds::convert(&object.value(), asked) };
        };
        let mut document = object.value();
        if definition.api_version == asked {
            set(&mut document, "apiVersion", asked);
        }
        let stored_as = object.stored_as.as_deref().unwrap_or(known_in);
        server::read_defined(self.release(), &mut document, &definition, stored_as);
        Some(document)
    }

    /// Its name then leads further requests to the same version.
    pub(super) fn in_version_asked(&self, request: &Request, mut item: Accepted) -> Accepted {
        if let Some(document) = self.converted(request, &item.object) {
            item.object = Arc::new(Object::new(document, item.object.origin));
        }
        let kind = &request.identity.kind;
        if item.identity.kind.api_version != kind.api_version {
            item.identity = Arc::new(Identity::new(kind, &item.identity.namespace, &item.identity.name));
        }
        item
    }
}

/// The version in which a write is stored. None unless a CustomResourceDefinition tells.
pub(super) fn storage_version(definition: Option<&Definition>) -> Option<Arc<str>> {
    let definition = definition.filter(|definition| definition.kind.is_some())?;
    Some(definition.other_storage().map_or(&definition.api_version, |storage| &storage.api_version).as_str().into())
}
