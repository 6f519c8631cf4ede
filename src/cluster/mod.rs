//! A set of objects, the controllers that act on it a write at a time, and why an object is stuck.

pub mod controllers;
pub mod load;
pub mod object;
pub mod references;
pub mod requests;
pub mod simulation;
pub mod store;
#[cfg(test)]
pub mod tests;

pub use controllers::Actor;
pub use load::{Loaded, MissingOwners, Warning, load};
pub use object::{Object, Origin, Reference};
pub use simulation::{Simulation, Step};
pub use store::{Key, Store, Write};
