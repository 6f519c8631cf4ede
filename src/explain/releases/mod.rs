//! Where another release of Kubernetes answers differently, and where this one's answer is only read from source.

mod contrast;
mod stakes;
#[cfg(test)]
mod tests;
mod wording;

pub use wording::{kyaml, later_kind};

use super::attempt::{Home, Proposal, Subject};
use crate::report::{Advice, Caveat, code, listing};
use crate::schema::Release;
use crate::schema::kinds::is_kind;
use crate::server::{Answer, Cause};
use stakes::Stakes;

#[derive(Default)]
pub(super) struct Remarks {
    pub advice: Vec<Advice>,
    pub caveats: Vec<Caveat>,
}

/// `noun` is what the request is called in a sentence. One that touches no difference is not tried again.
pub(super) fn remarks(subject: &Subject, proposal: &Proposal, answer: &Answer, noun: &str) -> Remarks {
    let mut remarks = Remarks::default();
    let Some(home) = subject.home else { return remarks };
    let release = subject.release;
    if !release.is_default() {
        let gap = "changed outside its feature gates and API types, such as the wording of a message";
        remarks.caveats.push(Caveat::Unchecked(format!("what Kubernetes {} {gap}", release.version)));
    }
    let stakes = Stakes::of(subject, proposal, answer);
    if matches!(answer.cause(), Some(Cause::NotServed)) {
        remarks.advice.extend(later_kind(release, &|kind| is_kind(subject.document, (kind.group(), &kind.name))));
    } else if stakes.is_new_kind {
        remarks.advice.extend(wording::new_kind(release, subject.document));
    }
    if !stakes.may_differ() {
        return remarks;
    }
    let answer_in = |other: &'static Release| {
        let server = home.server.in_release(other);
        let subject = Subject {
            release: other,
            shape: other.shape_of(subject.document, subject.definition),
            home: Some(Home { server: &server, ..home }),
            is_new: answer.before.is_null(),
            ..*subject
        };
        subject.answer(proposal)
    };
    // A command's server has stored the write by now, which may change the outcome in any release.
    let own = answer_in(release);
    if own.result.is_ok() == answer.result.is_ok() {
        let contrast_with = |other| contrast::between(&own, &answer_in(other), &stakes.fields, noun);
        remarks.advice.extend(wording::notes(release, &contrast_with));
    }
    note_what_is_from_source(release, stakes.from_source, answer, &mut remarks);
    remarks
}

/// Doubts stand only beside an acceptance, so a refusal gets a note.
fn note_what_is_from_source(release: &Release, fields: Vec<String>, answer: &Answer, remarks: &mut Remarks) {
    let origin =
        format!("Kubernetes {}, which kubedry has from its source and not from a real cluster", release.version);
    if answer.result.is_ok() {
        let doubt = |field| Caveat::Doubt { field, rule: format!("a rule of {origin}") };
        remarks.caveats.extend(fields.into_iter().map(doubt));
    } else if !fields.is_empty() {
        let named: Vec<_> = fields.iter().filter(|field| !field.is_empty()).map(|field| code(field)).collect();
        let subject = if named.is_empty() { "this".into() } else { listing(&named) };
        remarks
            .advice
            .push(Advice::note("read-from-source", format!("What holds for {subject} is a rule of {origin}.")));
    }
}
