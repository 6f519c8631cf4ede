//! A StorageClass.

use super::rules::{Deferred, KindRules};
use crate::server::validation::FaultKind;
use crate::server::validation::formats::names::qualified_name;
use crate::server::validation::node::Node;
use crate::server::validation::pod::old_node_label;
use crate::value::edit::fill;
use std::collections::{BTreeMap, BTreeSet, HashSet};

const MAX_PARAMETERS: usize = 512;

pub const RULES: KindRules = KindRules {
    recreation: |_, _| "Create another class, or delete this one and create it again, which leaves existing volumes alone.",
    defaults: |class| {
        fill(class, "reclaimPolicy", "Delete");
        fill(class, "volumeBindingMode", "Immediate");
    },
    check,
    deferred: Deferred::Main,
    returns_deleted: true,
    ..KindRules::MODELLED
};

fn check(class: Node) {
    let provisioner = class.get("provisioner");
    provisioner.require_format(|name| qualified_name(&name.to_ascii_lowercase()));
    if !class.text_at("reclaimPolicy").is_empty() {
        class.get("reclaimPolicy").one_of(&["Delete", "Retain"]);
    }
    class.get("volumeBindingMode").one_of(&["Immediate", "WaitForFirstConsumer"]);
    for field in ["parameters", "provisioner", "reclaimPolicy"].into_iter().filter(|field| class.get(field).changed()) {
        class.get(field).forbidden(&format!("updates to {field} are forbidden."));
    }
    class.get("volumeBindingMode").immutable();
    check_parameters(class.get("parameters"));
    check_topologies(class.get("allowedTopologies"));
}

fn check_parameters(parameters: Node) {
    if parameters.entries().count() > MAX_PARAMETERS {
        parameters.too_long(MAX_PARAMETERS);
    } else if parameters.key("").is_set() {
        parameters.invalid_as("".into(), "field can not be empty.");
    }
}

fn check_topologies(terms: Node) {
    // The server takes an empty term for a repeat.
    let mut seen = BTreeSet::from([BTreeMap::new()]);
    for term in terms.items() {
        let requirements = term.get("matchLabelExpressions");
        let mut allowed = BTreeMap::new();
        for requirement in requirements.items() {
            let key = requirement.get("key");
            let values = check_values(requirement.get("values"));
            key.conforms(qualified_name);
            if allowed.insert(key.text().to_owned(), values).is_some() {
                key.duplicate();
            }
            if let Some(warning) = old_node_label(key.text()) {
                key.warn(&warning);
            }
        }
        if !seen.insert(allowed) {
            requirements.report(FaultKind::Duplicate, Some("".into()), "");
        }
    }
}

fn check_values(values: Node) -> BTreeSet<String> {
    if values.len() == 0 {
        values.required("");
    }
    let mut seen = HashSet::new();
    for value in values.items() {
        value.unique(&mut seen);
    }
    seen.into_iter().collect()
}
