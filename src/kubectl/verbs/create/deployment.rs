//! `kubectl create deployment`

use crate::apiserver::names::generated_name;
use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::kubectl::verbs::generator;
use crate::value::edit;
use serde_json::json;

pub const COMMAND: Command = Command {
    name: "create deployment",
    flags: help::CREATE_DEPLOYMENT,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run,
};

fn run(client: &mut Client) -> Done {
    client.require_flags(&["image"])?;
    let name = generator::name(client)?;
    let images = client.arguments.list("image");
    let command = generator::container_words(client);
    if images.len() > 1 && !command.is_empty() {
        return Err(Stop::usage("cannot specify multiple --image options and command"));
    }
    let container = |image: &&str| json!({"name": container_name(image), "image": image, "command": command});
    let mut containers: Vec<_> = images.iter().map(container).collect();
    if let (Some(first), Some(port @ 0..)) = (containers.first_mut(), client.arguments.integer("port")) {
        edit::set(first, "ports", json!([{"containerPort": port}]));
    }
    let labels = json!({"app": name});
    let deployment = json!({
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": name, "labels": labels},
        "spec": {
            "replicas": client.arguments.integer("replicas").unwrap_or(1),
            "selector": {"matchLabels": labels},
            "template": {"metadata": {"labels": labels}, "spec": {"containers": containers}},
        },
    });
    generator::create(client, deployment, Some("failed to create deployment: "))
}

/// The image's last part. One that has to be changed gets a generated ending too.
fn container_name(image: &str) -> String {
    let last_part = image.rsplit('/').next().unwrap_or(image);
    let name = last_part.split([':', '@']).next().unwrap_or(last_part);
    if name.contains(['_', '.']) { generated_name(&(name.replace(['_', '.'], "-") + "-"), 0) } else { name.into() }
}
