//! A RuntimeClass.

use super::rules::{Deferred, KindRules, Versioning};
use crate::server::validation::formats::names::dns_label;
use crate::server::validation::metadata::{Finalizers, check_labels};
use crate::server::validation::node::Node;
use crate::server::validation::pod::{check_overhead, check_toleration};
use std::collections::HashSet;

pub const RULES: KindRules = KindRules {
    finalizers: Finalizers::Any,
    versioning: Versioning::Required,
    creates_on_update: true,
    check,
    deferred: Deferred::Main,
    ..KindRules::MODELLED
};

fn check(class: Node) {
    let handler = class.get("handler");
    handler.text_conforms(handler.text(), dns_label);
    handler.immutable();
    check_overhead(class.get("overhead.podFixed").named("overhead"));
    check_labels(class.get("scheduling.nodeSelector"));
    let tolerations = class.get("scheduling.tolerations");
    // The server blames `tolerations.tolerations`.
    tolerations.suffixed("tolerations").items().for_each(check_toleration);
    let mut seen = HashSet::new();
    for toleration in tolerations.items() {
        if !seen.insert(["key", "operator", "value", "effect"].map(|field| toleration.text_at(field).to_owned())) {
            toleration.duplicate();
        }
    }
}
