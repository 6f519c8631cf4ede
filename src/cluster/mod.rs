//! A set of objects, the one entry that writes to it, and the controllers that act on it a write at a time.

mod admission;
mod change;
pub mod controllers;
mod edit;
pub mod load;
pub mod object;
pub mod pod_admission;
mod reads;
pub mod references;
mod reported;
mod request;
mod serve;
mod simulation;
pub mod store;
mod tags;
#[cfg(test)]
pub mod tests;

pub use controllers::{Actor, Halt, Motive, Race, Reason};
pub use load::{Loaded, MissingOwners, Options, Warning, load};
pub use object::{Identity, Object, Origin, Reference};
pub use reported::Reported;
pub use request::{Accepted, Effect, Evidence, Outcome, Request, Response, Verb};
pub use simulation::{Cluster, Step};
pub use store::{Key, Store, Write};
