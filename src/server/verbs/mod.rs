//! One file for each verb of the API server.

pub mod apply;
pub mod create;
pub mod delete;
pub mod patch;
pub mod update;
