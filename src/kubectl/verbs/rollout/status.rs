//! `kubectl rollout status`, answered from the cluster as it will be when its controllers are done.

use super::revisions::REVISION_ANNOTATION;
use super::workloads::{self, Workload, is_paused};
use crate::apiserver::Identity;
use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::reply::ErrorKind;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::report::{Advice, Problem};
use crate::value::{Value, edit, go_quote, items_of, text_of};
use std::sync::Arc;

pub const COMMAND: Command =
    Command { name: "rollout status", flags: help::ROLLOUT_STATUS, not_modelled: &[], field_manager: None, run };

const NANOSECONDS_PER_SECOND: i64 = 1_000_000_000;

/// With the line that kubectl prints.
enum Progress {
    Complete(String),
    Waiting(String),
}

fn run(client: &mut Client) -> Done {
    if client.arguments.is_off("watch") {
        return workloads::each(client, &mut |client, identity, object| {
            let (Progress::Complete(line) | Progress::Waiting(line)) = progress(client, identity, &object)?;
            client.reply.print(&line);
            Ok(())
        });
    }
    client.once_settled(&mut |client| workloads::each(client, &mut watch))
}

fn watch(client: &mut Client, identity: &Arc<Identity>, object: Value) -> Done {
    let line = match progress(client, identity, &object)? {
        Progress::Complete(line) => {
            client.reply.print(&line);
            return Ok(());
        }
        Progress::Waiting(line) => line,
    };
    let conditions = items_of(&object["status"]["conditions"]);
    let has_expired = conditions.iter().any(|condition| condition["reason"] == "ProgressDeadlineExceeded");
    if !client.connection.runs_workloads() && !has_expired {
        return Err(Stop::not_modelled("The end of this rollout").and("The workload controllers are off."));
    }
    client.reply.print(&line);
    Err(end_of_stalled(client, identity, &object))
}

/// `--timeout` or the progress deadline ends the wait, whichever comes first.
fn end_of_stalled(client: &mut Client, identity: &Identity, object: &Value) -> Stop {
    let deadline = if is_paused(object) { None } else { object["spec"]["progressDeadlineSeconds"].as_i64() };
    let timeout = client.arguments.nanoseconds("timeout").unwrap_or(0);
    if timeout > 0 && deadline.is_none_or(|deadline| timeout / NANOSECONDS_PER_SECOND < deadline) {
        return Stop::refused("timed out waiting for the condition");
    }
    if deadline.is_some() {
        return Stop::refused(format!("deployment {} exceeded its progress deadline", go_quote(&identity.name)));
    }
    client.reply.advise(Advice::error("waits-for-ever", "Without `--timeout`, kubectl would wait here for ever."));
    Stop::new(ErrorKind::Refused, Problem::new("The rollout does not finish."))
}

fn progress(client: &Client, identity: &Identity, object: &Value) -> Done<Progress> {
    let Some(workload) = Workload::of(identity) else {
        return Err(Stop::refused(format!("no status viewer has been implemented for {}", identity.kind.qualified)));
    };
    if object["spec"]["updateStrategy"]["type"] == "OnDelete" {
        return Err(Stop::refused("rollout status is only available for RollingUpdate strategy type"));
    }
    if let (Workload::Deployment, Some(wanted @ 1..)) = (workload, client.arguments.integer("revision")) {
        let running = text_of(&object["metadata"]["annotations"][REVISION_ANNOTATION]).parse().unwrap_or(0);
        if wanted != running {
            let message = format!("desired revision ({wanted}) is different from the running revision ({running})");
            return Err(Stop::refused(message));
        }
    }
    let noun = match workload {
        Workload::Deployment => "deployment",
        Workload::StatefulSet => "statefulset",
        Workload::DaemonSet => "daemon set",
    };
    if number(object, "metadata.generation") > number(object, "status.observedGeneration") {
        return Ok(Progress::Waiting(format!("Waiting for {noun} spec update to be observed...")));
    }
    let awaited = match workload {
        Workload::Deployment => awaited_of_deployment(object),
        Workload::DaemonSet => awaited_of_daemon_set(object),
        Workload::StatefulSet => return Ok(progress_of_stateful_set(object)),
    };
    let name = go_quote(&identity.name);
    Ok(match awaited {
        Some(awaited) => Progress::Waiting(format!("Waiting for {noun} {name} rollout to finish: {awaited}...")),
        None => Progress::Complete(format!("{noun} {name} successfully rolled out")),
    })
}

fn number(object: &Value, field: &str) -> i64 {
    edit::get(object, field).as_i64().unwrap_or(0)
}

fn awaited_of_deployment(deployment: &Value) -> Option<String> {
    let wanted = number(deployment, "spec.replicas");
    let all = number(deployment, "status.replicas");
    let updated = number(deployment, "status.updatedReplicas");
    let available = number(deployment, "status.availableReplicas");
    if updated < wanted {
        Some(format!("{updated} out of {wanted} new replicas have been updated"))
    } else if all > updated {
        Some(format!("{} old replicas are pending termination", all.saturating_sub(updated)))
    } else if available < updated {
        Some(format!("{available} of {updated} updated replicas are available"))
    } else {
        None
    }
}

fn awaited_of_daemon_set(daemon_set: &Value) -> Option<String> {
    let wanted = number(daemon_set, "status.desiredNumberScheduled");
    let updated = number(daemon_set, "status.updatedNumberScheduled");
    let available = number(daemon_set, "status.numberAvailable");
    if updated < wanted {
        Some(format!("{updated} out of {wanted} new pods have been updated"))
    } else if available < wanted {
        Some(format!("{available} of {wanted} updated pods are available"))
    } else {
        None
    }
}

fn progress_of_stateful_set(set: &Value) -> Progress {
    let wanted = number(set, "spec.replicas");
    let ready = number(set, "status.readyReplicas");
    let updated = number(set, "status.updatedReplicas");
    if ready < wanted {
        return Progress::Waiting(format!("Waiting for {} pods to be ready...", wanted.saturating_sub(ready)));
    }
    if set["spec"]["updateStrategy"]["rollingUpdate"].is_object() {
        let due = wanted.saturating_sub(number(set, "spec.updateStrategy.rollingUpdate.partition"));
        if updated < due {
            return Progress::Waiting(format!(
                "Waiting for partitioned roll out to finish: {updated} out of {due} new pods have been updated..."
            ));
        }
        return Progress::Complete(format!("partitioned roll out complete: {updated} new pods have been updated..."));
    }
    let current_revision = text_of(&set["status"]["currentRevision"]);
    let update_revision = text_of(&set["status"]["updateRevision"]);
    if current_revision != update_revision {
        return Progress::Waiting(format!(
            "waiting for statefulset rolling update to complete {updated} pods at revision {update_revision}..."
        ));
    }
    let current = number(set, "status.currentReplicas");
    Progress::Complete(format!("statefulset rolling update complete {current} pods at revision {current_revision}..."))
}
