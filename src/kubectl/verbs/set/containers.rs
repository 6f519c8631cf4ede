//! What the forms of `kubectl set` share.

use crate::apiserver::Identity;
use crate::kubectl::client::Client;
use crate::kubectl::stop::{Done, Stop};
use crate::value::{Value, edit, text_of};
use std::sync::Arc;

/// Edits the containers and init containers of those names, and tells whether there were any.
pub fn each_container(
    identity: &Identity,
    object: &mut Value,
    is_wanted: &dyn Fn(&str) -> bool,
    change: &mut dyn FnMut(&mut Value),
) -> Done<bool> {
    let Identity { kind, name, .. } = identity;
    let Some(spec) = identity.rules().pod_spec else {
        let why = format!("the object is not a pod or does not have a pod template: *v1.{}", kind.name);
        return Err(Stop::announced(&format!("{}/{name} {why}", kind.plural)));
    };
    let mut found = false;
    for list in ["initContainers", "containers"] {
        edit::each(object, &format!("{spec}.{list}[]"), &mut |container| {
            if is_wanted(text_of(&container["name"])) {
                change(container);
                found = true;
            }
        });
    }
    Ok(found)
}

/// `what` is such as `image`. kubectl prints nothing if nothing changes.
pub fn send(client: &mut Client, identity: &Arc<Identity>, object: &Value, edited: Value, what: &str) -> Done {
    let failure = format!("failed to patch {what} update to pod template: ");
    match client.send_edit(identity, object, edited, &failure)? {
        Some(stored) => client.confirm(identity, &stored, &format!("{what} updated")),
        None => Ok(()),
    }
}
