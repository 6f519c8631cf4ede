//! Entries that assume the default release.

use super::definition::Definition;
use super::kinds::{Kind, Kinds};
use super::layout::Layout;
use super::release::Release;
use super::shape::Shape;
use super::types::Type;
use crate::value::{Value, text_of};
use std::sync::LazyLock;

pub const KUBERNETES_VERSION: &str = "1.34";

#[derive(Debug)]
pub struct Resource {
    pub api_version: &'static str,
    pub kind: &'static str,
    pub plural: &'static str,
    pub namespaced: bool,
    pub has_status: bool,
    pub has_scale: bool,
    pub served: bool,
    pub root: Type,
    record: &'static Kind,
}

impl Resource {
    pub fn group(&self) -> &'static str {
        super::api_version::group_of(self.api_version)
    }

    pub fn version(&self) -> &'static str {
        super::api_version::version_of(self.api_version)
    }
}

pub fn resources() -> &'static [Resource] {
    static RESOURCES: LazyLock<Vec<Resource>> = LazyLock::new(|| {
        let mut resources = Vec::new();
        for kind in Release::default_release().kinds() {
            resources.extend(kind.versions.iter().map(|version| Resource {
                api_version: &version.api_version,
                kind: &kind.name,
                plural: &kind.plural,
                namespaced: kind.namespaced,
                has_status: version.has_status,
                has_scale: version.has_scale,
                served: version.is_served,
                root: version.root.clone().unwrap_or(Type::Any),
                record: kind,
            }));
        }
        resources
    });
    &RESOURCES
}

pub fn resource(api_version: &str, kind: &str) -> Option<&'static Resource> {
    resources().iter().find(|resource| resource.kind == kind && resource.api_version == api_version)
}

pub fn resource_of(object: &Value) -> Option<&'static Resource> {
    resource(text_of(&object["apiVersion"]), text_of(&object["kind"]))
}

pub fn is_builtin_group(group: &str) -> bool {
    Release::default_release().is_builtin_group(group)
}

impl Kind {
    pub fn builtin(resource: &Resource) -> Self {
        Self { api_version: resource.api_version.into(), ..resource.record.clone() }
    }

    pub fn guessed(api_version: &str, name: &str, namespaced: bool) -> Self {
        Release::default_release().guess_kind(api_version, name, namespaced)
    }
}

impl Kinds {
    pub fn builtin() -> Self {
        Release::default_release().served_kinds()
    }
}

impl<'a> Shape<'a> {
    pub fn of(document: &Value, definition: Option<&'a Definition>) -> Self {
        Release::default_release().shape_of(document, definition)
    }
}

impl<'a> Layout<'a> {
    pub fn of(object: &Value, definition: Option<&'a Definition>) -> Self {
        Release::default_release().layout_of(object, definition)
    }

    pub fn of_object(shape: Shape<'a>) -> Self {
        Release::default_release().object_layout(shape)
    }
}
