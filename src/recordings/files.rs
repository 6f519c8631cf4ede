//! Reads recordings. The tests in `tests/` include this file too.

use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recordings")
}

/// The cases of one file, such as `server/pod`, or of a whole suite, such as `server`.
pub fn kept(name: &str) -> Vec<Value> {
    let path = folder().join(name);
    if !path.is_dir() {
        return read(&path.with_extension("jsonl"));
    }
    let mut files: Vec<_> = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files.iter().flat_map(|file| read(file)).collect()
}

/// One case on each line.
pub fn read(file: &Path) -> Vec<Value> {
    let text = fs::read_to_string(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    let cases: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty(), "{} holds no case", file.display());
    cases
}
