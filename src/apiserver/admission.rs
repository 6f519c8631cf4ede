//! The refusals and defaults that depend on what else is stored.

use super::object::{Identity, Object};
use super::store::{Key, Store};
use crate::controllers::workloads::workload::{controller_of, objects_wanted, pods_wanted};
use crate::report::too_many_objects;
use crate::schema::kinds::{CLAIM, NAMESPACE, STORAGE_CLASS};
use crate::server::validation::claim::CLASS_ANNOTATION;
use crate::server::{Cause, Refusal};
use crate::value::edit::fill;
use crate::value::{MAX_OBJECTS, Value, go_quote, text_of};
use std::cmp::Reverse;
use std::sync::Arc;

/// `deployments.apps "web"`
fn subject(identity: &Identity) -> String {
    format!("{} {}", identity.kind.resource(), go_quote(&identity.name))
}

pub fn find<'a>(store: &'a Store, identity: &Identity) -> Result<(Key, &'a Arc<Object>), Refusal> {
    let key = store.place(identity).filter(|_| store.serves(&identity.kind));
    let found = key.and_then(|key| Some((key, store.get(key)?)));
    found.ok_or_else(|| Refusal::new(404, format!("{} not found", subject(identity)), Cause::NotFound))
}

/// Every write but a DELETE needs the object's Namespace, which is returned.
pub fn namespace<'a>(store: &'a Store, identity: &Identity) -> Result<Option<&'a Arc<Object>>, Refusal> {
    if !identity.kind.namespaced {
        return Ok(None);
    }
    let missing = || {
        Refusal::new(404, format!("namespaces {} not found", go_quote(&identity.namespace)), Cause::NamespaceNotFound)
    };
    store.find_builtin(NAMESPACE, "", &identity.namespace).map(|(_, namespace)| Some(namespace)).ok_or_else(missing)
}

pub fn creation(store: &Store, identity: &Identity) -> Result<(), Refusal> {
    let forbid =
        |why: &str| Err(Refusal::new(403, format!("{} is forbidden: {why}", subject(identity)), Cause::Forbidden));
    if namespace(store, identity)?.is_some_and(|namespace| namespace.is_terminating()) {
        let namespace = &identity.namespace;
        return forbid(&format!(
            "unable to create new content in namespace {namespace} because it is being terminated"
        ));
    }
    if store.definition_of(&identity.kind).is_some_and(|(_, crd)| crd.is_terminating()) {
        return forbid("create not allowed while custom resource definition is terminating");
    }
    if store.keys().len() >= MAX_OBJECTS {
        return Err(Refusal::new(507, too_many_objects().message, Cause::TooManyObjects));
    }
    Ok(())
}

/// A new claim that names no class gets the default one, and the newest of several.
pub fn default_class(store: &Store, identity: &Identity, object: &mut Value) {
    if !identity.kind.is(CLAIM) || object["metadata"]["annotations"].get(CLASS_ANNOTATION).is_some() {
        return;
    }
    let marks = ["storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class"];
    let classes = store.all_of(STORAGE_CLASS).map(|(_, class)| class);
    let defaults = classes.filter(|class| marks.iter().any(|mark| class.annotations()[mark] == "true"));
    let dated =
        defaults.map(|class| ["creationTimestamp", "name"].map(|field| text_of(&class.body["metadata"][field])));
    if let Some([_, name]) = dated.max_by_key(|[created, name]| (*created, Reverse(*name))) {
        fill(object, "spec.storageClassName", name);
    }
}

/// With the controllers running, a workload that asks for too many Pods is refused before any is made.
pub fn room(store: &Store, identity: &Identity, old: Option<&Object>, new: &Object) -> Result<(), Refusal> {
    let wanted = |workload: &Object| objects_wanted(&workload.body["spec"]);
    let more = wanted(new) - old.map_or(0, wanted);
    if controller_of(&identity.kind).is_none() || more <= 0 || more <= MAX_OBJECTS as i64 - store.keys().len() as i64 {
        return Ok(());
    }
    let message = format!(
        "{} asks for {} Pods, which takes the cluster past kubedry's limit of 200,000 objects.",
        identity.label(),
        pods_wanted(&new.body["spec"])
    );
    Err(Refusal::new(507, message, Cause::TooManyObjects))
}

/// Storage finds this out, so it comes after validation.
pub fn vacancy(store: &Store, identity: &Identity) -> Result<(), Refusal> {
    let Some(namesake) = store.place(identity).and_then(|key| store.get(key)) else { return Ok(()) };
    let state = if namesake.is_terminating() { "object is being deleted: " } else { "" };
    Err(Refusal::new(409, format!("{state}{} already exists", subject(identity)), Cause::AlreadyExists))
}
