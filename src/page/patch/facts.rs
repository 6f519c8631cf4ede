//! Plain facts about an answer.

use crate::explain::{Proposal, Subject};
use crate::explain;
use crate::report::count;
use crate::patch::{self, Dialect};
use crate::report::{Mode, PatchType};
use crate::server::{self, Rollout};
use crate::value::equal;

pub fn facts(subject: &Subject, attempt: &crate::server::Answer) -> Vec<String> {
    let Some(result) = attempt.object() else { return vec!["the document is unchanged".into()] };
    if attempt.removed() {
        return vec!["the object is removed".into()];
    }
    let mut facts = vec![match crate::patch::differences(&attempt.before, result, subject.shape).len() {
        0 => "no change".into(),
        changes => count(changes, "change"),
    }];
    facts.extend(server::rolls_pods(&attempt.before, result).filter(|_| subject.mode == Mode::Server).map(rollout));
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

/// Sentences on where the RFCs and Kubernetes part ways for this input.
pub fn other_modes(subject: &Subject, proposal: &Proposal, attempt: &crate::server::Answer) -> Vec<String> {
    let is_plain_success = attempt.result.is_ok() && explain::departures(&attempt.trace).is_empty();
    if proposal.patch_type == PatchType::Strategic || (subject.mode != Mode::Rfc && is_plain_success) {
        return Vec::new();
    }
    let [rfc, kubernetes] = [Dialect::Rfc, Dialect::Kubernetes]
        .map(|dialect| patch::apply(proposal.patch_type, &attempt.before, &proposal.patch, dialect, subject.shape));
    let verdict = match (&rfc.result, &kubernetes.result) {
        (Ok(a), Ok(b)) if equal(a, b) => return Vec::new(),
        (Err(_), Err(_)) => return Vec::new(),
        (Ok(_), Ok(_)) => "they give different results",
        (Ok(_), Err(_)) => "the RFC applies this patch, and Kubernetes refuses it",
        (Err(_), Ok(_)) => "Kubernetes applies this patch, and the RFC refuses it",
    };
    let verdict = format!("The `rfc` and `local` modes differ here: {verdict}.");
    [verdict].into_iter().chain(explain::departures(&kubernetes.trace).into_iter().map(String::from)).collect()
}
