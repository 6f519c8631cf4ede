//! The versions of a CustomResourceDefinition.

use crate::value::{Value, items_of, text_of};
use std::cmp::Reverse;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Maturity {
    Alpha,
    Beta,
    Stable,
}

/// What a name such as `v2beta1` says. The fields are in the order of their weight.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    maturity: Maturity,
    major: u64,
    minor: u64,
}

fn rank(name: &str) -> Option<Rank> {
    let numbers = name.strip_prefix('v')?;
    for (word, maturity) in [("alpha", Maturity::Alpha), ("beta", Maturity::Beta)] {
        if let Some((major, minor)) = numbers.split_once(word) {
            return Some(Rank { maturity, major: major.parse().ok()?, minor: minor.parse().ok()? });
        }
    }
    Some(Rank { maturity: Maturity::Stable, major: numbers.parse().ok()?, minor: 0 })
}

/// Kubernetes' order: by rank, and last any other name, alphabetically.
fn priority(version: &Value) -> (Option<Rank>, Reverse<&str>) {
    let name = text_of(&version["name"]);
    (rank(name), Reverse(name))
}

pub(super) fn is_served(version: &Value) -> bool {
    version["served"] != false
}

pub fn served(crd: &Value) -> impl Iterator<Item = &Value> {
    items_of(&crd["spec"]["versions"]).iter().filter(|version| is_served(version))
}

/// The one that kubectl uses when a command names none.
pub fn preferred(crd: &Value) -> Option<&Value> {
    served(crd).max_by_key(|version| priority(version))
}

pub fn is_established(crd: &Value) -> bool {
    let conditions = items_of(&crd["status"]["conditions"]);
    conditions.iter().any(|condition| condition["type"] == "Established" && condition["status"] == "True")
}

/// Its `clientConfig`.
pub fn conversion_webhook(crd: &Value) -> Option<&Value> {
    let conversion = &crd["spec"]["conversion"];
    (conversion["strategy"] == "Webhook").then(|| &conversion["webhook"]["clientConfig"])
}

/// The Warning header of every answer in that version.
pub fn deprecation(crd: &Value, version: &Value) -> Option<String> {
    if version["deprecated"] != true {
        return None;
    }
    if let Some(own) = version["deprecationWarning"].as_str() {
        return Some(own.into());
    }
    let warning = format!("{} is deprecated", label(crd, version));
    let successors = served(crd).filter(|other| other["deprecated"] != true && priority(other) > priority(version));
    Some(match successors.max_by_key(|other| priority(other)) {
        Some(best) => format!("{warning}; use {}", label(crd, best)),
        None => warning,
    })
}

/// `example.com/v1 Widget`
fn label(crd: &Value, version: &Value) -> String {
    let spec = &crd["spec"];
    format!("{}/{} {}", text_of(&spec["group"]), text_of(&version["name"]), text_of(&spec["names"]["kind"]))
}
