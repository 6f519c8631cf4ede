//! `kubectl set resources`

use super::containers::{each_container, fits};
use crate::kubectl::client::{Client, Unnamed};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::kubectl::verbs::generator;
use crate::value::edit;

pub const COMMAND: Command = Command {
    name: "set resources",
    flags: help::SET_RESOURCES,
    not_modelled: &[],
    field_manager: Some("kubectl-set"),
    run,
};

fn run(client: &mut Client) -> Done {
    let limits = generator::resource_list(client, "limits")?;
    let requests = generator::resource_list(client, "requests")?;
    if limits.is_empty() && requests.is_empty() {
        return Err(Stop::usage(
            "you must specify an update to requests or limits (in the form of --requests/--limits)",
        ));
    }
    let pattern = client.arguments.get("containers").unwrap_or("*").to_string();
    client.each_typed_object(Unnamed::Refused, &mut |client, identity, object| {
        let mut edited = object.clone();
        let found = each_container(identity, &mut edited, &|name| fits(name, &pattern), &mut |container| {
            for (field, amounts) in [("resources.limits", &limits), ("resources.requests", &requests)] {
                for (resource, amount) in amounts {
                    edit::put_in(container, field, resource, amount.clone());
                }
            }
        })?;
        if !found {
            return Err(Stop::announced(&format!("unable to find container named {pattern}")));
        }
        client.record(&mut edited);
        match client.send_edit(identity, &object, edited, "failed to patch resources update to pod template ")? {
            Some(stored) => client.confirm_typed(identity, &stored, "resource requirements updated"),
            None => Ok(()),
        }
    })?;
    Ok(())
}
