//! The columns that the server chooses for `kubectl get`.

mod access;
mod cluster;
mod column;
mod custom;
mod kinds;
mod network;
mod pod;
mod storage;
mod workloads;

pub use custom::printer_columns;
pub use kinds::{CUSTOM, columns_of};
