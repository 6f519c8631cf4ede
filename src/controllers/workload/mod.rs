//! What the controllers of Deployments, ReplicaSets, StatefulSets, DaemonSets and Jobs do alike.

mod adoption;
pub mod events;
pub mod revisions;
mod view;
mod watch;

pub use adoption::Adoption;
pub use view::{BURST, Rounding, Workload, controller_reference, share_of, unless_zero};
pub use watch::Watch;
