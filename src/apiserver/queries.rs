//! What can be asked of the store beyond a look-up.

use super::object::Identity;
use super::store::{Key, Store};
use crate::schema::kinds::{API_SERVICE, Kind, NAMESPACE};
use crate::schema::{version_of, versions};
use crate::value::edit::text_at;
use crate::value::{Value, items_of};

impl Store {
    /// The objects of the same kind and name in other namespaces.
    pub fn namesakes(&self, identity: &Identity) -> Vec<Key> {
        if !identity.kind.namespaced {
            return Vec::new();
        }
        let namespaces = self.all_of(NAMESPACE).map(|(key, _)| &self.identity(key).name);
        let others = namespaces.filter(|namespace| **namespace != *identity.namespace);
        let found = others.filter_map(|namespace| self.find(&identity.kind, namespace, &identity.name));
        found.map(|(key, _)| key).collect()
    }

    /// Where a manifest would be stored, with `namespace` for one that names none. None unless its kind is served.
    pub fn identify(&self, manifest: &Value, namespace: &str) -> Option<Identity> {
        let review = || self.release().kind_of(manifest).filter(|kind| kind.is_review());
        let kind = self.kinds.of_owner(manifest).or_else(review)?;
        let api_version = text_at(manifest, "apiVersion");
        if !self.serves_version(kind, api_version) {
            return None;
        }
        Some(Identity::of_manifest(&kind.in_version(api_version), manifest, namespace))
    }

    /// Without the real definition, any version of a custom kind is taken to be served.
    pub fn serves_version(&self, kind: &Kind, api_version: &str) -> bool {
        let Some((_, crd)) = self.definition_of(kind) else {
            return kind.definition.is_none() && (kind.serves(api_version) || kind.is_review());
        };
        if crd.condition("Established")["status"] == "False" {
            return false;
        }
        crd.is_ghost()
            || items_of(&crd.body["spec"]["versions"]).is_empty()
            || versions::served(&crd.body).any(|version| version["name"] == version_of(api_version))
    }

    /// Whether a custom kind's objects may be stored in more than one version.
    pub fn has_stored_in_several_versions(&self, kind: &Kind) -> bool {
        self.definition_of(kind).is_some_and(|(_, crd)| items_of(&crd.body["status"]["storedVersions"]).len() > 1)
    }

    /// The APIServices that are not available. While there is one, no Namespace can be shown to be empty.
    pub fn dead_apis(&self) -> impl Iterator<Item = Key> {
        self.all_of(API_SERVICE).filter(|(_, api)| api.condition("Available")["status"] == "False").map(|(key, _)| key)
    }

    /// Whether the real cluster lacks this object too: the objects are all that it holds, or this one was seen to go.
    pub fn is_known_absent(&self, identity: &Identity) -> bool {
        if let Some(key) = self.place(identity) {
            return self.get(key).is_none();
        }
        let namespace = self.place_of_builtin(NAMESPACE, "", &identity.namespace);
        self.is_complete() || namespace.is_some_and(|namespace| self.get(namespace).is_none())
    }

    /// The same for a built-in kind.
    pub fn lacks(&self, kind: (&str, &str), namespace: &str, name: &str) -> bool {
        self.kinds.find(kind).is_some_and(|kind| self.is_known_absent(&Identity::new(kind, namespace, name)))
    }

    /// Whether an object can be created in the Namespace that this one is in.
    pub fn takes_new_objects(&self, neighbour: Key) -> bool {
        self.namespace_of(neighbour).is_some_and(|(_, namespace)| !namespace.is_terminating())
    }
}
