//! What the Patch view shows.

mod facts;
mod steps;
mod target;
mod types;

pub use steps::Steps;
pub use target::{Choices, kind_choices};
pub use types::{Column, Types};

use super::comparison::Comparison;
use super::status::Status;
use super::work::{self, Replier, Report};
use crate::explain::{Proposal};
use crate::explain::{self, Reasons};
use crate::kubectl::{self, ExportRequest};
use crate::report::{Advice, Fix, Format, PatchType, Problem, Subresource};
use crate::schema::Shape;
use crate::share::Params;
use crate::text;
use crate::value::Value;
use borsh::{BorshDeserialize, BorshSerialize};
use target::Target;

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct PatchReport {
    pub choices: Choices,
    pub answer: Result<Answer, Problem>,
}

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct Answer {
    pub status: Status,
    /// Short, for beside the status.
    pub facts: Vec<String>,
    pub advice: Vec<Advice>,
    pub warnings: Vec<String>,
    /// Where another mode would answer otherwise.
    pub other_modes: Vec<String>,
    pub unchecked: Vec<String>,
    pub format: Format,
    /// The patched document.
    pub text: Option<String>,
    /// Before and after: the whole patch, or the operation that `steps` is at.
    pub changes: Option<Comparison>,
    pub steps: Option<Steps>,
    /// Worked out only while it is on show.
    pub types: Option<Types>,
}

pub const QUESTIONS: &[Replier] = &[work::report::<PatchReport>];
pub const LAZY_QUESTIONS: &[Replier] = &[];

impl Report for PatchReport {
    fn of(params: &Params) -> Self {
        let mut choices = Choices::default();
        let answer = Request::read(params)
            .and_then(|request| answer(params, &request, &Target::read(params, &request, &mut choices)?));
        Self { choices, answer }
    }

    fn unreadable(&self) -> Option<&Problem> {
        self.answer.as_ref().err()
    }
}

/// The patch and its options, from the parameters or from a kubectl command in the patch editor.
struct Request {
    patch: String,
    patch_type: PatchType,
    subresource: Option<Subresource>,
    /// The command that the patch was taken from.
    command: Option<kubectl::PatchCommand>,
}

impl Request {
    fn read(params: &Params) -> Result<Self, Problem> {
        let typed = kubectl::read_patch_command(params.text("patch")).transpose().map_err(|it| it.in_input("patch"))?;
        Ok(match typed {
            Some(command) => Self {
                patch: command.patch.clone(),
                patch_type: command.patch_type,
                subresource: command.subresource,
                command: Some(command),
            },
            None => Self {
                patch: params.text("patch").into(),
                patch_type: patch_type(params),
                subresource: Subresource::from_name(params.text("subresource")),
                command: kubectl::read_patch_command(params.text("pasted")).and_then(Result::ok),
            },
        })
    }

    fn sent(&self, target: &Target) -> Result<explain::Patches<'_>, Problem> {
        explain::Patches::read(&self.patch, &Proposal { patch_type: self.patch_type, subresource: self.subresource, ..Proposal::default() }, target.setting.mode)
    }
}

pub fn patch_type(params: &Params) -> PatchType {
    PatchType::from_name(params.text("type")).unwrap_or_default()
}

fn answer(params: &Params, request: &Request, target: &Target) -> Result<Answer, Problem> {
    let (setting, subject, sent) = (&target.setting, target.subject(), request.sent(target)?);
    let mut run = setting.run(&subject, &sent);
    let sent = run.attempts.swap_remove(run.attempts.len() - 1);
    let attempt = sent.answer;
    let format = Format::from_name(params.text("output")).unwrap_or(setting.source.format);
    let text = attempt.object().map(|result| text::write_within_limit(result, format)).transpose()?;
    let steps = Steps::of(&sent.proposal, &attempt, params.number("step"));
    let changes = match steps.as_ref().and_then(|steps| steps.current) {
        Some(step) => steps::compare(&subject, &sent.proposal, &attempt.before, step, format),
        None => compare(&attempt.before, &attempt, &sent.proposal, subject.shape, format),
    };
    let on_command = request.command.iter().flat_map(|command| {
        let other_object = command.other_object(&setting.source.object.value, setting.definition.as_ref());
        other_object.into_iter().chain(command.notes.iter().cloned()).map(|note| Advice::new(note.message))
    });
    Ok(Answer {
        status: status_of(&attempt, &subject),
        facts: facts::facts(&subject, &attempt),
        advice: on_command.chain(run.review.advice.clone()).collect(),
        warnings: attempt.warnings.clone(),
        other_modes: facts::other_modes(&subject, &sent.proposal, &attempt),
        unchecked: run.review.unchecked(),
        types: (params.text("show") == "types").then(|| Types::of(&subject, &sent.proposal, &attempt, format)),
        format,
        text,
        changes,
        steps,
    })
}

fn status_of(attempt: &crate::server::Answer, subject: &crate::explain::Subject) -> Status {
    attempt.result.as_ref().map_or_else(|it| Status::refused(&it.problem()), |_| Status::accepted(subject.mode))
}

/// `before` beside what the attempt made, even if that was then refused, with the reason for each change.
fn compare(before: &Value, attempt: &crate::server::Answer, proposal: &Proposal, shape: Shape, format: Format) -> Option<Comparison> {
    let after = attempt.outcome()?;
    let (differences, reasons) = (crate::patch::differences(before, after, shape), Reasons::new(attempt, proposal));
    let explained: Vec<_> = differences.iter().map(|difference| (difference, reasons.reason(difference))).collect();
    Some(Comparison::of(before, after, format, &explained))
}

/// The changes for new text in the patch editor.
pub fn typed(text: &str) -> Params {
    Params::of(&[("patch", text), ("pasted", "")])
}

/// As [`typed`], but a kubectl command is taken apart. It is kept as `pasted`, for what there is to say about it.
pub fn pasted(text: &str) -> Params {
    let Some(Ok(command)) = kubectl::read_patch_command(text) else { return typed(text) };
    let mode = if command.local { "local" } else { "" };
    proposed(&command.patch, command.patch_type, command.subresource)
        .with("pasted", text)
        .with("mode", mode)
        .with("object", "")
}

pub fn fixed(fix: &Fix) -> Params {
    proposed(&fix.patch, fix.patch_type, fix.subresource)
}

pub fn proposed(patch: &str, patch_type: PatchType, subresource: Option<Subresource>) -> Params {
    let subresource = subresource.map_or("", Subresource::name);
    typed(patch).with("type", patch_type.name()).with("subresource", subresource).with("step", "")
}

/// The patch on show, as a command or as code.
pub fn export(params: &Params, to: kubectl::Target) -> Result<String, Problem> {
    let request = Request::read(params)?;
    let target = Target::read(params, &request, &mut Choices::default())?;
    let Proposal { patch_type, patch, subresource, .. } = request.sent(&target)?.proposals().next().cloned().unwrap_or_default();
    let (document, definition) = (&target.setting.source.object.value, target.setting.definition.as_ref());
    kubectl::export(ExportRequest { document, patch: &patch, patch_type, subresource, definition }, to)
}
