//! `kubectl rollout status`, answered from the cluster as it will be when its controllers are done.

use super::workloads::{self, Workload};
use crate::cluster::Identity;
use crate::kubectl::client::Client;
use crate::kubectl::reply::ErrorKind;
use crate::kubectl::stop::{Done, Stop};
use crate::report::{Advice, Problem};
use crate::value::{Value, edit, go_quote, items_of, text_of};

/// The line that kubectl prints: `Ok` when the rollout is over, `Err` while it waits.
type Progress = Result<String, String>;

pub fn status(client: &mut Client) -> Done {
    if client.arguments.get("watch") == Some("false") {
        return workloads::each(client, &mut |client, identity, object| {
            let (Ok(line) | Err(line)) = progress(identity, &object)?;
            client.reply.print(&line);
            Ok(())
        });
    }
    client.once_settled(&mut |client| workloads::each(client, &mut watch))
}

fn watch(client: &mut Client, identity: &Identity, object: Value) -> Done {
    let line = match progress(identity, &object)? {
        Ok(line) => {
            client.reply.print(&line);
            return Ok(());
        }
        Err(line) => line,
    };
    let conditions = items_of(&object["status"]["conditions"]);
    let has_expired = conditions.iter().any(|condition| condition["reason"] == "ProgressDeadlineExceeded");
    if !client.cluster.runs_workloads() && !has_expired {
        return Err(Stop::not_modelled("The end of this rollout").and("The workload controllers are off."));
    }
    client.reply.print(&line);
    let deadline = object["spec"]["progressDeadlineSeconds"].as_i64().filter(|_| object["spec"]["paused"] != true);
    let timeout = client.arguments.nanoseconds("timeout").filter(|time| *time > 0).map(|time| time / 1_000_000_000);
    Err(match (timeout, deadline) {
        (Some(timeout), _) if deadline.is_none_or(|deadline| timeout < deadline) => {
            Stop::refused("timed out waiting for the condition")
        }
        (_, Some(_)) => {
            Stop::refused(format!("deployment {} exceeded its progress deadline", go_quote(&identity.name)))
        }
        _ => {
            client
                .reply
                .advise(Advice::error("waits-for-ever", "Without `--timeout`, kubectl would wait here for ever."));
            Stop::new(ErrorKind::Refused, Problem::new("The rollout does not finish."))
        }
    })
}

fn progress(identity: &Identity, object: &Value) -> Done<Progress> {
    let unknown = || Stop::refused(format!("no status viewer has been implemented for {}", identity.kind.qualified));
    let workload = Workload::of(identity).ok_or_else(unknown)?;
    if object["spec"]["updateStrategy"]["type"] == "OnDelete" {
        return Err(Stop::refused("rollout status is only available for RollingUpdate strategy type"));
    }
    let number = |field: &str| edit::get(object, field).as_i64().unwrap_or(0);
    let (noun, judge): (_, fn(&str, &Value, Numbers) -> Progress) = match workload {
        Workload::Deployment => ("deployment", deployment),
        Workload::StatefulSet => ("statefulset", stateful_set),
        Workload::DaemonSet => ("daemon set", daemon_set),
    };
    Ok(match number("metadata.generation") > number("status.observedGeneration") {
        true => Err(format!("Waiting for {noun} spec update to be observed...")),
        false => judge(&format!("{noun} {}", go_quote(&identity.name)), object, &number),
    })
}

type Numbers<'a> = &'a dyn Fn(&str) -> i64;

fn deployment(subject: &str, _: &Value, number: Numbers) -> Progress {
    let [wanted, all, updated, available] =
        ["spec.replicas", "status.replicas", "status.updatedReplicas", "status.availableReplicas"].map(number);
    let waiting = if updated < wanted {
        format!("{updated} out of {wanted} new replicas have been updated")
    } else if all > updated {
        format!("{} old replicas are pending termination", all.saturating_sub(updated))
    } else if available < updated {
        format!("{available} of {updated} updated replicas are available")
    } else {
        return Ok(format!("{subject} successfully rolled out"));
    };
    Err(format!("Waiting for {subject} rollout to finish: {waiting}..."))
}

fn daemon_set(subject: &str, _: &Value, number: Numbers) -> Progress {
    let [wanted, updated, available] =
        ["status.desiredNumberScheduled", "status.updatedNumberScheduled", "status.numberAvailable"].map(number);
    let waiting = if updated < wanted {
        format!("{updated} out of {wanted} new pods have been updated")
    } else if available < wanted {
        format!("{available} of {wanted} updated pods are available")
    } else {
        return Ok(format!("{subject} successfully rolled out"));
    };
    Err(format!("Waiting for {subject} rollout to finish: {waiting}..."))
}

fn stateful_set(_: &str, object: &Value, number: Numbers) -> Progress {
    let [wanted, ready, updated, current] =
        ["spec.replicas", "status.readyReplicas", "status.updatedReplicas", "status.currentReplicas"].map(number);
    let [old, new] = ["currentRevision", "updateRevision"].map(|field| text_of(&object["status"][field]));
    let due = wanted.saturating_sub(number("spec.updateStrategy.rollingUpdate.partition"));
    match object["spec"]["updateStrategy"]["rollingUpdate"].is_object() {
        _ if ready < wanted => Err(format!("Waiting for {} pods to be ready...", wanted.saturating_sub(ready))),
        true if updated < due => Err(format!(
            "Waiting for partitioned roll out to finish: {updated} out of {due} new pods have been updated..."
        )),
        true => Ok(format!("partitioned roll out complete: {updated} new pods have been updated...")),
        false if old != new => {
            Err(format!("waiting for statefulset rolling update to complete {updated} pods at revision {new}..."))
        }
        false => Ok(format!("statefulset rolling update complete {current} pods at revision {old}...")),
    }
}
