//! `kubectl annotate`

use super::command::Command;
use super::metadata_map::{edited, list, overwritten, read_changes, send};
use crate::kubectl::client::{CHANGE_CAUSE, Client, Unnamed};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::value::{Value, edit};

pub const COMMAND: Command = Command {
    name: "annotate",
    flags: help::ANNOTATE,
    not_modelled: &[],
    field_manager: Some("kubectl-annotate"),
    run,
};

fn run(client: &mut Client) -> Done {
    let changes = read_changes(client, "annotation")?;
    if let Some(key) = changes.contradiction() {
        let message = "can not both modify and remove the following annotation(s) in the same command";
        return Err(Stop::usage(format!("{message}: {key}")));
    }
    client.each_object(Unnamed::Refused, &mut |client, identity, object| {
        // The change cause may always be overwritten.
        let mut guarded = object["metadata"]["annotations"].clone();
        edit::put(&mut guarded, CHANGE_CAUSE, Value::Null);
        let complaints = overwritten(client, &changes, &guarded);
        if !complaints.is_empty() {
            let message = "--overwrite is false but found the following declared annotation(s)";
            return Err(Stop::refused(format!("{message}: {}", complaints.join("; "))));
        }
        let edited = edited(client, &object, "annotations", &changes);
        if client.arguments.is_on("list") {
            list(client, identity, &edited, "annotations");
            return Ok(());
        }
        let stored = send(client, identity, &object, &edited)?;
        client.confirm(identity, &stored, "annotated")
    })?;
    Ok(())
}
