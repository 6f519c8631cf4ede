//! One verb on one object, as the API server handles it: decode, default, mutate, validate, store.

mod answer;
mod cause;
mod context;
pub mod custom;
mod decode;
pub mod kinds;
mod lifecycle;
mod mutation;
mod owners;
mod refusal;
mod status;
mod target;
#[cfg(test)]
mod tests;
pub mod validation;
pub mod verbs;
mod write;

pub use answer::{Adjustment, AdjustmentKind, Answer, Stored};
pub use cause::{Cause, Expected};
pub use context::{Admission, Context, FieldValidation, WriteOptions};
pub use decode::typed;
pub use kinds::{Rollout, rollout_of};
pub use mutation::{Mutation, MutationEffect, MutationFailure};
pub use owners::{Conflict, Manager, Operation, OwnedField, field_owners};
pub use refusal::{Forecast, Mend, Refusal, Workaround};
pub use status::{Reason, Status, StatusCause, describe_kind};
pub use validation::{Fault, FaultKind};
pub use verbs::apply::apply_new;
pub use verbs::create::create_new;
pub use verbs::patch::patch;
pub use verbs::update::update;
pub use write::scale::{scale_of, selector_text};
pub use write::{conversion_doubt, read_defined, read_mutated, record_update};
