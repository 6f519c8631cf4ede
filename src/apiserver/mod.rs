//! The API server: a store of objects, and the one entry through which clients read and write them.

pub mod admission;
pub mod change;
pub mod edit;
pub mod load;
pub mod object;
pub mod pod_admission;
mod reads;
pub mod references;
pub mod reported;
pub mod request;
mod serve;
mod state;
pub mod store;
mod tags;

pub use edit::Edit;
pub use load::{LoadOptions, MissingOwners, Warning, load};
pub use object::{Identity, Object, Origin, Reference};
pub use reported::Reported;
pub use request::{Accepted, Effect, Evidence, Outcome, Request, Response, Verb};
pub use state::ApiServer;
pub use store::{Key, Store, Write};
