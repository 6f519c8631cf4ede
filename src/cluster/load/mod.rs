//! From pasted text to a simulation: real output is stored as it is, and manifests are created first.

mod ghosts;
mod kinds;
mod links;
mod shape;
mod warnings;

use super::controllers::Controllers;
use super::object::{Object, Origin};
use super::simulation::Cluster;
use super::store::{Key, Store, Write};
use crate::report::{Advice, Problem, too_many_objects};
use crate::schema::kinds::{DEFINITION, NAMESPACE};
use crate::server::verbs::delete::{Lifecycle, put, time};
use crate::text::{self, Places};
use crate::value::{MAX_OBJECTS, Path, Value, entries_of, text_of};
pub use ghosts::definition_for;
use kinds::{keep_as_served, kinds_of};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
pub use warnings::Warning;
use warnings::{Topic, Warnings};

/// 2025-01-01, for a paste that mentions no time.
const DEFAULT_NOW: i64 = 1_735_689_600;

/// What to make of an owner that is referred to, but not pasted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MissingOwners {
    /// It exists, so that a partial paste does not look like a mass deletion.
    #[default]
    Present,
    /// It was deleted.
    Gone,
}

/// How a paste is made into a cluster.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub missing_owners: MissingOwners,
    /// Whether the workload controllers, a scheduler and a kubelet run.
    pub workloads: bool,
    /// A new Pod with one of these never becomes ready.
    pub broken_images: Vec<String>,
    /// A Pod on one of these neither starts nor stops.
    pub down_nodes: Vec<String>,
}

impl From<MissingOwners> for Options {
    fn from(missing_owners: MissingOwners) -> Self {
        Self { missing_owners, ..Self::default() }
    }
}

impl From<&Options> for Options {
    fn from(options: &Options) -> Self {
        options.clone()
    }
}

pub struct Loaded {
    pub simulation: Cluster,
    /// About the text, each with its line.
    pub notes: Vec<Advice>,
    pub warnings: Vec<Warning>,
    pub has_missing_owners: bool,
}

/// One pasted object on its way into the store.
struct Entry {
    source: text::Object,
    key: Key,
    uid: String,
}

/// What is wrong with a paste, and in which field of which object.
struct Flaw {
    message: String,
    document: usize,
    path: Path,
}

impl Flaw {
    fn new(object: &text::Object, field: &Path, message: String) -> Self {
        Self { message, document: object.document, path: Path([&object.path.0[..], &field.0].concat()) }
    }

    fn problem(self, text: &str) -> Problem {
        Problem { line: Places::of_outputs(text).line_of(self.document, &self.path), ..Problem::new(self.message) }
    }
}

pub fn load(text: &str, options: impl Into<Options>) -> Result<Loaded, Problem> {
    load_with(text, &options.into())
}

fn load_with(text: &str, options: &Options) -> Result<Loaded, Problem> {
    let reading = text::read_outputs(text)?;
    let mut objects = text::objects(reading.documents);
    if objects.len() > MAX_OBJECTS {
        return Err(too_many_objects());
    }
    objects.iter().try_for_each(shape::check).map_err(|flaw| flaw.problem(text))?;
    let mut warnings = Warnings::default();
    objects.retain_mut(|object| keep_as_served(&mut object.value, &mut warnings));
    let mut simulation = empty_cluster(&objects, &mut warnings);
    let mut entries = place(objects, &mut simulation.store, &mut warnings).map_err(|flaw| flaw.problem(text))?;
    links::link(&mut entries, &simulation.store, &mut warnings);
    // Definitions go first, since creating a custom resource reads its schema.
    let (definitions, others): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(|entry| simulation.store.identity(entry.key).kind.is(DEFINITION));
    for entry in definitions.into_iter().chain(others) {
        simulation.admit_pasted(entry, &mut warnings);
    }
    simulation.namespace = only_namespace(&simulation.store).unwrap_or_else(|| "default".into());
    let has_missing_owners = ghosts::add(&mut simulation, options.missing_owners, &mut warnings);
    warnings::inspect(&simulation.store, &mut warnings);
    simulation.start_controllers();
    Ok(Loaded { simulation, notes: reading.notes, warnings: warnings.finish(), has_missing_owners })
}

/// A cluster that knows the paste's kinds, and whose time and version counter stand where the paste's do.
fn empty_cluster(objects: &[text::Object], warnings: &mut Warnings) -> Cluster {
    let metadata = || objects.iter().map(|object| &object.value["metadata"]);
    let latest = |metadata: &Value| {
        let Lifecycle { deleted_at, grace, .. } = Lifecycle::read(metadata);
        let first_delete = deleted_at.map(|end| end.saturating_sub(grace.unwrap_or(0).max(0)));
        first_delete.max(metadata["creationTimestamp"].as_str().and_then(time::seconds))
    };
    let version = |metadata: &Value| text_of(&metadata["resourceVersion"]).parse::<u64>().ok();
    let now = metadata().filter_map(latest).max().unwrap_or(DEFAULT_NOW).max(0);
    Cluster {
        store: Store::new(kinds_of(objects, warnings)),
        controllers: Controllers::default(),
        now,
        now_text: time::text(now),
        version: metadata().filter_map(version).max().unwrap_or(0),
        namespace: String::new(),
    }
}

fn is_from_cluster(object: &Value) -> bool {
    let metadata = &object["metadata"];
    metadata["uid"].is_string()
        && (metadata["resourceVersion"].is_string() || metadata["creationTimestamp"].is_string())
}

/// Gives each object its place in the store. Outputs that overlap may hold one object twice.
fn place(objects: Vec<text::Object>, store: &mut Store, warnings: &mut Warnings) -> Result<Vec<Entry>, Flaw> {
    let mut entries: Vec<Entry> = Vec::with_capacity(objects.len());
    let mut holders = HashMap::new();
    for source in objects {
        let Some(kind) = store.kinds.of(&source.value) else { continue };
        let identity = store.identity_as(kind, &source.value["metadata"], "default");
        let uid = text_of(&source.value["metadata"]["uid"]).to_string();
        let flaw = |message| Flaw::new(&source, &Path::of(&["metadata", "uid"]), message);
        let key = store.reserve(identity);
        let id = &store.identity(key).id;
        let holder = if uid.is_empty() { key.index() } else { *holders.entry(uid.clone()).or_insert(key.index()) };
        if let Some(other) = entries.get(holder).filter(|other| other.key != key && store.identity(other.key).id != *id)
        {
            let other = &store.identity(other.key).id;
            return Err(flaw(format!(
                "{id} and {other} have the same `metadata.uid`, `{uid}`. Each object needs its own."
            )));
        }
        match entries.get_mut(key.index()) {
            Some(earlier) if !earlier.uid.is_empty() && !uid.is_empty() && earlier.uid != uid => {
                return Err(flaw(format!("{id} is in the paste twice, each time with another `metadata.uid`.")));
            }
            Some(earlier) => {
                warnings
                    .add(Topic::Repeated, Some(key), || format!("{id} is in the paste twice. The later one counts."));
                let uid = if uid.is_empty() { std::mem::take(&mut earlier.uid) } else { uid };
                *earlier = Entry { source, key, uid };
            }
            None => entries.push(Entry { source, key, uid }),
        }
    }
    Ok(entries)
}

/// The object's own name, or one made from `generateName`.
pub fn name_for(metadata: &Value, store: &Store) -> Option<String> {
    let field = |name| metadata[name].as_str().filter(|text| !text.is_empty());
    let generated = || field("generateName").map(|prefix| format!("{prefix}{:05x}", store.keys().len()));
    field("name").map(String::from).or_else(generated)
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

impl Cluster {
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
        let created = self.make(manifest, identity, uid, Default::default());
        if let Some(refusal) = created.refusal {
            warnings.add(Topic::Refused, Some(key), || {
                format!(
                    "{} is used as it is, but a real cluster would refuse it: {}",
                    identity.label(),
                    refusal.message
                )
            });
        }
        let mut object = Object::new(created.object, Origin::Given);
        if let (Some(status), Some(fields)) = (status, Arc::make_mut(&mut object.body).as_object_mut()) {
            put(fields, "status", Some(status));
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

    /// The controllers start up, and see every object as if it had just been created.
    fn start_controllers(&mut self) {
        for (key, object) in self.store.objects() {
            let write =
                Write { key, identity: self.store.identity(key).clone(), before: None, after: Some(object.clone()) };
            self.controllers.observe(&self.store, &write);
        }
    }
}
