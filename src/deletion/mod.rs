//! A set of objects, the controllers that act on it a write at a time, and why an object is stuck.

mod commands;
mod controllers;
mod forecast;
pub mod kinds;
pub mod lines;
pub mod manifests;
pub mod narration;
mod object;
mod paste;
pub mod references;
mod requests;
mod script;
mod simulation;
mod store;
pub mod stuck;
#[cfg(test)]
mod tests;

pub use commands::{Effect, Reply};
pub use controllers::Actor;
pub use forecast::{Forecast, forecasts, reach};
pub use object::{Object, Origin, Reference};
pub use paste::{Loaded, MissingOwners, Warning, load};
pub use script::script;
pub use simulation::{Simulation, Step};
pub use store::{Key, Store, Write};
