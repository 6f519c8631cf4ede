//! What a write would make of its object: admission around the server's rules for the kind. Nothing is stored here.

use super::accepted::Outcome;
use super::admission::{Attributes, Chain, Operation};
use super::change::Change;
use super::converting::storage_version;
use super::edit::{Edit, with_namespace_finalizers};
use super::names::{free_name, fresh_uid};
use super::naming;
use super::object::{Identity, Object, Origin};
use super::request::{Request, User, Verb};
use super::response::{Evidence, Remarks};
use super::state::ApiServer;
use crate::report::{Caveat, PatchType};
use crate::schema::Definition;
use crate::schema::kinds::{DEFINITION, Kind};
use crate::server::verbs::delete::{DeleteOptions, namespace_finalizers};
use crate::server::{self, Answer, Context, Status};
use crate::text::excerpt;
use crate::value::edit::{fill, put_in_order, set, text_at};
use crate::value::{Value, text_of};
use std::sync::Arc;

/// A write that is accepted, and not yet stored.
pub(super) struct Decision {
    pub identity: Arc<Identity>,
    pub stored: Option<Arc<Object>>,
    pub change: Change,
}

impl Decision {
    pub fn outcome(&self) -> Outcome {
        match self.change {
            Change::Unchanged => Outcome::Unchanged,
            Change::Changed(_) if self.stored.is_none() => Outcome::Created,
            Change::Changed(_) => Outcome::Changed,
            Change::Removed(_) => Outcome::Removed,
        }
    }
}

impl ApiServer {
    /// The whole answer to a create, an update or a patch, as if `document` were stored under the request's name, or
    /// nothing were. It is a dry run in which all other objects have their say, so a fix can be tried after the write.
    pub fn rehearse(&self, document: Option<&Value>, request: &Request) -> Answer {
        match document {
            Some(document) => self.answer_update(request, document),
            None => self.answer_creation(request, &self.name_new(request)),
        }
    }

    pub(super) fn judge(&self, request: &Request, remarks: &mut Remarks) -> Result<Vec<Decision>, Status> {
        self.check_served(request)?;
        if let Verb::Delete(options @ DeleteOptions { evicts: true, .. }) = &request.verb {
            return self.judge_eviction(request, options);
        }
        let Verb::DeleteCollection(selectors, options) = &request.verb else {
            return Ok(vec![self.judge_one(request, remarks)?]);
        };
        let mut decisions = Vec::new();
        for key in self.select(&request.identity, selectors)? {
            let identity = self.store.identity(key).clone();
            let delete = Request { identity, verb: Verb::Delete(options.clone()), ..request.clone() };
            decisions.push(self.judge_one(&delete, remarks)?);
        }
        Ok(decisions)
    }

    fn judge_one(&self, request: &Request, remarks: &mut Remarks) -> Result<Decision, Status> {
        check_kind_sent(request)?;
        let found = self.find(&request.identity);
        let is_absent = found.is_err() && request.subresource.is_none();
        let creates = match request.verb {
            Verb::Create(_) => true,
            Verb::Patch(PatchType::Apply, _) => is_absent,
            Verb::Update(_) => is_absent && request.identity.rules().creates_on_update,
            _ => false,
        };
        if creates {
            return self.judge_creation(request, remarks);
        }
        let (_, stored) = found?;
        if !request.verb.is_edit() {
            self.check_readable(request, stored, remarks)?;
        }
        let mut change = match &request.verb {
            Verb::Delete(options) => self.judge_delete(request, stored, options, remarks)?,
            Verb::Edit(edit) => self.judge_edit(request, stored, edit, remarks)?,
            Verb::Finalize(namespace) => self.judge_finalize(request, stored, namespace, remarks)?,
            _ => self.judge_update(request, stored, remarks)?,
        };
        if let Change::Changed(next) = &mut change
            && next.is_built_in()
            && request.user == User::Person
        {
            next.origin = Origin::Given;
        }
        Ok(Decision { identity: request.identity.clone(), stored: Some(stored.clone()), change })
    }

    fn judge_creation(&self, request: &Request, remarks: &mut Remarks) -> Result<Decision, Status> {
        let identity = self.name_new(request);
        if self.store.definition_of(&identity.kind).is_some_and(|(_, definition)| definition.is_terminating()) {
            let why = "create not allowed while custom resource definition is terminating";
            return Err(Status::forbidden(&identity.kind, &identity.name, why));
        }
        let uid = text_at(body_of(request), "metadata.uid");
        if matches!(request.verb, Verb::Update(_)) && !uid.is_empty() {
            return Err(Status::other_uid(&identity.kind, &identity.name, uid, ""));
        }
        let answer = self.answer_creation(request, &identity);
        let created = answer.result.clone();
        let definition = self.store.definition(&identity.kind, text_of(&body_of(request)["apiVersion"]));
        let stored_as = storage_version(definition.as_deref());
        remarks.keep(Evidence { document: Value::Null, definition, answer });
        let object = Object { stored_as, ..Object::new(created?.object, Origin::Given) };
        // A policy may have renamed it.
        let identity = match text_at(&object.body, "metadata.name") {
            name if name == identity.name => identity,
            name => Arc::new(Identity::new(&identity.kind, &identity.namespace, name)),
        };
        // Storage finds this out, so it comes after validation.
        if let Ok((_, namesake)) = self.find(&identity) {
            let mut status = Status::already_exists(&identity.kind, &identity.name);
            if namesake.is_terminating() {
                status.message.insert_str(0, "object is being deleted: ");
            }
            return Err(status);
        }
        Ok(Decision { identity, stored: None, change: Change::Changed(object) })
    }

    fn name_new(&self, request: &Request) -> Arc<Identity> {
        let Identity { kind, namespace, name, .. } = &*request.identity;
        let prefix = text_at(body_of(request), "metadata.generateName");
        if !name.is_empty() || prefix.is_empty() {
            return request.identity.clone();
        }
        Arc::new(Identity::new(kind, namespace, &free_name(&self.store, kind, namespace, prefix)))
    }

    fn answer_creation(&self, request: &Request, identity: &Identity) -> Answer {
        let uid = fresh_uid(&self.store, identity);
        let mut manifest = body_of(request).clone();
        set_identity(&mut manifest, identity);
        let definition = self.store.definition(&identity.kind, text_of(&manifest["apiVersion"]));
        let attributes = Attributes { server: self, request, identity, operation: Operation::Create };
        self.with_admission(attributes, definition.as_deref(), &|context| {
            let context = Context { uid: Some(&uid), ..*context };
            match request.verb {
                Verb::Patch(..) => server::apply_new(&manifest, &context),
                _ => server::create_new(&manifest, &context),
            }
        })
    }

    fn judge_update(&self, request: &Request, stored: &Object, remarks: &mut Remarks) -> Result<Change, Status> {
        if stored.is_ghost() {
            let label = excerpt(&request.identity.label());
            let assumed = format!("{label} is not among the objects, so it is taken to have nothing but its name.");
            remarks.caveats.push(Caveat::Assumed(assumed));
        }
        let document = self.converted(request, stored).unwrap_or_else(|| stored.value());
        let answer = self.answer_update(request, &document);
        let result = answer.result.clone();
        let definition = self.store.definition(&request.identity.kind, text_of(&document["apiVersion"]));
        let stored_as = storage_version(definition.as_deref());
        remarks.keep(Evidence { document, definition, answer });
        let result = result?;
        // Even a write that changes nothing moves the object to the storage version.
        let is_written = result.changed
            || result.object["metadata"]["resourceVersion"] != *stored.resource_version
            || (stored_as != stored.stored_as && self.store.has_stored_in_several_versions(&request.identity.kind));
        if result.removed {
            Ok(Change::Removed(Object::new(result.object, stored.origin)))
        } else if is_written {
            Ok(Change::Changed(Object { stored_as, ..Object::new(result.object, stored.origin) }))
        } else {
            Ok(Change::Unchanged)
        }
    }

    fn answer_update(&self, request: &Request, document: &Value) -> Answer {
        let identity = &request.identity;
        let definition = self.store.definition(&identity.kind, text_of(&document["apiVersion"]));
        let attributes = Attributes { server: self, request, identity, operation: Operation::Update };
        self.with_admission(attributes, definition.as_deref(), &|context| match &request.verb {
            Verb::Patch(patch_type, patch) => server::patch(document, patch, *patch_type, request.subresource, context),
            _ => server::update(document, body_of(request), request.subresource, context),
        })
    }

    /// An update that may also change `spec.finalizers`.
    fn judge_finalize(
        &self,
        request: &Request,
        stored: &Object,
        namespace: &Value,
        remarks: &mut Remarks,
    ) -> Result<Change, Status> {
        let mut sent = namespace.clone();
        fill(&mut sent, "apiVersion", "v1");
        fill(&mut sent, "kind", "Namespace");
        let update = Request { verb: Verb::Update(sent), ..request.clone() };
        let updated = match self.judge_update(&update, stored, remarks)? {
            Change::Changed(updated) | Change::Removed(updated) => updated,
            Change::Unchanged => stored.clone(),
        };
        let next = with_namespace_finalizers(&updated, namespace_finalizers(namespace).to_vec());
        Ok(Change::of_update(&request.identity, stored, next))
    }

    fn judge_delete(
        &self,
        request: &Request,
        stored: &Object,
        options: &DeleteOptions,
        remarks: &mut Remarks,
    ) -> Result<Change, Status> {
        let identity = &request.identity;
        let attributes = Attributes { server: self, request, identity, operation: Operation::Delete };
        Chain::of(attributes).admit_undecoded(stored, None, remarks)?;
        let change = Change::of_delete(identity, stored, options, self.now())?;
        if options.policy.is_none() {
            remarks.warnings.extend(identity.rules().no_policy_warning.map(String::from));
        }
        Ok(change)
    }

    fn judge_edit(
        &self,
        request: &Request,
        stored: &Object,
        edit: &Edit,
        remarks: &mut Remarks,
    ) -> Result<Change, Status> {
        let identity = &request.identity;
        let mut next = edit.apply(stored);
        let attributes = Attributes { server: self, request, identity, operation: Operation::Update };
        Chain::of(attributes).admit_undecoded(stored, Some(&next), remarks)?;
        if stored.is_tracked() && edit.has_manager() && !next.is_like(stored) {
            // No such edit touches the spec. Only a custom resource's can tell how its lists merge.
            let compared =
                if identity.kind.definition.is_none() { Object::without_spec } else { Object::without_managed_fields };
            let mut old = compared(stored);
            set(&mut old, "metadata.managedFields", stored.managed_fields());
            let definition = self.store.definition(&identity.kind, text_of(&old["apiVersion"]));
            let context =
                Context { options: request.write_options(), ..self.context(&identity.kind, definition.as_deref()) };
            let new = compared(&next);
            if let Some(entries) = server::record_update(&old, &new, edit.subresource(), &context) {
                next.set_managed_fields(&entries);
            }
        }
        Ok(Change::of_update(identity, stored, next))
    }

    /// What the server makes of a pasted manifest, and why it would refuse it. Pasted objects are not admitted.
    pub(super) fn make(&self, mut manifest: Value, identity: &Identity, uid: &str) -> (Value, Option<Status>) {
        set_identity(&mut manifest, identity);
        let answer = self.create_as(&manifest, identity, uid, false);
        match answer.result {
            Ok(mut stored) => {
                if identity.kind.is(DEFINITION) {
                    naming::establish(&self.store, &mut stored.object, self.now_text());
                }
                (stored.object, None)
            }
            Err(status) => {
                let mut object = answer.rejected.unwrap_or(manifest);
                fill(&mut object, "metadata.uid", uid);
                (object, Some(status))
            }
        }
    }

    /// The whole answer behind [`Self::make`]. Without a `uid`, the manifest keeps its own or gets a fresh one.
    pub fn create_unadmitted(&self, manifest: &Value, identity: &Identity, uid: Option<&str>) -> Answer {
        let own_uid = uid.or(manifest["metadata"]["uid"].as_str());
        let uid = own_uid.map_or_else(|| fresh_uid(&self.store, identity), String::from);
        self.create_as(manifest, identity, &uid, true)
    }

    fn create_as(&self, manifest: &Value, identity: &Identity, uid: &str, is_explained: bool) -> Answer {
        let definition = self.store.definition(&identity.kind, text_of(&manifest["apiVersion"]));
        let is_taken = |address_or_port: &str| self.store.is_allocated(address_or_port, identity);
        let context = self.context(&identity.kind, definition.as_deref());
        server::create_new(manifest, &Context { uid: Some(uid), is_taken: Some(&is_taken), is_explained, ..context })
    }

    fn context<'a>(&'a self, kind: &'a Arc<Kind>, definition: Option<&'a Definition>) -> Context<'a> {
        Context {
            kind: Some(kind),
            definition,
            now: Some(self.now_text()),
            resource_version: Some(self.next_version()),
            ..Context::new(self.release())
        }
    }

    fn with_admission(
        &self,
        attributes: Attributes,
        definition: Option<&Definition>,
        send: &dyn Fn(&Context) -> Answer,
    ) -> Answer {
        let is_taken = |address_or_port: &str| self.store.is_allocated(address_or_port, attributes.identity);
        let chain = Chain::of(attributes);
        let answer = send(&Context {
            is_taken: Some(&is_taken),
            admission: Some(&chain),
            options: attributes.request.write_options(),
            is_explained: attributes.request.user == User::Person,
            ..self.context(&attributes.identity.kind, definition)
        });
        self.check_storable(definition, answer)
    }
}

/// kubectl finds the resource of a kind that is written in lower case, and the server does not know that kind.
fn check_kind_sent(request: &Request) -> Result<(), Status> {
    let kind = &request.identity.kind;
    let sent = text_at(body_of(request), "kind");
    if sent == kind.name || !sent.eq_ignore_ascii_case(&kind.name) {
        return Ok(());
    }
    match request.verb {
        Verb::Patch(PatchType::Apply, _) => Err(Status::other_kind_applied(body_of(request))),
        Verb::Patch(..) => Ok(()),
        _ => Err(Status::other_kind(kind, sent, &request.identity.name)),
    }
}

/// Null for a verb that sends no object or patch.
fn body_of(request: &Request) -> &Value {
    match &request.verb {
        Verb::Create(body) | Verb::Update(body) | Verb::Patch(_, body) | Verb::Finalize(body) => body,
        _ => &Value::Null,
    }
}

fn set_identity(object: &mut Value, identity: &Identity) {
    if let Some(metadata) = object.get_mut("metadata").and_then(Value::as_object_mut) {
        put_in_order(metadata, "name", Some(identity.name.as_str().into()));
        put_in_order(metadata, "namespace", identity.kind.namespaced.then(|| Value::from(&*identity.namespace)));
    }
}
