//! `kubectl drain`

mod evicting;
mod sorting;

use super::command::Command;
use super::cordon::set_cordon;
use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::report::{Problem, distinct};
use crate::value::{Value, go_quote};
use evicting::Failures;

pub const COMMAND: Command = Command {
    name: "drain",
    flags: help::DRAIN,
    not_modelled: &["skip-wait-for-delete-timeout"],
    field_manager: None,
    run,
};

fn run(client: &mut Client) -> Done {
    if !client.connection.runs_workloads() {
        return Err(Stop::unmodelled(Problem::new("A drain needs the workload controllers. Switch them on.")));
    }
    let nodes = set_cordon(client, true)?;
    let mut lines = Vec::new();
    let mut pending_nodes = Vec::new();
    let mut all_errors = Vec::new();
    for (position, node) in nodes.iter().enumerate() {
        if position > 0 {
            client.connection.wait_for_rest(&mut client.reply);
        }
        let failures = drain(client, &node.name)?;
        if failures.is_empty() {
            client.confirm(node, &Value::Null, "drained")?;
            continue;
        }
        lines.extend(failures.retries);
        if failures.errors.is_empty() {
            // Without a timeout, kubectl never gets past this Node.
            return Err(Stop::bare(lines.join("\n")));
        }
        let name = go_quote(&node.name);
        let errors = aggregate(&failures.errors);
        if !failures.pods.is_empty() {
            lines.push(format!("There are pending pods in node {name} when an error occurred: {errors}"));
            lines.extend(failures.pods.iter().map(|pod| format!("pod/{pod}")));
        }
        lines.push(format!("error: unable to drain node {name} due to error: {errors}, continuing command..."));
        pending_nodes.push(format!(" {}", node.name));
        all_errors.extend(failures.errors);
    }
    if lines.is_empty() {
        return Ok(());
    }
    lines.push("There are pending nodes to be drained:".into());
    lines.extend(pending_nodes);
    lines.extend(distinct(all_errors.into_iter()));
    Err(Stop::bare(lines.join("\n")))
}

fn drain(client: &mut Client, node: &str) -> Done<Failures> {
    let sorted = sorting::pods_on(client, node)?;
    if !sorted.errors.is_empty() {
        return Ok(Failures { errors: sorted.errors, ..Failures::default() });
    }
    if !sorted.warnings.is_empty() {
        client.reply.warn(&sorted.warnings.join("; "));
    }
    evicting::remove_all(client, node, sorted.to_remove)
}

/// As Go prints several errors.
fn aggregate(errors: &[String]) -> String {
    if let [only] = errors { only.clone() } else { format!("[{}]", errors.join(", ")) }
}
