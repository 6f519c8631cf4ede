//! `kubectl create`

use super::delete::dry_run_suffix;
use super::{Effect, Reply, Request, from_server, listed};
use crate::cluster::load::name_for;
use crate::cluster::object::{Identity, Object, Origin};
use crate::cluster::requests::Outcome;
use crate::cluster::simulation::{Simulation, fresh_uid};
use crate::kubectl::cluster::{CreateCommand, kubectl_error};
use crate::report::{Problem, too_many_objects};
use crate::schema::kinds::{DEFINITION, Kind, NAMESPACE};
use crate::server::verbs::delete::{put, refusal};
use crate::server::{self, Created};
use crate::value::{MAX_OBJECTS, Value, go_quote, text_of};

impl Simulation {
    pub(super) fn run_create(&mut self, command: &CreateCommand, reply: &mut Reply) -> Result<(), Problem> {
        if command.manifests.is_empty() {
            return Err(kubectl_error("no objects passed to create"));
        }
        if self.store.keys().len() + command.manifests.len() > MAX_OBJECTS {
            return Err(too_many_objects());
        }
        for manifest in &command.manifests {
            if let Err(problem) = self.create_one(manifest.clone(), command, reply) {
                reply.fail(problem);
            }
        }
        Ok(())
    }

    fn create_one(&mut self, manifest: Value, command: &CreateCommand, reply: &mut Reply) -> Result<(), Problem> {
        let identity = self.identify(&manifest, command)?;
        let during = if command.reads_stdin { "error when creating \"STDIN\": " } else { "" };
        let refuse = |problem: Problem| match problem.code {
            Some(422) => from_server(problem),
            _ => from_server(Problem { message: format!("{during}{}", problem.message), ..problem }),
        };
        self.admit(&identity).map_err(refuse)?;
        let created = self.create(manifest, &identity, &fresh_uid(&self.store, &identity));
        if let Some(refusal) = created.refusal {
            return Err(refuse(listed(&refusal)));
        }
        reply.warn(&created.warnings);
        reply.print(&format!(
            "{}/{} created{}",
            identity.kind.singular(),
            identity.name,
            dry_run_suffix(command.dry_run)
        ));
        if command.dry_run.is_some() {
            return Ok(());
        }
        if identity.kind.is(DEFINITION) {
            self.store.kinds.define(Kind::defined_by(&created.object));
            reply
                .advise("A real garbage collector takes up to 30 seconds to notice a new kind. Here it knows at once.");
        }
        let key = self.store.reserve(identity);
        let write = self.commit(key, Outcome::Changed(Object::new(created.object, Origin::Given)));
        reply.effects.push(Effect { request: Request::Create, write });
        Ok(())
    }

    /// The object that the API server would make of a manifest, under the given name and uid.
    pub(crate) fn create(&self, mut manifest: Value, identity: &Identity, uid: &str) -> Created {
        set_identity(&mut manifest, identity, uid);
        let definition = self.definition(&identity.kind, &manifest);
        let mut created = server::create(&manifest, &self.context(definition.as_ref()));
        // The server takes a custom kind without a definition to be namespaced.
        set_identity(&mut created.object, identity, uid);
        created
    }

    fn identify(&self, manifest: &Value, command: &CreateCommand) -> Result<Identity, Problem> {
        let (metadata, api_version) = (&manifest["metadata"], text_of(&manifest["apiVersion"]));
        let Some(kind) = self.store.kinds.of(manifest).filter(|kind| self.store.serves_version(kind, api_version))
        else {
            let [name, namespace, kind] =
                [&metadata["name"], &metadata["namespace"], &manifest["kind"]].map(|v| go_quote(text_of(v)));
            return Err(kubectl_error(&format!(
                "resource mapping not found for name: {name} namespace: {namespace} from \"STDIN\": no matches for \
                 kind {kind} in version {}\nensure CRDs are installed first",
                go_quote(api_version)
            )));
        };
        let namespace =
            match (metadata["namespace"].as_str().filter(|own| !own.is_empty()), command.namespace.as_deref()) {
                (Some(own), Some(flag)) if own != flag && kind.namespaced => {
                    return Err(kubectl_error(&format!(
                        "the namespace from the provided object {} does not match the namespace {}. You must pass \
                     '--namespace={own}' to perform this operation.",
                        go_quote(own),
                        go_quote(flag)
                    )));
                }
                (own, flag) => own.or(flag).unwrap_or(&self.namespace),
            };
        Ok(Identity::new(kind, namespace, &name_for(metadata, &self.store).unwrap_or_default()))
    }

    fn admit(&self, identity: &Identity) -> Result<(), Problem> {
        let Identity { kind, namespace, name, .. } = identity;
        let subject = format!("{} {}", kind.resource(), go_quote(name));
        let forbid = |why: &str| Err(refusal(403, format!("{subject} is forbidden: {why}")));
        match self.store.find_builtin(NAMESPACE, "", namespace) {
            None if kind.namespaced => {
                return Err(refusal(404, format!("namespaces {} not found", go_quote(namespace))));
            }
            Some((_, holder)) if holder.is_terminating() => {
                return forbid(&format!(
                    "unable to create new content in namespace {namespace} because it is being terminated"
                ));
            }
            _ => {}
        }
        if self.store.definition_of(kind).is_some_and(|(_, crd)| crd.is_terminating()) {
            return forbid("create not allowed while custom resource definition is terminating");
        }
        let Some((_, namesake)) = self.store.find(kind, namespace, name) else { return Ok(()) };
        let state = if namesake.is_terminating() { "object is being deleted: " } else { "" };
        Err(refusal(409, format!("{state}{subject} already exists")))
    }
}

fn set_identity(object: &mut Value, identity: &Identity, uid: &str) {
    if let Some(metadata) = object.get_mut("metadata").and_then(Value::as_object_mut) {
        put(metadata, "name", Some(identity.name.as_str().into()));
        put(metadata, "namespace", identity.kind.namespaced.then(|| Value::from(&*identity.namespace)));
        put(metadata, "uid", Some(uid.into()));
    }
}
