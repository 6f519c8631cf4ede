//! `kubectl label`

use super::command::Command;
use super::metadata_map::{edited, list, overwritten, read_changes, send};
use crate::kubectl::client::{Changes, Client, Unnamed};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::server::validation::formats::names;
use crate::value::{Value, go_quote};

pub const COMMAND: Command =
    Command { name: "label", flags: help::LABEL, not_modelled: &[], field_manager: Some("kubectl-label"), run };

fn run(client: &mut Client) -> Done {
    let changes = read_changes(client, "label")?;
    check(&changes)?;
    client.each_object(Unnamed::Refused, &mut |client, identity, object| {
        let labels = &object["metadata"]["labels"];
        for key in &changes.removed {
            if labels.get(key).is_none() && !client.sends_no_write() {
                client.reply.print(&format!("label {} not found.", go_quote(key)));
            }
        }
        if let Some(complaint) = overwritten(client, &changes, labels).first() {
            return Err(Stop::refused(format!("{complaint}, and --overwrite is false")));
        }
        let edited = edited(client, &object, "labels", &changes);
        if client.arguments.is_on("list") {
            list(client, identity, &edited, "labels");
            return Ok(());
        }
        send(client, identity, &object, &edited)?;
        client.confirm(identity, &edited, what_was_done(client, &object, &edited))
    })?;
    Ok(())
}

fn check(changes: &Changes) -> Done {
    for (key, value) in &changes.set {
        let word = format!("{key}={value}");
        if value.contains('=') {
            return Err(Stop::usage(format!("invalid label spec: {word}")));
        }
        let faults = names::label_value(value);
        if !faults.is_empty() {
            return Err(Stop::usage(format!("invalid label value: {}: {}", go_quote(&word), faults.join(";"))));
        }
    }
    if changes.contradiction().is_some() {
        return Err(Stop::usage("can not both modify and remove a label in the same command"));
    }
    Ok(())
}

/// kubectl tells by the length of the object's text.
fn what_was_done(client: &Client, object: &Value, edited: &Value) -> &'static str {
    if edited == object {
        "not labeled"
    } else if edited.to_string().len() < object.to_string().len() && !client.arguments.is_on("overwrite") {
        "unlabeled"
    } else {
        "labeled"
    }
}
