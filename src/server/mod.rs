//! One request as the API server handles it: patch, decode, default, validate, store.

mod answer;
mod context;
pub mod custom;
mod decode;
pub mod kinds;
mod lifecycle;
mod owners;
mod target;
#[cfg(test)]
mod tests;
pub mod validation;
pub mod verbs;
mod write;

pub use answer::{Adjustment, AdjustmentKind, Answer, Cause, Expected, Refusal, Stored};
pub use context::{Context, FieldValidation, WriteOptions};
pub use kinds::{Rollout, rolls_pods};
pub use owners::{Conflict, Manager, Operation, OwnedField, field_owners};
pub use validation::{Fault, FaultKind};
pub use verbs::apply::apply_new;
pub use verbs::create::create_new;
pub use verbs::patch::patch;
pub use verbs::update::update;
pub use write::scale::scale_of;
pub use write::{read_custom, record_update};
