//! From pasted text to a cluster whose controllers have seen it.

mod nodes;
mod options;
mod running;

use super::simulation::Cluster;
pub use crate::apiserver::load::definition_for;
use crate::apiserver::{self, LoadOptions, Warning, Write, admission};
use crate::controllers::Controllers;
use crate::report::{Advice, Problem};
use crate::schema::Release;
pub use options::Options;

pub struct Loaded {
    pub cluster: Cluster,
    /// About the text, each with its line.
    pub notes: Vec<Advice>,
    pub warnings: Vec<Warning>,
    pub has_missing_owners: bool,
}

pub fn load(text: &str, options: impl Into<Options>) -> Result<Loaded, Problem> {
    load_with(text, &options.into())
}

fn load_with(text: &str, options: &Options) -> Result<Loaded, Problem> {
    let loaded = apiserver::load(
        text,
        &LoadOptions { release: Release::default_release(), missing_owners: options.missing_owners },
    )?;
    let mut warnings = loaded.warnings;
    let mut cluster = Cluster { server: loaded.server, controllers: Controllers::default(), steps: 0 };
    cluster.controllers.reported.extend(loaded.reported);
    nodes::survey(&mut cluster, options, &mut warnings);
    if options.workloads {
        cluster.server.expects_pods = true;
        for (key, object) in cluster.store().objects() {
            let room =
                admission::object_limit::check_room(cluster.store(), cluster.store().identity(key), None, &object.body);
            room.map_err(|refusal| Problem::new(refusal.message))?;
        }
        running::infer_replica_sets(&mut cluster.server.store, &mut warnings);
    }
    cluster.start_controllers();
    if options.workloads {
        cluster.make_up_what_runs(&mut warnings);
    }
    let has_missing_owners = loaded.has_missing_owners;
    Ok(Loaded { cluster, notes: loaded.notes, warnings: warnings.finish(), has_missing_owners })
}

impl Cluster {
    /// The controllers start up, and see every object as if it had just been created.
    fn start_controllers(&mut self) {
        for (key, object) in self.server.store.objects() {
            let write = Write {
                key,
                identity: self.server.store.identity(key).clone(),
                before: None,
                after: Some(object.clone()),
            };
            self.controllers.observe(&self.server.store, &write);
        }
    }
}
