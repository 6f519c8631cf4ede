//! One request as the API server handles it: patch, decode, default, validate, store.

mod answer;
mod compare;
mod custom;
mod decode;
mod fault;
mod kinds;
mod rollout;
mod target;
#[cfg(test)]
mod tests;
pub mod validation;
pub mod verbs;

pub use answer::{Adjustment, AdjustmentKind, Answer, Cause, Created, Expected, Refusal, Stored};
pub use fault::{Fault, FaultKind};
pub use rollout::{Rollout, rolls_pods};
pub use verbs::create::create;
pub use verbs::patch::{patch, update};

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
    pub options: WriteOptions<'a>,
}

/// The query parameters of a write.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WriteOptions<'a> {
    /// By default `kubectl` for an apply, and `kubectl-patch` for any other write.
    pub field_manager: Option<&'a str>,
    /// An apply takes over the fields that it conflicts on.
    pub force: bool,
}
