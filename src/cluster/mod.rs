//! An API server, and the controllers that act on it a write at a time.

mod counterparts;
mod kubeconfig;
pub mod load;
mod simulation;
#[cfg(test)]
pub mod tests;

pub use kubeconfig::Kubeconfig;
pub use load::{Loaded, Options, load};
pub use simulation::Cluster;
