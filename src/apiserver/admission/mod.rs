//! Admission: what the cluster's other objects make of a write. A new plugin is one file and one line of `PLUGINS`.

mod chain;
mod claim_resize;
mod default_storage_class;
mod limit_ranger;
mod mutating_webhook;
mod namespace_lifecycle;
pub mod object_limit;
mod plugin;
mod pod_security;

pub(super) use chain::Chain;
pub use plugin::{Attributes, Operation};
