//! Tries requests, and turns what happened into changes and advice. Only here do events become prose.

mod admission;
mod advice;
mod algorithm;
mod answers;
mod attempt;
pub mod consequences;
mod creation;
mod departures;
pub mod drains;
mod input;
mod kustomize;
#[cfg(any(feature = "ui", test))]
mod mutations;
pub mod narration;
mod origin;
mod patches;
mod prepared;
mod reasons;
pub mod releases;
mod review;
mod run;
#[cfg(test)]
mod tests;
mod words;

pub use advice::{commands, removals};
pub use algorithm::hide_managed_fields;
pub use attempt::{Home, Proposal, Subject, Verb, is_kubernetes_object};
pub use creation::{PatchedEdit, is_custom, review_created};
pub use departures::departures;
pub use input::{Source, defined_beside, defines, read_chosen, read_definition, read_one};
#[cfg(any(feature = "ui", test))]
pub use mutations::review_mutation;
pub use origin::Input;
pub use patches::{Patches, named_by_patch, names};
pub use prepared::Prepared;
pub use reasons::Reasons;
pub use review::{Review, review};
pub use run::{Attempt, Run};
pub use words::{brief, describe_place, short_place};
