//! The stages that every write to an object passes: find the endpoint, decode, record the owners, validate, store.

pub mod decoding;
mod key_order;
mod request;
pub mod scale;
mod serve;
mod storing;

pub use request::{Handler, MAX_BODY_BYTES, Write, check_length, too_large};
pub use serve::{read_custom, record_update, serve};
