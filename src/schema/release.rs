//! One release of Kubernetes: its kinds, their fields, and its feature gates.

use super::definition::Definition;
use super::gates::Gate;
use super::kinds::{Kind, Kinds, Version};
use super::layout::Layout;
use super::shape::Shape;
use super::table::{self, Table};
use super::types::{Structs, Type};
use crate::report::Problem;
use crate::text::excerpt;
use crate::value::edit::text_at;
use crate::value::{Value, text_of};
use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

/// Each part of its table is read when it is first needed.
pub struct Release {
    /// Such as `1.34`.
    pub version: &'static str,
    /// Its place in [`Self::VERSIONS`].
    position: usize,
    gates_on: Vec<Gate>,
    kinds: OnceLock<Vec<Arc<Kind>>>,
    structs: Structs,
    object_meta: OnceLock<Type>,
}

static RELEASES: LazyLock<Vec<Release>> = LazyLock::new(|| (0..Release::VERSIONS.len()).map(Release::at).collect());

impl Release {
    /// The first is that of `builtin.txt`, and `releases.txt` has a section for each of the others.
    pub const VERSIONS: &[&str] = &["1.34", "1.35", "1.36", "1.37"];

    fn at(position: usize) -> Self {
        Self {
            version: Self::VERSIONS[position],
            position,
            gates_on: table::gates_on(position),
            kinds: OnceLock::new(),
            structs: LazyLock::new(Box::new(move || RELEASES[position].table().structs())),
            object_meta: OnceLock::new(),
        }
    }

    /// The oldest first.
    pub fn all() -> &'static [Self] {
        &RELEASES
    }

    /// The one that is compared with a real cluster in full. Code below the facades is handed its release.
    pub fn default_release() -> &'static Self {
        &RELEASES[0]
    }

    /// Takes `1.36`, and `v1.36.2` as Kubernetes prints it.
    pub fn named(version: &str) -> Result<&'static Self, Problem> {
        let numbers: Vec<_> = version.trim_start_matches('v').split('.').take(2).collect();
        let known = Self::all().iter().find(|release| release.version == numbers.join("."));
        known.ok_or_else(|| {
            let versions = Self::VERSIONS.join(", ");
            Problem::new(format!("kubedry does not know Kubernetes `{}`. It knows {versions}.", excerpt(version)))
                .in_input("kubernetes")
        })
    }

    /// The default release, as a control plane runs it with these gates turned on.
    #[cfg(test)]
    pub fn with_gates(gates_on: &[Gate]) -> &'static Self {
        Box::leak(Box::new(Self { gates_on: gates_on.to_vec(), ..Self::at(0) }))
    }

    pub fn is_on(&self, gate: Gate) -> bool {
        self.gates_on.contains(&gate)
    }

    pub fn is_default(&self) -> bool {
        self.position == 0
    }

    pub fn is_newer_than(&self, other: &Self) -> bool {
        self.position > other.position
    }

    fn table(&self) -> Table {
        Table::new(self.position, &RELEASES[self.position].structs)
    }

    /// The built-in kinds, served or not, in the order in which kubectl resolves an ambiguous name.
    pub fn kinds(&self) -> &[Arc<Kind>] {
        self.kinds.get_or_init(|| self.table().kinds())
    }

    /// What a cluster with no custom resources knows.
    pub fn served_kinds(&self) -> Kinds {
        self.kinds().iter().filter(|kind| kind.is_served()).cloned().collect()
    }

    /// The built-in kind of that name, if it has that version.
    pub fn kind(&self, api_version: &str, name: &str) -> Option<&Arc<Kind>> {
        self.kinds().iter().find(|kind| kind.name == name && kind.version(api_version).is_some())
    }

    pub fn kind_of(&self, object: &Value) -> Option<&Arc<Kind>> {
        self.kind(text_of(&object["apiVersion"]), text_of(&object["kind"]))
    }

    /// The version of a built-in kind that the object is written in.
    pub fn version_of(&self, object: &Value) -> Option<&Version> {
        self.kind_of(object)?.version(text_of(&object["apiVersion"]))
    }

    /// The kind of an object that comes without a cluster. With no definition either, its scope is the object's own.
    pub fn resolve(&self, object: &Value, definition: Option<&Definition>) -> Arc<Kind> {
        let defined = definition.and_then(|definition| definition.kind.as_ref());
        if let Some(kind) = self.kind_of(object).or(defined) {
            return Arc::clone(kind);
        }
        let namespaced = !text_at(object, "metadata.namespace").is_empty();
        Arc::new(self.guess_kind(text_at(object, "apiVersion"), text_at(object, "kind"), namespaced))
    }

    /// A kind that is seen in use, with no definition at hand.
    pub fn guess_kind(&self, api_version: &str, name: &str, namespaced: bool) -> Kind {
        let mut kind = Kind::custom(api_version, name, namespaced);
        if self.is_builtin_group(kind.group()) {
            kind.definition = None;
        }
        kind
    }

    /// Whether Kubernetes itself owns the group, so that no custom resource lives in it.
    pub fn is_builtin_group(&self, group: &str) -> bool {
        group == "extensions" || self.kinds().iter().any(|kind| kind.group() == group)
    }

    /// The type of every object's `metadata`.
    pub fn object_meta(&self) -> &Type {
        self.object_meta.get_or_init(|| self.table().type_named("meta.v1.ObjectMeta"))
    }

    /// The user's definition counts even for a built-in kind.
    pub fn shape_of<'a>(&'static self, document: &Value, definition: Option<&'a Definition>) -> Shape<'a> {
        if let Some(definition) = definition {
            return Shape::custom(&definition.root, &definition.root);
        }
        self.version_of(document).map_or(Shape::Unknown, Version::shape)
    }

    /// A built-in kind goes by its own schema.
    pub fn layout_of<'a>(&'static self, object: &Value, definition: Option<&'a Definition>) -> Layout<'a> {
        let shape = match self.version_of(object) {
            Some(version) => version.shape(),
            None => self.shape_of(object, definition),
        };
        self.object_layout(shape)
    }

    /// Of a whole object that has this shape.
    pub fn object_layout<'a>(&'static self, shape: Shape<'a>) -> Layout<'a> {
        Layout::with_metadata(shape, self.object_meta())
    }
}

impl PartialEq for Release {
    fn eq(&self, other: &Self) -> bool {
        self.version == other.version
    }
}

impl fmt::Debug for Release {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.version)
    }
}
