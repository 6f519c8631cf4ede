//! `kubectl set image`

use super::containers::{each_container, send};
use crate::kubectl::client::{Changes, Client, Unnamed};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::value::{Value, edit, go_quote};

pub const COMMAND: Command =
    Command { name: "set image", flags: help::SET_IMAGE, not_modelled: &[], field_manager: Some("kubectl-set"), run };

fn run(client: &mut Client) -> Done {
    let changes = client.take_changes("image")?;
    check(&changes)?;
    client.each_typed_object(Unnamed::Refused, &mut |client, identity, object| {
        let mut edited = object.clone();
        for (name, image) in &changes.set {
            let is_named = |container: &str| name == container || name == "*";
            let image = if image.is_empty() { Value::Null } else { image.as_str().into() };
            let mut set_image = |container: &mut Value| edit::put(container, "image", image.clone());
            if !each_container(identity, &mut edited, &is_named, &mut set_image)? {
                client.fail(Stop::announced(&format!("unable to find container named {}", go_quote(name))));
            }
        }
        client.record(&mut edited);
        send(client, identity, &object, edited, "image")
    })?;
    Ok(())
}

fn check(changes: &Changes) -> Done {
    if let Some(name) = changes.removed.first() {
        return Err(Stop::usage(format!("invalid image format: {name}-")));
    }
    if changes.set.is_empty() {
        return Err(Stop::usage("at least one image update is required"));
    }
    if changes.set.len() > 1 && changes.set.iter().any(|(name, _)| name == "*") {
        return Err(Stop::usage(
            "all containers are already specified by *, but saw more than one container_name=container_image pairs",
        ));
    }
    Ok(())
}
