//! A Namespace.

use super::rules::{Deferred, DeleteStrategy, KindRules, Selectable};
use crate::server::validation::formats::names::{dns_label, qualified_name};
use crate::server::validation::metadata::check_finalizer_domain;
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
    check,
    deferred: Deferred::All,
    ..KindRules::MODELLED
};

fn default_namespace(namespace: &mut Value) {
    if let Some(name) = namespace["metadata"].get("name").cloned() {
        put_in(namespace, "metadata.labels", "kubernetes.io/metadata.name", name);
    }
    fill(namespace, "status.phase", "Active");
}

fn check(namespace: Node) {
    for finalizer in namespace.get("spec.finalizers").items().map(Node::unnamed) {
        finalizer.conforms(qualified_name);
        check_finalizer_domain(finalizer);
    }
}

fn check_phase(status: Node) {
    let phase = status.get("phase").named("Phase");
    match (get(status.object(), "metadata.deletionTimestamp").is_null(), phase.text()) {
        (true, "Active") | (false, "Terminating") => {}
        (true, _) => phase.invalid("may only be 'Active' if `deletionTimestamp` is empty"),
        (false, _) => phase.invalid("may only be 'Terminating' if `deletionTimestamp` is not empty"),
    }
}
