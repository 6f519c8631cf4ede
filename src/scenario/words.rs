//! Several objects in a sentence.

use crate::cluster::{Key, Store};
use crate::report::{count_of, listing};
use crate::schema::kinds::Kind;

const FEW_KINDS: usize = 4;

/// `Pod a, Pod b and Service web`. Empty for none.
pub fn labels(store: &Store, keys: &[Key]) -> String {
    if keys.is_empty() { String::new() } else { listing(&keys.iter().map(|key| store.label(*key)).collect::<Vec<_>>()) }
}

/// `Deployment web, 12 Pods and Service web`: no kind is left out. Empty for none.
pub fn by_kind(store: &Store, keys: impl Iterator<Item = Key>) -> String {
    let mut kinds: Vec<(&Kind, Vec<Key>)> = Vec::new();
    for key in keys {
        let kind = &*store.identity(key).kind;
        match kinds.iter_mut().find(|(known, _)| known.qualified == kind.qualified) {
            Some((_, keys)) => keys.push(key),
            None => kinds.push((kind, vec![key])),
        }
    }
    let most_named = if kinds.len() > FEW_KINDS { 1 } else { 2 };
    let names = kinds.iter().flat_map(|(kind, keys)| match keys.len() {
        few if few <= most_named => keys.iter().map(|key| store.label(*key)).collect(),
        many => vec![count_of(many, &kind.name, &plural(kind))],
    });
    let names: Vec<_> = names.collect();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// `NetworkPolicies`: the resource's name with the kind's capitals.
pub fn plural(kind: &Kind) -> String {
    let mut capitals = kind.name.chars();
    kind.plural
        .chars()
        .map(|letter| capitals.next().filter(|own| own.eq_ignore_ascii_case(&letter)).unwrap_or(letter))
        .collect()
}
