//! From pasted text to an API server. Loading is no request: nothing is admitted, and what a server would refuse is kept.

mod ghosts;
mod kinds;
mod links;
mod new_cluster;
mod options;
pub mod ownership;
mod placing;
mod shape;
mod single;
mod storing;
mod unpasted;
pub mod warnings;

pub use ghosts::definition_for;
pub use options::{LoadOptions, MissingOwners};
pub use placing::is_from_cluster;
pub use warnings::Warning;

use super::releases;
use super::reported::Reported;
use super::state::ApiServer;
use super::store::{Key, Store};
use crate::report::{Advice, Problem, too_many_objects};
use crate::schema::Release;
use crate::schema::kinds::NAMESPACE;
use crate::server::validation::formats::time;
use crate::server::verbs::delete::Lifecycle;
use crate::text;
use crate::value::{MAX_OBJECTS, Value, text_of};
use std::collections::HashSet;
use warnings::Warnings;

pub struct Loaded {
    pub server: ApiServer,
    /// About the text, each with its line.
    pub notes: Vec<Advice>,
    /// Whether the text has no object.
    pub is_empty: bool,
    pub warnings: Warnings,
    /// What terminating Namespaces report, beyond what the paste shows.
    pub reported: Vec<(Key, Reported)>,
}

pub fn load(text: &str, options: &LoadOptions) -> Result<Loaded, Problem> {
    let reading = text::read_outputs(text)?;
    let objects = text::objects(reading.documents);
    if objects.len() > MAX_OBJECTS {
        return Err(too_many_objects());
    }
    let is_empty = objects.is_empty();
    let is_complete = options.complete.unwrap_or(is_empty);
    let mut warnings = Warnings::default();
    let chosen = releases::choose(options.release, &mut objects.iter().map(|object| &object.value));
    let mut server = server_with(chosen.release, objects, &mut warnings).map_err(|flaw| flaw.problem(text))?;
    server.store.is_complete = is_complete;

    let is_partial = !is_complete && options.missing_owners == MissingOwners::Present;
    if is_partial {
        let missing = ghosts::missing_owners(&server.store);
        ghosts::add_owners(&mut server, &missing, &mut warnings);
    }
    ghosts::add_namespaces_and_definitions(&mut server);
    let reported = if is_partial { unpasted::causes(&server.store) } else { Vec::new() };
    for name in reported.iter().flat_map(|(_, causes)| &causes.dead_apis) {
        unpasted::add_dead_api(&mut server.store, name);
    }
    ownership::inspect(&server.store, &mut warnings);
    let mut notes = reading.notes;
    notes.extend(chosen.note);
    Ok(Loaded { server, notes, is_empty, warnings, reported })
}

/// A server that holds these objects, and nothing else yet.
fn server_with(
    release: &'static Release,
    mut objects: Vec<text::Object>,
    warnings: &mut Warnings,
) -> Result<ApiServer, placing::Flaw> {
    objects.iter().try_for_each(shape::check)?;
    objects.retain_mut(|object| kinds::keep_as_served(release, &mut object.value, warnings));
    let mut server = ApiServer::empty(release);
    kinds::learn(release, &mut server.store.kinds, &objects, warnings);
    catch_up(&mut server, &objects);
    let mut placed = placing::place(objects, &mut server.store, warnings)?;
    placing::note_placement(&placed, &server.store, warnings);
    links::link(&mut placed, &server.store, warnings);
    storing::store_all(&mut server, placed, warnings);
    if let Some(namespace) = only_namespace(&server.store) {
        server.default_namespace = namespace;
    }
    Ok(server)
}

/// Sets the clock and the counter of versions to where the paste's stand.
fn catch_up(server: &mut ApiServer, objects: &[text::Object]) {
    let all_metadata = || objects.iter().map(|object| &object.value["metadata"]);
    let versions = all_metadata().filter_map(|metadata| text_of(&metadata["resourceVersion"]).parse::<u64>().ok());
    server.version = versions.max().unwrap_or(0);
    if let Some(now) = all_metadata().filter_map(latest_time).max() {
        server.set_clock(now.max(0));
    }
}

/// When the object was created, or first deleted. `deletionTimestamp` is the end of the grace period.
fn latest_time(metadata: &Value) -> Option<i64> {
    let Lifecycle { deleted_at, grace, .. } = Lifecycle::read(metadata);
    let deleted = deleted_at.map(|end| end.saturating_sub(grace.unwrap_or(0).max(0)));
    let created = metadata["creationTimestamp"].as_str().and_then(time::seconds);
    deleted.max(created)
}

/// The namespace that all the paste's namespaced objects share, or else its only Namespace.
fn only_namespace(store: &Store) -> Option<String> {
    let identities = || store.keys().map(|key| store.identity(key));
    let namespaced = identities().filter(|identity| identity.kind.namespaced);
    let mut names: HashSet<&str> = namespaced.map(|identity| &*identity.namespace).collect();
    if names.is_empty() {
        let namespaces = identities().filter(|identity| identity.kind.is(NAMESPACE));
        names = namespaces.map(|identity| identity.name.as_str()).collect();
    }
    if names.len() > 1 {
        return None;
    }
    names.into_iter().next().map(String::from)
}
