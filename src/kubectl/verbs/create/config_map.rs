//! `kubectl create configmap`

use super::data;
use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::kubectl::verbs::generator;
use crate::server::validation::formats::names;
use crate::value::{Map, go_quote};
use serde_json::json;

pub const COMMAND: Command = Command {
    name: "create configmap",
    flags: help::CREATE_CONFIGMAP,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run,
};

fn run(client: &mut Client) -> Done {
    let name = generator::name(client)?;
    let mut data = Map::new();
    for (key, text) in data::entries(client)? {
        let faults = names::config_key(key).join(",");
        if !faults.is_empty() {
            return Err(Stop::usage(format!("{} is not a valid key name for a ConfigMap: {faults}", go_quote(key))));
        }
        if data.insert(key.into(), text.into()).is_some() {
            return Err(Stop::usage(format!(
                "cannot add key {}, another key by that name already exists in Data for ConfigMap {}",
                go_quote(key),
                go_quote(&name)
            )));
        }
    }
    let mut config_map = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}, "data": data});
    data::append_hash(client, &mut config_map);
    generator::create(client, config_map, Some("failed to create configmap: "))
}
