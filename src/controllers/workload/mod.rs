//! What the controllers of Deployments, ReplicaSets, StatefulSets, DaemonSets and Jobs do alike.

mod adoption;
pub mod events;
pub mod revisions;
mod view;
mod watch;

pub use adoption::Adoption;
pub use view::{BURST, Workload, controller_reference, unless_zero};
pub use watch::Watch;
