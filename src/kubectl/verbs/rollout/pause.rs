//! `kubectl rollout pause`

use super::workloads::{Workload, is_paused, patch_each};
use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::Done;
use crate::kubectl::verbs::command::Command;
use crate::value::edit;

pub const COMMAND: Command = Command {
    name: "rollout pause",
    flags: help::ROLLOUT_PAUSE,
    not_modelled: &[],
    field_manager: Some("kubectl-rollout"),
    run,
};

fn run(client: &mut Client) -> Done {
    patch_each(client, "paused", &|workload, object| {
        if workload != Some(Workload::Deployment) {
            return Err("pausing is not supported");
        }
        if is_paused(object) {
            return Err("is already paused");
        }
        edit::set(object, "spec.paused", true);
        Ok(())
    })
}
