//! One request as the API server handles it: patch, decode, default, validate, store.

mod answer;
mod compare;
mod create;
mod custom;
mod decode;
pub mod delete;
mod edit;
mod fault;
pub mod formats;
mod kinds;
mod metadata;
mod node;
mod pod;
mod request;
mod rollout;
mod selector;
mod store;
mod target;
#[cfg(test)]
mod tests;

pub use answer::{Adjustment, AdjustmentKind, Answer, Cause, Created, Expected, Refusal, Stored};
pub use create::create;
pub use fault::{Fault, FaultKind};
pub use request::{patch, update};
pub use rollout::{Rollout, rolls_pods};

use crate::schema::Definition;

/// What a request depends on besides the object. There is no clock and no counter here: the caller owns both.
#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    /// The schema of a custom resource. Built-in kinds ignore it.
    pub definition: Option<&'a Definition>,
    /// In RFC 3339. By default, a fixed time.
    pub now: Option<&'a str>,
    /// For the write, if there is one. By default, the stored version plus one.
    pub resource_version: Option<u64>,
}
