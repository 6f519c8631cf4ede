//! The API server: a store of objects, and the one entry through which clients read and write them.

mod accepted;
pub mod admission;
pub mod change;
mod columns;
mod converting;
mod discovery;
pub mod display;
pub mod edit;
mod events;
mod http;
pub mod load;
pub mod names;
pub mod naming;
pub mod object;
mod queries;
mod reading;
pub mod references;
pub mod reported;
pub mod request;
mod response;
mod routes;
pub mod selector;
mod serve;
mod state;
pub mod store;
mod table;
mod tags;
#[cfg(test)]
mod tests;
mod watch;
mod writing;

pub use accepted::{Accepted, Outcome};
pub use discovery::Discovery;
pub use edit::Edit;
pub use events::Event;
pub use http::HttpRequest;
pub use load::{LoadOptions, MissingOwners, Warning, load};
pub use object::{Identity, Object, Origin, Reference};
pub use reported::Reported;
pub use request::{Effect, Request, Selectors, User, Verb};
pub use response::{Body, Evidence, Response};
pub use routes::Route;
pub use state::ApiServer;
pub use store::{Key, Store, Write};
pub use table::{Table, TableRow};
pub use watch::{TimedWrite, WatchEvent};
