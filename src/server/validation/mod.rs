//! The checks that several kinds share, and the means to write one.

pub mod addresses;
pub mod claim;
pub mod compare;
mod fault;
pub mod formats;
pub mod gates;
pub mod metadata;
pub mod node;
pub mod on_demand;
pub mod pod;
pub mod selector;

pub use fault::{BrokenRule, Fault, FaultKey, FaultKind};
