//! `kubectl rollout`

pub mod history;
pub mod pause;
pub mod restart;
pub mod resume;
mod revisions;
pub mod status;
pub mod undo;
mod workloads;
