//! What clients ask of the store.

use super::object::{Identity, Object};
use super::store::{Key, Store};
use crate::schema;
use crate::schema::kinds::{API_SERVICE, Kind, NAMESPACE};
use crate::value::{Value, items_of, text_of};
use std::sync::Arc;

impl Store {
    /// In name order, from one namespace or from all.
    pub fn list(&self, kind: &Kind, namespace: Option<&str>, keep: &dyn Fn(&Object) -> bool) -> Vec<Key> {
        let is_listed = |key: &Key| {
            namespace.is_none_or(|namespace| !kind.namespaced || *self.identity(*key).namespace == *namespace)
                && self.get(*key).is_some_and(|object| keep(object))
        };
        let mut keys: Vec<Key> = self.keys_of(kind).iter().copied().filter(is_listed).collect();
        self.sort_by_name(&mut keys);
        keys
    }

    /// The objects of the same kind and name in other namespaces.
    pub fn namesakes(&self, identity: &Identity) -> Vec<Key> {
        let namespaces = self.all_of(NAMESPACE).map(|(key, _)| &self.identity(key).name);
        let others = namespaces.filter(|namespace| identity.kind.namespaced && **namespace != *identity.namespace);
        others.filter_map(|namespace| Some(self.find(&identity.kind, namespace, &identity.name)?.0)).collect()
    }

    /// Where a manifest would be stored, if it names no namespace itself. `None` unless its kind is served.
    pub fn identify(&self, manifest: &Value, namespace: &str) -> Option<Identity> {
        let kind =
            self.kinds.of(manifest).filter(|kind| self.serves_version(kind, text_of(&manifest["apiVersion"])))?;
        Some(self.identity_as(kind, &manifest["metadata"], namespace))
    }

    pub(crate) fn identity_as(&self, kind: &Arc<Kind>, metadata: &Value, namespace: &str) -> Identity {
        let field = |name| metadata[name].as_str().filter(|text| !text.is_empty());
        let generated = || field("generateName").map(|prefix| format!("{prefix}{:05x}", self.keys().len()));
        let name = field("name").map(String::from).or_else(generated).unwrap_or_default();
        Identity::new(kind, field("namespace").unwrap_or(namespace), &name)
    }

    /// Without the real definition, any version of a custom kind is taken to be served.
    pub fn serves_version(&self, kind: &Kind, api_version: &str) -> bool {
        let Some((_, crd)) = self.definition_of(kind) else {
            let builtin = || schema::resource(api_version, &kind.name).is_some_and(|resource| resource.served);
            return kind.definition.is_none() && (kind.api_version == api_version || builtin());
        };
        crd.is_ghost()
            || items_of(&crd.body["spec"]["versions"]).is_empty()
            || schema::versions::served(&crd.body).any(|version| version["name"] == schema::version_of(api_version))
    }

    /// The APIServices that are not available. While there is one, no Namespace can be shown to be empty.
    pub fn dead_apis(&self) -> impl Iterator<Item = Key> {
        self.all_of(API_SERVICE).filter(|(_, api)| api.condition("Available")["status"] == "False").map(|(key, _)| key)
    }
}
