//! Plain facts about an answer.

use crate::explain::{self, Attempt, Run, Subject, Verb};
use crate::page::comparison::last_applied_place;
use crate::patch::{self, Dialect, Difference};
use crate::report::{Advice, Mode, PatchType, count};
use crate::server::{self, Rollout};
use crate::value::{Path, Value, equal};

const BOOKKEEPING: [&str; 3] = ["resourceVersion", "generation", "managedFields"];

/// The differences, without those that the API server makes at every write.
pub fn own_changes<'v>(subject: &Subject, before: &'v Value, after: &'v Value) -> Vec<Difference<'v>> {
    let mut changes = patch::differences(before, after, subject.shape);
    if subject.mode == Mode::Server {
        let bookkeeping = BOOKKEEPING.map(|name| Path::of(&["metadata", name]));
        changes.retain(|change| !bookkeeping.iter().any(|path| change.path().starts_with(path)));
    }
    changes
}

/// Makes the bookkeeping of `object` that of `model`, so that a patch between the two leaves it out.
pub fn copy_bookkeeping(model: &Value, object: &mut Value) {
    let Some(Value::Object(metadata)) = object.get_mut("metadata") else { return };
    for name in BOOKKEEPING {
        match model["metadata"].get(name) {
            Some(value) => metadata.insert(name.into(), value.clone()),
            None => metadata.shift_remove(name),
        };
    }
}

pub fn moves_only_ownership(subject: &Subject, run: &Run) -> bool {
    let Some(after) = run.last().answer.object() else { return false };
    subject.mode == Mode::Server
        && run.before()["metadata"]["managedFields"] != after["metadata"]["managedFields"]
        && own_changes(subject, run.before(), after).is_empty()
}

pub fn facts(subject: &Subject, run: &Run, moves_only_ownership: bool) -> Vec<String> {
    let last = &run.last().answer;
    let Some(result) = last.object() else {
        return vec![match run.attempts.len() {
            1 => "the document is unchanged".into(),
            number => format!("patch {number} is refused, after {} applied", number - 1),
        }];
    };
    if last.removed() {
        return vec!["the object is removed".into()];
    }
    let changes = own_changes(subject, run.before(), result);
    let copy = last_applied_place(run.before(), result);
    // kubectl's copy of the file changes with the file, and counts only when nothing else does.
    let beside_copy = changes.iter().filter(|change| *change.path() != copy).count();
    let mut facts = vec![match beside_copy.max(changes.len().min(1)) {
        0 if moves_only_ownership => "only ownership moved".into(),
        0 => "no change".into(),
        changes => count(changes, "change"),
    }];
    if run.last().proposal.verb == Verb::Create {
        facts.push("as it is created".into());
    } else if subject.mode == Mode::Server && subject.admission.is_none() {
        facts.extend(server::rollout_of(subject.release, run.before(), result).map(rollout));
    }
    if subject.mode == Mode::Local {
        facts.push("no server has checked it".into());
    }
    facts
}

fn rollout(rollout: Rollout) -> String {
    match rollout {
        Rollout::Untouched => "does not roll the Pods",
        Rollout::Rolling => "rolls the Pods",
        Rollout::Recreate => "stops all Pods, then starts new ones",
        Rollout::FromOrdinal(first) => return format!("rolls the Pods from ordinal {first} up"),
        Rollout::Paused => "rolls the Pods once the Deployment is resumed",
        Rollout::Resumed => "rolls out what changed while paused",
        Rollout::OnDelete => "each Pod changes only when it is deleted",
        Rollout::NewPodsOnly => "running Pods stay as they are",
        Rollout::NextJob => "applies from the next Job on",
        Rollout::RestartsContainers => "restarts the containers whose image changed",
    }
    .into()
}

/// Where the RFCs and Kubernetes part ways for this input.
pub fn other_modes(subject: &Subject, Attempt { proposal, answer, .. }: &Attempt) -> Option<Advice> {
    let is_plain_success = answer.result.is_ok() && explain::departures(&answer.trace).is_empty();
    let has_rfc = matches!(proposal.patch_type, PatchType::Merge | PatchType::Json);
    if !has_rfc || (subject.mode != Mode::Rfc && is_plain_success) {
        return None;
    }
    let layout = subject.release.object_layout(subject.shape);
    let [rfc, kubernetes] = [Dialect::Rfc, Dialect::Kubernetes]
        .map(|dialect| patch::apply(proposal.patch_type, &answer.before, &proposal.patch, dialect, layout));
    let verdict = match (&rfc.result, &kubernetes.result) {
        (Ok(a), Ok(b)) if equal(a, b) => return None,
        (Err(_), Err(_)) => return None,
        (Ok(_), Ok(_)) => "The RFC and Kubernetes give different results here.",
        (Ok(_), Err(_)) => "The RFC applies this patch, and Kubernetes refuses it.",
        (Err(_), Ok(_)) => "Kubernetes applies this patch, and the RFC refuses it.",
    };
    Some(Advice::note("modes-differ", [&[verdict][..], &explain::departures(&kubernetes.trace)].concat().join(" ")))
}
