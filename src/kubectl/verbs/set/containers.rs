//! What the forms of `kubectl set` share.

use crate::apiserver::Identity;
use crate::kubectl::client::Client;
use crate::kubectl::stop::{Done, Stop};
use crate::value::{Value, edit, text_of};
use std::sync::Arc;

/// Such as `spec.template.spec`.
pub fn pod_spec_field(identity: &Identity) -> Done<&'static str> {
    let Identity { kind, name, .. } = identity;
    identity.rules().pod_spec.ok_or_else(|| {
        let why = format!("the object is not a pod or does not have a pod template: *v1.{}", kind.name);
        Stop::announced(&format!("{}/{name} {why}", kind.plural))
    })
}

/// Edits the containers and init containers of those names, and tells whether there were any.
pub fn each_container(
    identity: &Identity,
    object: &mut Value,
    is_wanted: &dyn Fn(&str) -> bool,
    change: &mut dyn FnMut(&mut Value),
) -> Done<bool> {
    let spec = pod_spec_field(identity)?;
    let mut found = false;
    for list in ["containers", "initContainers"] {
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
        Some(stored) => client.confirm_typed(identity, &stored, &format!("{what} updated")),
        None => Ok(()),
    }
}

/// A `*` in the pattern stands for any text.
pub fn fits(name: &str, pattern: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return name == pattern };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let Some(mut left) = name.strip_prefix(start).and_then(|name| name.strip_suffix(end)) else { return false };
    for part in middle.split('*') {
        let Some((_, after)) = left.split_once(part) else { return false };
        left = after;
    }
    true
}
