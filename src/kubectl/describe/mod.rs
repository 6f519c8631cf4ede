//! What `kubectl describe` prints for each kind.

mod autoscaler;
mod config;
mod containers;
mod events;
mod generic;
mod kinds;
mod namespace;
mod network;
mod network_policy;
mod node;
mod pod;
mod rbac;
mod related;
mod sheet;
mod storage;
mod volumes;
mod workloads;

pub use events::{event_interval, event_time};
pub use kinds::{describe, has_unmodelled_form};
pub use pod::pod_template;
