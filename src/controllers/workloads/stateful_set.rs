//! The StatefulSet controller: one Pod for each ordinal, created upwards, and deleted and updated downwards.

use super::claims;
use super::index::{Member, State, count};
use super::revisions::{self, Revision};
use super::template::{REVISION_HASH, hash_of, set_label};
use super::workload::{BURST, Workload, unless_zero};
use crate::controllers::action::{Action, Motive};
use crate::value::Value;
use crate::value::edit::set;
use serde_json::json;
use std::ops::Range;

struct Pass<'a> {
    set: &'a Workload<'a>,
    ordinals: Range<i64>,
    is_ordered: bool,
    current: Revision<'a>,
    update: Revision<'a>,
}

/// The claims of the ordinals below `checked` are known to have the right owners, which spares a look at each.
pub fn plan(set: &Workload, checked: &mut i64) -> Vec<Action> {
    let history = revisions::history(set);
    let update = match revisions::latest(set, &history) {
        Ok(update) => update,
        Err(action) => return vec![*action],
    };
    let (start, current) = (set.number("ordinals.start", 0), current(set, &history).unwrap_or(update));
    let is_ordered = set.spec["podManagementPolicy"] != "Parallel";
    let pass = Pass { set, ordinals: start..start + set.number("replicas", 1), is_ordered, current, update };
    let actions = pass.fill(checked).or_else(|| pass.shrink()).unwrap_or_else(|| pass.roll());
    if actions.is_empty() { revisions::trim(set, &history, &[current.key, update.key]) } else { actions }
}

fn current<'a>(set: &Workload, history: &[Revision<'a>]) -> Option<Revision<'a>> {
    history.iter().find(|revision| set.status["currentRevision"] == revision.label).copied()
}

/// A stage gives `Some` to end the pass, with no writes if it has to wait.
impl Pass<'_> {
    fn fill(&self, checked: &mut i64) -> Option<Vec<Action>> {
        let mut pods = self.set.pods().iter().skip_while(|pod| pod.order < self.ordinals.start).peekable();
        let (mut actions, mut is_waiting) = (Vec::new(), false);
        for ordinal in self.ordinals.clone() {
            match pods.next_if(|pod| pod.order == ordinal) {
                None => actions.extend(self.create(ordinal)),
                Some(pod) if pod.state == State::Ended => actions.push(self.set.delete(pod.key, Motive::Ended)),
                Some(pod) if pod.state == State::Leaving || (self.is_ordered && !pod.is_ready()) => {}
                Some(pod) => {
                    if ordinal >= *checked {
                        actions.extend(claims::retain(self.set, pod.key, false));
                        *checked = if actions.is_empty() && !is_waiting { ordinal + 1 } else { *checked };
                    }
                    continue;
                }
            }
            is_waiting = true;
            if self.is_ordered || actions.len() >= BURST {
                break;
            }
        }
        // In parallel, what is missing holds up neither scaling down nor an update.
        ((is_waiting && self.is_ordered) || !actions.is_empty()).then_some(actions)
    }

    fn create(&self, ordinal: i64) -> Vec<Action> {
        let name = format!("{}-{ordinal}", self.set.identity().name);
        let Some(mut actions) = claims::create(self.set, &name) else { return Vec::new() };
        let revision = if ordinal < self.first_updated() { self.current } else { self.update };
        let mut pod = self.set.pod(revision.template, &name);
        set_label(&mut pod, "apps.kubernetes.io/pod-index", &ordinal.to_string());
        set_label(&mut pod, REVISION_HASH, revision.label);
        set_label(&mut pod, "statefulset.kubernetes.io/pod-name", &name);
        set(&mut pod, "spec.hostname", name.as_str());
        set(&mut pod, "spec.subdomain", self.set.spec["serviceName"].clone());
        set(&mut pod, "spec.volumes", claims::volumes(self.set, &name, &revision.template["spec"]["volumes"]));
        let is_held_back = revision.key != self.update.key;
        actions.push(self.set.create(pod, if is_held_back { Motive::BelowPartition } else { Motive::Ordinal }));
        actions
    }

    /// A new Pod with a lower ordinal gets the old template.
    fn first_updated(&self) -> i64 {
        let strategy = &self.set.spec["updateStrategy"];
        let old = hash_of(self.current.label);
        self.ordinals.start
            + match strategy["rollingUpdate"] {
                Value::Null if strategy["type"] == "OnDelete" => 0,
                Value::Null => count(self.set.pods(), |pod| pod.is_active() && pod.revision == old),
                _ => self.set.number("updateStrategy.rollingUpdate.partition", 0),
            }
    }

    fn shrink(&self) -> Option<Vec<Action>> {
        let pods = self.set.pods();
        let surplus = || pods.iter().rev().filter(|pod| pod.order >= 0 && !self.ordinals.contains(&pod.order));
        let highest = surplus().next()?;
        let is_up = |pod: &&Member| !matches!(pod.state, State::Stopping | State::Leaving);
        let due: Vec<&Member> = if self.is_ordered {
            let is_first_unready = || pods.iter().find(|pod| !pod.is_ready()).is_some_and(|pod| pod.key == highest.key);
            Vec::from_iter(Some(highest).filter(is_up).filter(|pod| pod.is_ready() || is_first_unready()))
        } else {
            surplus().filter(is_up).collect()
        };
        let remove = |pod: &&Member| {
            claims::retain(self.set, pod.key, true).into_iter().chain([self.set.delete(pod.key, Motive::Surplus)])
        };
        (self.is_ordered || !due.is_empty()).then(|| due.iter().flat_map(remove).collect())
    }

    fn roll(&self) -> Vec<Action> {
        if self.set.spec["updateStrategy"]["type"] == "OnDelete" {
            return Vec::new();
        }
        let lowest = self.ordinals.start + self.set.number("updateStrategy.rollingUpdate.partition", 0);
        let mut pods = self.set.pods().iter().rev().skip_while(|pod| pod.order >= self.ordinals.end);
        let wanted = hash_of(self.update.label);
        for ordinal in (lowest..self.ordinals.end).rev() {
            match pods.next().filter(|pod| pod.order == ordinal) {
                Some(pod) if pod.revision != wanted && pod.is_active() => {
                    return vec![self.set.delete(pod.key, Motive::Outdated)];
                }
                Some(pod) if pod.is_ready() => {}
                _ => break,
            }
        }
        Vec::new()
    }
}

pub fn status(set: &Workload) -> Value {
    let (history, pods) = (revisions::history(set), set.pods());
    let Ok(update) = revisions::latest(set, &history) else { return Value::Null };
    let having = |revision: Revision| {
        let hash = hash_of(revision.label);
        count(pods, |pod| pod.revision == hash && !matches!(pod.state, State::Stopping | State::Leaving))
    };
    let (replicas, ready) = (pods.len() as i64, count(pods, Member::is_ready));
    let is_over = set.spec["updateStrategy"]["type"] != "OnDelete"
        && [having(update), ready, replicas] == [set.number("replicas", 1); 3];
    let current = current(set, &history).filter(|_| !is_over).unwrap_or(update);
    json!({
        "availableReplicas": ready, "collisionCount": set.status["collisionCount"].as_i64().unwrap_or(0),
        "currentReplicas": unless_zero(having(current)), "currentRevision": current.label,
        "observedGeneration": set.object.lifecycle.generation, "readyReplicas": unless_zero(ready),
        "replicas": replicas, "updateRevision": update.label, "updatedReplicas": unless_zero(having(update)),
    })
}
