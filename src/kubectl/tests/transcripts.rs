//! Replays what a terminal showed for commands on a real control plane.

use super::*;
use crate::recordings;
use crate::value::items_of;

/// `*` in the pattern stands for any text within a line.
fn matches(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == text };
    text.strip_prefix(start).is_some_and(|text| {
        let line = text.find('\n').unwrap_or(text.len());
        (0..=line).filter_map(|skipped| text.get(skipped..)).any(|text| matches(rest, text))
    })
}

fn with_uids(cluster: &mut Cluster, command: &str) -> String {
    let Some((before, rest)) = command.split_once("uid(") else { return command.into() };
    let (object, after) = rest.split_once(')').unwrap();
    let uid = send(cluster, &format!("kubectl get {object} -n demo -o 'jsonpath={{.metadata.uid}}'")).stdout;
    format!("{before}{uid}{}", with_uids(cluster, after))
}

fn terminal_output(case: &Value) -> Result<(), String> {
    let mut cluster = cluster_of("");
    let check = |step: &Value| {
        let command = with_uids(&mut cluster, text_of(&step["command"]));
        let reply = send(&mut cluster, &command);
        cluster.settle();
        let error = reply.error.as_ref().map(|error| format!("{}\n", error.problem.message));
        let (printed, wanted) = (reply.output + error.as_deref().unwrap_or_default(), text_of(&step["output"]));
        let agrees = matches(wanted, &printed) && step["ok"] == (error.is_none() && !reply.differs);
        (!agrees).then(|| format!("{command}\n--- got\n{printed}--- want\n{wanted}"))
    };
    let failures: Vec<_> = items_of(&case["steps"]).iter().filter_map(check).collect();
    if failures.is_empty() { Ok(()) } else { Err(failures.concat()) }
}

#[test]
fn deleting() {
    replay(recordings::kept("transcripts"), terminal_output);
}

#[test]
fn other_verbs() {
    replay(recordings::kept("commands"), terminal_output);
}

#[test]
#[ignore = "replays the file that REPLAY names"]
fn fresh_recording() {
    replay(recordings::named(), terminal_output);
}
