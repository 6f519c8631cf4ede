//! Gets and lists.

use super::state::Client;
use crate::apiserver::{Accepted, Body, Identity, Request, Response, Selectors, Verb};
use crate::explain::commands;
use crate::kubectl::stop::{Done, Stop};
use crate::schema::kinds::{Kind, NAMESPACE};
use crate::schema::version_of;
use crate::server::{Cause, Reason, Status};
use crate::value::{Value, go_quote, text_of};
use std::sync::Arc;

impl Client<'_> {
    /// Sends a request with no more ado: nothing is reviewed or explained.
    pub fn exchange(&mut self, request: &Request) -> Response {
        self.connection.send(request, &mut self.reply)
    }

    /// Sends a GET. If the object is missing, kubectl asks for its Namespace, and blames that if it is missing too.
    pub fn get(&mut self, request: &Request) -> Result<Body, Status> {
        let status = match self.exchange(request).result {
            Err(status) if status.reason == Reason::NotFound => status,
            result => return result,
        };
        let namespace = &*request.identity.namespace;
        if matches!(namespace, "" | "default") {
            return Err(status);
        }
        let Some(kind) = self.connection.discovery().kinds().find(|kind| kind.is(NAMESPACE)).cloned() else {
            return Err(status);
        };
        let response = self.exchange(&Request::new(Identity::new(&kind, "", namespace), Verb::Get));
        Err(response.result.err().unwrap_or(status))
    }

    /// The GET of an object that the command names.
    pub fn get_request(&self, identity: &Arc<Identity>) -> Request {
        Request { subresource: self.options.subresource, ..Request::new(identity.clone(), Verb::Get) }
    }

    /// Gets an object that has to be there.
    pub fn fetch(&mut self, identity: &Arc<Identity>) -> Result<Value, Status> {
        let result = self.get(&self.get_request(identity));
        let body = result.inspect_err(|status| self.explain_absence(identity, status))?;
        Ok(objects_of(body).first().map(|found| self.open(found)).unwrap_or_default())
    }

    /// The document of an object that was read.
    pub fn open(&mut self, found: &Accepted) -> Value {
        self.check_version(found);
        found.object.value()
    }

    pub fn check_version(&mut self, found: &Accepted) {
        let kind = &found.identity.kind;
        let version = text_of(&found.object.body["apiVersion"]);
        let is_subresource = found.object.body["kind"] != kind.name;
        if version != kind.api_version && !is_subresource && !self.has_files() {
            self.reply.advise(commands::other_version(kind, version));
        }
    }

    /// The list of a kind that the command's namespace and selectors ask for.
    pub fn list_request(&self, kind: &Arc<Kind>) -> Request {
        Request::list(kind, self.namespace_to_list(kind), self.selectors())
    }

    /// None for all namespaces.
    pub fn namespace_to_list(&self, kind: &Kind) -> Option<&str> {
        if kind.namespaced && !self.arguments.is_on("all-namespaces") { Some(self.namespace()) } else { None }
    }

    pub fn selectors(&self) -> Selectors {
        Selectors {
            labels: self.label_selector().unwrap_or_default().into(),
            fields: self.arguments.get("field-selector").unwrap_or_default().into(),
        }
    }

    pub fn list(&mut self, kind: &Arc<Kind>) -> Done<Vec<Accepted>> {
        let result = self.exchange(&self.list_request(kind)).result;
        result.map(objects_of).map_err(|status| self.list_refused(kind, &status))
    }

    pub fn list_refused(&self, kind: &Kind, status: &Status) -> Stop {
        let Selectors { labels, fields } = self.selectors();
        if matches!(status.cause, Cause::BadOptions) && self.connection.discovery().lacks_definition(kind) {
            return Stop::not_modelled("Selecting on a custom resource's own fields without its CRD");
        }
        let resource = format!("{}/{}, Resource={}", kind.group(), version_of(&kind.api_version), kind.plural);
        let context = format!(
            "Unable to find {} that match label selector {}, field selector {}: ",
            go_quote(&resource),
            go_quote(&labels),
            go_quote(&fields)
        );
        Stop::server_during(&context, status)
    }

    /// Says why the object or its Namespace is missing, if that is what the status tells.
    pub fn explain_absence(&mut self, identity: &Identity, status: &Status) {
        if self.arguments.is_on("ignore-not-found") {
            return;
        }
        if let Some(advice) = commands::absence(self.connection.server_to_explain(), identity, status) {
            self.reply.advise(advice);
        }
    }
}

/// The objects in an answer, whatever its form.
pub fn objects_of(body: Body) -> Vec<Accepted> {
    match body {
        Body::Object(object) => vec![object],
        Body::List(list) => list.items,
        Body::Table(table) => table.rows.into_iter().map(|row| row.item).collect(),
    }
}
