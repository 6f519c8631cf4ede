//! `kubectl describe`

use super::command::Command;
use crate::apiserver::{Accepted, Identity, Request, Selectors};
use crate::explain::commands;
use crate::kubectl::client::{Client, Target, Unnamed, objects_of};
use crate::kubectl::describe::{describe, has_unmodelled_form};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::report::Advice;
use crate::text;
use std::sync::Arc;

pub const COMMAND: Command =
    Command { name: "describe", flags: help::DESCRIBE, not_modelled: &[], field_manager: None, run };

fn run(client: &mut Client) -> Done {
    if client.operands.is_empty() && !client.has_files() {
        return Err(Stop::usage(
            "You must specify the type of resource to describe. Use \"kubectl api-resources\" for a complete list of \
             supported resources.",
        ));
    }
    let mut found = Vec::new();
    for target in client.targets(Unnamed::All)? {
        match target {
            Target::List(kind) => found.extend(client.list(&kind)?),
            Target::Object(identity) => match client.get(&client.get_request(&identity)) {
                Ok(body) => found.extend(objects_of(body)),
                Err(_) if describe_by_prefix(client, &identity)? => return Ok(()),
                Err(status) => {
                    client.explain_absence(&identity, &status);
                    client.fail(status.into());
                }
            },
        }
    }
    if found.is_empty() && !client.has_failed() {
        if client.arguments.is_on("all-namespaces") {
            client.reply.print_to_stderr("No resources found");
        } else {
            client.print_nothing_found();
        }
    }
    for (position, item) in found.iter().enumerate() {
        if position > 0 {
            client.reply.write("\n\n");
        }
        print(client, item)?;
    }
    Ok(())
}

/// In `kubectl describe pod web`, a name that nothing has stands for all that begin with it. False if none does.
fn describe_by_prefix(client: &mut Client, identity: &Arc<Identity>) -> Done<bool> {
    if client.operands.len() != 2 || client.operands[0].contains('/') {
        return Ok(false);
    }
    let response = client.exchange(&Request::list(&identity.kind, Some(&identity.namespace), Selectors::default()));
    let mut items = response.result.map(objects_of).unwrap_or_default();
    items.retain(|item| item.identity.name.starts_with(&identity.name));
    for item in &items {
        print(client, item)?;
        client.reply.print("");
    }
    Ok(!items.is_empty())
}

fn print(client: &mut Client, item: &Accepted) -> Done {
    if item.object.is_ghost() {
        client.reply.advise(commands::only_names_known());
    }
    if has_unmodelled_form(&item.identity.kind) {
        let message =
            format!("kubectl lays a {} out in a form of its own. kubedry lists its fields.", item.identity.kind.name);
        client.reply.advise(Advice::note("generic-description", message));
    }
    let description = describe(client, &item.identity, &item.object.value());
    client.reply.write(&description);
    Ok(text::check_size(client.reply.stdout.len())?)
}
