//! What admission did to the request, and what it will do to the Pods that the request leads to.

use super::case::{Case, MAX_PER_RULE};
use super::finding::Finding;
use super::remedies::overlay;
use crate::report::{PatchType, code, listing};
use crate::server::{AdjustmentKind, Cause, Forecast, Mend, Mutation};
use crate::value::Path;

pub fn refused(case: &Case) -> Vec<Finding> {
    let Some(Cause::Refused(refusal)) = case.answer.cause() else { return Vec::new() };
    let is_said = !refusal.is_for_lack
        && case.answer.result.as_ref().is_err_and(|status| status.message.ends_with(&refusal.rule));
    let cause = if is_said { format!("by {}", refusal.by) } else { refusal.cause() };
    let message = format!("The request is refused {cause}.");
    vec![with_mend(case, Finding::error("admission-refused", message, &Path::root()), refusal.mend.as_ref())]
}

pub fn forecasts(case: &Case) -> Vec<Finding> {
    case.answer.forecasts.iter().map(|forecast| foretold(case, forecast)).collect()
}

fn foretold(case: &Case, forecast: &Forecast) -> Finding {
    let mut advice = forecast.advice();
    if case.origin.text().is_empty() {
        advice.message += &forecast.follow_up;
    }
    let finding = Finding::new(advice, &case.source_of(&forecast.path)).at(forecast.path.clone());
    with_mend(case, finding, forecast.mend.as_ref())
}

fn with_mend(case: &Case, finding: Finding, mend: Option<&Mend>) -> Finding {
    let (Some(mend), Some(object)) = (mend, case.answer.outcome()) else { return finding };
    let proposal = if case.is(PatchType::Strategic) || case.manifest().is_some() {
        case.resent(&|proposal| overlay(&mut proposal.patch, &mend.as_patch(object)))
    } else {
        case.reaching(&|intended| {
            mend.apply(intended);
            Some(())
        })
    };
    finding.remedy(&mend.label, proposal)
}

/// The cluster does not tell of these.
pub fn ignored_failures(case: &Case) -> Vec<Finding> {
    let messages = case.answer.mutations.iter().filter_map(Mutation::ignored_failure).take(MAX_PER_RULE);
    messages.map(|message| Finding::warning("policy-failure-ignored", message, &Path::root())).collect()
}

pub fn added(case: &Case) -> Vec<Finding> {
    let mut by_plugin: Vec<(String, Vec<String>)> = Vec::new();
    for adjustment in &case.answer.adjustments {
        let plugin = match adjustment.kind {
            AdjustmentKind::Admitted(plugin) => plugin.to_owned(),
            AdjustmentKind::Mutated(index) => case.answer.mutations[index].label(),
            _ => continue,
        };
        let field = code(&adjustment.path.to_string());
        match by_plugin.last_mut() {
            Some((last, fields)) if *last == plugin && fields.contains(&field) => {}
            Some((last, fields)) if *last == plugin => fields.push(field),
            _ => by_plugin.push((plugin, vec![field])),
        }
    }
    // What a webhook changes is the user's own patch.
    if by_plugin.is_empty() || case.subject.admission.is_some() || case.answer.result.is_err() {
        return Vec::new();
    }
    let parts = by_plugin.iter().map(|(plugin, fields)| format!("{plugin} set {}", listing(fields)));
    let message = format!("Admission plugins added to the object: {}.", parts.collect::<Vec<_>>().join("; "));
    vec![Finding::note("admission-added", message, &Path::root())]
}
