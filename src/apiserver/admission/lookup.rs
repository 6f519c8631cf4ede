//! The objects that admission looks up for a request, in a store that may be only part of its cluster.

use super::plugin::Attributes;
use crate::apiserver::object::{Identity, Object};
use crate::apiserver::store::Store;
use crate::report::code;
use crate::schema::kinds::NAMESPACE;
use crate::shell::quote;
use crate::value::Value;
use crate::value::edit::text_at;
use std::cmp::Reverse;

pub enum Lookup<'a> {
    Found(&'a Value),
    Absent,
    /// It is taken to exist, and nothing else is known of it.
    Unpasted,
}

/// In the request's namespace, if the kind has one.
pub fn look_up<'a>(attributes: &Attributes<'a>, kind: (&str, &str), name: &str) -> Lookup<'a> {
    let store = attributes.store();
    let Some(kind) = store.kinds.find(kind) else { return Lookup::Unpasted };
    let identity = Identity::new(kind, &attributes.identity.namespace, name);
    match store.find(kind, &identity.namespace, name) {
        Some((_, object)) if object.is_ghost() => Lookup::Unpasted,
        Some((_, object)) => Lookup::Found(&object.body),
        None if attributes.server.store().is_known_absent(&identity) => Lookup::Absent,
        None if is_new_namespace(store, &identity.namespace) => Lookup::Absent,
        None => Lookup::Unpasted,
    }
}

/// A Namespace that a request has created holds nothing that the store lacks.
pub fn is_new_namespace(store: &Store, name: &str) -> bool {
    store.find_builtin(NAMESPACE, "", name).is_some_and(|(key, _)| store.was_created_by_request(key))
}

/// The name of the newest class that has one of these annotations.
pub fn default_class<'a>(store: &'a Store, kind: (&str, &str), marks: &[&str]) -> Option<&'a str> {
    let is_default = |class: &Object| marks.iter().any(|mark| class.annotations()[mark] == "true");
    let defaults = store.all_of(kind).filter(|(_, class)| is_default(class));
    let (newest, _) = defaults.max_by_key(|(key, class)| {
        (text_at(&class.body, "metadata.creationTimestamp"), Reverse(&store.identity(*key).name))
    })?;
    Some(&store.identity(newest).name)
}

/// `kubectl VERB kind NAME -n NAMESPACE`, for a built-in kind.
pub fn command_on(verb: &str, identity: &Identity) -> String {
    let command = format!("kubectl {verb} {} {}", identity.kind.name.to_ascii_lowercase(), quote(&identity.name));
    if identity.kind.namespaced { format!("{command} -n {}", quote(&identity.namespace)) } else { command }
}

/// The end of a doubt: the read-only command that settles it.
pub fn settled_by(command: &str) -> String {
    format!("which {} would tell", code(command))
}
