//! Each mutation of the policies by itself: its patch, and what comes of it.

use super::trial::{Trial, with_trial};
use crate::explain::hide_managed_fields;
use crate::page::comparison::Comparison;
use crate::page::work::Report;
use crate::patch;
use crate::report::{PatchType, Problem, code};
use crate::server::{Mutation, MutationEffect};
use crate::share::Params;
use crate::text;
use crate::value::Value;
use borsh::{BorshDeserialize, BorshSerialize};

/// Each has a comparison of two whole objects.
const MAX_SHOWN: usize = 30;

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct MutationsReport(pub Result<Mutations, Problem>);

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct Mutations {
    pub shown: Vec<ShownMutation>,
    pub left_out: usize,
}

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct ShownMutation {
    /// The policy, and which of its expressions.
    pub title: String,
    /// The text and the line.
    pub place: Option<(String, usize)>,
    /// What the left side has, in a sentence.
    pub remark: String,
    /// The patch, or without one the expression.
    pub source: Option<String>,
    pub result: MutationResult,
}

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub enum MutationResult {
    Changes(Box<Comparison>),
    /// Why nothing changes, in a sentence.
    Nothing(String),
    Failure {
        message: String,
        is_ignored: bool,
        /// The part of the expression that fails.
        part: Option<String>,
        /// What that was given: each name, with the value as text.
        values: Vec<(String, String)>,
    },
}

impl Report for MutationsReport {
    fn of(params: &Params) -> Self {
        Self(with_trial(params, Mutations::of))
    }

    fn unreadable(&self) -> Option<&Problem> {
        self.0.as_ref().err()
    }
}

impl Mutations {
    fn of(trial: &Trial) -> Result<Self, Problem> {
        let run = trial.run()?;
        let all = &run.last().answer.mutations;
        let shown: Result<_, _> = all.iter().take(MAX_SHOWN).map(|mutation| show(trial, mutation)).collect();
        Ok(Self { shown: shown?, left_out: all.len().saturating_sub(MAX_SHOWN) })
    }
}

fn show(trial: &Trial, mutation: &Mutation) -> Result<ShownMutation, Problem> {
    let expression = mutation.field.to_string().trim_start_matches("spec.").split('.').next().map(code);
    let params = mutation.params.as_ref().map_or(String::new(), |params| format!(" with {}", code(params)));
    let binding = if mutation.binding == mutation.policy {
        String::new()
    } else {
        format!(", bound by {}", code(&mutation.binding))
    };
    let pass = if mutation.is_reinvocation { ", a second time" } else { "" };
    let policies = trial.policies.as_ref().map(|(policies, _)| policies);
    let written = |patch| text::write_within_limit(patch, trial.format()).map(Some);
    let (remark, source) = match &mutation.patch {
        Some((PatchType::Json, patch)) => ("The expression gives this JSON Patch.", written(patch)?),
        Some((_, patch)) => ("The expression gives this configuration, to be merged in.", written(patch)?),
        None => ("No patch is made.", policies.and_then(|policies| policies.expression_of(mutation)).map(String::from)),
    };
    let line = policies.and_then(|policies| policies.line_of(trial.params, mutation));
    Ok(ShownMutation {
        title: format!("{}: {}{binding}{params}{pass}", mutation.policy, expression.unwrap_or_default()),
        place: line.map(|(input, line)| (input.into(), line)),
        remark: remark.into(),
        source,
        result: result_of(trial, mutation)?,
    })
}

fn result_of(trial: &Trial, mutation: &Mutation) -> Result<MutationResult, Problem> {
    let nothing = |why: &str| Ok(MutationResult::Nothing(why.into()));
    let failure = match &mutation.effect {
        MutationEffect::Applied(after) => {
            let differences = patch::differences(&mutation.before, after, trial.subject().shape);
            if differences.is_empty() {
                return nothing("It changes nothing.");
            }
            let unexplained: Vec<_> = differences.iter().map(|difference| (difference, String::new())).collect();
            let comparison = Comparison::of(&mutation.before, after, trial.format(), &unexplained);
            return Ok(MutationResult::Changes(Box::new(comparison)));
        }
        MutationEffect::ConditionUnmet => {
            return nothing("This condition is false, so no mutation of the policy runs.");
        }
        MutationEffect::TestFailed => {
            return nothing("A `test` fails, so the whole patch is passed over. That is no error.");
        }
        MutationEffect::Unknown(why) => return nothing(&format!("kubedry cannot tell what comes of it: {why}.")),
        MutationEffect::Failed(failure) => failure,
    };
    let mut values = Vec::new();
    for (name, value) in failure.diagnosis.iter().flat_map(|diagnosis| &diagnosis.values) {
        values.push((name.clone(), without_owners(trial, value.clone())?));
    }
    Ok(MutationResult::Failure {
        message: failure.message.clone(),
        is_ignored: failure.is_ignored,
        part: failure.diagnosis.as_ref().map(|diagnosis| diagnosis.part.clone()),
        values,
    })
}

fn without_owners(trial: &Trial, mut value: Value) -> Result<String, Problem> {
    hide_managed_fields(&mut value);
    text::write_within_limit(&value, trial.format())
}
