//! `kubectl create serviceaccount` and `create token`

use crate::apiserver::Identity;
use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::kubectl::verbs::generator;
use crate::report::Problem;
use serde_json::json;
use std::sync::Arc;

pub const COMMAND: Command = Command {
    name: "create serviceaccount",
    flags: help::CREATE_SERVICEACCOUNT,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run,
};

pub const TOKEN: Command = Command {
    name: "create token",
    flags: help::CREATE_TOKEN,
    not_modelled: &[],
    field_manager: None,
    run: create_token,
};

fn run(client: &mut Client) -> Done {
    let name = generator::name(client)?;
    let account = json!({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": name}});
    generator::create(client, account, Some("failed to create serviceaccount: "))
}

fn create_token(client: &mut Client) -> Done {
    let name = generator::name(client)?;
    let kind = client.kinds_named("serviceaccounts")?.swap_remove(0);
    let identity = Arc::new(Identity::new(&kind, client.namespace(), &name));
    if let Err(status) = client.connection.peek(&identity).result
        && name != "default"
    {
        return Err(Stop::quoting("failed to create token: ", &status, ""));
    }
    Err(Stop::unmodelled(Problem::new("kubedry has no signing key, so it cannot give out a token. No object changes.")))
}
