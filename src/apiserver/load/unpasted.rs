//! What the conditions of terminating Namespaces blame, and the paste does not show.

use crate::apiserver::names::fresh_uid;
use crate::apiserver::object::{Identity, Object, Origin};
use crate::apiserver::reported::Reported;
use crate::apiserver::store::{Key, Store};
use crate::schema::kinds::{API_SERVICE, NAMESPACE};
use serde_json::json;

/// By Namespace.
pub fn causes(store: &Store) -> Vec<(Key, Reported)> {
    let terminating = store.all_of(NAMESPACE).filter(|(_, namespace)| namespace.is_terminating());
    let causes = terminating.map(|(key, namespace)| (key, beyond_the_paste(store, key, namespace)));
    causes.filter(|(_, reported)| *reported != Reported::default()).collect()
}

fn beyond_the_paste(store: &Store, key: Key, namespace: &Object) -> Reported {
    let mut reported = Reported::of(namespace.conditions());
    let contents: Vec<_> = store.contents(key).collect();
    for (resource, count) in &mut reported.resources {
        let pasted = contents.iter().filter(|(content, _)| store.identity(*content).kind.resource() == *resource);
        *count = count.saturating_sub(pasted.count());
    }
    reported.resources.retain(|(_, count)| *count > 0);
    if contents.is_empty() {
        return reported;
    }
    if reported.resources.is_empty() {
        reported.finalizers.clear();
    }
    reported.finalizers.retain(|(name, _)| !contents.iter().any(|(_, content)| content.lifecycle.has(name)));
    if !namespace.has_condition("NamespaceDeletionDiscoveryFailure") || !reported.dead_apis.is_empty() {
        reported.others.clear();
    }
    reported
}

/// An APIService that is not available, unless the paste has one of that name.
pub fn add_dead_api(store: &mut Store, name: &str) {
    let Some(kind) = store.kinds.find(API_SERVICE) else { return };
    let Some((version, group)) = name.split_once('.') else { return };
    let identity = Identity::new(kind, "", name);
    if store.place(&identity).is_some() {
        return;
    }
    let api = json!({
        "apiVersion": kind.api_version,
        "kind": kind.name,
        "metadata": {"name": name, "resourceVersion": "1", "uid": fresh_uid(store, &identity)},
        "spec": {"group": group, "version": version},
        "status": {"conditions": [{"status": "False", "type": "Available"}]},
    });
    let key = store.reserve(identity);
    store.put(key, Some(Object::new(api, Origin::Implied)));
}
