//! `kubectl create namespace`

use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::Done;
use crate::kubectl::verbs::command::Command;
use crate::kubectl::verbs::generator;
use serde_json::json;

pub const COMMAND: Command = Command {
    name: "create namespace",
    flags: help::CREATE_NAMESPACE,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run,
};

fn run(client: &mut Client) -> Done {
    let name = generator::name(client)?;
    generator::create(client, json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}}), None)
}
