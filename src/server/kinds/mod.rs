//! What each built-in kind adds to the pipeline. A new kind is one file and one line of `KINDS`.

use super::formats::{Format, names};
use super::node::Node;
use crate::value::Value;

const KINDS: &[(&str, &str, &Kind)] = &[];

pub struct Kind {
    pub name: Format,
    pub generation: Generation,
    pub finalizers: Finalizers,
    pub versioning: Versioning,
    pub status_writes: StatusWrites,
    /// Runs whenever the server reads an object, stored ones included.
    pub defaults: fn(&mut Value),
    /// Moves a write-only field to where it is stored.
    pub convert: fn(&mut Value),
    /// What the server itself sets, keeps or clears. The second argument is the stored object of an update.
    pub prepare: fn(&mut Value, Option<&Value>),
    pub prepare_status: fn(&mut Value, &Value),
    /// Validation and warnings, given the whole object.
    pub check: fn(Node),
    /// The same for the status endpoint, given `status`.
    pub check_status: fn(Node),
    /// A warning that comes with every answer.
    pub deprecation: Option<&'static str>,
    /// The kind's rules that we do not have.
    pub unchecked: &'static [&'static str],
    pub unchecked_status: &'static [&'static str],
}

/// What raises `metadata.generation`.
#[derive(Clone, Copy)]
pub enum Generation {
    None,
    Follows(&'static [&'static str]),
    /// A new object has no generation yet.
    FollowsFromZero(&'static [&'static str]),
    /// Any change outside `metadata`.
    FollowsContent,
}

impl Generation {
    const SPEC: Self = Self::Follows(&["spec"]);

    pub fn starts_at_one(self) -> bool {
        matches!(self, Self::Follows(_) | Self::FollowsContent)
    }
}

/// Whether a finalizer's name needs a domain.
#[derive(Clone, Copy)]
pub enum Finalizers {
    Qualified,
    PreferQualified,
    Any,
}

/// Whether an update must carry a `resourceVersion`.
#[derive(Clone, Copy, PartialEq)]
pub enum Versioning {
    Optional,
    Required,
}

/// What the status endpoint stores. For most kinds that includes labels and annotations.
#[derive(Clone, Copy)]
pub enum StatusWrites {
    AllBut(&'static [&'static str]),
    OnlyStatus,
}

impl Kind {
    pub const PLAIN: Self = Self {
        name: names::subdomain,
        generation: Generation::None,
        finalizers: Finalizers::Qualified,
        versioning: Versioning::Optional,
        status_writes: StatusWrites::AllBut(&["spec"]),
        defaults: |_| {},
        convert: |_| {},
        prepare: |_, _| {},
        prepare_status: |_, _| {},
        check: |_| {},
        check_status: |_| {},
        deprecation: None,
        unchecked: &["this kind's own defaults, validation and immutable fields"],
        unchecked_status: &["this kind's own rules for `status`"],
    };
}

pub fn rules_of(group: &str, kind: &str) -> &'static Kind {
    let short_group = group.split('.').next().unwrap_or_default();
    let found = KINDS.iter().find(|known| (known.0, known.1) == (short_group, kind));
    found.map_or(&Kind::PLAIN, |known| known.2)
}
