//! What the selected object uses, and what uses it. These lines are drawn only around it, so that ownership stays clear.

use super::model::Graph;
use crate::apiserver::uses::{can_be_used, pod_selector};
use crate::apiserver::{Identity, Key, Object};
use crate::page::delete::current_step::CurrentStep;
use crate::schema::kinds::{CLAIM, POD};
use crate::server::validation::selector;
use crate::value::Value;
use crate::value::edit::get;
use std::collections::{BTreeSet, HashMap};

/// Pairs of boxes, the user first.
pub fn around_selection(current: &CurrentStep, graph: &Graph) -> BTreeSet<(usize, usize)> {
    let Some((selected, object)) = current.selected.and_then(|key| Some((key, current.object(key)?))) else {
        return BTreeSet::new();
    };
    let store = current.history.end();
    let identity = store.identity(selected);
    let named_by = |key: Key, object: &Object| -> Vec<Key> {
        store.uses(store.identity(key), object).iter().filter_map(|usage| store.place(&usage.target)).collect()
    };
    let mut pairs: Vec<(Key, Key)> = named_by(selected, object).into_iter().map(|used| (selected, used)).collect();
    let own_selector = pod_selector(identity, object);
    let may_be_named = can_be_used(&identity.kind);
    for key in store.keys() {
        // A workload stands for its Pods, but a StatefulSet does not name the claims that they use.
        let stands_alone = |other: &Object| other.controller().is_none() || identity.kind.is(CLAIM);
        let Some(other) = current.object(key).filter(|other| stands_alone(other)) else { continue };
        let other_identity = store.identity(key);
        let selects = |selector: &Option<Value>, labels: Option<&Value>| {
            other_identity.namespace == identity.namespace
                && selector.as_ref().zip(labels).is_some_and(|(selector, labels)| selector::matches(selector, labels))
        };
        if selects(&own_selector, pod_labels(other_identity, other)) {
            pairs.push((selected, key));
        } else if selects(&pod_selector(other_identity, other), pod_labels(identity, object))
            || (may_be_named && named_by(key, other).contains(&selected))
        {
            pairs.push((key, selected));
        }
    }
    pairs.retain(|(_, used)| current.object(*used).is_some());
    between_boxes(graph, &pairs)
}

fn pod_labels<'a>(identity: &Identity, object: &'a Object) -> Option<&'a Value> {
    identity.rules().pod_spec?;
    Some(if identity.kind.is(POD) { object.labels() } else { get(&object.body, "spec.template.metadata.labels") })
}

fn between_boxes(graph: &Graph, pairs: &[(Key, Key)]) -> BTreeSet<(usize, usize)> {
    if pairs.is_empty() {
        return BTreeSet::new();
    }
    let boxes = graph.nodes.iter().enumerate();
    let box_of: HashMap<Key, usize> =
        boxes.flat_map(|(index, node)| node.keys.iter().map(move |key| (*key, index))).collect();
    let lines = pairs.iter().filter_map(|(user, used)| Some((*box_of.get(user)?, *box_of.get(used)?)));
    lines.filter(|(user, used)| user != used).collect()
}
