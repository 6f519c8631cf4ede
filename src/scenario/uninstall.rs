//! The runbook that deletes everything pasted, as an uninstall would.

use crate::cluster::{Key, Object, Store};
use crate::scenario::lines::Operation;
use crate::schema::kinds::{DEFINITION, NAMESPACE};

const RESOURCE_POLICY: &str = "helm.sh/resource-policy";
const NAMES_PER_COMMAND: usize = 200;

/// Whether Helm leaves it when its release is uninstalled.
pub fn is_kept(object: &Object) -> bool {
    let policy = object.body["metadata"]["annotations"][RESOURCE_POLICY].as_str();
    policy.is_some_and(|policy| policy.trim().eq_ignore_ascii_case("keep"))
}

/// An object whose owner is pasted too is left to the garbage collector. Empty if there is nothing to delete.
pub fn runbook(store: &Store) -> String {
    let is_owned = |key: Key, object: &Object| {
        let mut owners = object.owners.iter().filter_map(|owner| store.find_uid(&owner.uid));
        owners.any(|(other, owner)| other != key && !owner.is_ghost())
    };
    let pasted = store.objects().filter(|(key, object)| !object.is_ghost() && !is_owned(*key, object));
    let (mut spared, mut doomed) = (Vec::new(), Vec::new());
    for (key, object) in pasted {
        if is_kept(object) { &mut spared } else { &mut doomed }.push(key);
    }
    // What holds other objects goes last, and one command serves each kind in each namespace.
    let batch = |key: &Key| {
        let identity = store.identity(*key);
        (identity.kind.is(NAMESPACE), identity.kind.is(DEFINITION), &identity.kind.qualified, &identity.namespace)
    };
    crate::value::sort_by(&mut doomed, |a, b| batch(a).cmp(&batch(b)));
    let batches = doomed.chunk_by(|a, b| batch(a) == batch(b)).flat_map(|keys| keys.chunks(NAMES_PER_COMMAND));
    let commands = batches.map(|keys| Operation::delete(None).if_found().without_waiting().line(store, keys) + "\n");
    let comment = |key: Key| {
        let id = store.identity(key).id.replace(char::is_control, " ");
        format!("# {id} is spared: it has {RESOURCE_POLICY}: keep\n")
    };
    if doomed.is_empty() { String::new() } else { spared.into_iter().map(comment).chain(commands).collect() }
}
