//! Tries the remedies of findings. That tells a cause from a bystander, and a fix from a new mistake.

use super::case::{Budget, Case, MAX_JUDGED, MAX_PER_RULE};
use super::finding::Finding;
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
    let mut hearing = Hearing {
        case: &case,
        known: findings.iter().map(|finding| finding.advice.message.clone()).collect(),
        unexplained: faults.iter().collect(),
        standing_warnings: OnceCell::new(),
        advice: Vec::new(),
    };
    findings.into_iter().for_each(|finding| hearing.hear(finding));
    let transitions = OnceCell::new();
    // The server closes a list of faults with a remark that blames no field and shows no value.
    for fault in faults.iter().filter(|it| it.field != "<nil>" || it.value != Some(Value::Null) || faults.len() == 1) {
        let is_transition = || transitions.get_or_init(|| fixed_fields::transitions(&case, faults)).contains(&fault);
        hearing.explain(fault, &|| causes::evident(&case, fault));
        hearing
            .explain(fault, &|| Vec::from_iter(is_transition().then(|| fixed_fields::explain(&case, fault)).flatten()));
        hearing.explain(fault, &|| pairs::exclusions(&case, fault));
        hearing.explain(fault, &|| vec![causes::server_message(&case, fault)]);
    }
    let (mut advice, others): (Vec<_>, Vec<_>) =
        hearing.advice.into_iter().partition(|it| it.severity == Severity::Error);
    advice.extend(others);
    advice
}

struct Hearing<'a> {
    case: &'a Case<'a>,
    /// What was said of the user's own patch, and so is not a fix's doing.
    known: Vec<String>,
    unexplained: Vec<&'a Fault>,
    standing_warnings: OnceCell<Vec<String>>,
    advice: Vec<Advice>,
}

impl Hearing<'_> {
    /// Hears findings until one of them accounts for `fault`.
    fn explain(&mut self, fault: &Fault, rule: &dyn Fn() -> Vec<Finding>) {
        if !self.unexplained.contains(&fault) {
            return;
        }
        for finding in rule() {
            let is_certain = !finding.needs_proof;
            self.hear(finding);
            self.unexplained.retain(|other| !is_certain || *other != fault);
            if !self.unexplained.contains(&fault) {
                return;
            }
        }
    }

    fn hear(&mut self, finding: Finding) {
        let case = self.case;
        let (mut is_proven, mut fix) = (false, None);
        for (label, remedy) in &finding.remedies {
            let Some(answer) = case.try_on(case.subject, remedy) else { break };
            fix = self.follow(&finding, label, remedy, &answer);
            let is_old =
                |new: &Fault| case.answer.faults().iter().take(MAX_JUDGED).any(|old| causes::is_same(old, new));
            // A remedy that only trades one fault for another shows nothing.
            if fix.is_some() || answer.faults().iter().take(MAX_JUDGED).all(is_old) {
                is_proven |= self.settle_faults(&answer);
            }
            if fix.is_some() {
                break;
            }
        }
        let Finding { mut advice, source, path, needs_proof, .. } = finding;
        if is_proven && advice.severity != Severity::Error {
            advice.severity = Severity::Error;
        } else if needs_proof && !is_proven && case.answer.result.is_err() {
            return;
        }
        if advice.severity == Severity::Error && advice.rule != "server-message" {
            self.unexplained.retain(|fault| path.as_ref() != Some(&fault.path) || fault.rule.is_some());
        }
        advice.path = path.map(|path| path.pointer());
        advice.fix = fix.filter(|_| !case.origin.text().is_empty()).map(|(label, fixed)| Fix {
            label,
            patch: case.origin.rewrite(&case.proposal.patch, &fixed.patch),
            patch_type: fixed.patch_type,
            subresource: fixed.subresource,
            field_manager: fixed.field_manager,
            force: fixed.force,
            command: None,
        });
        if self.advice.iter().all(|said| said.message != advice.message) {
            self.advice.push(case.origin.locate(advice, &source));
        }
    }

    /// Takes the faults that a remedy ended as explained, and tells whether there were any.
    fn settle_faults(&mut self, answer: &Answer) -> bool {
        let persists =
            |fault: &Fault| answer.outcome().is_none() || answer.faults().iter().any(|it| causes::is_same(it, fault));
        let ended = self.case.answer.faults().iter().take(MAX_PER_RULE).any(|fault| !persists(fault));
        self.unexplained.retain(|fault| persists(fault));
        ended
    }

    /// The remedy, if it ends what `finding` reports and draws no warning of its own. One that only uncovers the next
    /// mistake is mended in turn.
    fn follow(&self, finding: &Finding, label: &str, remedy: &Proposal, answer: &Answer) -> Option<(String, Proposal)> {
        let case = Case { proposal: remedy, answer, changes: OnceCell::new(), ..*self.case };
        let mut findings = examine(&case);
        if findings.iter().any(|next| next.advice.message == finding.advice.message) {
            return None;
        }
        findings.retain(|it| it.advice.severity != Severity::Note);
        if let Some(result) = answer.object() {
            // A conflict hides what the file drops, but that is the file's doing too.
            let dropped = self
                .case
                .answer
                .applied
                .as_ref()
                .filter(|it| !it.conflicts.is_empty())
                .map_or(&[][..], |it| &it.pruned);
            let is_dropped =
                |it: &Finding| it.path.as_ref().is_some_and(|path| dropped.iter().any(|it| path.starts_with(it)));
            findings.retain(|it| !self.known.contains(&it.advice.message) && !is_dropped(it));
            if self.case.answer.object().is_some_and(|old| equal(old, result)) {
                return None;
            } else if findings.is_empty() {
                return self.has_no_new_warning(answer).then(|| (label.into(), remedy.clone()));
            }
        } else if let Some(fault) = answer.faults().first() {
            if finding.needs_proof && self.case.answer.faults().iter().take(1).any(|it| causes::is_same(it, fault)) {
                return None;
            }
            findings.extend(causes::evident(&case, fault).into_iter().chain(pairs::exclusions(&case, fault)));
        }
        let next = findings.iter().find(|next| !next.remedies.is_empty())?;
        let (more, mended) = next
            .remedies
            .iter()
            .find_map(|(label, remedy)| self.follow(next, label, remedy, &case.try_on(case.subject, remedy)?))?;
        Some((if more.starts_with(label) { more } else { format!("{label} + {more}") }, mended))
    }

    /// The server repeats its warnings about the stored object whenever that changes, and those are not the fix's.
    fn has_no_new_warning(&self, answer: &Answer) -> bool {
        let case = self.case;
        let on_the_document = || {
            let answer = case.try_on(case.subject, &Proposal::manifest(Verb::Create, case.before().clone()));
            answer.iter().flat_map(|it| &it.warnings).map(|it| blurred(it)).collect()
        };
        answer.warnings.iter().take(MAX_PER_RULE).all(|warning| {
            case.answer.warnings.contains(warning)
                || self.standing_warnings.get_or_init(on_the_document).contains(&blurred(warning))
        })
    }
}
