//! `kubectl cordon` and `kubectl uncordon`

use super::command::Command;
use crate::apiserver::{Identity, Verb};
use crate::kubectl::client::{Client, Unnamed};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::report::PatchType;
use crate::schema::kinds::NODE;
use crate::value::{Value, go_quote};
use serde_json::json;
use std::sync::Arc;

pub const CORDON: Command = Command {
    name: "cordon",
    flags: help::CORDON,
    not_modelled: &[],
    field_manager: None,
    run: |client| set_cordon(client, true).map(drop),
};

pub const UNCORDON: Command = Command {
    name: "uncordon",
    flags: help::UNCORDON,
    not_modelled: &[],
    field_manager: None,
    run: |client| set_cordon(client, false).map(drop),
};

/// On the Nodes that the command names or selects, which it gives back.
pub fn set_cordon(client: &mut Client, is_wanted: bool) -> Done<Vec<Arc<Identity>>> {
    let nodes = nodes(client)?;
    let verb = if is_wanted { "cordon" } else { "uncordon" };
    for (identity, node) in &nodes {
        if (node["spec"]["unschedulable"] == true) == is_wanted {
            client.confirm(identity, node, &format!("already {verb}ed"))?;
            continue;
        }
        let patch = json!({"spec": {"unschedulable": is_wanted.then_some(true)}});
        if !client.is_client_dry_run()
            && let Err(status) = client.send_own(identity, Verb::Patch(PatchType::Strategic, patch))
        {
            let name = go_quote(&identity.name);
            client.reply.print_to_stderr(&format!("error: unable to {verb} node {name}: {}", status.message));
            continue;
        }
        client.confirm(identity, node, &format!("{verb}ed"))?;
    }
    Ok(nodes.into_iter().map(|(identity, _)| identity).collect())
}

fn nodes(client: &mut Client) -> Done<Vec<(Arc<Identity>, Value)>> {
    match (client.operands.is_empty(), client.label_selector()) {
        (true, None) => return Err(client.misuse(&format!("USAGE: {} NODE [flags]", client.command))),
        (false, Some(_)) => return Err(client.misuse("cannot specify both a node name and a --selector option")),
        (true, Some(_)) => client.operands.push("nodes".into()),
        (false, None) => {
            for name in client.operands.iter_mut().filter(|name| !name.contains('/')) {
                name.insert_str(0, "nodes/");
            }
        }
    }
    let mut nodes = Vec::new();
    for selected in client.select(Unnamed::Refused)? {
        let node = client.object_of(&selected)?;
        let identity = selected.identity();
        if !identity.kind.is(NODE) {
            return Err(Stop::announced(&format!(
                "expected resource of type node, got {}",
                go_quote(&identity.kind.plural)
            )));
        }
        nodes.push((identity.clone(), node));
    }
    Ok(nodes)
}
