//! Commands on an empty cluster: all that a terminal shows, and whether each succeeds.

use super::{cluster_of, without_workloads};
use crate::api::{Cluster, CommandInput};
use crate::recordings::compare::{Agreement, each_step, same, same_text};
use crate::value::{Value, text_of};

pub fn check(case: &Value) -> Agreement {
    let mut cluster = cluster_of([], without_workloads());
    // The recorded control plane had no default class.
    cluster.run("kubectl delete storageclass standard").unwrap();
    each_step(case, |step| {
        let command = with_uids(&mut cluster, text_of(&step["command"]));
        let mut printed = String::new();
        let mut succeeded = false;
        for played in cluster.play(&command, &CommandInput::default()).steps {
            printed += &played.output;
            if let Some(error) = &played.error {
                printed += &format!("{}\n", error.message);
            }
            succeeded = played.error.is_none() && !played.differs;
        }
        let pattern = text_of(&step["output"]);
        if !matches(pattern, &printed) {
            return same_text("output", &printed, pattern);
        }
        same("success", succeeded, step["ok"] == true)
    })
}

/// `uid(KIND/NAME)` in a command stands for that object's uid.
fn with_uids(cluster: &mut Cluster, command: &str) -> String {
    let Some((before, rest)) = command.split_once("uid(") else { return command.into() };
    let (object, after) = rest.split_once(')').unwrap();
    let uid = cluster.run(&format!("kubectl get {object} -n demo -o 'jsonpath={{.metadata.uid}}'")).unwrap().stdout;
    format!("{before}{uid}{}", with_uids(cluster, after))
}

/// `*` in the pattern stands for any text within a line.
fn matches(pattern: &str, text: &str) -> bool {
    let Some((start, pattern)) = pattern.split_once('*') else { return pattern == text };
    let Some(text) = text.strip_prefix(start) else { return false };
    let line_end = text.find('\n').unwrap_or(text.len());
    (0..=line_end).filter_map(|skipped| text.get(skipped..)).any(|rest| matches(pattern, rest))
}
