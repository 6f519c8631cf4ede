//! `kubectl create`, from files and in the forms that need none.

pub mod binding;
pub mod budget;
pub mod config_map;
mod data;
pub mod deployment;
pub mod files;
pub mod ingress;
pub mod job;
pub mod namespace;
pub mod priority_class;
pub mod quota;
pub mod role;
pub mod secret;
pub mod service;
pub mod service_account;
