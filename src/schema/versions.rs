//! The versions of a CustomResourceDefinition.

use crate::value::{Value, items_of, text_of};
use std::cmp::Reverse;

/// Kubernetes' order: stable over beta over alpha, then by number, and last any other name, alphabetically.
fn priority(version: &Value) -> (Option<(u8, u64, u64)>, Reverse<&str>) {
    let name = text_of(&version["name"]);
    let numbered = name.strip_prefix('v').and_then(|numbers| {
        let unstable = |word, level| numbers.split_once(word).map(|(major, minor)| (level, major, minor));
        let (level, major, minor) = unstable("alpha", 0).or(unstable("beta", 1)).unwrap_or((2, numbers, "0"));
        Some((level, major.parse().ok()?, minor.parse().ok()?))
    });
    (numbered, Reverse(name))
}

pub fn served(crd: &Value) -> impl Iterator<Item = &Value> {
    items_of(&crd["spec"]["versions"]).iter().filter(|version| version["served"] != false)
}

/// The one that kubectl uses when a command names none.
pub fn preferred(crd: &Value) -> Option<&Value> {
    served(crd).max_by_key(|version| priority(version))
}

/// The Warning header of every answer in that version.
pub fn deprecation(crd: &Value, version: &Value) -> Option<String> {
    let label = |version: &Value| {
        let spec = &crd["spec"];
        format!("{}/{} {}", text_of(&spec["group"]), text_of(&version["name"]), text_of(&spec["names"]["kind"]))
    };
    let standard = || {
        let successors = served(crd).filter(|other| other["deprecated"] != true && priority(other) > priority(version));
        let advice = successors.max_by_key(|other| priority(other)).map(|best| format!("; use {}", label(best)));
        format!("{} is deprecated{}", label(version), advice.unwrap_or_default())
    };
    (version["deprecated"] == true).then(|| version["deprecationWarning"].as_str().map_or_else(standard, String::from))
}
