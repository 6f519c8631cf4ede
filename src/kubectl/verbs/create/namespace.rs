//! `kubectl create namespace`

use super::generator;
use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use serde_json::json;

pub const COMMAND: Command = Command {
    name: "create namespace",
    flags: help::CREATE_NAMESPACE,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run,
};

fn run(client: &mut Client) -> Done {
    generator::create(client, "Namespace", &json!({"spec": {}, "status": {}}), Stop::server)
}
