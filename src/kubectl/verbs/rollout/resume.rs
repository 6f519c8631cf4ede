//! `kubectl rollout resume`

use super::workloads::{Workload, is_paused, patch_each};
use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::Done;
use crate::kubectl::verbs::command::Command;
use crate::value::edit;

pub const COMMAND: Command = Command {
    name: "rollout resume",
    flags: help::ROLLOUT_RESUME,
    not_modelled: &[],
    field_manager: Some("kubectl-rollout"),
    run,
};

fn run(client: &mut Client) -> Done {
    patch_each(client, "resumed", &|workload, object| {
        if workload != Some(Workload::Deployment) {
            return Err("resuming is not supported");
        }
        if !is_paused(object) {
            return Err("is not paused");
        }
        edit::clear(object, "spec.paused");
        Ok(())
    })
}
