//! `kubectl proxy`. curl reaches the cluster with or without it.

use super::command::Command;
use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::Done;

pub const COMMAND: Command = Command {
    name: "proxy",
    flags: help::PROXY,
    not_modelled: &["api-prefix", "unix-socket", "www"],
    field_manager: None,
    run,
};

fn run(client: &mut Client) -> Done {
    let address = client.arguments.text("address").unwrap_or("127.0.0.1");
    let port = client.arguments.integer("port").filter(|port| *port != 0).unwrap_or(8001);
    client.reply.print(&format!("Starting to serve on {address}:{port}"));
    Ok(())
}
