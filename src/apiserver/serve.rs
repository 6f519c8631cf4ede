//! The one way to write to a cluster: admission, the API server's rules for the object, then storage.

use super::admission;
use super::change::Change;
use super::edit::{Edit, with_namespace_finalizers};
use super::object::{Identity, Object, Origin};
use super::request::{Accepted, Evidence, Outcome, Request, Response, Verb};
use super::state::{ApiServer, fresh_uid};
use super::store::Key;
use crate::report::PatchType;
use crate::schema::Definition;
use crate::schema::kinds::{DEFINITION, Kind};
use crate::server::verbs::delete::namespace_finalizers;
use crate::server::{self, Answer, Context, Refusal, WriteOptions};
use crate::value::edit::{fill, put_in_order};
use crate::value::{Value, text_of};
use std::sync::Arc;

/// The parts of a response that are known before its result.
#[derive(Default)]
struct Remarks {
    warnings: Vec<String>,
    evidence: Option<Box<Evidence>>,
}

impl Remarks {
    fn keep(&mut self, evidence: Evidence) {
        self.warnings.clone_from(&evidence.answer.warnings);
        self.evidence = Some(Box::new(evidence));
    }
}

impl ApiServer {
    pub fn get(&self, identity: &Identity) -> Result<(Key, &Arc<Object>), Refusal> {
        admission::find(&self.store, identity)
    }

    /// The document that a GET returns.
    pub fn read(&self, identity: &Identity, object: &Object) -> Value {
        let mut value = object.value();
        let definition = self.store.definition(&identity.kind, text_of(&value["apiVersion"]));
        if let Some(definition) = definition.filter(|_| !object.is_ghost()) {
            server::read_custom(&mut value, &definition);
        }
        value
    }

    pub fn request(&mut self, request: &Request) -> Response {
        let mut remarks = Remarks::default();
        let result = self.judge(request, &mut remarks).and_then(|change| self.accept(request, change));
        Response { result, warnings: remarks.warnings, evidence: remarks.evidence }
    }

    fn judge(&self, request: &Request, remarks: &mut Remarks) -> Result<Change, Refusal> {
        let Request { identity, verb, subresource, .. } = request;
        let (key, stored) = match (verb, self.get(identity)) {
            (Verb::Create(manifest), _) => return self.judge_creation(request, manifest, remarks),
            (Verb::Patch(PatchType::Apply, manifest), Err(_)) if subresource.is_none() => {
                return self.judge_creation(request, manifest, remarks);
            }
            (_, found) => found?,
        };
        if !matches!(verb, Verb::Delete(_)) {
            admission::namespace(&self.store, identity)?;
        }
        let mut update = |send: &dyn Fn(&Value, &Context) -> Answer| self.judge_update(request, stored, send, remarks);
        match verb {
            Verb::Create(object) | Verb::Update(object) => {
                update(&|document, context| server::update(document, object, *subresource, context))
            }
            Verb::Patch(patch_type, patch) => {
                update(&|document, context| server::patch(document, patch, *patch_type, *subresource, context))
            }
            Verb::Finalize(namespace) => {
                let mut sent = namespace.clone();
                fill(&mut sent, "apiVersion", "v1");
                fill(&mut sent, "kind", "Namespace");
                let updated = match update(&|document, context| server::update(document, &sent, None, context))? {
                    Change::Changed(updated) | Change::Removed(updated) => updated,
                    Change::Unchanged => Object::clone(stored),
                };
                let next = with_namespace_finalizers(&updated, namespace_finalizers(&sent).to_vec());
                Ok(match Change::of_update(&self.store, key, next) {
                    Change::Changed(next) if next.is_like(stored) => Change::Unchanged,
                    change => change,
                })
            }
            Verb::Delete(options) => {
                let change = Change::of_delete(identity, stored, options, self.now)?;
                let warning = identity.rules().no_policy_warning;
                remarks.warnings.extend(warning.filter(|_| options.policy.is_none()).map(String::from));
                Ok(change)
            }
            Verb::Edit(edit) => Ok(self.judge_edit(request, key, stored, edit)),
        }
    }

    fn judge_update(
        &self,
        request: &Request,
        stored: &Object,
        send: &dyn Fn(&Value, &Context) -> Answer,
        remarks: &mut Remarks,
    ) -> Result<Change, Refusal> {
        let document = stored.value();
        let definition = self.store.definition(&request.identity.kind, text_of(&document["apiVersion"]));
        let answer =
            self.ask(&request.identity, definition.as_deref(), request.options, &|context| send(&document, context));
        let change = answer.result.clone().map(|result| {
            let is_written = result.changed || result.object["metadata"]["resourceVersion"] != *stored.resource_version;
            match Object::new(result.object, stored.origin) {
                last if result.removed => Change::Removed(last),
                next if is_written => Change::Changed(next),
                _ => Change::Unchanged,
            }
        });
        remarks.keep(Evidence { document, definition, answer });
        change
    }

    fn judge_creation(&self, request: &Request, manifest: &Value, remarks: &mut Remarks) -> Result<Change, Refusal> {
        let identity = &request.identity;
        admission::creation(&self.store, identity)?;
        let uid = fresh_uid(&self.store, identity);
        let is_apply = matches!(request.verb, Verb::Patch(..));
        let (mut manifest, definition) =
            (manifest.clone(), self.store.definition(&identity.kind, text_of(&manifest["apiVersion"])));
        set_identity(&mut manifest, identity, Some(&*uid).filter(|_| !is_apply));
        let send = if is_apply { server::apply_new } else { server::create_new };
        let answer = self.ask(identity, definition.as_deref(), request.options, &|context| {
            send(&manifest, &Context { uid: Some(&uid), ..*context })
        });
        let created = answer.result.clone().map(|stored| stored.object);
        remarks.keep(Evidence { document: Value::Null, definition, answer });
        let mut object = created?;
        admission::vacancy(&self.store, identity)?;
        admission::default_class(&self.store, identity, &mut object);
        set_identity(&mut object, identity, Some(&uid));
        Ok(Change::Changed(Object::new(object, Origin::Given)))
    }

    fn judge_edit(&self, request: &Request, key: Key, stored: &Object, edit: &Edit) -> Change {
        let mut next = edit.apply(stored);
        if stored.is_tracked() && edit.has_manager() && !next.is_like(stored) {
            let (old, new) = (stored.value(), next.without_managed_fields());
            let definition = self.store.definition(&request.identity.kind, text_of(&old["apiVersion"]));
            let recorded = self.ask(&request.identity, definition.as_deref(), request.options, &|context| {
                server::record_update(&old, &new, edit.subresource(), context)
            });
            if let Some(entries) = recorded {
                next.managed_fields = (!entries.is_null()).then(|| entries.to_string().into());
            }
        }
        match Change::of_update(&self.store, key, next) {
            Change::Changed(next) if next.is_like(stored) => Change::Unchanged,
            change => change,
        }
    }

    /// What the API server makes of a pasted manifest, and why it would refuse it.
    pub(super) fn make(&self, mut manifest: Value, identity: &Identity, uid: &str) -> (Value, Option<Refusal>) {
        set_identity(&mut manifest, identity, Some(uid));
        let definition = self.store.definition(&identity.kind, text_of(&manifest["apiVersion"]));
        let create = |context: &Context| server::create_new(&manifest, context);
        let answer = self.ask(identity, definition.as_deref(), WriteOptions::default(), &create);
        let (mut object, refusal) = match answer.result {
            Ok(stored) => (stored.object, None),
            Err(refusal) => (answer.rejected.unwrap_or(manifest), Some(refusal)),
        };
        set_identity(&mut object, identity, Some(uid));
        (object, refusal)
    }

    fn ask<T>(
        &self,
        identity: &Identity,
        definition: Option<&Definition>,
        options: WriteOptions,
        send: &dyn Fn(&Context) -> T,
    ) -> T {
        let is_taken = |address_or_port: &str| self.store.is_allocated(address_or_port, identity);
        let (now, resource_version) = (Some(self.now_text.as_str()), Some(self.next_version()));
        send(&Context { definition, now, resource_version, is_taken: Some(&is_taken), options, ..Context::default() })
    }

    fn accept(&mut self, request: &Request, change: Change) -> Result<Accepted, Refusal> {
        let stored = self.get(&request.identity).map(|(key, object)| (key, object.clone()));
        let (outcome, object) = match &change {
            Change::Unchanged => (Outcome::Unchanged, stored.clone()?.1),
            Change::Changed(next) => {
                (stored.as_ref().map_or(Outcome::Created, |_| Outcome::Changed), next.clone().into())
            }
            Change::Removed(last) => (Outcome::Removed, last.clone().into()),
        };
        if request.dry_run || matches!(&request.verb, Verb::Delete(options) if options.dry_run) {
            let resource_version = stored.map(|(_, stored)| stored.resource_version.clone()).unwrap_or_default();
            let object = Arc::new(Object { resource_version, ..Arc::unwrap_or_clone(object) });
            return Ok(Accepted { outcome, object, write: None });
        }
        if self.limits_pods {
            admission::room(&self.store, &request.identity, stored.as_ref().ok().map(|(_, old)| &**old), &object)?;
        }
        if request.identity.kind.is(DEFINITION) && matches!(change, Change::Changed(_)) {
            self.store.kinds.define(Kind::defined_by(&object.body));
        }
        let key = stored.map_or_else(|_| self.store.reserve(Identity::clone(&request.identity)), |(key, _)| key);
        let write = self.commit(key, change);
        Ok(Accepted { outcome, object: write.after.clone().unwrap_or(object), write: Some(write) })
    }
}

/// The server takes a custom kind without a definition to be namespaced, so this is done to its result too.
fn set_identity(object: &mut Value, identity: &Identity, uid: Option<&str>) {
    if let Some(metadata) = object.get_mut("metadata").and_then(Value::as_object_mut) {
        put_in_order(metadata, "name", Some(identity.name.as_str().into()));
        put_in_order(metadata, "namespace", identity.kind.namespaced.then(|| Value::from(&*identity.namespace)));
        uid.into_iter().for_each(|uid| put_in_order(metadata, "uid", Some(uid.into())));
    }
}
