//! `kubectl rollout history`

use super::revisions::{Revision, revisions};
use super::workloads;
use crate::kubectl::client::{CHANGE_CAUSE, Client, slashed};
use crate::kubectl::describe::pod_template;
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::value::edit::put_in;
use crate::value::{Value, text_of};

pub const COMMAND: Command =
    Command { name: "rollout history", flags: help::ROLLOUT_HISTORY, not_modelled: &[], field_manager: None, run };

fn run(client: &mut Client) -> Done {
    workloads::each(client, &mut |client, identity, _| {
        let mut revisions = revisions(client, identity, "history")?;
        let wanted = client.arguments.integer("revision").unwrap_or(0);
        if wanted < 0 {
            return Err(Stop::usage(format!("revision must be a positive integer: {wanted}")));
        }
        if wanted > 0 && !revisions.is_empty() {
            revisions.retain(|revision| revision.number == wanted);
            if revisions.is_empty() {
                return Err(Stop::refused("unable to find the specified revision"));
            }
        }
        if client.arguments.text("output").is_some() {
            for Revision { holder, .. } in &revisions {
                client.confirm_typed(&client.identity_of(holder), holder, "")?;
            }
        } else if wanted > 0 {
            let text = revisions.first().map_or_else(|| table(&[]), |revision| pod_template(&template_of(revision)));
            client.reply.print(&format!("{} with revision #{wanted}\n{text}", slashed(identity)));
        } else {
            client.reply.print(&format!("{} \n{}", slashed(identity), table(&revisions)));
        }
        Ok(())
    })
}

/// That of a ReplicaSet is shown with its change cause.
fn template_of(Revision { holder, .. }: &Revision) -> Value {
    if holder["kind"] != "ReplicaSet" {
        return holder["data"]["spec"]["template"].clone();
    }
    let mut template = holder["spec"]["template"].clone();
    if let Some(cause) = holder["metadata"]["annotations"].get(CHANGE_CAUSE) {
        put_in(&mut template, "metadata.annotations", CHANGE_CAUSE, cause.clone());
    }
    template
}

fn table(revisions: &[Revision]) -> String {
    const HEADING: &str = "REVISION";
    if revisions.is_empty() {
        return "No rollout history found.".into();
    }
    let mut table = format!("{HEADING}  CHANGE-CAUSE\n");
    for Revision { number, holder } in revisions {
        let cause = match text_of(&holder["metadata"]["annotations"][CHANGE_CAUSE]) {
            "" => "<none>",
            cause => cause,
        };
        table.push_str(&format!("{number:<width$}  {cause}\n", width = HEADING.len()));
    }
    table
}
