//! What goes, or stays behind, beyond the objects of a command's files.

use crate::apiserver::{ApiServer, Identity, Key, Object, Store};
use crate::controllers::namespace_defaults::is_namespace_default;
use crate::report::{Advice, listing};
use crate::schema::kinds::{CLAIM, DEFINITION, NAMESPACE, VOLUME};
use crate::value::{Value, text_of};
use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

/// The labels by which tools mark the objects of one installation. The first that an object has counts.
const RELEASE_LABELS: [&str; 3] = ["app.kubernetes.io/instance", "release", "argocd.argoproj.io/instance"];
/// They tell the parts of one release apart.
const APPLICATION_LABEL: &str = "app.kubernetes.io/name";

pub fn pruned_unmeant(server: &ApiServer, pruned: &[Arc<Identity>]) -> Option<Advice> {
    let store = server.store();
    let with_stake = |identity: &Arc<Identity>| {
        let held = store.place(identity).map_or(0, |key| own_contents(store, key).count());
        let stake = match &identity.kind {
            kind if kind.is(NAMESPACE) && held > 0 => format!("and everything in it ({held} of the objects here)"),
            kind if kind.is(NAMESPACE) => "and everything in it".into(),
            kind if kind.is(DEFINITION) => "and all its instances".into(),
            kind if kind.is(CLAIM) || kind.is(VOLUME) => "and perhaps its data".into(),
            _ => return None,
        };
        Some(format!("{} {stake}", identity.label()))
    };
    let grave: Vec<String> = pruned.iter().filter_map(with_stake).collect();
    let message = format!(
        "`--prune` takes {}. It deletes whatever was once applied, is selected, and is not in these files. Name the \
         kinds that it may take with `--prune-allowlist`, and look first with `--dry-run=server`.",
        grave.join("; ")
    );
    (!grave.is_empty()).then(|| Advice::warning("prunes-more", message))
}

/// For a `delete -f`, before it sends anything.
pub fn beyond_files(server: &ApiServer, in_files: &[Arc<Identity>]) -> Vec<Advice> {
    let store = server.store();
    let named: BTreeSet<Key> = in_files.iter().filter_map(|identity| store.place(identity)).collect();
    let about = |holder: &Key| {
        let others = own_contents(store, *holder).filter(|key| !named.contains(key));
        let others: Vec<String> = others.map(|key| store.identity(key).id.clone()).collect();
        let message = format!(
            "The files hold {}, so this also deletes what they do not hold: {}.",
            store.label(*holder),
            listing(&others)
        );
        (!others.is_empty()).then(|| Advice::warning("deletes-beyond-files", message))
    };
    named.iter().filter_map(about).collect()
}

/// What a Namespace or a definition holds that somebody has put there.
fn own_contents(store: &Store, holder: Key) -> impl Iterator<Item = Key> {
    store.contents(holder).filter(|(key, object)| is_put_there(store.identity(*key), object)).map(|(key, _)| key)
}

fn is_put_there(identity: &Identity, object: &Object) -> bool {
    let is_automatic = !object.owners.is_empty() || identity.is_bookkeeping() || is_namespace_default(identity);
    object.is_given() && !object.is_terminating() && !is_automatic
}

/// For an apply of several objects of one release: those that carry its labels, and that the files no longer have.
pub fn left_behind(server: &ApiServer, applied: &[Arc<Identity>]) -> Option<Advice> {
    let store = server.store();
    let keys: BTreeSet<Key> = applied.iter().filter_map(|identity| store.place(identity)).collect();
    let releases: HashSet<_> = keys.iter().filter_map(|key| release_of(store.get(*key)?.labels())).collect();
    let namespaces: HashSet<&str> = applied.iter().map(|identity| &*identity.namespace).collect();
    if keys.len() < 2 || releases.is_empty() {
        return None;
    }
    let is_left = |key: Key, object: &Object| {
        let identity = store.identity(key);
        // A StatefulSet's claims carry its labels, and were never in a file.
        let is_of_files = is_put_there(identity, object) && (!identity.kind.is(CLAIM) || object.was_applied());
        let is_near = !identity.kind.namespaced || namespaces.contains(&*identity.namespace);
        !keys.contains(&key)
            && is_of_files
            && is_near
            && release_of(object.labels()).is_some_and(|release| releases.contains(&release))
    };
    let left: Vec<String> =
        store.objects().filter(|(key, object)| is_left(*key, object)).map(|(key, _)| store.label(key)).collect();
    let message = format!(
        "The cluster has more objects with the release labels of these files: {}. An apply deletes nothing, so they \
         stay until you delete or prune them.",
        listing(&left)
    );
    (!left.is_empty()).then(|| Advice::note("left-behind", message))
}

fn release_of(labels: &Value) -> Option<(&str, &str)> {
    let release = RELEASE_LABELS.iter().find_map(|label| labels[label].as_str())?;
    Some((release, text_of(&labels[APPLICATION_LABEL])))
}
