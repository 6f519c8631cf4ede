//! The choices that a paste is loaded with.

use crate::schema::Release;

/// What to make of an owner that is referred to, but not pasted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MissingOwners {
    /// It exists, so that a partial paste does not look like a mass deletion.
    #[default]
    Present,
    /// It was deleted.
    Gone,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LoadOptions {
    /// By default, the one that the objects show.
    pub release: Option<&'static Release>,
    pub missing_owners: MissingOwners,
    /// Whether the objects are all that the cluster holds. By default they are if there are none.
    pub complete: Option<bool>,
}
