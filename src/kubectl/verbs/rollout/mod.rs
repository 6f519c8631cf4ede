//! `kubectl rollout`

mod controls;
mod revisions;
mod status;
mod workloads;

pub use controls::{pause, restart, resume};
pub use revisions::{history, undo};
pub use status::status;
