//! One release of Kubernetes: its kinds, their fields, and its feature gates.

use super::definition::Definition;
use super::gates::Gate;
use super::kinds::{Kind, Kinds, Version};
use super::layout::Layout;
use super::shape::Shape;
use super::table::Table;
use super::types::{Structs, Type};
use crate::value::edit::text_at;
use crate::value::{Value, text_of};
use std::fmt;
use std::sync::{Arc, LazyLock};

/// Its table is read when it is first needed.
pub struct Release {
    /// Such as `1.34`.
    pub version: &'static str,
    gates_on: &'static [Gate],
    kinds: LazyLock<Vec<Arc<Kind>>>,
    structs: Structs,
    object_meta: LazyLock<Type>,
}

static V1_34: Release = Release {
    version: "1.34",
    gates_on: &[],
    kinds: LazyLock::new(|| table_1_34().kinds()),
    structs: LazyLock::new(|| table_1_34().structs()),
    object_meta: LazyLock::new(|| table_1_34().type_named("meta.v1.ObjectMeta")),
};

fn table_1_34() -> Table {
    Table::new(include_str!("builtin.txt"), &V1_34.structs)
}

impl Release {
    /// For the facades to choose. All code below them is handed its release.
    pub fn default_release() -> &'static Self {
        &V1_34
    }

    #[cfg(test)]
    pub fn with_gates(gates_on: &'static [Gate]) -> &'static Self {
        Box::leak(Box::new(Self {
            version: V1_34.version,
            gates_on,
            kinds: LazyLock::new(|| V1_34.kinds.clone()),
            structs: LazyLock::new(Vec::new),
            object_meta: LazyLock::new(|| V1_34.object_meta.clone()),
        }))
    }

    pub fn is_on(&self, gate: Gate) -> bool {
        self.gates_on.contains(&gate)
    }

    /// The built-in kinds, served or not, in the order in which kubectl resolves an ambiguous name.
    pub fn kinds(&self) -> &[Arc<Kind>] {
        &self.kinds
    }

    /// What a cluster with no custom resources knows.
    pub fn served_kinds(&self) -> Kinds {
        self.kinds.iter().filter(|kind| kind.is_served()).cloned().collect()
    }

    /// The built-in kind of that name, if it has that version.
    pub fn kind(&self, api_version: &str, name: &str) -> Option<&Arc<Kind>> {
        self.kinds.iter().find(|kind| kind.name == name && kind.version(api_version).is_some())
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
        group == "extensions" || self.kinds.iter().any(|kind| kind.group() == group)
    }

    /// The type of every object's `metadata`.
    pub fn object_meta(&self) -> &Type {
        &self.object_meta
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
