//! Loads what real Kubernetes answered, for the tests.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

use crate::value::Value;
use std::path::Path;

/// The cases of `tests/recordings/NAME.jsonl`.
pub fn kept(name: &str) -> Vec<Value> {
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/recordings/{name}.jsonl")))
}

/// The cases of the file that `REPLAY` names: a fresh recording, for an ignored test.
pub fn named() -> Vec<Value> {
    read(Path::new(&std::env::var("REPLAY").expect("REPLAY names a recording")))
}

fn read(file: &Path) -> Vec<Value> {
    let text = std::fs::read_to_string(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    let cases: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty(), "{} holds no case", file.display());
    cases
}
