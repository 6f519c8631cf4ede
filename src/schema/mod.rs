//! What is known of a kind: its fields, their types and merge rules, and its resource names.

mod builtin;
mod definition;
pub mod kinds;
mod layout;
mod shape;
#[cfg(test)]
mod tests;
pub mod versions;

pub use builtin::{
    Field, Granularity, Resource, Struct, Type, is_builtin_group, object_meta, resource, resource_of, resources,
};
pub use definition::{Definition, Names, ScalePaths};
pub use layout::{Form, Layout};
pub use shape::{Member, Shape};

/// The release of Kubernetes that the table describes and the engines follow.
pub const KUBERNETES_VERSION: &str = "1.34";

/// How a strategic patch treats a field: its `patchStrategy` and `patchMergeKey`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MergeRule<'a> {
    pub strategy: Strategy,
    pub key: Option<&'a str>,
    /// Created patches list the keys to keep, because the field's members are alternatives.
    pub retain_keys: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Strategy {
    /// A map is merged, and a list is replaced.
    #[default]
    Unmarked,
    Merge,
    Replace,
}

impl<'a> MergeRule<'a> {
    fn new<'w>(strategies: impl Iterator<Item = &'w str>, key: Option<&'a str>) -> Self {
        let mut rule = Self { key, ..Self::default() };
        for word in strategies {
            match word.trim() {
                "merge" => rule.strategy = Strategy::Merge,
                "replace" => rule.strategy = Strategy::Replace,
                "retainKeys" => rule.retain_keys = true,
                _ => {}
            }
        }
        rule
    }
}

/// The group of an `apiVersion`; the core group is `""`.
pub fn group_of(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}

/// The version of an `apiVersion`.
pub fn version_of(api_version: &str) -> &str {
    api_version.split_once('/').map_or(api_version, |(_, version)| version)
}

/// The resource name that Kubernetes' own tools guess for a kind whose definition they lack.
pub fn guess_plural(kind: &str) -> String {
    let singular = kind.to_lowercase();
    match singular.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "ch", "sh"].iter().any(|end| singular.ends_with(end)) => singular + "es",
        _ => singular + "s",
    }
}
