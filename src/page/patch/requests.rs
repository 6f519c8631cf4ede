//! What kubectl prints for a pasted command, and the requests that it sends.

use super::trial::{Trial, with_trial};
use crate::kubectl::SentRequest;
use crate::page::work::Report;
use crate::report::Problem;
use crate::share::Params;
use borsh::{BorshDeserialize, BorshSerialize};

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct RequestsReport(pub Result<Transcript, Problem>);

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct Transcript {
    /// With the error, if there is one.
    pub printed: String,
    pub requests: Vec<SentRequest>,
}

impl Report for RequestsReport {
    fn of(params: &Params) -> Self {
        Self(with_trial(params, Transcript::of))
    }

    fn unreadable(&self) -> Option<&Problem> {
        self.0.as_ref().err()
    }
}

impl Transcript {
    fn of(trial: &Trial) -> Result<Self, Problem> {
        let command =
            trial.command(&trial.patches()?).ok_or_else(|| Problem::new("kubectl sends nothing for this."))?;
        let reply = command.run();
        let mut printed = reply.output;
        if let Some(error) = reply.error {
            printed.push_str(&error.problem.message);
        }
        Ok(Self { printed, requests: reply.requests })
    }
}
