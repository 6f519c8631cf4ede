//! A set of objects, the controllers that act on it a write at a time, and why an object is stuck.

mod admission;
mod change;
pub mod controllers;
mod edit;
pub mod load;
pub mod object;
pub mod references;
mod request;
pub mod requests;
mod serve;
pub mod simulation;
pub mod store;
#[cfg(test)]
pub mod tests;

pub use controllers::Actor;
pub use load::{Loaded, MissingOwners, Options, Warning, load};
pub use object::{Identity, Object, Origin, Reference};
pub use request::{Accepted, Evidence, Outcome, Request, Response, Verb};
pub use simulation::{Cluster, Simulation, Step};
pub use store::{Key, Store, Stranded, Write};
