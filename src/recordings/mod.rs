//! Replays what real Kubernetes answered.
//!
//! A recording is `tests/recordings/SUITE/NAME.jsonl`. The suite is the format of its cases, and the name is their kind
//! or rule. `build.rs` makes a test of each file.

mod advice;
mod compare;
mod files;
mod known_misses;
mod suites;

pub use files::kept;

use crate::value::{Value, text_of};
use known_misses::{KNOWN_MISSES, KnownMiss};
use std::path::Path;

include!(concat!(env!("OUT_DIR"), "/recordings.rs"));

fn replay_kept(suite: &str, name: &str) {
    let file = format!("{suite}/{name}");
    let misses: Vec<_> = KNOWN_MISSES.iter().filter(|miss| miss.file == file).collect();
    let surprises = replay(suites::named(suite), &kept(&file), &misses);
    assert!(surprises.is_empty(), "{file}\n{}", surprises.join("\n"));
}

/// Gives each case that differs and is no known miss, and each known miss that is none any more.
fn replay(check: suites::Check, cases: &[Value], misses: &[&KnownMiss]) -> Vec<String> {
    let mut surprises = Vec::new();
    let mut missed = Vec::new();
    for case in cases {
        let name = text_of(&case["name"]);
        let Err(difference) = check(case) else { continue };
        if misses.iter().any(|miss| miss.case == name && difference.starts_with(miss.difference)) {
            missed.push(name);
        } else {
            surprises.push(format!("# {name}: {difference}"));
        }
    }
    for KnownMiss { case, cause, .. } in misses {
        if !missed.contains(case) {
            surprises.push(format!("# {case} no longer differs as the known misses say: {cause}"));
        }
    }
    surprises
}

/// The lessons' own tests hold these files to the lessons' texts, so they are filed together.
#[test]
fn lessons() {
    for (suite, name) in [("server", "patching"), ("deletion", "deleting"), ("workloads", "workloads")] {
        let surprises = replay(suites::named(suite), &kept(&format!("lessons/{name}")), &[]);
        assert!(surprises.is_empty(), "{}", surprises.join("\n"));
    }
}

#[test]
#[ignore = "replays the file that REPLAY names, as a recording of SUITE"]
fn fresh() {
    let suite = std::env::var("SUITE").expect("SUITE names the suite that made the recording");
    let file = std::env::var("REPLAY").expect("REPLAY names a recording");
    let cases = files::read(Path::new(&file));
    let differences = replay(suites::named(&suite), &cases, &[]);
    println!("{}\n{} of {} agree", differences.join("\n"), cases.len() - differences.len(), cases.len());
    assert!(differences.is_empty());
}

#[test]
fn a_known_miss_must_still_miss() {
    let cases = [serde_json::json!({"name": "a"})];
    let miss = KnownMiss { file: "", case: "a", difference: "differs", cause: "" };
    assert_eq!(replay(|_| Err("differs".into()), &cases, &[]).len(), 1);
    assert_eq!(replay(|_| Err("differs".into()), &cases, &[&miss]).len(), 0);
    assert_eq!(replay(|_| Err("another".into()), &cases, &[&miss]).len(), 2);
    assert_eq!(replay(|_| Ok(()), &cases, &[&miss]).len(), 1);
    for miss in KNOWN_MISSES {
        assert!(kept(miss.file).iter().any(|case| case["name"] == miss.case), "{} is not recorded", miss.case);
    }
}
