//! The controller that fills a ClusterRole with the rules of those that its `aggregationRule` selects.

use super::action::{Action, Actor};
use super::controller::{Context, Controller};
use crate::apiserver::{Key, Object, Store, Verb, Write};
use crate::report::PatchType;
use crate::schema::kinds::CLUSTER_ROLE;
use crate::server::validation::selector;
use crate::value::{Value, equal, items_of};
use serde_json::json;
use std::collections::{BTreeSet, HashMap};

static ROLE_AGGREGATION: Actor = Actor {
    name: "ClusterRole aggregation controller",
    user: "system:serviceaccount:kube-system:clusterrole-aggregation-controller",
    field_manager: "clusterrole-aggregation-controller",
    is_workload: false,
};

#[derive(Clone, Debug, Default)]
pub struct RoleAggregation {
    aggregated: BTreeSet<Key>,
    /// The rules that a pasted role has from roles which were not pasted.
    unpasted: HashMap<Key, Vec<Value>>,
}

impl Controller for RoleAggregation {
    fn actor(&self) -> &'static Actor {
        &ROLE_AGGREGATION
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        if self.aggregated.contains(&key) {
            context.queue.add(key);
        }
    }

    fn observe(&mut self, context: &mut Context, write: &Write) {
        if !write.identity.kind.is(CLUSTER_ROLE) {
            return;
        }
        match write.after.as_deref().filter(|role| role.body["aggregationRule"].is_object()) {
            Some(role) => {
                self.aggregated.insert(write.key);
                if write.before.is_none() && has_aggregated_rules(role) {
                    let selected = selected_rules(context.store, write.key, role);
                    let rules = items_of(&role.body["rules"]).iter().filter(|rule| !includes(&selected, rule));
                    self.unpasted.insert(write.key, rules.cloned().collect());
                }
            }
            None => {
                self.aggregated.remove(&write.key);
                self.unpasted.remove(&write.key);
            }
        }
        context.queue.add_all(self.aggregated.iter().copied());
    }

    fn plan(&mut self, context: &mut Context) -> Option<Vec<Action>> {
        let key = context.queue.pop()?;
        Some(Vec::from_iter(self.aggregate(context.store, key)))
    }
}

impl RoleAggregation {
    fn aggregate(&self, store: &Store, key: Key) -> Option<Action> {
        let role = store.get(key).filter(|role| role.body["aggregationRule"].is_object())?;
        let mut rules = self.unpasted.get(&key).cloned().unwrap_or_default();
        rules.extend(selected_rules(store, key, role));
        let held = items_of(&role.body["rules"]);
        if held.iter().all(|rule| includes(&rules, rule)) && rules.iter().all(|rule| includes(held, rule)) {
            return None;
        }
        let verb = if role.is_tracked() {
            let manifest = json!({
                "apiVersion": role.body["apiVersion"],
                "kind": role.body["kind"],
                "metadata": {"name": store.identity(key).name},
                "rules": rules,
            });
            Verb::Patch(PatchType::Apply, manifest)
        } else {
            Verb::merge(json!({"rules": rules}))
        };
        Some(Action::new(key, verb, |step| {
            format!("Gives {} the rules of the roles that its `aggregationRule` selects.", step.object())
        }))
    }
}

/// As opposed to rules that someone has just written there.
fn has_aggregated_rules(role: &Object) -> bool {
    let is_own = |entry: &Value| entry["manager"] == ROLE_AGGREGATION.field_manager;
    !role.is_tracked() || items_of(&role.managed_fields()).iter().any(is_own)
}

fn selected_rules(store: &Store, key: Key, role: &Object) -> Vec<Value> {
    let mut rules = Vec::new();
    for wanted in items_of(&role.body["aggregationRule"]["clusterRoleSelectors"]) {
        let selected = store.all_of(CLUSTER_ROLE).filter(|(_, other)| selector::matches(wanted, other.labels()));
        let mut parts: Vec<_> = selected.map(|(part, _)| part).filter(|part| *part != key).collect();
        store.sort_by_name(&mut parts);
        for rule in parts.iter().filter_map(|part| store.get(*part)).flat_map(|part| items_of(&part.body["rules"])) {
            if !includes(&rules, rule) {
                rules.push(rule.clone());
            }
        }
    }
    rules
}

fn includes(rules: &[Value], rule: &Value) -> bool {
    rules.iter().any(|other| equal(other, rule))
}
