//! A REST DELETE, and the PUT to a Namespace's `/finalize`.

use super::{Effect, Reply, Request, from_server, listed};
use crate::cluster::controllers::NAMESPACE_FINALIZER;
use crate::cluster::object::{Identity, Object};
use crate::cluster::requests::{Outcome, with_namespace_finalizers};
use crate::cluster::simulation::Simulation;
use crate::cluster::store::Key;
use crate::kubectl::cluster::{Body, Method, RestRequest};
use crate::report::Problem;
use crate::schema::kinds::POD;
use crate::server::verbs::delete::{DeleteOptions, namespace_finalizers, refusal};
use crate::value::{Map, Value};
use crate::{server, text};
use serde_json::json;

/// The kinds whose DELETE answers with the removed object instead of a Status.
const RETURNED_WHEN_REMOVED: &str = "Pod PodTemplate Service ServiceAccount PersistentVolume PersistentVolumeClaim \
    ResourceQuota StorageClass.storage.k8s.io CSIDriver.storage.k8s.io CSINode.storage.k8s.io \
    VolumeAttachment.storage.k8s.io";

impl Simulation {
    pub(super) fn run_rest(&mut self, request: &RestRequest, reply: &mut Reply) -> Result<(), Problem> {
        let kind = self.store.kinds.iter().find(|kind| {
            kind.plural == request.resource
                && kind.group() == crate::schema::group_of(&request.api_version)
                && kind.namespaced != request.namespace.is_empty()
                && self.store.serves_version(kind, &request.api_version)
        });
        let unknown = || from_server(refusal(404, "the server could not find the requested resource".into()));
        let key = self.select_one(kind.ok_or_else(unknown)?, &request.namespace, &request.name).found()?;
        let Some(stored) = self.store.get(key).cloned() else { return Ok(()) };
        let outcome = match request.method {
            Method::Delete => {
                let options = DeleteOptions::read(&request.delete_options()?).map_err(from_server)?;
                self.send_delete(key, &options, reply)?
            }
            Method::Put => self.finalize(key, &stored, &request.body, reply)?,
        };
        let identity = self.store.identity(key);
        let returned = RETURNED_WHEN_REMOVED.split(' ').any(|kind| kind == identity.kind.qualified);
        let answer = match outcome {
            Outcome::Removed(_) if request.method == Method::Delete && !returned => success(identity, &stored),
            Outcome::Removed(last) if identity.kind.is(POD) || request.method == Method::Put => last.value(),
            Outcome::Changed(next) if reply.effects.is_empty() => next.value(),
            _ => self.store.get(key).unwrap_or(&stored).value(),
        };
        reply.print(&kind_first(answer).to_string());
        Ok(())
    }

    fn finalize(&mut self, key: Key, stored: &Object, body: &Body, reply: &mut Reply) -> Result<Outcome, Problem> {
        let kept = namespace_finalizers(&stored.body).iter().filter(|name| *name != NAMESPACE_FINALIZER);
        let next = match body {
            Body::WithoutFinalizers => with_namespace_finalizers(stored, Vec::new()),
            Body::WithoutKubernetes => with_namespace_finalizers(stored, kept.cloned().collect()),
            Body::Text(text) => self.replaced(stored, text)?,
            Body::Empty => return Err(Problem::new("The request has no body. Pipe the Namespace into it.")),
            Body::File(name) => {
                let name = text::excerpt(name);
                reply.advise(format!("kubedry took `{name}` to be the Namespace with `spec.finalizers` emptied."));
                with_namespace_finalizers(stored, Vec::new())
            }
        };
        let outcome = match Outcome::of_update(&self.store, key, next) {
            Outcome::Changed(next) if next.value() == stored.value() => Outcome::Unchanged,
            outcome => outcome,
        };
        reply.effects.push(Effect { request: Request::Finalize, write: self.commit(key, outcome.clone()) });
        Ok(outcome)
    }

    /// `/finalize` takes the whole object: the body's metadata replaces the stored one.
    fn replaced(&self, stored: &Object, body: &str) -> Result<Object, Problem> {
        let mut sent = text::read(body)?.documents.into_iter().next().unwrap_or_default();
        if let Some(fields) = sent.as_object_mut() {
            fields.entry("apiVersion").or_insert("v1".into());
            fields.entry("kind").or_insert("Namespace".into());
        }
        let answer = server::update(&stored.value(), &sent, None, &self.context(None));
        let updated = answer.result.map_err(|refusal| from_server(listed(&refusal)))?.object;
        Ok(with_namespace_finalizers(&Object::new(updated, stored.origin), namespace_finalizers(&sent).to_vec()))
    }
}

fn success(identity: &Identity, removed: &Object) -> Value {
    let group = Some(identity.kind.group()).filter(|group| !group.is_empty());
    let fields = [
        ("name", Some(&*identity.name)),
        ("group", group),
        ("kind", Some(&identity.kind.plural)),
        ("uid", Some(&removed.uid)),
    ];
    let details: Map = fields.into_iter().filter_map(|(key, text)| Some((key.into(), text?.into()))).collect();
    json!({"kind": "Status", "apiVersion": "v1", "metadata": {}, "status": "Success", "details": details})
}

fn kind_first(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut()
        && let Some(kind) = fields.shift_remove("kind")
    {
        fields.shift_insert(0, "kind".into(), kind);
    }
    object
}
