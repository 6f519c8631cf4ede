//! One request as the API server handles it: patch, decode, default, validate, store.

mod answer;
mod compare;
mod context;
mod custom;
mod decode;
mod fault;
mod kinds;
mod owners;
mod rollout;
mod target;
#[cfg(test)]
mod tests;
pub mod validation;
pub mod verbs;
mod write;

pub use answer::{Adjustment, AdjustmentKind, Answer, Cause, Created, Expected, Refusal, Stored};
pub use context::{Context, FieldValidation, WriteOptions};
pub use fault::{Fault, FaultKind};
pub use owners::{Applied, Conflict, Manager, Operation, OwnedField, field_owners};
pub use rollout::{Rollout, rolls_pods};
pub use verbs::apply::apply_new;
pub use verbs::create::{create, create_new};
pub use verbs::patch::{patch, patch_new};
pub use verbs::update::update;
pub use write::record_update;
pub use write::scale::scale_of;
