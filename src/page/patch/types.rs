//! One patch under every type.

use super::facts::{copy_bookkeeping, own_changes};
use super::trial::{Trial, with_trial};
use crate::explain::{Attempt, Proposal, Reasons, Subject, Verb};
use crate::page::comparison::Comparison;
use crate::page::status::Status;
use crate::page::work::Report;
use crate::patch::{self, Guards};
use crate::report::{Format, Mode, PatchType, Problem, Subresource, count};
use crate::server::Answer;
use crate::share::Params;
use crate::text;
use crate::value::{Map, Path, Step, Value, entries_of};
use borsh::{BorshDeserialize, BorshSerialize};

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct TypesReport(pub Result<Types, Problem>);

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct Types {
    /// Merge, strategic, JSON Patch, and apply where there is a server.
    pub columns: Vec<Column>,
    /// The merge patch's result beside the strategic one's, when both were the user's own patch and gave one.
    pub results: Option<Comparison>,
}

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct Column {
    pub patch_type: PatchType,
    pub is_chosen: bool,
    /// None if there is no patch of this type to try.
    pub status: Option<Status>,
    pub summary: String,
    /// The text that this type needs. None where the user's own is sent.
    pub made: Option<String>,
}

impl Report for TypesReport {
    fn of(params: &Params) -> Self {
        Self(with_trial(params, Types::of))
    }

    fn unreadable(&self) -> Option<&Problem> {
        self.0.as_ref().err()
    }
}

impl Types {
    fn of(trial: &Trial) -> Result<Self, Problem> {
        let run = trial.send(&trial.patches()?)?;
        let subject = trial.subject();
        let format = trial.format();
        let [chosen] = &run.attempts[..] else {
            return Err(Problem::new("The types are compared for one patch at a time, and there are several."));
        };
        if subject.admission.is_some() || chosen.proposal.subresource == Some(Subresource::Scale) {
            return Err(Problem::new("The types are not compared for a webhook's patch, or for `scale`."));
        }
        let all = [PatchType::Merge, PatchType::Strategic, PatchType::Json, PatchType::Apply];
        let types =
            all.into_iter().filter(|patch_type| *patch_type != PatchType::Apply || subject.mode == Mode::Server);
        let tried: Vec<_> = types.map(|patch_type| (patch_type, try_as(&subject, chosen, patch_type))).collect();
        let results = match &tried[..] {
            [(_, Some(merge)), (_, Some(strategic)), ..] if chosen.proposal.patch_type != PatchType::Json => {
                results(&subject, merge, &strategic.1, format)
            }
            _ => None,
        };
        let column =
            |(patch_type, tried): &(_, Option<_>)| column(&subject, chosen, *patch_type, tried.as_ref(), format);
        Ok(Self { columns: tried.iter().map(column).collect(), results })
    }
}

/// A list of operations is never a map, so between those two a patch is made to have the same effect.
fn takes_own_text(chosen: &Attempt, patch_type: PatchType) -> bool {
    (patch_type == PatchType::Json) == (chosen.proposal.patch_type == PatchType::Json)
}

fn try_as(subject: &Subject, chosen: &Attempt, patch_type: PatchType) -> Option<(Proposal, Answer)> {
    let is_apply = patch_type == PatchType::Apply;
    let mut patch = chosen.proposal.patch.clone();
    if !takes_own_text(chosen, patch_type) {
        let like = if is_apply { PatchType::Strategic } else { patch_type };
        let effect = effect_of(subject, &chosen.answer)?;
        let create = |like| patch::create(like, &chosen.answer.before, &effect, subject.shape, Guards::None).ok();
        patch = match create(like) {
            None if is_apply => create(PatchType::Merge)?,
            created => created?,
        };
    }
    let proposal = if patch_type == chosen.proposal.patch_type {
        chosen.proposal.clone()
    } else if is_apply {
        chosen.proposal.with_patch(patch_type, as_manifest(patch, subject.document))
    } else {
        Proposal { verb: Verb::Patch, force: false, ..chosen.proposal.with_patch(patch_type, patch) }
    };
    let answer = subject.answer(&proposal);
    Some((proposal, answer))
}

/// The patch with the object's name, and without the directives that only a strategic patch knows.
fn as_manifest(mut patch: Value, object: &Value) -> Value {
    fn drop_directives(value: &mut Value) {
        match value {
            Value::Object(map) => {
                map.retain(|key, _| !patch::is_directive(key));
                map.values_mut().for_each(drop_directives);
            }
            Value::Array(items) => {
                items.retain(|item| item.get("$patch").is_none());
                items.iter_mut().for_each(drop_directives);
            }
            _ => {}
        }
    }
    drop_directives(&mut patch);
    let mut manifest = Value::Object(Map::new());
    for path in [&["apiVersion"][..], &["kind"], &["metadata", "name"]].map(Path::of) {
        path.put(&mut manifest, path.get(object).cloned().unwrap_or_default());
    }
    for (key, value) in entries_of(&patch).filter(|(key, _)| *key != "metadata") {
        Path::of(&[key]).put(&mut manifest, value.clone());
    }
    for (key, value) in entries_of(&patch["metadata"]) {
        Path::of(&["metadata", key]).put(&mut manifest, value.clone());
    }
    manifest
}

fn column(
    subject: &Subject,
    chosen: &Attempt,
    patch_type: PatchType,
    tried: Option<&(Proposal, Answer)>,
    format: Format,
) -> Column {
    let own_type = chosen.proposal.patch_type.name();
    let is_chosen = patch_type == chosen.proposal.patch_type;
    let Some((proposal, answer)) = tried else {
        let summary = format!("The {own_type} patch has no effect to copy.");
        return Column { patch_type, is_chosen, status: None, summary, made: None };
    };
    let is_made = proposal.patch != chosen.proposal.patch;
    let is_alike =
        answer.outcome().zip(chosen.answer.outcome()).is_some_and(|(a, b)| own_changes(subject, a, b).is_empty());
    let changes = answer.object().map(|after| count(own_changes(subject, &answer.before, after).len(), "change"));
    let changes = changes.map_or(".".into(), |changes| format!(": {changes}."));
    let summary = match (takes_own_text(chosen, patch_type), is_made) {
        (true, false) => format!("Your patch, as it is{changes}"),
        (true, true) => format!("Your patch, as a manifest that names the object{changes}"),
        (false, _) if is_alike || answer.outcome().is_none() => {
            format!("Made to have the effect of your {own_type} patch.")
        }
        (false, _) => "The nearest that this type gets: it cannot express the whole effect.".into(),
    };
    let status = Some(Status::of_answer(answer, subject.mode).doubting(&answer.caveats));
    Column { patch_type, is_chosen, status, summary, made: is_made.then(|| text::write(&proposal.patch, format)) }
}

/// What the patch made of the document, less the bookkeeping and the removal of defaults that come straight back.
fn effect_of(subject: &Subject, answer: &Answer) -> Option<Value> {
    let patched = answer.patched()?;
    let mut effect = patched.clone();
    for gone in patch::differences(&answer.before, patched, subject.shape).iter().filter(|change| change.new.is_none())
    {
        let restored = answer.outcome().and_then(|outcome| gone.new_path.get(outcome));
        let is_field = matches!(gone.new_path.0.last(), Some(Step::Key(_)));
        if is_field
            && let Some(old) = gone.old
            && restored == Some(old)
        {
            gone.new_path.put(&mut effect, old.clone());
        }
    }
    if answer.applied.is_some() {
        copy_bookkeeping(&answer.before, &mut effect);
    }
    Some(effect)
}

fn results(
    subject: &Subject,
    (proposal, merge): &(Proposal, Answer),
    strategic: &Answer,
    format: Format,
) -> Option<Comparison> {
    let left = merge.outcome()?;
    let right = strategic.outcome()?;
    let differences = own_changes(subject, left, right);
    let reasons = Reasons::new(merge, proposal);
    let explained: Vec<_> = differences.iter().filter_map(|change| Some((change, reasons.by_patch(change)?))).collect();
    Some(Comparison::of(left, right, format, &explained))
}
