//! `kubectl set subject`

use crate::kubectl::client::{Client, Unnamed};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::kubectl::verbs::create::binding::subjects;
use crate::value::edit;

pub const COMMAND: Command = Command {
    name: "set subject",
    flags: help::SET_SUBJECT,
    not_modelled: &[],
    field_manager: Some("kubectl-set"),
    run,
};

fn run(client: &mut Client) -> Done {
    let sorted_values = |flag: &str| {
        let mut values = client.arguments.all(flag);
        values.sort_unstable();
        values
    };
    let added = subjects(&sorted_values, client.namespace())?;
    if added.is_empty() {
        return Err(Stop::usage("you must specify at least one value of user, group or serviceaccount"));
    }
    let lacks_namespace = client.arguments.all("serviceaccount").iter().any(|account| account.starts_with(':'));
    client.each_typed_object(Unnamed::Refused, &mut |client, identity, object| {
        match identity.kind.name.as_str() {
            "ClusterRoleBinding" if lacks_namespace => {
                return Err(Stop::usage("serviceaccount must be <namespace>:<name>, namespace must be specified"));
            }
            "ClusterRoleBinding" | "RoleBinding" => {}
            _ => {
                let why = "setting subjects is only supported for RoleBinding/ClusterRoleBinding";
                return Err(Stop::announced(&format!("{}/{} {why}", identity.kind.plural, identity.name)));
            }
        }
        let mut edited = object.clone();
        for subject in &added {
            edit::include(&mut edited, "subjects", subject.clone());
        }
        match client.send_edit(identity, &object, edited, "failed to patch subjects to rolebinding: ")? {
            Some(stored) => client.confirm_typed(identity, &stored, "subjects updated"),
            None => Ok(()),
        }
    })?;
    Ok(())
}
