//! `kubectl create priorityclass`

use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::Done;
use crate::kubectl::verbs::command::Command;
use crate::kubectl::verbs::generator;
use serde_json::json;

pub const COMMAND: Command = Command {
    name: "create priorityclass",
    flags: help::CREATE_PRIORITYCLASS,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run,
};

fn run(client: &mut Client) -> Done {
    let name = generator::name(client)?;
    let flags = &client.arguments;
    let class = json!({
        "apiVersion": "scheduling.k8s.io/v1",
        "kind": "PriorityClass",
        "metadata": {"name": name},
        "value": flags.integer("value"),
        "globalDefault": flags.is_on("global-default"),
        "description": flags.get("description"),
        "preemptionPolicy": flags.get("preemption-policy").unwrap_or("PreemptLowerPriority"),
    });
    generator::create(client, class, Some("failed to create priorityclass: "))
}
