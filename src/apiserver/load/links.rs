//! Gives manifests their uids, and completes the owner references that people write by kind and name alone.

use super::entries::Entry;
use super::warnings::{Topic, Warnings};
use crate::apiserver::names::fresh_uid;
use crate::apiserver::object::Identity;
use crate::apiserver::store::{Key, Store};
use crate::schema::kinds::Kind;
use crate::value::edit::put_in_order;
use crate::value::{Value, items_of, text_of};
use std::collections::HashSet;
use std::sync::Arc;

/// `entries` are in the order of their keys.
pub(super) fn link(entries: &mut [Entry], store: &Store, warnings: &mut Warnings) {
    adopt_uids(entries, store, warnings);
    for entry in entries.iter_mut().filter(|entry| entry.uid.is_empty()) {
        entry.uid = fresh_uid(store, store.identity(entry.key));
    }
    let uids: Vec<_> = entries.iter().map(|entry| entry.uid.clone()).collect();
    for Entry { source, key, .. } in entries {
        let references = source.value.pointer_mut("/metadata/ownerReferences").and_then(Value::as_array_mut);
        for reference in references.into_iter().flatten() {
            complete(reference, *key, &uids, store, warnings);
        }
    }
}

/// A manifest without a uid, pasted beside real dependents, is meant to be their owner.
fn adopt_uids(entries: &mut [Entry], store: &Store, warnings: &mut Warnings) {
    if entries.iter().all(|entry| !entry.uid.is_empty()) {
        return;
    }
    let mut taken: HashSet<String> = entries.iter().map(|entry| entry.uid.clone()).collect();
    let mut claims = Vec::new();
    for entry in entries.iter() {
        for reference in items_of(&entry.source.value["metadata"]["ownerReferences"]) {
            let owner = store.place(&named_by(reference, entry.key, store));
            claims.extend(owner.zip(reference["uid"].as_str().filter(|uid| !uid.is_empty()).map(String::from)));
        }
    }
    for (owner, uid) in claims {
        if let Some(entry) = entries.get_mut(owner.index()).filter(|entry| entry.uid.is_empty())
            && taken.insert(uid.clone())
        {
            entry.uid = uid;
            warnings.add(Topic::Linked, Some(owner), || {
                format!(
                    "{} has no uid, so it takes the one that its dependents name. Created anew in a real cluster, it \
                     would get another, and they would be collected.",
                    store.label(owner)
                )
            });
        }
    }
}

fn complete(reference: &mut Value, dependent: Key, uids: &[String], store: &Store, warnings: &mut Warnings) {
    let lacks = |field| text_of(&reference[field]).is_empty();
    let (lacks_uid, lacks_version) = (lacks("uid"), lacks("apiVersion"));
    if !lacks_uid && !lacks_version {
        return;
    }
    let owner = named_by(reference, dependent, store);
    let Some(fields) = reference.as_object_mut() else { return };
    if lacks_version {
        put_in_order(fields, "apiVersion", Some(owner.kind.api_version.as_str().into()));
    }
    if lacks_uid {
        let pasted = store.place(&owner).and_then(|key| uids.get(key.index()).cloned());
        put_in_order(fields, "uid", Some(pasted.unwrap_or_else(|| fresh_uid(store, &owner)).into()));
    }
    warnings.add(Topic::Linked, Some(dependent), || {
        let field = if lacks_uid { "uid" } else { "apiVersion" };
        format!(
            "{} names {} without `{field}`, so it is linked by kind and name. A real cluster needs the field.",
            store.label(dependent),
            owner.label()
        )
    });
}

fn named_by(reference: &Value, dependent: Key, store: &Store) -> Identity {
    let (api_version, name) = (text_of(&reference["apiVersion"]), text_of(&reference["kind"]));
    let known = match api_version {
        "" => store.kinds.iter().find(|kind| kind.name == name),
        _ => store.kinds.of_owner(reference),
    };
    let dependent = store.identity(dependent);
    let guess = || {
        Kind::guessed(
            if api_version.is_empty() { "example.com/v1" } else { api_version },
            name,
            dependent.kind.namespaced,
        )
    };
    Identity::new(
        &known.cloned().unwrap_or_else(|| Arc::new(guess())),
        &dependent.namespace,
        text_of(&reference["name"]),
    )
}
