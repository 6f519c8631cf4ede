//! The kinds that a cluster knows, and the words by which kubectl finds them.

use crate::kubectl::selection;
use crate::schema::{self, Names};
use crate::server::verbs::delete::DeleteStrategy;
use crate::value::{Value, items_of, text_of};
use std::collections::HashMap;
use std::sync::Arc;

pub const DEFINITION: (&str, &str) = ("apiextensions.k8s.io", "CustomResourceDefinition");
pub const NAMESPACE: (&str, &str) = ("", "Namespace");
pub const POD: (&str, &str) = ("", "Pod");
pub const CLAIM: (&str, &str) = ("", "PersistentVolumeClaim");
pub const VOLUME: (&str, &str) = ("", "PersistentVolume");

/// What `kubectl get all` lists, in its order.
const ALL: [&str; 10] = ["po", "rc", "svc", "ds", "deploy", "rs", "sts", "hpa", "cj", "jobs"];

#[derive(Debug, PartialEq)]
pub struct Kind {
    pub api_version: String,
    pub name: String,
    /// `Deployment.apps`
    pub qualified: String,
    pub plural: String,
    short_names: Vec<String>,
    pub namespaced: bool,
    pub strategy: DeleteStrategy,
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
            short_names: Vec::new(),
            namespaced,
            strategy: DeleteStrategy::of(group, name),
            definition: None,
        }
    }

    /// A kind that is seen in use, with no definition at hand.
    pub fn guessed(api_version: &str, name: &str, namespaced: bool) -> Self {
        let kind = Self::new(api_version, name, &schema::guess_plural(name), namespaced);
        let definition = (!schema::is_builtin_group(kind.group())).then(|| kind.resource().into());
        Self { definition, ..kind }
    }

    pub fn defined_by(crd: &Value) -> Self {
        let Names { group, kind, plural, short_names, namespaced } = Names::of_crd(crd);
        let versions = items_of(&crd["spec"]["versions"]);
        let stored = versions.iter().find(|version| version["storage"] == true).or(versions.first());
        let api_version = format!("{group}/{}", stored.map_or("v1", |version| text_of(&version["name"])));
        let definition = Some(text_of(&crd["metadata"]["name"]).into());
        Self { short_names, definition, ..Self::new(&api_version, &kind, &plural, namespaced) }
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

    fn answers_to(&self, word: &str) -> bool {
        let names = Names {
            group: self.group().into(),
            kind: self.name.clone(),
            plural: self.plural.clone(),
            short_names: self.short_names.clone(),
            namespaced: self.namespaced,
        };
        selection::is_custom(word, &self.api_version, &names)
    }
}

fn in_group(name: &str, group: &str) -> String {
    if group.is_empty() { name.into() } else { format!("{name}.{group}") }
}

#[derive(Clone, Debug)]
pub struct Kinds {
    /// In the order in which kubectl resolves an ambiguous word.
    list: Vec<Arc<Kind>>,
    positions: HashMap<String, usize>,
}

impl Kinds {
    pub fn builtin() -> Self {
        let mut kinds = Self { list: Vec::new(), positions: HashMap::new() };
        for resource in schema::resources().iter().filter(|resource| resource.served) {
            if kinds.find((resource.group(), resource.kind)).is_none() {
                let short_names = resource.short_names.iter().map(|name| (*name).into()).collect();
                let kind = Kind::new(resource.api_version, resource.kind, resource.plural, resource.namespaced);
                kinds.define(Kind { short_names, ..kind });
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

    /// The kind of an object or of an owner reference.
    pub fn of(&self, value: &Value) -> Option<&Arc<Kind>> {
        self.find((schema::group_of(text_of(&value["apiVersion"])), text_of(&value["kind"])))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Kind>> {
        self.list.iter()
    }

    /// The kinds that a word on a command line stands for: one, none, or those of `all`.
    pub fn named(&self, word: &str) -> Vec<Arc<Kind>> {
        let words = if word == "all" { &ALL[..] } else { std::slice::from_ref(&word) };
        words.iter().filter_map(|word| self.iter().find(|kind| kind.answers_to(word)).cloned()).collect()
    }

    /// The shortest everyday word that kubectl resolves to this kind.
    pub fn word_for(&self, kind: &Kind) -> String {
        let plain = kind.name.to_lowercase();
        let resolves = self.named(&plain).first().is_some_and(|found| found.qualified == kind.qualified);
        if resolves { plain } else { kind.resource() }
    }
}
