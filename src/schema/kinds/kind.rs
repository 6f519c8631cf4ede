//! The one record of a resource: its names, its scope and its versions.

use crate::schema::api_version::{group_of, version_of};
use crate::schema::shape::Shape;
use crate::schema::types::Type;
use crate::schema::versions;
use crate::value::{Value, items_of, text_of};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    /// The preferred version, unless a command, a file or a URL has named another: see [`Self::in_version`].
    pub api_version: String,
    pub name: String,
    /// `Deployment.apps`
    pub qualified: String,
    pub plural: String,
    pub short_names: Vec<String>,
    /// A definition's `spec.names.singular`, which need not be the name in lower case.
    pub defined_singular: Option<String>,
    pub categories: Vec<String>,
    /// A custom kind's fields for `--field-selector`, such as `spec.color`.
    pub selectable_fields: Vec<String>,
    pub namespaced: bool,
    pub versions: Vec<Version>,
    /// The name of the CustomResourceDefinition, for a custom kind.
    pub definition: Option<Arc<str>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Version {
    pub api_version: String,
    /// False also for payloads that are never stored, such as Eviction.
    pub is_served: bool,
    pub has_status: bool,
    pub has_scale: bool,
    /// The Go type of a built-in kind.
    pub root: Option<Type>,
}

impl Version {
    pub fn shape(&'static self) -> Shape<'static> {
        self.root.as_ref().map_or(Shape::Unknown, Shape::Builtin)
    }
}

impl Kind {
    pub(in crate::schema) fn new(api_version: &str, name: &str, plural: &str, namespaced: bool) -> Self {
        Self {
            api_version: api_version.into(),
            name: name.into(),
            qualified: in_group(name, group_of(api_version)),
            plural: plural.into(),
            short_names: Vec::new(),
            defined_singular: None,
            categories: Vec::new(),
            selectable_fields: Vec::new(),
            namespaced,
            versions: Vec::new(),
            definition: None,
        }
    }

    /// A custom kind of which nothing else is known.
    pub fn custom(api_version: &str, name: &str, namespaced: bool) -> Self {
        let version = Version {
            api_version: api_version.into(),
            is_served: true,
            has_status: true,
            has_scale: false,
            root: None,
        };
        let kind = Self::new(api_version, name, &guess_plural(name), namespaced);
        Self { versions: vec![version], definition: Some(kind.resource().into()), ..kind }
    }

    pub fn defined_by(crd: &Value) -> Self {
        let spec = &crd["spec"];
        let names = &spec["names"];
        let group = text_of(&spec["group"]);
        let name = text_of(&names["kind"]);
        let plural = names["plural"].as_str().map_or_else(|| guess_plural(name), String::from);
        let preferred = versions::preferred(crd).unwrap_or(&Value::Null);
        let api_version = format!("{group}/{}", preferred["name"].as_str().unwrap_or("v1"));
        let field_name = |field: &Value| text_of(&field["jsonPath"]).trim_start_matches('.').into();
        Self {
            short_names: texts(&names["shortNames"]),
            defined_singular: names["singular"].as_str().map(String::from),
            categories: texts(&names["categories"]),
            selectable_fields: items_of(&preferred["selectableFields"]).iter().map(field_name).collect(),
            versions: items_of(&spec["versions"]).iter().map(|version| defined_version(group, version)).collect(),
            definition: Some(text_of(&crd["metadata"]["name"]).into()),
            ..Self::new(&api_version, name, &plural, spec["scope"] != "Cluster")
        }
    }

    pub fn group(&self) -> &str {
        group_of(&self.api_version)
    }

    pub fn is(&self, (group, name): (&str, &str)) -> bool {
        self.name == name && self.group() == group
    }

    pub fn version(&self, api_version: &str) -> Option<&Version> {
        self.versions.iter().find(|version| version.api_version == api_version)
    }

    /// The same kind, for requests that go to this version.
    pub fn in_version(self: &Arc<Self>, api_version: &str) -> Arc<Self> {
        if self.api_version == api_version {
            return self.clone();
        }
        Arc::new(Self { api_version: api_version.into(), ..Self::clone(self) })
    }

    pub fn serves(&self, api_version: &str) -> bool {
        self.version(api_version).is_some_and(|version| version.is_served)
    }

    /// A question to the server, such as a TokenReview. It is created, and never stored.
    pub fn is_review(&self) -> bool {
        self.name.ends_with("Review") && matches!(self.group(), "authentication.k8s.io" | "authorization.k8s.io")
    }

    /// In any version.
    pub fn is_served(&self) -> bool {
        self.versions.iter().any(|version| version.is_served)
    }

    /// The fields of a built-in kind, in its preferred version.
    pub fn shape(&'static self) -> Shape<'static> {
        self.version(&self.api_version).map_or(Shape::Unknown, Version::shape)
    }

    /// `deployments.apps`, as the API server's errors name it.
    pub fn resource(&self) -> String {
        in_group(&self.plural, self.group())
    }

    /// `deployment.apps`, as kubectl prints it.
    pub fn singular(&self) -> String {
        self.qualified.to_ascii_lowercase()
    }

    /// `name`, `name.group` or `name.version.group`, where a prefix of the group will do in the second form.
    pub fn answers_to(&self, word: &str) -> bool {
        let (name, qualifier) = word.split_once('.').unwrap_or((word, ""));
        if !self.is_called(name) {
            return false;
        }
        self.group().starts_with(qualifier) || self.version_called(qualifier).is_some()
    }

    /// The kind in the version that a word names. kubectl forgets the version when it expands a short name.
    pub(super) fn as_named(self: &Arc<Self>, word: &str) -> Arc<Self> {
        let (name, qualifier) = word.split_once('.').unwrap_or((word, ""));
        match self.version_called(qualifier) {
            Some(version) if !self.short_names.iter().any(|short| short == name) => {
                self.in_version(&version.api_version)
            }
            _ => self.clone(),
        }
    }

    /// Takes `v1.example.com`.
    fn version_called(&self, qualifier: &str) -> Option<&Version> {
        let mut served = self.versions.iter().filter(|version| version.is_served);
        served.find(|version| qualifier.split_once('.') == Some((version_of(&version.api_version), self.group())))
    }

    fn is_called(&self, name: &str) -> bool {
        name.eq_ignore_ascii_case(&self.name)
            || name.eq_ignore_ascii_case(&self.plural)
            || self.defined_singular.as_deref() == Some(name)
            || self.short_names.iter().any(|short| short == name)
    }

    pub(super) fn is_in(&self, category: &str) -> bool {
        self.categories.iter().any(|own| own == category)
    }
}

fn defined_version(group: &str, version: &Value) -> Version {
    Version {
        api_version: format!("{group}/{}", text_of(&version["name"])),
        is_served: versions::is_served(version),
        has_status: version["subresources"]["status"].is_object(),
        has_scale: version["subresources"]["scale"].is_object(),
        root: None,
    }
}

fn texts(list: &Value) -> Vec<String> {
    items_of(list).iter().map(|item| text_of(item).into()).collect()
}

pub(super) fn in_group(name: &str, group: &str) -> String {
    if group.is_empty() { name.into() } else { format!("{name}.{group}") }
}

/// The resource name that Kubernetes' own tools guess for a kind whose definition they lack.
fn guess_plural(kind: &str) -> String {
    let singular = kind.to_ascii_lowercase();
    match singular.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "ch", "sh"].iter().any(|end| singular.ends_with(end)) => singular + "es",
        _ => singular + "s",
    }
}
