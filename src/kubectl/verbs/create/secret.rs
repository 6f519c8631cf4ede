//! `kubectl create secret generic`

use super::generator;
use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::value::edit;
use base64::prelude::{BASE64_STANDARD, Engine};

pub const COMMAND: Command = Command {
    name: "create secret generic",
    flags: help::CREATE_SECRET_GENERIC,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run,
};

fn run(client: &mut Client) -> Done {
    let mut fields = generator::data(client, |text| BASE64_STANDARD.encode(text))?;
    edit::put(&mut fields, "type", client.arguments.text("type").into());
    generator::create(client, "Secret", &fields, |status| Stop::quoting("failed to create secret ", status, ""))
}
