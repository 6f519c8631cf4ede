//! `kubectl set`, which edits the containers and sends the difference.

mod containers;
pub mod env;
pub mod image;
