//! The answer on show.

use super::facts;
use super::hand_over::second_apply;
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
    /// Before and after: the whole patch, or the step that `steps` is at.
    pub changes: Option<Comparison>,
    pub steps: Option<Steps>,
}

impl Report for PatchReport {
    fn of(params: &Params) -> Self {
        let (request, mut choices) = (Request::of(params), Choices::default());
        let trial = Trial::read(params, &request, &mut choices);
        Self {
            lacks_patch: trial.is_ok() && params.filled("patch").is_none(),
            has_several_commands: request.command().is_some_and(|command| command.has_other_commands),
            answer: trial.and_then(|trial| Answer::of(&trial)),
            choices,
        }
    }

    fn unreadable(&self) -> Option<&Problem> {
        self.answer.as_ref().err().filter(|_| !self.lacks_patch)
    }
}

impl Answer {
    fn of(trial: &Trial) -> Result<Self, Problem> {
        let (run, subject, format) = (trial.run()?, trial.subject(), trial.format());
        let last = &run.last().answer;
        let steps = Steps::of(&run, trial.params.number("step"));
        let moves_only_ownership = facts::moves_only_ownership(&subject, &run);
        let mut advice = trial.command_notes();
        advice.extend(run.review.advice.iter().cloned().chain(facts::other_modes(&subject, run.last())));
        advice.extend(second_apply(&subject, run.last(), trial.request.options.manager_name()));
        Ok(Self {
            status: Status::of_answer(last, subject.mode).doubting(&run.review.caveats),
            facts: facts::facts(&subject, &run, moves_only_ownership),
            advice,
            patch_type: if run.attempts.len() == 1 {
                run.last().proposal.patch_type
            } else {
                trial.request.options.patch_type
            },
            format,
            text: last.object().map(|result| text::write_within_limit(result, format)).transpose()?,
            is_removed: last.removed(),
            moves_only_ownership,
            changes: steps::compare(&subject, &run, steps.as_ref().and_then(|steps| steps.current), format),
            steps,
            warnings: run.review.warnings,
            caveats: run.review.caveats,
        })
    }
}
