//! An API server, and the controllers that act on it a write at a time.

mod counterparts;
pub mod load;
mod simulation;
#[cfg(test)]
pub mod tests;

pub use load::{Loaded, Options, load};
pub use simulation::Cluster;

pub use crate::apiserver::{
    Accepted, Effect, Evidence, Identity, Key, MissingOwners, Object, Origin, Outcome, Reference, Reported, Request,
    Response, Store, Verb, Warning, Write, object, references, store,
};
pub(crate) use crate::controllers::{self, Step};
