//! What the Patch view shows, and what its controls do.

mod aim;
mod answer;
mod client_apply;
mod command;
mod document;
mod editing;
mod export;
mod facts;
mod fragments;
mod in_place;
mod mutations;
mod objects;
mod owners;
mod policies;
mod request;
mod requests;
mod steps;
#[cfg(test)]
mod tests;
mod trial;
mod types;

pub use aim::{Aim, disagreement};
pub use answer::{Answer, PatchReport};
pub use client_apply::{ClientApplyReport, ThreeTexts};
pub use command::{LOADED_KUBECTL, RUN_COMMAND, RunCommand};
pub use document::{chained, document_pasted};
pub use editing::{as_runbook, chosen, command_moved, edited, fixed, proposed};
pub use export::{Exported, diff, export};
pub use fragments::kind_choices;
pub use mutations::{MutationResult, Mutations, MutationsReport, ShownMutation};
pub use objects::{Choices, WHOLE_LIST, key_of, keys_in, label, pick_beside};
pub use owners::{Blame, BlameLine, Owners, OwnersReport};
pub use policies::{LOADED_POLICY_CODE, POLICY_CODE, PolicyCode};
pub use request::Options;
pub use requests::{RequestsReport, Transcript};
pub use steps::Steps;
pub use trial::Disagreement;
pub use types::{Column, Types, TypesReport};

use super::work::{self, Replier};

pub const QUESTIONS: &[Replier] = &[work::report::<PatchReport>];
pub const LAZY_QUESTIONS: &[Replier] = &[
    work::report::<TypesReport>,
    work::report::<OwnersReport>,
    work::report::<ClientApplyReport>,
    work::report::<RequestsReport>,
    work::report::<MutationsReport>,
];
