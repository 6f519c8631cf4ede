//! Why a terminating object is still there, and the ways out.

mod finalizers;
mod holds;
mod reasons;
mod remedies;
mod ways;

pub use finalizers::keeper_of;
pub use holds::{Hold, Link, chain};
pub use reasons::describe_link;
pub use remedies::Risk;
pub use ways::{Way, root_cause_way};

use crate::cluster::simulation::Simulation;
use crate::cluster::store::Key;

/// Every way out that worked on a copy, the safest first.
pub fn ways_out(simulation: &Simulation, key: Key) -> Vec<Way> {
    let mut found: Vec<Way> = Vec::new();
    for way in ways::shortcuts(simulation, key).into_iter().chain(root_cause_way(simulation, key)) {
        if found.iter().all(|other| other.commands != way.commands) {
            found.insert(found.partition_point(|other| other.risk <= way.risk), way);
        }
    }
    found
}
