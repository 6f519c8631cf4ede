//! What a rule reports.

use crate::explain::attempt::Proposal;
use crate::report::{Advice, Severity};
use crate::value::Path;

pub struct Finding {
    pub advice: Advice,
    /// In the patch.
    pub source: Path,
    /// In the document.
    pub path: Option<Path>,
    /// Best first.
    pub remedies: Vec<Remedy>,
    /// Of a refused request, it is told only if one of its remedies ends a fault.
    pub needs_proof: bool,
    /// How much is amiss, for a rule that tells of several things at once.
    extent: usize,
}

/// What makes a finding about a rewritten patch the same as one about the user's own.
#[derive(PartialEq)]
pub struct FindingKey {
    rule: String,
    /// In the document if the finding has a place there, since a remedy may rewrite the whole patch.
    place: Path,
    extent: usize,
}

/// Another request that may do what was meant. It is offered as a fix only once it has been tried.
#[derive(Clone)]
pub struct Remedy {
    pub label: String,
    pub proposal: Proposal,
}

impl Finding {
    /// Why the request was refused.
    pub fn error(rule: &'static str, message: String, source: &Path) -> Self {
        Self::new(Advice::error(rule, message), source)
    }

    /// A loss or a surprise. It becomes an error if it proves to be why the request was refused.
    pub fn warning(rule: &'static str, message: String, source: &Path) -> Self {
        Self::new(Advice::warning(rule, message), source)
    }

    pub fn note(rule: &'static str, message: String, source: &Path) -> Self {
        Self::new(Advice::note(rule, message), source)
    }

    pub fn new(advice: Advice, source: &Path) -> Self {
        Self { advice, source: source.clone(), path: None, remedies: Vec::new(), needs_proof: false, extent: 0 }
    }

    pub fn at(self, path: impl Into<Option<Path>>) -> Self {
        Self { path: path.into(), ..self }
    }

    pub fn of_extent(self, extent: usize) -> Self {
        Self { extent, ..self }
    }

    pub fn key(&self) -> FindingKey {
        let place = self.path.as_ref().unwrap_or(&self.source).clone();
        FindingKey { rule: self.advice.rule.to_string(), place, extent: self.extent }
    }

    pub fn error_if(mut self, is_cause: bool) -> Self {
        if is_cause {
            self.advice.severity = Severity::Error;
        }
        self
    }

    pub fn if_proven(self) -> Self {
        Self { needs_proof: true, ..self }
    }

    pub fn remedy(mut self, label: &str, proposal: Option<Proposal>) -> Self {
        if let Some(proposal) = proposal {
            self.remedies.push(Remedy { label: label.into(), proposal });
        }
        self
    }

    /// A remedy that puts `word` in place of a slip.
    pub fn spelled(self, word: &str, proposal: Option<Proposal>) -> Self {
        self.remedy(&format!("Use “{word}”"), proposal)
    }
}
