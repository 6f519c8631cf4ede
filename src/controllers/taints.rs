//! The controllers that taint a cordoned Node, and that delete the Pods which a `NoExecute` taint drives off.

use super::action::{Action, Actor, CONTROLLER_MANAGER};
use super::cache::{pasted_node, taints_with, tolerates};
use super::controller::{Context, Controller};
use crate::apiserver::{Event, Key, Object, Store, Verb, Write};
use crate::schema::kinds::{NODE, POD};
use crate::server::validation::formats::time;
use crate::value::edit::get;
use crate::value::{Value, items_of, text_of};
use serde_json::json;
use std::collections::BTreeMap;

pub const UNSCHEDULABLE: &str = "node.kubernetes.io/unschedulable";
const NODE_CONTROLLER_USER: &str = "system:serviceaccount:kube-system:node-controller";

static NODE_CONTROLLER: Actor =
    Actor { name: "node controller", user: NODE_CONTROLLER_USER, field_manager: CONTROLLER_MANAGER, is_workload: true };

static EVICTION_CONTROLLER: Actor = Actor {
    name: "taint eviction controller",
    user: NODE_CONTROLLER_USER,
    field_manager: CONTROLLER_MANAGER,
    is_workload: true,
};

#[derive(Clone, Debug)]
pub struct CordonTaint;

impl Controller for CordonTaint {
    fn actor(&self) -> &'static Actor {
        &NODE_CONTROLLER
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        if context.store.identity(key).kind.is(NODE) {
            context.queue.add(key);
        }
    }

    fn plan(&mut self, context: &mut Context) -> Option<Vec<Action>> {
        let key = context.queue.pop()?;
        Some(Vec::from_iter(context.store.get(key).and_then(|node| mirror_cordon(key, node, context.now))))
    }
}

fn mirror_cordon(key: Key, node: &Object, now: i64) -> Option<Action> {
    let mut taints = items_of(get(&node.body, "spec.taints")).to_vec();
    let is_cordoned = *get(&node.body, "spec.unschedulable") == true;
    let is_ours = |taint: &Value| taint["key"] == UNSCHEDULABLE && taint["effect"] == "NoSchedule";
    if taints.iter().any(is_ours) == is_cordoned {
        return None;
    }
    if is_cordoned {
        taints.push(json!({"effect": "NoSchedule", "key": UNSCHEDULABLE, "timeAdded": time::text(now)}));
    } else {
        taints.retain(|taint| !is_ours(taint));
    }
    Some(Action::new(key, Verb::merge(json!({"spec": {"taints": taints}})), move |step| {
        if is_cordoned {
            format!("Taints {} with `{UNSCHEDULABLE}`, because it is cordoned.", step.object())
        } else {
            format!("Takes the taint `{UNSCHEDULABLE}` off {}, because it is not cordoned.", step.object())
        }
    }))
}

#[derive(Clone, Debug, Default)]
pub struct TaintEviction {
    /// When each Pod that tolerates a taint only for a while first met it.
    met_at: BTreeMap<Key, i64>,
}

impl Controller for TaintEviction {
    fn actor(&self) -> &'static Actor {
        &EVICTION_CONTROLLER
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        if context.store.identity(key).kind.is(POD) {
            context.queue.add(key);
        }
    }

    fn observe(&mut self, context: &mut Context, write: &Write) {
        self.wake(context, write.key);
        if write.identity.kind.is(NODE)
            && let (Some(before), Some(after)) = (&write.before, &write.after)
            && taints_with(before, &["NoExecute"]).ne(taints_with(after, &["NoExecute"]))
        {
            let on_node = context.store.all_of(POD).filter(|(_, pod)| pod.node_name() == write.identity.name);
            context.queue.add_all(on_node.map(|(key, _)| key));
        }
    }

    fn plan(&mut self, context: &mut Context) -> Option<Vec<Action>> {
        let pods = context.queue.take()?;
        Some(pods.into_iter().filter_map(|key| self.examine(context, key)).collect())
    }
}

impl TaintEviction {
    fn examine(&mut self, context: &mut Context, key: Key) -> Option<Action> {
        let store = context.store;
        let Some((seconds, taint)) = store.get(key).and_then(|pod| time_on_node(store, pod)) else {
            self.met_at.remove(&key);
            return None;
        };
        let deadline = self.met_at.entry(key).or_insert(context.now).saturating_add(seconds);
        if deadline > context.now {
            context.queue.set_alarm(key, deadline);
            return None;
        }
        let identity = store.identity(key);
        let message = format!("Marking for deletion Pod {}/{}", identity.namespace, identity.name);
        context.record(key, Event::normal("TaintManagerEviction", message));
        let taint = text_of(&taint["key"]).to_string();
        let tolerance = if seconds > 0 { "no longer tolerates" } else { "does not tolerate" };
        Some(Action::new(key, Verb::delete(None), move |step| {
            step.deletes(&format!("it {tolerance} the taint `{taint}` of {}, and no budget is asked", step.node()))
        }))
    }
}

/// For how many seconds a live Pod may stay on its node, and the taint that ends them. None if it may stay for good.
pub fn time_on_node<'a>(store: &'a Store, pod: &Object) -> Option<(i64, &'a Value)> {
    if pod.is_terminating() {
        return None;
    }
    let node = pasted_node(store, pod.node_name())?;
    let tolerations = items_of(get(&pod.body, "spec.tolerations"));
    let limit = |taint: &'a Value| match tolerations.iter().find(|toleration| tolerates(toleration, taint)) {
        Some(toleration) => Some((toleration["tolerationSeconds"].as_i64()?, taint)),
        None => Some((0, taint)),
    };
    taints_with(node, &["NoExecute"]).filter_map(limit).min_by_key(|(seconds, _)| *seconds)
}
