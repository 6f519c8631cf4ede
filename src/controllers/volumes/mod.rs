//! Claims and their volumes: binding, provisioning and reclaiming, and what a Pod has to wait for.

mod binder;
mod binding;
mod claims;
mod ephemeral;
pub mod placing;
mod provisioner;
pub mod reclaiming;
pub mod terms;

pub use binder::Binder;
pub use ephemeral::EphemeralClaims;
pub use provisioner::{DISK_FINALIZERS, Provisioner};
