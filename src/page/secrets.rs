//! The search for secrets in what is about to be shared. It plays the commands, so it may be for the worker.

use super::work::{Question, Replier, reply};
use crate::report::Problem;
use crate::share::{Params, Redaction};
use borsh::{BorshDeserialize, BorshSerialize};

pub const QUESTIONS: &[Replier] = &[reply::<Search>];

#[derive(Clone, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Search {
    /// What these texts hold is no secret.
    pub public: Params,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Found {
    pub redaction: Redaction,
    /// See [`Redaction::is_incomplete`].
    pub is_incomplete: bool,
}

impl Question for Search {
    type Answer = Found;

    fn answer(&self, params: &Params) -> Result<Found, Problem> {
        let redaction = Redaction::of(params, &self.public);
        Ok(Found { is_incomplete: redaction.is_incomplete(), redaction })
    }
}

impl Found {
    pub fn is_clean(&self) -> bool {
        self.redaction.secrets.is_empty() && !self.is_incomplete
    }
}
