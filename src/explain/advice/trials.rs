//! Tries the remedies of findings. That tells a cause from a bystander, and a fix from a new mistake.

use super::case::{Budget, Case, MAX_JUDGED, MAX_PER_RULE};
use super::finding::{Finding, FindingKey, Remedy};
use super::rules::examine;
use super::{causes, fixed_fields, pairs};
use crate::explain::attempt::{Proposal, Subject, Verb};
use crate::explain::origin::Origin;
use crate::explain::words::blurred;
use crate::report::{Advice, Fix, Mode, Severity};
use crate::server::{Answer, Fault};
use crate::value::{Value, equal};
use std::cell::OnceCell;

pub fn advise(subject: &Subject, proposal: &Proposal, answer: &Answer, origin: &Origin) -> Vec<Advice> {
    let subject = &Subject { is_new: subject.mode == Mode::Server && answer.before.is_null(), ..*subject };
    let case = Case { subject, proposal, answer, origin, budget: &Budget::default(), changes: OnceCell::new() };
    let findings = examine(&case);
    let faults = &answer.faults()[..answer.faults().len().min(MAX_PER_RULE)];
    let mut trials = Trials {
        case: &case,
        known: findings.iter().map(Finding::key).collect(),
        unexplained: faults.iter().collect(),
        standing_warnings: OnceCell::new(),
        advice: Vec::new(),
    };
    for finding in findings {
        trials.report(finding);
    }
    let transitions = OnceCell::new();
    for fault in faults {
        if is_closing_remark(fault) && faults.len() > 1 {
            continue;
        }
        trials.explain(fault, &|| causes::evident(&case, fault));
        trials.explain(fault, &|| {
            if !transitions.get_or_init(|| fixed_fields::transitions(&case, faults)).contains(&fault) {
                return Vec::new();
            }
            Vec::from_iter(fixed_fields::explain(&case, fault))
        });
        trials.explain(fault, &|| pairs::exclusions(&case, fault));
        trials.explain(fault, &|| vec![causes::server_message(&case, fault)]);
    }
    let (mut errors, others): (Vec<_>, Vec<_>) =
        trials.advice.into_iter().partition(|advice| advice.severity == Severity::Error);
    errors.extend(others);
    errors
}

/// The server closes a list of faults with a remark that blames no field and shows no value.
fn is_closing_remark(fault: &Fault) -> bool {
    fault.field == "<nil>" && fault.value == Some(Value::Null)
}

/// The advice on one answer, as it is gathered.
struct Trials<'a> {
    case: &'a Case<'a>,
    /// What was said of the user's own patch, and so is not a fix's doing.
    known: Vec<FindingKey>,
    unexplained: Vec<&'a Fault>,
    standing_warnings: OnceCell<Vec<String>>,
    advice: Vec<Advice>,
}

/// What trying the remedies of a finding showed.
#[derive(Default)]
struct Proof {
    /// A remedy ended a fault, so the finding names a cause of the refusal.
    is_cause: bool,
    fix: Option<Remedy>,
}

impl Trials<'_> {
    /// Reports the findings of `rule` until one of them accounts for `fault`.
    fn explain(&mut self, fault: &Fault, rule: &dyn Fn() -> Vec<Finding>) {
        if !self.unexplained.contains(&fault) {
            return;
        }
        for finding in rule() {
            let is_certain = !finding.needs_proof;
            self.report(finding);
            if is_certain {
                self.unexplained.retain(|other| *other != fault);
            }
            if !self.unexplained.contains(&fault) {
                return;
            }
        }
    }

    fn report(&mut self, finding: Finding) {
        let case = self.case;
        let proof = self.try_remedies(&finding);
        let Finding { mut advice, source, path, needs_proof, .. } = finding;
        if proof.is_cause {
            advice.severity = Severity::Error;
        } else if needs_proof && case.answer.result.is_err() {
            return;
        }
        if advice.severity == Severity::Error && advice.rule != "server-message" {
            self.unexplained.retain(|fault| path.as_ref() != Some(&fault.path) || fault.rule.is_some());
        }
        advice.path = path.map(|path| path.pointer());
        if !case.origin.text().is_empty() {
            advice.fix = proof.fix.map(|remedy| as_fix(case, remedy));
        }
        if self.advice.iter().all(|said| said.message != advice.message) {
            self.advice.push(case.origin.locate(advice, &source));
        }
    }

    fn try_remedies(&mut self, finding: &Finding) -> Proof {
        let case = self.case;
        let is_old = |new: &Fault| case.answer.faults().iter().take(MAX_JUDGED).any(|old| causes::is_same(old, new));
        let mut proof = Proof::default();
        for remedy in &finding.remedies {
            let Some(answer) = case.try_on(case.subject, &remedy.proposal) else { break };
            proof.fix = self.follow(finding, remedy, &answer);
            // A remedy that only trades one fault for another shows nothing.
            if proof.fix.is_some() || answer.faults().iter().take(MAX_JUDGED).all(is_old) {
                proof.is_cause |= self.settle_faults(&answer);
            }
            if proof.fix.is_some() {
                break;
            }
        }
        proof
    }

    /// Takes the faults that a remedy ended as explained, and tells whether there were any.
    fn settle_faults(&mut self, answer: &Answer) -> bool {
        let persists = |fault: &Fault| {
            answer.outcome().is_none() || answer.faults().iter().any(|other| causes::is_same(other, fault))
        };
        self.unexplained.retain(|fault| persists(fault));
        self.case.answer.faults().iter().take(MAX_PER_RULE).any(|fault| !persists(fault))
    }

    /// The remedy, if it ends what `finding` reports and draws no warning of its own. One that only uncovers the next
    /// mistake is mended in turn.
    fn follow(&self, finding: &Finding, remedy: &Remedy, answer: &Answer) -> Option<Remedy> {
        // What else a forced apply does is the file's doing, and the way to force it as it is has to stay open.
        let own = self.case.proposal;
        if !own.force && answer.result.is_ok() && remedy.proposal == (Proposal { force: true, ..own.clone() }) {
            return Some(remedy.clone());
        }
        let case = Case { proposal: &remedy.proposal, answer, changes: OnceCell::new(), ..*self.case };
        let mut findings = examine(&case);
        if findings.iter().any(|next| next.key() == finding.key()) {
            return None;
        }
        findings.retain(|next| next.advice.severity != Severity::Note);
        if let Some(result) = answer.object() {
            if self.case.answer.object().is_some_and(|old| equal(old, result)) {
                return None;
            }
            findings.retain(|next| !self.known.contains(&next.key()) && !self.was_hidden_by_conflict(next));
            if findings.is_empty() {
                return if self.has_new_warning(answer) { None } else { Some(remedy.clone()) };
            }
        } else if let Some(fault) = answer.faults().first() {
            let is_unmoved = self.case.answer.faults().first().is_some_and(|old| causes::is_same(old, fault));
            if finding.needs_proof && is_unmoved {
                return None;
            }
            findings.extend(causes::evident(&case, fault));
            findings.extend(pairs::exclusions(&case, fault));
        }
        let next = findings.iter().find(|next| !next.remedies.is_empty())?;
        let mut mended = next.remedies.iter().find_map(|further| {
            let answer = case.try_on(case.subject, &further.proposal)?;
            self.follow(next, further, &answer)
        })?;
        if !mended.label.starts_with(&remedy.label) {
            mended.label = format!("{} + {}", remedy.label, mended.label);
        }
        Some(mended)
    }

    /// A conflict hides what the file drops, but that is the file's doing, and not the fix's.
    fn was_hidden_by_conflict(&self, finding: &Finding) -> bool {
        let Some(applied) = &self.case.answer.applied else { return false };
        let Some(path) = &finding.path else { return false };
        !applied.conflicts.is_empty() && applied.pruned.iter().any(|pruned| path.starts_with(pruned))
    }

    /// The server repeats its warnings about the stored object whenever that changes, and those are not the fix's.
    fn has_new_warning(&self, answer: &Answer) -> bool {
        let case = self.case;
        let on_the_document = || {
            let created = case.try_on(case.subject, &Proposal::manifest(Verb::Create, case.before().clone()));
            created.iter().flat_map(|created| &created.warnings).map(|warning| blurred(warning)).collect()
        };
        answer.warnings.iter().take(MAX_PER_RULE).any(|warning| {
            !case.answer.warnings.contains(warning)
                && !self.standing_warnings.get_or_init(on_the_document).contains(&blurred(warning))
        })
    }
}

fn as_fix(case: &Case, remedy: Remedy) -> Fix {
    let Remedy { label, proposal } = remedy;
    Fix {
        label,
        patch: case.origin.rewrite(&case.proposal.patch, &proposal.patch),
        patch_type: proposal.patch_type,
        subresource: proposal.subresource,
        field_manager: proposal.field_manager,
        force: proposal.force,
        command: None,
    }
}
