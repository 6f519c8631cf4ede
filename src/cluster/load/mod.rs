//! From pasted text to a cluster whose controllers have seen it.

mod nodes;
mod options;
mod replica_sets;
mod running;

use super::simulation::Cluster;
use crate::apiserver::admission::object_limit::check_room;
pub use crate::apiserver::load::definition_for;
use crate::apiserver::load::warnings::Warnings;
use crate::apiserver::{self, ApiServer, LoadOptions, Warning};
use crate::controllers::cache::Cache;
use crate::controllers::namespace_defaults::{ACCOUNT, ROOT_CERTIFICATE};
use crate::controllers::{self, Controller, Manager};
use crate::report::{Advice, Problem};
use crate::schema::kinds::NAMESPACE;
pub use options::Options;

pub struct Loaded {
    pub cluster: Cluster,
    /// About the text, each with its line.
    pub notes: Vec<Advice>,
    pub warnings: Vec<Warning>,
}

pub fn load(text: &str, options: impl Into<Options>) -> Result<Loaded, Problem> {
    load_with(text, options.into())
}

fn load_with(text: &str, options: Options) -> Result<Loaded, Problem> {
    apiserver::admission::load_plugins();
    let load_options =
        LoadOptions { release: options.release, missing_owners: options.missing_owners, complete: options.complete };
    let apiserver::load::Loaded { mut server, notes, is_empty, mut warnings, reported } =
        apiserver::load(text, &load_options)?;
    if is_empty {
        server.add_built_in_objects();
    }
    if server.store().is_complete() {
        add_namespace_defaults(&mut server);
    }
    let mut cache = Cache::default();
    for (key, reported) in reported {
        if let Some(namespace) = server.store().get(key) {
            cache.reported.insert(namespace.uid.clone(), reported);
        }
    }
    cache.nodes.down.extend(options.down_nodes);
    cache.nodes.broken_images = options.broken_images;
    let down_nodes = nodes::mark_down_nodes(&server, &mut cache.nodes);
    let cluster = if options.workloads {
        for node in down_nodes {
            node.note(server.store(), &mut warnings);
        }
        start_with_workloads(server, cache, &mut warnings)?
    } else {
        start(server, cache, controllers::without_workloads())
    };
    Ok(Loaded { cluster, notes, warnings: warnings.finish() })
}

/// Manifests never list what the controllers put in every Namespace.
fn add_namespace_defaults(server: &mut ApiServer) {
    let namespaces: Vec<_> = server.store().all_of(NAMESPACE).map(|(key, _)| key).collect();
    for namespace in namespaces {
        for default in [&ACCOUNT, &ROOT_CERTIFICATE] {
            if let Some(manifest) = default.missing_from(server.store(), namespace) {
                server.add_built_in(&manifest);
            }
        }
    }
}

fn start(server: ApiServer, cache: Cache, controllers: Vec<Box<dyn Controller>>) -> Cluster {
    let mut manager = Manager::new(cache);
    manager.start(&server, controllers);
    Cluster::new(server, manager)
}

/// The workload controllers would act on whatever the paste leaves out, so that is made up first.
fn start_with_workloads(mut server: ApiServer, mut cache: Cache, warnings: &mut Warnings) -> Result<Cluster, Problem> {
    let store = server.store();
    for (key, object) in store.objects() {
        check_room(store, store.identity(key), None, &object.body).map_err(|status| Problem::new(status.message))?;
    }
    nodes::name_nodes(store, &mut cache.nodes);
    nodes::note_unready_pods(store, &mut cache.nodes, warnings);
    server.expects_pods = true;
    server.set_clock(nodes::newest_time(&server));
    running::note_rollouts_under_way(server.store(), warnings);
    replica_sets::infer_all(&mut server.store, warnings);
    let mut cluster = start(server, cache, controllers::all());
    cluster.server.is_making_up = true;
    running::make_up_what_runs(&mut cluster, warnings);
    cluster.server.is_making_up = false;
    running::note_refusals(&cluster.server, warnings);
    running::note_what_does_not_run(cluster.store(), warnings);
    Ok(cluster)
}
