//! Admission: what the cluster's other objects make of a write. A new plugin is one file and one line of `PLUGINS`.

mod chain;
mod claim_resize;
mod default_ingress_class;
mod default_storage_class;
mod default_tolerations;
mod dynamic;
mod forecast;
mod limit_ranger;
mod lookup;
mod mutating_policy;
mod namespace_lifecycle;
mod not_loaded;
pub mod object_limit;
mod plugin;
mod pod_security;
mod pods;
mod priority;
mod resource_quota;
mod runtime_class;
mod service_account;
mod unpasted_names;
mod validating_policy;
pub mod webhooks;

#[cfg(test)]
pub use chain::without_plugins;
pub(super) use chain::{Chain, note_stored};
pub use chain::{LOADED_PLUGINS, load_plugins};
pub use default_storage_class::default_storage_class;
pub use lookup::{command_on, settled_by};
pub use plugin::{Attributes, Operation};
pub use resource_quota::Quota;
