//! `kubectl create`, from files and in the forms that need none.

pub mod config_map;
pub mod files;
mod generator;
pub mod namespace;
pub mod secret;
