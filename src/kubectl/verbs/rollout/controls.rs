//! `kubectl rollout pause`, `resume` and `restart`, which each set one field.

use super::workloads::{self, Workload};
use crate::cluster::Identity;
use crate::kubectl::client::Client;
use crate::kubectl::stop::{Done, Stop};
use crate::server::validation::formats::time;
use crate::value::{Path, Value, edit, go_quote};

const RESTARTED_AT: &str = "kubectl.kubernetes.io/restartedAt";

pub fn pause(client: &mut Client) -> Done {
    run(client, "paused", &|workload, object, _| match workload {
        Some(Workload::Deployment) if is_paused(object) => Err("is already paused"),
        Some(Workload::Deployment) => {
            edit::set(object, "spec.paused", true);
            Ok(())
        }
        _ => Err("pausing is not supported"),
    })
}

pub fn resume(client: &mut Client) -> Done {
    run(client, "resumed", &|workload, object, _| match workload {
        Some(Workload::Deployment) if !is_paused(object) => Err("is not paused"),
        Some(Workload::Deployment) => {
            edit::clear(object, "spec.paused");
            Ok(())
        }
        _ => Err("resuming is not supported"),
    })
}

pub fn restart(client: &mut Client) -> Done {
    run(client, "restarted", &|workload, object, now| {
        if workload.ok_or("restarting is not supported")? == Workload::Deployment && is_paused(object) {
            return Err("can't restart paused deployment (run rollout resume first)");
        }
        // The clock stands still here, yet each restart needs a time of its own.
        let path = Path::of(&["spec", "template", "metadata", "annotations", RESTARTED_AT]);
        let last = path.get(object).and_then(Value::as_str).and_then(time::seconds);
        path.put(object, time::text(last.map_or(now, |last| now.max(last + 1))).into());
        Ok(())
    })
}

fn is_paused(object: &Value) -> bool {
    object["spec"]["paused"] == true
}

type Change = dyn Fn(Option<Workload>, &mut Value, i64) -> Result<(), &'static str>;

fn run(client: &mut Client, done: &str, change: &Change) -> Done {
    workloads::each(client, &mut |client, identity, object| {
        let (Identity { kind, name, .. }, mut edited) = (identity, object.clone());
        change(Workload::of(identity), &mut edited, client.cluster.now())
            .map_err(|why| Stop::announced(&format!("{} {} {why}", kind.resource(), go_quote(name))))?;
        let stored = client.send_edit(identity, &object, edited, "failed to patch: ")?;
        client.confirm(identity, &stored.unwrap_or(object), done)
    })
}
