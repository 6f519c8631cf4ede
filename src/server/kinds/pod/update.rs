//! The little that an ordinary update of a Pod may change.

use super::spec::LISTS;
use crate::server::validation::compare::{differences, same};
use crate::server::validation::node::Node;
use crate::value::edit::{clear, copy, each, empty_map, fill, text_at};
use crate::value::{Value, entries_of, items_of, text_of};
use std::collections::HashSet;

pub fn check(spec: Node) {
    for list in LISTS.map(|list| spec.get(list)) {
        if list.len() != items_of(list.old()).len() {
            return list.forbidden("pod updates may not add or remove containers");
        }
    }
    let deadline = spec.get("activeDeadlineSeconds");
    match (deadline.value.as_i64(), deadline.old().as_i64()) {
        (Some(new), _) if i32::try_from(new).is_err() || new < 0 => return deadline.between(0, i32::MAX.into()),
        (Some(new), Some(old)) if new > old => return deadline.invalid("must be less than or equal to previous value"),
        (None, Some(_)) => deadline.invalid_as(Value::Null, "must not update from a positive integer to nil value"),
        _ => {}
    }
    check_tolerations_kept(spec.get("tolerations"));
    let gates = spec.get("schedulingGates");
    let old_gates: HashSet<_> = items_of(gates.old()).iter().map(|gate| text_of(&gate["name"])).collect();
    for gate in gates.items().filter(|gate| !old_gates.contains(gate.text_at("name"))) {
        let rule = format!("only deletion is allowed, but found new scheduling gate '{}'", gate.text_at("name"));
        gate.get("name").forbidden(&rule);
    }
    if !old_gates.is_empty() {
        check_narrowing(spec);
    }
    let new = fixed_part(spec.value, spec.old());
    let old = fixed_part(spec.old(), spec.old());
    if !same(&new, &old)
        && let Some(place) = differences(&new, &old).first()
    {
        let rule = "pod updates may not change fields other than `spec.containers[*].image`,\
            `spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing \
            tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)";
        spec.forbidden_for(place, rule);
    }
}

/// A spec without what an update may change.
fn fixed_part(spec: &Value, old: &Value) -> Value {
    let mut spec = spec.clone();
    for list in ["containers[]", "initContainers[]"] {
        each(&mut spec, list, &mut |container| clear(container, "image"));
    }
    for field in ["activeDeadlineSeconds", "schedulingGates", "tolerations"] {
        clear(&mut spec, field);
    }
    if !old["schedulingGates"].is_null() {
        copy(&mut spec, "nodeSelector", old);
        clear(&mut spec, "affinity.nodeAffinity");
        fill(&mut spec, "affinity", empty_map());
    }
    spec
}

fn check_tolerations_kept(tolerations: Node) {
    let identity =
        |toleration: &Value| ["key", "operator", "value", "effect"].map(|field| text_at(toleration, field)).join("\n");
    let kept: HashSet<_> = items_of(tolerations.value).iter().map(identity).collect();
    if !items_of(tolerations.old()).iter().all(|old| kept.contains(&identity(old))) {
        tolerations.forbidden("existing toleration can not be modified except its tolerationSeconds");
    }
}

/// While a Pod is gated, the choice of nodes may get narrower.
fn check_narrowing(spec: Node) {
    let selector = spec.get("nodeSelector");
    if entries_of(selector.old()).any(|(key, old)| selector.value[key] != *old) {
        let rule = "only additions to spec.nodeSelector are allowed (no mutations or deletions)";
        selector.invalid_as(selector.value.clone(), rule);
    }
    let terms = spec.get("affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms");
    if !terms.old().is_null() && terms.len() != items_of(terms.old()).len() {
        let rule = "no additions/deletions to non-empty NodeSelectorTerms list are allowed";
        return terms.invalid_as(terms.value.clone(), rule);
    }
    for term in terms.items().filter(|term| !term.old().is_null()) {
        let extends = |field| items_of(&term.value[field]).starts_with(items_of(&term.old()[field]));
        if !extends("matchExpressions") || !extends("matchFields") {
            term.invalid("only additions are allowed (no mutations or deletions)");
        }
    }
}
