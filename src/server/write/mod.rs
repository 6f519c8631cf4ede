//! The stages that every write to an object passes: find the endpoint, decode, record the owners, admit, validate,
//! store.

mod admitting;
mod converting;
pub mod decoding;
mod key_order;
mod preconditions;
mod preparing;
mod request;
pub mod scale;
mod serve;
mod storing;
#[cfg(test)]
mod tests;

pub use admitting::read_mutated;
pub use converting::{conversion_doubt, read_defined};
pub use request::{Handler, MAX_BODY_BYTES, Options, Write, check_length, too_large};
pub use serve::{record_update, serve};
