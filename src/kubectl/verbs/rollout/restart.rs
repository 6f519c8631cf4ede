//! `kubectl rollout restart`

use super::workloads::{Workload, is_paused, patch_each};
use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::Done;
use crate::kubectl::verbs::command::Command;
use crate::server::validation::formats::time;
use crate::value::{Path, Value};

pub const COMMAND: Command = Command {
    name: "rollout restart",
    flags: help::ROLLOUT_RESTART,
    not_modelled: &[],
    field_manager: Some("kubectl-rollout"),
    run,
};

const RESTARTED_AT: &str = "kubectl.kubernetes.io/restartedAt";

fn run(client: &mut Client) -> Done {
    let now = client.connection.now();
    patch_each(client, "restarted", &|workload, object| {
        let Some(workload) = workload else { return Err("restarting is not supported") };
        if workload == Workload::Deployment && is_paused(object) {
            return Err("can't restart paused deployment (run rollout resume first)");
        }
        let path = Path::of(&["spec", "template", "metadata", "annotations", RESTARTED_AT]);
        // The clock stands still here, yet each restart needs a time of its own.
        let restart = match path.get(object).and_then(Value::as_str).and_then(time::seconds) {
            Some(last_restart) => now.max(last_restart + 1),
            None => now,
        };
        path.put(object, time::text(restart).into());
        Ok(())
    })
}
