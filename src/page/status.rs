//! The one-line verdict on a request.

use crate::report::{Caveat, Mode, Problem};
use crate::server::Answer;
use borsh::{BorshDeserialize, BorshSerialize};

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Status {
    /// "200 OK", or a word where there is no server.
    pub label: String,
    pub code: Option<u16>,
    pub refusal: Option<String>,
    /// The changed fields, each with the rule that was not run on it. A refusal has none.
    pub doubts: Vec<String>,
}

impl Status {
    pub fn accepted(mode: Mode) -> Self {
        Self::of((mode == Mode::Server).then_some(200), "Applied")
    }

    pub fn refused(problem: &Problem) -> Self {
        Self { refusal: Some(problem.message.trim().into()), ..Self::of(problem.code, "Failed") }
    }

    pub fn of_answer(answer: &Answer, mode: Mode) -> Self {
        answer.result.as_ref().map_or_else(|refusal| Self::refused(&refusal.problem()), |_| Self::accepted(mode))
    }

    /// With the doubts among `caveats`. A rule that was not run cannot undo a refusal.
    pub fn doubting(self, caveats: &[Caveat]) -> Self {
        let doubts = caveats.iter().filter(|caveat| caveat.is_doubt() && self.refusal.is_none());
        Self { doubts: doubts.map(Caveat::to_string).collect(), ..self }
    }

    fn of(code: Option<u16>, otherwise: &str) -> Self {
        let label = code.map_or(otherwise.into(), status_line);
        Self { label, code, refusal: None, doubts: Vec::new() }
    }
}

/// Such as "200 OK".
pub fn status_line(code: u16) -> String {
    format!("{code} {}", reason_phrase(code))
}

fn reason_phrase(code: u16) -> &'static str {
    match code {
        200 => "OK",
        201 => "Created",
        400 => "Bad Request",
        403 => "Forbidden",
        404 => "Not Found",
        405 => "Method Not Allowed",
        409 => "Conflict",
        413 => "Request Entity Too Large",
        415 => "Unsupported Media Type",
        422 => "Unprocessable Entity",
        500 => "Internal Server Error",
        _ => "Refused",
    }
}
