//! Admission: what the cluster's other objects make of a write. A new plugin is one file and one line of `PLUGINS`.

mod chain;
mod claim_resize;
mod default_storage_class;
mod dynamic;
mod limit_ranger;
mod namespace_lifecycle;
mod not_loaded;
pub mod object_limit;
mod plugin;
mod pod_security;
mod validating_policy;
pub mod webhooks;

pub(super) use chain::Chain;
pub use chain::{LOADED_PLUGINS, load_plugins};
pub use plugin::{Attributes, Operation};
