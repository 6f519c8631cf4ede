//! A Namespace.

use super::rules::{DeleteStrategy, KindRules, Selectable};
use crate::server::validation::formats::names::dns_label;
use crate::server::validation::node::Node;
use crate::value::Value;
use crate::value::edit::{copy, fill, get, include, put_in};

pub const RULES: KindRules = KindRules {
    name: dns_label,
    defaults: default_namespace,
    prepare: |namespace, old| match old {
        // Only the `finalize` endpoint edits this list.
        Some(old) => copy(namespace, "spec.finalizers", old),
        None => include(namespace, "spec.finalizers", "kubernetes".into()),
    },
    check_status: check_phase,
    delete: DeleteStrategy::Namespace,
    selectable: &[Selectable::text("status.phase")],
    ..KindRules::MODELLED
};

fn default_namespace(namespace: &mut Value) {
    if let Some(name) = namespace["metadata"].get("name").cloned() {
        put_in(namespace, "metadata.labels", "kubernetes.io/metadata.name", name);
    }
    fill(namespace, "status.phase", "Active");
}

fn check_phase(status: Node) {
    let phase = status.get("phase").named("Phase");
    match (get(status.object(), "metadata.deletionTimestamp").is_null(), phase.text()) {
        (true, "Active") | (false, "Terminating") => {}
        (true, _) => phase.invalid("may only be 'Active' if `deletionTimestamp` is empty"),
        (false, _) => phase.invalid("may only be 'Terminating' if `deletionTimestamp` is not empty"),
    }
}
