//! What the server tells its clients of the kinds that it serves.

use super::object::Identity;
use super::state::ApiServer;
use super::store::Store;
use crate::report::Subresource;
use crate::schema::kinds::{Kind, NAMESPACE};
use crate::schema::{Definition, Release, group_of, version_of};
use crate::server::kinds::rules_of;
use crate::value::{Value, text_of};
use serde_json::json;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Discovery<'a> {
    store: &'a Store,
}

impl ApiServer {
    pub fn discovery(&self) -> Discovery<'_> {
        Discovery { store: &self.store }
    }
}

impl<'a> Discovery<'a> {
    pub fn release(self) -> &'static Release {
        self.store.release()
    }

    /// In the order in which kubectl resolves an ambiguous word.
    pub fn kinds(self) -> impl Iterator<Item = &'a Arc<Kind>> {
        self.store.kinds.iter().filter(move |kind| self.serves_version(kind, &kind.api_version))
    }

    /// The kinds that a word on a command line stands for: one, none, or those of a category such as `all`.
    pub fn named(self, word: &str) -> Vec<Arc<Kind>> {
        let mut kinds = self.store.kinds.named(word);
        kinds.retain(|kind| self.serves_version(kind, &kind.api_version));
        kinds
    }

    /// Where a manifest would be stored, with `namespace` for one that names none. None unless its kind is served.
    pub fn identify(self, manifest: &Value, namespace: &str) -> Option<Identity> {
        self.store.identify(manifest, namespace)
    }

    pub fn serves_version(self, kind: &Kind, api_version: &str) -> bool {
        self.store.serves_version(kind, api_version)
    }

    /// The schema of a custom resource, if it was given.
    pub fn definition(self, kind: &Kind, api_version: &str) -> Option<Arc<Definition>> {
        self.store.definition(kind, api_version)
    }

    /// Whether the kind is a custom one that is known only from its objects.
    pub fn lacks_definition(self, kind: &Kind) -> bool {
        self.store.definition_of(kind).is_some_and(|(_, definition)| definition.is_ghost())
    }

    pub fn has_subresource(self, kind: &Kind, api_version: &str, subresource: Subresource) -> bool {
        let version = kind.version(api_version);
        match subresource {
            Subresource::Status => version.is_none_or(|version| version.has_status),
            Subresource::Scale => version.is_some_and(|version| version.has_scale),
            other => rules_of(kind.group(), &kind.name).endpoint(other).is_some(),
        }
    }

    /// Every served version of every group, the preferred one of a kind first.
    pub fn api_versions(self) -> Vec<String> {
        let mut all = Vec::new();
        for kind in self.kinds() {
            let others = kind.versions.iter().map(|version| &version.api_version);
            for api_version in [&kind.api_version].into_iter().chain(others) {
                if !all.contains(api_version) && self.serves_version(kind, api_version) {
                    all.push(api_version.clone());
                }
            }
        }
        all
    }

    /// What a GET of a path above the resources gives, such as `/apis/apps/v1`.
    pub(super) fn document(self, segments: &[&str]) -> Option<Value> {
        match segments {
            ["version"] => {
                let version = self.release().version;
                let (major, minor) = version.split_once('.')?;
                Some(json!({"major": major, "minor": minor, "gitVersion": format!("v{version}.0")}))
            }
            ["api"] => Some(json!({"kind": "APIVersions", "versions": ["v1"]})),
            ["apis"] => Some(json!({"kind": "APIGroupList", "apiVersion": "v1", "groups": self.groups()})),
            ["apis", name] => {
                let group = self.groups().into_iter().find(|group| text_of(&group["name"]) == *name)?;
                Some(json!({
                    "kind": "APIGroup",
                    "apiVersion": "v1",
                    "name": name,
                    "versions": group["versions"],
                    "preferredVersion": group["preferredVersion"],
                }))
            }
            ["api", version] => self.resource_list(version),
            ["apis", group, version] => self.resource_list(&format!("{group}/{version}")),
            _ => None,
        }
    }

    fn groups(self) -> Vec<Value> {
        let api_versions = self.api_versions();
        let mut groups: Vec<Value> = Vec::new();
        for name in api_versions.iter().map(|api_version| group_of(api_version)) {
            if name.is_empty() || groups.iter().any(|group| group["name"] == name) {
                continue;
            }
            let own = api_versions.iter().filter(|api_version| group_of(api_version) == name);
            let versions: Vec<_> = own.map(|own| json!({"groupVersion": own, "version": version_of(own)})).collect();
            groups.push(json!({"name": name, "versions": versions, "preferredVersion": versions.first()}));
        }
        groups
    }

    fn resource_list(self, api_version: &str) -> Option<Value> {
        let is_served =
            |kind: &&Arc<Kind>| kind.group() == group_of(api_version) && self.serves_version(kind, api_version);
        let mut resources = Vec::new();
        for kind in self.kinds().filter(is_served) {
            resources.push(resource_entry(kind));
            for &subresource in Subresource::ALL {
                if self.has_subresource(kind, api_version, subresource) {
                    resources.push(subresource_entry(kind, subresource));
                }
            }
        }
        if resources.is_empty() {
            return None;
        }
        resources.sort_by(|a, b| text_of(&a["name"]).cmp(text_of(&b["name"])));
        Some(
            json!({"kind": "APIResourceList", "apiVersion": "v1", "groupVersion": api_version, "resources": resources}),
        )
    }
}

fn resource_entry(kind: &Kind) -> Value {
    let mut verbs = vec!["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"];
    if !has_collection_delete(kind) {
        verbs.retain(|verb| *verb != "deletecollection");
    }
    let mut entry = json!({
        "name": kind.plural,
        "singularName": kind.name.to_ascii_lowercase(),
        "namespaced": kind.namespaced,
        "kind": kind.name,
        "verbs": verbs,
    });
    if !kind.short_names.is_empty() {
        entry["shortNames"] = json!(kind.short_names);
    }
    if !kind.categories.is_empty() {
        entry["categories"] = json!(kind.categories);
    }
    entry
}

fn subresource_entry(kind: &Kind, subresource: Subresource) -> Value {
    json!({
        "name": format!("{}/{}", kind.plural, subresource.name()),
        "singularName": "",
        "namespaced": kind.namespaced,
        "kind": if subresource == Subresource::Scale { "Scale" } else { &kind.name },
        "verbs": ["get", "patch", "update"],
    })
}

pub(super) fn has_collection_delete(kind: &Kind) -> bool {
    !kind.is(NAMESPACE)
}
