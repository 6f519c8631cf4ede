//! A ServiceAccount.

use super::rules::{Deferred, KindRules};
use crate::server::validation::node::Node;
use crate::value::edit::each;

pub const RULES: KindRules = KindRules {
    prepare: |account, _| {
        each(account, "secrets[]", &mut |secret| {
            if let Some(reference) = secret.as_object_mut() {
                reference.retain(|field, _| field == "name");
            }
        })
    },
    returns_deleted: true,
    check,
    deferred: Deferred::Main,
    ..KindRules::MODELLED
};

fn check(account: Node) {
    let annotations = account.get("metadata.annotations");
    let enforcement = annotations.key("kubernetes.io/enforce-mountable-secrets");
    if enforcement.is_set() && enforcement.old().is_null() {
        enforcement.warn("deprecated in v1.32+; prefer separate namespaces to isolate access to mounted secrets");
    }
}
