//! `kubectl rollout history`

use super::revisions::{Revision, revisions};
use super::workloads;
use crate::kubectl::client::{CHANGE_CAUSE, Client, slashed};
use crate::kubectl::help;
use crate::kubectl::stop::Done;
use crate::kubectl::verbs::command::Command;
use crate::value::text_of;

pub const COMMAND: Command = Command {
    name: "rollout history",
    flags: help::ROLLOUT_HISTORY,
    not_modelled: &["output", "revision"],
    field_manager: None,
    run,
};

fn run(client: &mut Client) -> Done {
    workloads::each(client, &mut |client, identity, _| {
        let revisions = revisions(client, identity, "history")?;
        client.reply.print(&format!("{} \n{}", slashed(identity), table(&revisions)));
        Ok(())
    })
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
