//! The one-line verdict on a request.

use crate::report::{Mode, Problem};
use borsh::{BorshDeserialize, BorshSerialize};

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Status {
    /// "200 OK", or a word where there is no server.
    pub label: String,
    pub refusal: Option<String>,
}

impl Status {
    pub fn accepted(mode: Mode) -> Self {
        Self { label: if mode == Mode::Server { "200 OK" } else { "Applied" }.into(), refusal: None }
    }

    pub fn refused(problem: &Problem) -> Self {
        let label = problem.code.map_or("Failed".into(), |code| format!("{code} {}", reason_phrase(code)));
        Self { label, refusal: Some(problem.message.trim().into()) }
    }
}

fn reason_phrase(code: u16) -> &'static str {
    match code {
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
