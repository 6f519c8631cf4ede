//! `kubectl create configmap`

use super::generator;
use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;

pub const COMMAND: Command = Command {
    name: "create configmap",
    flags: help::CREATE_CONFIGMAP,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run,
};

fn run(client: &mut Client) -> Done {
    let fields = generator::data(client, |text| text.into())?;
    generator::create(client, "ConfigMap", &fields, |status| Stop::quoting("failed to create configmap: ", status, ""))
}
