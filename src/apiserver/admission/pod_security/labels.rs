//! The standards that a Namespace's labels ask for.

use crate::server::validation::node::Node;
use crate::value::{Value, text_of};
use std::fmt;

pub const ENFORCE: &str = "pod-security.kubernetes.io/enforce";
const WARN: &str = "pod-security.kubernetes.io/warn";
const AUDIT: &str = "pod-security.kubernetes.io/audit";

/// From the most permissive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Privileged,
    Baseline,
    Restricted,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standard {
    pub level: Level,
    /// The 30 of `v1.30`. None for `latest`.
    pub minor: Option<u64>,
}

impl Level {
    fn named(name: &str) -> Option<Self> {
        [Self::Privileged, Self::Baseline, Self::Restricted].into_iter().find(|level| level.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Privileged => "privileged",
            Self::Baseline => "baseline",
            Self::Restricted => "restricted",
        }
    }
}

impl Standard {
    /// A level that cannot be read is the strictest.
    pub fn enforced(labels: &Value) -> Self {
        let level = labels[ENFORCE].as_str().map_or(Some(Level::Privileged), Level::named);
        Self { level: level.unwrap_or(Level::Restricted), minor: minor_of(version_of(labels, ENFORCE)) }
    }

    /// Without a label of its own, it is what is enforced.
    pub fn warned_of(labels: &Value) -> Self {
        let has_own_level = labels.get(WARN).is_some();
        let level = Level::named(text_of(&labels[if has_own_level { WARN } else { ENFORCE }]));
        let mut version = version_of(labels, WARN);
        if version.is_empty() && !has_own_level {
            version = version_of(labels, ENFORCE);
        }
        Self { level: level.unwrap_or(Level::Privileged), minor: minor_of(version) }
    }
}

impl fmt::Display for Standard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.minor {
            Some(minor) => write!(f, "{}:v1.{minor}", self.level.name()),
            None => write!(f, "{}:latest", self.level.name()),
        }
    }
}

fn version_of<'a>(labels: &'a Value, mode: &str) -> &'a str {
    text_of(&labels[format!("{mode}-version")])
}

fn minor_of(version: &str) -> Option<u64> {
    let digits = version.strip_prefix("v1.")?;
    digits.parse().ok().filter(|minor: &u64| minor.to_string() == digits)
}

pub fn check(namespace: Node) {
    let labels = namespace.get("metadata.labels");
    for mode in [ENFORCE, AUDIT, WARN] {
        let level = labels.key(mode);
        if level.is_set() && Level::named(level.text()).is_none() {
            level.invalid("must be one of privileged, baseline, restricted");
        }
        let version_key = format!("{mode}-version");
        let version = labels.key(&version_key);
        if version.is_set() && version.text() != "latest" && minor_of(version.text()).is_none() {
            version.invalid("must be \"latest\" or \"v1.x\"");
        }
    }
}
