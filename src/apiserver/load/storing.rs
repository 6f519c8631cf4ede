//! Puts pasted objects in the store: real output as it is, and a manifest as the server would create it.

use super::placing::{PastedObject, is_from_cluster};
use super::warnings::{Topic, Warnings};
use crate::apiserver::object::{Object, Origin};
use crate::apiserver::state::ApiServer;
use crate::schema::kinds::{DEFINITION, NAMESPACE};
use crate::server::verbs::delete::Lifecycle;
use crate::value::edit::put_in_order;
use crate::value::{Value, entries_of};
use std::sync::Arc;

pub fn store_all(server: &mut ApiServer, objects: Vec<PastedObject>, warnings: &mut Warnings) {
    // Definitions go first, since creating a custom resource reads its schema.
    let (definitions, others): (Vec<_>, Vec<_>) =
        objects.into_iter().partition(|pasted| server.store.identity(pasted.key).kind.is(DEFINITION));
    for pasted in definitions.into_iter().chain(others) {
        let key = pasted.key;
        let object = if is_from_cluster(&pasted.source.value) {
            Object::new(pasted.source.value, Origin::Given)
        } else {
            let created = create(server, pasted, warnings);
            server.version = server.next_version();
            created
        };
        // Of two definitions of one kind, the established one counts.
        if object.has_condition("Established") && server.store.identity(key).kind.is(DEFINITION) {
            server.store.learn_kind(&object.body);
        }
        server.store.put(key, Some(object));
    }
}

/// A manifest that shows a status or a deletion under way keeps them: they are part of the scene.
fn create(server: &ApiServer, pasted: PastedObject, warnings: &mut Warnings) -> Object {
    let identity = server.store.identity(pasted.key);
    let mut manifest = pasted.source.value;
    let status = manifest.get_mut("status").map(Value::take).unwrap_or_default();
    let written = Lifecycle::read(&manifest["metadata"]);
    let spec_finalizers = manifest["spec"].get("finalizers").cloned();
    let (created, refusal) = server.make(manifest, identity, &pasted.uid);
    if let Some(refusal) = refusal {
        warnings.add(Topic::Refused, Some(pasted.key), || {
            format!("{} is used as it is, but a real cluster would refuse it: {}", identity.label(), refusal.message)
        });
    }
    let mut object = Object::new(created, Origin::Given);
    if entries_of(&status).next().is_some()
        && let Some(fields) = Arc::make_mut(&mut object.body).as_object_mut()
    {
        put_in_order(fields, "status", Some(status));
    }
    if !written.is_terminating() {
        return object;
    }
    object.lifecycle = Lifecycle { generation: object.lifecycle.generation, ..written };
    if identity.kind.is(NAMESPACE) {
        object.set_field("status", "phase", "Terminating".into());
        if let Some(finalizers) = spec_finalizers {
            object.set_field("spec", "finalizers", finalizers);
        }
    }
    object
}
