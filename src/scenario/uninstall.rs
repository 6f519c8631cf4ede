//! The runbook that deletes everything pasted, as an uninstall would.

use super::lines::Operation;
use crate::apiserver::{Key, Object, Store};
use crate::schema::kinds::{DEFINITION, NAMESPACE};
use crate::value::sort_by;

const RESOURCE_POLICY: &str = "helm.sh/resource-policy";
const NAMES_PER_COMMAND: usize = 200;

/// Whether Helm leaves it when its release is uninstalled.
pub fn is_kept(object: &Object) -> bool {
    let policy = object.annotations()[RESOURCE_POLICY].as_str();
    policy.is_some_and(|policy| policy.trim().eq_ignore_ascii_case("keep"))
}

/// An object whose owner is pasted too is left to the garbage collector. Empty if there is nothing to delete.
pub fn runbook(store: &Store) -> String {
    let mut script = String::new();
    let mut to_delete = Vec::new();
    for (key, object) in store.objects() {
        if !object.is_given() || has_pasted_owner(store, key, object) {
            continue;
        }
        if is_kept(object) {
            let id = store.identity(key).id.replace(char::is_control, " ");
            script += &format!("# {id} is spared: it has {RESOURCE_POLICY}: keep\n");
        } else {
            to_delete.push(key);
        }
    }
    if to_delete.is_empty() {
        return String::new();
    }

    // What holds other objects goes last, and one command serves each kind in each namespace.
    let batch_of = |key: &Key| {
        let identity = store.identity(*key);
        (identity.kind.is(NAMESPACE), identity.kind.is(DEFINITION), &identity.kind.qualified, &identity.namespace)
    };
    sort_by(&mut to_delete, |a, b| batch_of(a).cmp(&batch_of(b)));
    let delete = Operation::delete(None).if_found().without_waiting();
    for batch in to_delete.chunk_by(|a, b| batch_of(a) == batch_of(b)) {
        for keys in batch.chunks(NAMES_PER_COMMAND) {
            script += &delete.line(store, keys);
            script.push('\n');
        }
    }
    script
}

fn has_pasted_owner(store: &Store, key: Key, object: &Object) -> bool {
    let mut owners = object.owners.iter().filter_map(|reference| store.find_uid(&reference.uid));
    owners.any(|(owner_key, owner)| owner_key != key && !owner.is_ghost())
}
