//! From pasted text to an API server: real output is stored as it is, and manifests are created first.

mod entries;
mod ghosts;
mod kinds;
mod links;
mod options;
mod shape;
mod single;
pub mod warnings;

use super::object::{Object, Origin};
use super::reported::Reported;
use super::state::ApiServer;
use super::store::{Key, Store};
use crate::report::{Advice, Problem, too_many_objects};
use crate::schema::Release;
use crate::schema::kinds::{DEFINITION, NAMESPACE};
use crate::server::validation::formats::time;
use crate::server::verbs::delete::Lifecycle;
use crate::text;
use crate::value::edit::put_in_order;
use crate::value::{MAX_OBJECTS, Value, entries_of, text_of};
use entries::{Entry, is_from_cluster, note_placement, place};
pub use ghosts::definition_for;
use kinds::{keep_as_served, kinds_of};
pub use options::{LoadOptions, MissingOwners};
use std::collections::HashSet;
use std::sync::Arc;
pub use warnings::Warning;
use warnings::{Topic, Warnings};

pub struct Loaded {
    pub server: ApiServer,
    /// About the text, each with its line.
    pub notes: Vec<Advice>,
    pub warnings: Warnings,
    pub has_missing_owners: bool,
    /// What terminating Namespaces report, beyond what the paste shows.
    pub reported: Vec<(Key, Reported)>,
}

pub fn load(text: &str, options: &LoadOptions) -> Result<Loaded, Problem> {
    let reading = text::read_outputs(text)?;
    let mut objects = text::objects(reading.documents);
    if objects.len() > MAX_OBJECTS {
        return Err(too_many_objects());
    }
    objects.iter().try_for_each(shape::check).map_err(|flaw| flaw.problem(text))?;
    let mut warnings = Warnings::default();
    objects.retain_mut(|object| keep_as_served(&mut object.value, &mut warnings));
    let mut server = empty_cluster(&objects, &mut warnings);
    let mut entries = place(objects, &mut server.store, &mut warnings).map_err(|flaw| flaw.problem(text))?;
    note_placement(&entries, &server.store, &mut warnings);
    links::link(&mut entries, &server.store, &mut warnings);
    // Definitions go first, since creating a custom resource reads its schema.
    let (definitions, others): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(|entry| server.store.identity(entry.key).kind.is(DEFINITION));
    for entry in definitions.into_iter().chain(others) {
        server.admit_pasted(entry, &mut warnings);
    }
    if let Some(namespace) = only_namespace(&server.store) {
        server.default_namespace = namespace;
    }
    let (has_missing_owners, reported) = ghosts::add(&mut server, options.missing_owners, &mut warnings);
    warnings::inspect(&server.store, &mut warnings);
    Ok(Loaded { server, notes: reading.notes, warnings, has_missing_owners, reported })
}

/// A cluster that knows the paste's kinds, and whose time and version counter stand where the paste's do.
fn empty_cluster(objects: &[text::Object], warnings: &mut Warnings) -> ApiServer {
    let metadata = || objects.iter().map(|object| &object.value["metadata"]);
    let latest = |metadata: &Value| {
        let Lifecycle { deleted_at, grace, .. } = Lifecycle::read(metadata);
        let first_delete = deleted_at.map(|end| end.saturating_sub(grace.unwrap_or(0).max(0)));
        first_delete.max(metadata["creationTimestamp"].as_str().and_then(time::seconds))
    };
    let version = |metadata: &Value| text_of(&metadata["resourceVersion"]).parse::<u64>().ok();
    let mut server = ApiServer::empty(Release::default_release());
    server.store.kinds = kinds_of(objects, warnings);
    server.version = metadata().filter_map(version).max().unwrap_or(0);
    if let Some(now) = metadata().filter_map(latest).max() {
        server.set_clock(now.max(0));
    }
    server
}

/// The namespace that all the paste's namespaced objects share, or else its only Namespace.
fn only_namespace(store: &Store) -> Option<String> {
    let identities = || store.keys().map(|key| store.identity(key));
    let mut names: HashSet<&str> = identities().filter(|id| id.kind.namespaced).map(|id| &*id.namespace).collect();
    if names.is_empty() {
        names = identities().filter(|id| id.kind.is(NAMESPACE)).map(|id| id.name.as_str()).collect();
    }
    names.iter().next().filter(|_| names.len() == 1).map(|name| (*name).into())
}

impl ApiServer {
    fn admit_pasted(&mut self, Entry { source, key, uid }: Entry, warnings: &mut Warnings) {
        let object = if is_from_cluster(&source.value) {
            Object::new(source.value, Origin::Given)
        } else {
            let created = self.create_pasted(source.value, key, &uid, warnings);
            self.version = self.next_version();
            created
        };
        self.store.put(key, Some(object));
    }

    /// A manifest that shows a status or a deletion under way keeps them: they are part of the scene.
    fn create_pasted(&self, mut manifest: Value, key: Key, uid: &str, warnings: &mut Warnings) -> Object {
        let identity = self.store.identity(key);
        let status = manifest.get_mut("status").map(Value::take).filter(|status| entries_of(status).next().is_some());
        let written = Lifecycle::read(&manifest["metadata"]);
        let spec = written.is_terminating().then(|| manifest["spec"].clone());
        let (created, refusal) = self.make(manifest, identity, uid);
        if let Some(refusal) = refusal {
            warnings.add(Topic::Refused, Some(key), || {
                format!(
                    "{} is used as it is, but a real cluster would refuse it: {}",
                    identity.label(),
                    refusal.message
                )
            });
        }
        let mut object = Object::new(created, Origin::Given);
        if let (Some(status), Some(fields)) = (status, Arc::make_mut(&mut object.body).as_object_mut()) {
            put_in_order(fields, "status", Some(status));
        }
        if let Some(spec) = spec {
            object.lifecycle = Lifecycle { generation: object.lifecycle.generation, ..written };
            if identity.kind.is(NAMESPACE) {
                object.set_field("status", "phase", "Terminating".into());
                if let Some(finalizers) = spec.get("finalizers") {
                    object.set_field("spec", "finalizers", finalizers.clone());
                }
            }
        }
        object
    }
}
