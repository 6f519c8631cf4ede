//! `kubectl set serviceaccount`

use super::containers::pod_spec_field;
use crate::kubectl::client::{Client, Unnamed};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::value::edit;

pub const COMMAND: Command = Command {
    name: "set serviceaccount",
    flags: help::SET_SERVICEACCOUNT,
    not_modelled: &[],
    field_manager: Some("kubectl-set"),
    run,
};

fn run(client: &mut Client) -> Done {
    let name = client.operands.pop().ok_or_else(|| Stop::usage("serviceaccount is required"))?;
    client.each_typed_object(Unnamed::Refused, &mut |client, identity, object| {
        let mut edited = object.clone();
        edit::set(&mut edited, &format!("{}.serviceAccountName", pod_spec_field(identity)?), name.as_str());
        client.record(&mut edited);
        let stored = client.send_edit(identity, &object, edited, "failed to patch ServiceAccountName ")?;
        client.confirm_typed(identity, &stored.unwrap_or(object), "serviceaccount updated")
    })?;
    Ok(())
}
