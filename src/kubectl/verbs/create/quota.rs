//! `kubectl create quota`

use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::Done;
use crate::kubectl::verbs::command::Command;
use crate::kubectl::verbs::generator;
use serde_json::json;

pub const COMMAND: Command = Command {
    name: "create quota",
    flags: help::CREATE_QUOTA,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run,
};

fn run(client: &mut Client) -> Done {
    let name = generator::name(client)?;
    let hard = generator::resource_list(client, "hard")?;
    let quota = json!({
        "apiVersion": "v1",
        "kind": "ResourceQuota",
        "metadata": {"name": name},
        "spec": {"hard": hard, "scopes": client.arguments.list("scopes")},
    });
    generator::create(client, quota, Some("failed to create quota: "))
}
