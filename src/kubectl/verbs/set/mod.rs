//! `kubectl set`, which edits an object and sends the difference.

mod containers;
pub mod env;
mod env_list;
pub mod image;
pub mod resources;
pub mod selector;
pub mod service_account;
pub mod subject;
