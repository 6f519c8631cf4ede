//! Advice: general rules over the trace and the schema. Each rule may propose remedies, and one is offered as a fix
//! only after it has been tried.

mod case;
mod directives;
mod entries;
mod ignored;
mod losses;
mod no_change;
mod pointers;
mod refusals;
mod shifts;
mod unknown_fields;
mod wrong_types;

use super::attempt::{Attempt, Proposal, Subject};
use crate::report::{Advice, Fix, Format};
use crate::server::AdjustmentKind;
use crate::text::{self, Places};
use crate::value::equal;
use case::{Case, Finding};

type Rule = fn(&Case) -> Vec<Finding>;

/// A rule here explains everything else that is amiss, so the first that finds something stands alone.
const ROOT_CAUSES: [Rule; 3] = [refusals::wrong_patch_type, pointers::no_leading_slash, directives::in_merge_patch];

const RULES: [Rule; 19] = [
    pointers::failed_operation,
    shifts::shifted_indexes,
    directives::failed_merge,
    wrong_types::wrong_type,
    refusals::refused_request,
    refusals::old_alternative,
    refusals::wrong_letter_case,
    entries::partial_identity,
    entries::unmatched_name,
    entries::several_deleted,
    entries::variable_before_its_reference,
    losses::replaced_whole,
    losses::finalizers_removed,
    unknown_fields::unknown_field,
    unknown_fields::lookalike_key,
    ignored::wrong_endpoint,
    ignored::overruled,
    ignored::idle_instruction,
    wrong_types::accidental_base64,
];

/// These speak only when no other rule has.
const FALLBACKS: [Rule; 2] = [refusals::blamed_fields, no_change::no_change];

/// More of one kind teaches nothing new, and each may cost a pass over the document.
const MAX_PER_RULE: usize = 5;
/// How many rewritten patches one answer may try.
const MAX_TRIALS: usize = 24;

/// The patch as the user typed it.
#[derive(Clone, Copy)]
pub struct PatchText<'a> {
    pub text: &'a str,
    pub format: Format,
}

pub fn advise(subject: &Subject, proposal: &Proposal, attempt: &Attempt, typed: PatchText) -> Vec<Advice> {
    let case = Case { subject, proposal, attempt, typed: typed.text };
    let findings = examine(&case);
    if findings.is_empty() {
        return Vec::new();
    }
    let places = Places::of(typed.text);
    let mut trials = MAX_TRIALS;
    let to_advice = |finding: Finding| Advice {
        fix: finding.remedies.iter().find_map(|(label, remedy)| {
            let Proposal { patch_type, patch, subresource } = confirm(&case, &finding, remedy, &mut trials)?;
            let patch = if patch == proposal.patch { typed.text.into() } else { text::write(&patch, typed.format) };
            Some(Fix {
                label: label.clone(),
                patch_type,
                patch,
                subresource,
                field_manager: None,
                force: false,
                command: None,
            })
        }),
        path: finding.path.map(|path| path.pointer()),
        input: Some("patch".into()),
        line: places.line_of(0, &finding.source).or(Some(1)),
        ..Advice::new(finding.message)
    };
    findings.into_iter().map(to_advice).collect()
}

fn examine(case: &Case) -> Vec<Finding> {
    let first_of = |rules: &[Rule]| rules.iter().map(|rule| rule(case)).find(|found| !found.is_empty());
    let all = || Some(RULES.iter().flat_map(|rule| rule(case)).collect::<Vec<_>>()).filter(|found| !found.is_empty());
    let mut findings = first_of(&ROOT_CAUSES).or_else(all).or_else(|| first_of(&FALLBACKS)).unwrap_or_default();
    findings.dedup_by(|a, b| a.message == b.message);
    findings
}

/// The remedy, if it applies and ends what `finding` reports. One that only uncovers the next fault is mended in turn.
fn confirm(case: &Case, finding: &Finding, remedy: &Proposal, trials: &mut usize) -> Option<Proposal> {
    *trials = trials.checked_sub(1)?;
    let attempt = case.subject.attempt(remedy);
    let findings = examine(&Case { proposal: remedy, attempt: &attempt, ..*case });
    if findings.iter().any(|next| next.message == finding.message) {
        return None;
    }
    let drops_fields = attempt.server.adjustments.iter().any(|it| it.kind == AdjustmentKind::UnknownField);
    match (&attempt.result, &case.attempt.result) {
        (Ok(new), Ok(old)) if equal(new, old) => None,
        (Ok(_), _) if !drops_fields => Some(remedy.clone()),
        _ => {
            let next = findings.iter().find(|next| !next.remedies.is_empty())?;
            next.remedies.iter().find_map(|(_, remedy)| confirm(case, next, remedy, trials))
        }
    }
}
