//! All that there is to say about an answer, the same in the Patch view and for a command on a cluster.

use super::advice::advise;
use super::attempt::{Proposal, Subject};
use super::origin::Origin;
use super::releases;
use crate::report::{Advice, Caveat, Mode, distinct};
use crate::server::Answer;

#[derive(Clone, Debug, Default)]
pub struct Review {
    pub advice: Vec<Advice>,
    /// The API server's own.
    pub warnings: Vec<String>,
    pub caveats: Vec<Caveat>,
}

/// `answer` is what `proposal` got from `subject`. Each fix in the advice has been tried there too.
pub fn review(subject: &Subject, proposal: &Proposal, answer: &Answer, origin: &Origin) -> Review {
    let mut caveats = answer.caveats.clone();
    if subject.mode != Mode::Server {
        let rules = "everything that the API server adds: field types, defaults, validation and locks";
        caveats.push(Caveat::Unchecked(rules.into()));
    }
    let advice = advise(subject, proposal, answer, origin);
    let mut review = Review { advice, warnings: answer.warnings.clone(), caveats };
    review.compare_releases(subject, proposal, answer, "this");
    review
}

impl Review {
    /// Adds the review of a further request. A warning or a caveat that both have is kept once.
    pub fn include(&mut self, mut other: Self) {
        self.advice.append(&mut other.advice);
        self.warnings = distinct(self.warnings.drain(..).chain(other.warnings));
        other.caveats.retain(|caveat| !self.caveats.contains(caveat));
        self.caveats.append(&mut other.caveats);
    }

    /// Adds how other releases answer the request, which the sentences call `noun`.
    pub(super) fn compare_releases(&mut self, subject: &Subject, proposal: &Proposal, answer: &Answer, noun: &str) {
        let releases::Remarks { mut advice, caveats } = releases::remarks(subject, proposal, answer, noun);
        advice.retain(|note| self.advice.iter().all(|said| said.message != note.message));
        self.include(Self { advice, caveats, warnings: Vec::new() });
    }

    pub fn unchecked(&self) -> Vec<String> {
        self.caveats.iter().map(Caveat::to_string).collect()
    }

    /// The part of [`Self::unchecked`] that could change this answer.
    pub fn doubts(&self) -> Vec<String> {
        self.caveats.iter().filter(|caveat| caveat.is_doubt()).map(Caveat::to_string).collect()
    }
}
