//! `kubectl patch --local`: the same result, or the same error.

use super::patch_request;
use crate::api::apply_patch;
use crate::recordings::compare::{Agreement, same_text, same_value};
use crate::report::Mode;
use crate::value::Value;

pub fn check(case: &Value) -> Agreement {
    let want = &case["expect"];
    match (apply_patch(&patch_request(case, Mode::Local)), want["error"].as_str()) {
        (Ok(patched), None) => same_value("result", &serde_json::from_str(&patched.text).unwrap(), &want["result"]),
        (Ok(_), Some(error)) => Err(format!("accepted, want {error}")),
        // kubectl rewords this one refusal, and kubedry keeps the library's words.
        (Err(_), Some(error)) if error.starts_with("Object to be patched") => Ok(()),
        (Err(failure), Some(error)) => same_text("error", failure.error.message.trim(), error),
        (Err(failure), None) => Err(format!("refused: {failure}")),
    }
}
