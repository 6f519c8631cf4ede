//! The answer on show.

use super::facts;
use super::objects::Choices;
use super::request::Request;
use super::steps::{self, Steps};
use super::trial::Trial;
use crate::page::comparison::Comparison;
use crate::page::status::Status;
use crate::page::work::Report;
use crate::report::{Advice, Caveat, Format, PatchType, Problem};
use crate::share::Params;
use crate::text;
use borsh::{BorshDeserialize, BorshSerialize};

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct PatchReport {
    pub choices: Choices,
    pub answer: Result<Answer, Problem>,
    /// The document can be read, and nothing is asked of it yet. That is no fault.
    pub lacks_patch: bool,
    pub has_several_commands: bool,
}

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct Answer {
    pub status: Status,
    /// Short, for beside the status.
    pub facts: Vec<String>,
    pub advice: Vec<Advice>,
    pub warnings: Vec<String>,
    pub caveats: Vec<Caveat>,
    /// A webhook's patch is a JSON Patch, whichever type is chosen.
    pub patch_type: PatchType,
    pub format: Format,
    /// The patched document.
    pub text: Option<String>,
    pub is_removed: bool,
    pub moves_only_ownership: bool,
    /// kubectl gave this answer, and its requests can be shown.
    pub is_command: bool,
    /// A policy stands in the place of the patch, so no type of patch is chosen.
    pub tries_policy: bool,
    pub has_mutations: bool,
    /// Before and after: the whole patch, or the step that `steps` is at.
    pub changes: Option<Comparison>,
    pub steps: Option<Steps>,
}

impl Report for PatchReport {
    fn of(params: &Params) -> Self {
        let request = Request::of(params);
        let mut choices = Choices::default();
        let trial = Trial::read(params, &request, &mut choices);
        Self {
            lacks_patch: trial.as_ref().is_ok_and(|trial| !trial.tries_policy()) && params.filled("patch").is_none(),
            has_several_commands: request.command().is_some_and(|command| command.has_other_commands),
            answer: trial.and_then(|trial| Answer::of(&trial)),
            choices,
        }
    }

    fn unreadable(&self) -> Option<&Problem> {
        if self.lacks_patch { None } else { self.answer.as_ref().err() }
    }
}

impl Answer {
    fn of(trial: &Trial) -> Result<Self, Problem> {
        let run = trial.run()?;
        let subject = trial.subject();
        let format = trial.format();
        let last = &run.last().answer;
        let steps = Steps::of(&run, trial.params.number("step"));
        let moves_only_ownership = facts::moves_only_ownership(&subject, &run);
        let mut advice = trial.command_notes();
        advice.extend(run.review.advice.iter().cloned().chain(facts::other_modes(&subject, run.last())));
        let patch_type = match &run.attempts[..] {
            [only] => only.proposal.patch_type,
            _ => trial.request.options.patch_type,
        };
        let tries_policy = trial.tries_policy();
        let is_command = !tries_policy && trial.request.runs_kubectl() && trial.command(&trial.patches()?).is_some();
        Ok(Self {
            status: Status::of_answer(last, subject.mode).doubting(&run.review.caveats),
            facts: facts::facts(&subject, &run, moves_only_ownership),
            advice,
            patch_type,
            format,
            text: last.object().map(|result| text::write_within_limit(result, format)).transpose()?,
            is_removed: last.removed(),
            moves_only_ownership,
            is_command,
            tries_policy,
            has_mutations: !last.mutations.is_empty(),
            changes: steps::compare(&subject, &run, steps.as_ref().and_then(|steps| steps.current), format),
            steps,
            warnings: run.review.warnings,
            caveats: run.review.caveats,
        })
    }
}
