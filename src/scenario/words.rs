//! Several objects in a sentence.

use crate::apiserver::{Key, Store};
use crate::report::{count_of, listing};
use crate::schema::kinds::Kind;

const FEW_KINDS: usize = 4;

/// `Pod a, Pod b and Service web`. Empty for none.
pub fn labels(store: &Store, keys: &[Key]) -> String {
    if keys.is_empty() {
        return String::new();
    }
    let labels: Vec<String> = keys.iter().map(|key| store.label(*key)).collect();
    listing(&labels)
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
    let mut names = Vec::new();
    for (kind, keys) in kinds {
        if keys.len() <= most_named {
            names.extend(keys.iter().map(|key| store.label(*key)));
        } else {
            names.push(count_of(keys.len(), &kind.name, &plural(kind)));
        }
    }
    match names.as_slice() {
        [] | [_] => names.concat(),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// `NetworkPolicies`: the resource's name with the kind's capitals.
pub fn plural(kind: &Kind) -> String {
    let mut singular = kind.name.chars();
    let with_case = |letter: char| match singular.next() {
        Some(cased) if cased.eq_ignore_ascii_case(&letter) => cased,
        _ => letter,
    };
    kind.plural.chars().map(with_case).collect()
}
