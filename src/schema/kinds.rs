//! The kinds that a cluster knows, and the words by which kubectl finds them.

use crate::schema::{self, Names, Resource, versions};
use crate::value::{Value, items_of, text_of};
use std::collections::HashMap;
use std::sync::Arc;

pub const DEFINITION: (&str, &str) = ("apiextensions.k8s.io", "CustomResourceDefinition");
pub const NAMESPACE: (&str, &str) = ("", "Namespace");
pub const POD: (&str, &str) = ("", "Pod");
pub const SECRET: (&str, &str) = ("", "Secret");
pub const CLAIM: (&str, &str) = ("", "PersistentVolumeClaim");
pub const VOLUME: (&str, &str) = ("", "PersistentVolume");
pub const STORAGE_CLASS: (&str, &str) = ("storage.k8s.io", "StorageClass");
pub const LIMIT_RANGE: (&str, &str) = ("", "LimitRange");
pub const NODE: (&str, &str) = ("", "Node");
pub const SERVICE: (&str, &str) = ("", "Service");
pub const ENDPOINTS: (&str, &str) = ("", "Endpoints");
pub const API_SERVICE: (&str, &str) = ("apiregistration.k8s.io", "APIService");
pub const DEPLOYMENT: (&str, &str) = ("apps", "Deployment");
pub const REPLICA_SET: (&str, &str) = ("apps", "ReplicaSet");
pub const STATEFUL_SET: (&str, &str) = ("apps", "StatefulSet");
pub const DAEMON_SET: (&str, &str) = ("apps", "DaemonSet");
pub const REVISION: (&str, &str) = ("apps", "ControllerRevision");
pub const JOB: (&str, &str) = ("batch", "Job");

/// By group too: custom kinds are also called Secret and Namespace.
pub fn is_kind(object: &Value, (group, name): (&str, &str)) -> bool {
    object["kind"] == name && schema::group_of(text_of(&object["apiVersion"])) == group
}

#[derive(Debug, PartialEq)]
pub struct Kind {
    pub api_version: String,
    pub name: String,
    /// `Deployment.apps`
    pub qualified: String,
    pub plural: String,
    /// Its short names, and a definition's own singular.
    aliases: Vec<String>,
    pub categories: Vec<String>,
    /// A custom kind's fields for `--field-selector`, such as `spec.color`.
    pub selectable_fields: Vec<String>,
    pub namespaced: bool,
    /// The name of the CustomResourceDefinition, for a custom kind.
    pub definition: Option<Arc<str>>,
}

impl Kind {
    fn new(api_version: &str, name: &str, plural: &str, namespaced: bool) -> Self {
        let group = schema::group_of(api_version);
        Self {
            api_version: api_version.into(),
            name: name.into(),
            qualified: in_group(name, group),
            plural: plural.into(),
            aliases: Vec::new(),
            categories: Vec::new(),
            selectable_fields: Vec::new(),
            namespaced,
            definition: None,
        }
    }

    pub fn builtin(resource: &Resource) -> Self {
        let aliases = resource.short_names.iter().map(|name| (*name).into()).collect();
        let categories = resource.categories.iter().map(|name| (*name).into()).collect();
        Self {
            aliases,
            categories,
            ..Self::new(resource.api_version, resource.kind, resource.plural, resource.namespaced)
        }
    }

    /// A kind that is seen in use, with no definition at hand.
    pub fn guessed(api_version: &str, name: &str, namespaced: bool) -> Self {
        let kind = Self::new(api_version, name, &schema::guess_plural(name), namespaced);
        let definition = (!schema::is_builtin_group(kind.group())).then(|| kind.resource().into());
        Self { definition, ..kind }
    }

    pub fn defined_by(crd: &Value) -> Self {
        let Names { group, kind, plural, short_names: mut aliases, namespaced, .. } = Names::of_crd(crd);
        let preferred = versions::preferred(crd);
        let api_version = format!("{group}/{}", preferred.map_or("v1", |version| text_of(&version["name"])));
        let definition = Some(text_of(&crd["metadata"]["name"]).into());
        let names = &crd["spec"]["names"];
        aliases.extend(names["singular"].as_str().map(String::from));
        let categories = items_of(&names["categories"]).iter().map(|name| text_of(name).into()).collect();
        let fields = preferred.map_or(&[][..], |version| items_of(&version["selectableFields"])).iter();
        let selectable_fields =
            fields.map(|field| text_of(&field["jsonPath"]).trim_start_matches('.').into()).collect();
        Self {
            aliases,
            categories,
            selectable_fields,
            definition,
            ..Self::new(&api_version, &kind, &plural, namespaced)
        }
    }

    pub fn group(&self) -> &str {
        schema::group_of(&self.api_version)
    }

    pub fn is(&self, (group, name): (&str, &str)) -> bool {
        self.name == name && self.group() == group
    }

    /// `deployments.apps`, as the API server's errors name it.
    pub fn resource(&self) -> String {
        in_group(&self.plural, self.group())
    }

    /// `deployment.apps`, as kubectl prints it.
    pub fn singular(&self) -> String {
        self.qualified.to_lowercase()
    }

    /// `name`, `name.group` or `name.version.group`, where a prefix of the group will do in the second form.
    pub fn answers_to(&self, word: &str) -> bool {
        let (name, qualifier) = word.split_once('.').unwrap_or((word, ""));
        let (group, version) = (self.group(), schema::version_of(&self.api_version));
        let is_name = name.eq_ignore_ascii_case(&self.name)
            || name.eq_ignore_ascii_case(&self.plural)
            || self.aliases.iter().any(|alias| alias == name);
        is_name && (group.starts_with(qualifier) || qualifier.split_once('.') == Some((version, group)))
    }

    fn is_in(&self, category: &str) -> bool {
        self.categories.iter().any(|own| own == category)
    }
}

fn in_group(name: &str, group: &str) -> String {
    if group.is_empty() { name.into() } else { format!("{name}.{group}") }
}

#[derive(Clone, Debug, Default)]
pub struct Kinds {
    /// In the order in which kubectl resolves an ambiguous word.
    list: Vec<Arc<Kind>>,
    positions: HashMap<String, usize>,
}

impl Kinds {
    pub fn builtin() -> Self {
        let mut kinds = Self::default();
        for resource in schema::resources().iter().filter(|resource| resource.served) {
            if kinds.find((resource.group(), resource.kind)).is_none() {
                kinds.define(Kind::builtin(resource));
            }
        }
        kinds
    }

    /// A custom kind replaces an earlier one of its name. A built-in kind stays.
    pub fn define(&mut self, kind: Kind) {
        match self.positions.get(&kind.qualified).and_then(|position| self.list.get_mut(*position)) {
            Some(known) if known.definition.is_some() => *known = Arc::new(kind),
            Some(_) => {}
            None => {
                self.positions.insert(kind.qualified.clone(), self.list.len());
                self.list.push(Arc::new(kind));
            }
        }
    }

    pub fn find(&self, (group, name): (&str, &str)) -> Option<&Arc<Kind>> {
        self.list.get(*self.positions.get(&in_group(name, group))?)
    }

    pub fn of(&self, value: &Value) -> Option<&Arc<Kind>> {
        self.find((schema::group_of(text_of(&value["apiVersion"])), text_of(&value["kind"])))
    }

    /// The garbage collector also knows each kind in lower case.
    pub fn of_owner(&self, reference: &Value) -> Option<&Arc<Kind>> {
        let (group, name) = (schema::group_of(text_of(&reference["apiVersion"])), text_of(&reference["kind"]));
        let is_meant = |kind: &&Arc<Kind>| kind.name.eq_ignore_ascii_case(name) && kind.group() == group;
        self.of(reference).or_else(|| self.iter().find(is_meant).filter(|_| !name.contains(char::is_uppercase)))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Kind>> {
        self.list.iter()
    }

    /// The kinds that a word on a command line stands for: one, none, or those of a category such as `all`.
    pub fn named(&self, word: &str) -> Vec<Arc<Kind>> {
        if self.is_category(word) {
            return self.iter().filter(|kind| kind.is_in(word)).cloned().collect();
        }
        Vec::from_iter(self.iter().find(|kind| kind.answers_to(word)).cloned())
    }

    pub fn is_category(&self, word: &str) -> bool {
        self.iter().any(|kind| kind.is_in(word))
    }

    /// The shortest everyday word that kubectl resolves to this kind.
    pub fn word_for(&self, kind: &Kind) -> String {
        let plain = kind.name.to_lowercase();
        let resolves = self.named(&plain).first().is_some_and(|found| found.qualified == kind.qualified);
        if resolves { plain } else { kind.resource() }
    }
}
