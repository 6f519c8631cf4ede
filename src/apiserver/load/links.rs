//! Gives manifests their uids, and completes the owner references that people write by kind and name alone.

use super::placing::PastedObject;
use super::warnings::{Topic, Warnings};
use crate::apiserver::names::fresh_uid;
use crate::apiserver::object::Identity;
use crate::apiserver::store::{Key, Store};
use crate::value::edit::put_in_order;
use crate::value::{Value, items_of, text_of};
use std::collections::HashSet;
use std::sync::Arc;

/// `objects` are in the order of their keys.
pub(super) fn link(objects: &mut [PastedObject], store: &Store, warnings: &mut Warnings) {
    adopt_uids(objects, store, warnings);
    for object in objects.iter_mut().filter(|object| object.uid.is_empty()) {
        object.uid = fresh_uid(store, store.identity(object.key));
    }
    let uids: Vec<_> = objects.iter().map(|object| object.uid.clone()).collect();
    for PastedObject { source, key, .. } in objects {
        let references = source.value.pointer_mut("/metadata/ownerReferences").and_then(Value::as_array_mut);
        for reference in references.into_iter().flatten() {
            complete(reference, *key, &uids, store, warnings);
        }
    }
}

/// A manifest without a uid, pasted beside real dependents, is meant to be their owner.
fn adopt_uids(objects: &mut [PastedObject], store: &Store, warnings: &mut Warnings) {
    if objects.iter().all(|object| !object.uid.is_empty()) {
        return;
    }
    let mut taken: HashSet<String> = objects.iter().map(|object| object.uid.clone()).collect();
    let mut claims = Vec::new();
    for object in objects.iter() {
        for reference in items_of(&object.source.value["metadata"]["ownerReferences"]) {
            let Some(owner) = store.place(&named_by(reference, object.key, store)) else { continue };
            let uid = text_of(&reference["uid"]);
            if !uid.is_empty() {
                claims.push((owner, uid.to_owned()));
            }
        }
    }
    for (owner, uid) in claims {
        if let Some(object) = objects.get_mut(owner.index()).filter(|object| object.uid.is_empty())
            && taken.insert(uid.clone())
        {
            object.uid = uid;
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
    let lacks_uid = lacks("uid");
    let lacks_version = lacks("apiVersion");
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
    let api_version = text_of(&reference["apiVersion"]);
    let name = text_of(&reference["kind"]);
    let dependent = store.identity(dependent);
    let known = match api_version {
        "" => store.kinds.iter().find(|kind| kind.name == name),
        _ => store.kinds.of_owner(reference),
    };
    let kind = known.cloned().unwrap_or_else(|| {
        let api_version = if api_version.is_empty() { "example.com/v1" } else { api_version };
        Arc::new(store.release().guess_kind(api_version, name, dependent.kind.namespaced))
    });
    Identity::new(&kind, &dependent.namespace, text_of(&reference["name"]))
}
