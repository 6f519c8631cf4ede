//! A Pod's `/eviction`: a DELETE that its disruption budget has to allow.

use super::change::Change;
use super::object::Object;
use super::request::Request;
use super::state::ApiServer;
use super::store::{Key, Store};
use super::writing::Decision;
use crate::schema::kinds::BUDGET;
use crate::server::validation::selector;
use crate::server::verbs::delete::DeleteOptions;
use crate::server::{Cause, Status, StatusCause};
use crate::value::edit::{empty_map, put};

impl Store {
    pub fn budgets_of<'a>(&'a self, namespace: &'a str, pod: &Object) -> Vec<(Key, &'a Object)> {
        let budgets = self.all_in(BUDGET, namespace).map(|(key, budget)| (key, &**budget));
        budgets.filter(|(_, budget)| selector::matches(&budget.body["spec"]["selector"], pod.labels())).collect()
    }
}

impl ApiServer {
    /// The write that takes the disruption off the budget, if it counts, and then the Pod's deletion. Admission does
    /// not see that deletion.
    pub(super) fn judge_eviction(&self, request: &Request, options: &DeleteOptions) -> Result<Vec<Decision>, Status> {
        let identity = &request.identity;
        let (_, pod) = self.find(identity)?;
        let mut decisions = Vec::new();
        let serves = !pod.has_ended() && !pod.is_terminating() && pod.phase() != "Pending";
        match self.store.budgets_of(&identity.namespace, pod)[..] {
            [_, _, ..] if serves => {
                let message =
                    "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.";
                return Err(Status::new(500, message, Cause::Forbidden));
            }
            [(key, budget)] if serves && (pod.is_ready() || !lets_unready_go(budget)) => {
                decisions.push(self.spend(key, budget, &identity.name)?);
            }
            _ => {}
        }
        let change = Change::of_delete(identity, pod, options, self.now())?;
        decisions.push(Decision { identity: identity.clone(), stored: Some(pod.clone()), change });
        Ok(decisions)
    }

    fn spend(&self, key: Key, budget: &Object, pod_name: &str) -> Result<Decision, Status> {
        let identity = self.store.identity(key).clone();
        let name = &identity.name;
        if count(budget, "observedGeneration") < budget.body["metadata"]["generation"].as_i64().unwrap_or(0) {
            return Err(violation(format!("The disruption budget {name} is still being processed by the server.")));
        }
        let allowed = count(budget, "disruptionsAllowed");
        if allowed <= 0 {
            let [desired, current] = ["desiredHealthy", "currentHealthy"].map(|field| count(budget, field));
            return Err(violation(format!(
                "The disruption budget {name} needs {desired} healthy pods and has {current} currently"
            )));
        }
        let earlier = &budget.body["status"]["disruptedPods"];
        let mut disrupted = if earlier.is_object() { earlier.clone() } else { empty_map() };
        put(&mut disrupted, pod_name, self.now_text().into());
        let mut next = budget.clone();
        next.set_field("status", "disruptedPods", disrupted);
        next.set_field("status", "disruptionsAllowed", (allowed - 1).into());
        Ok(Decision { identity, stored: self.store.get(key).cloned(), change: Change::Changed(next) })
    }
}

fn count(budget: &Object, field: &str) -> i64 {
    budget.body["status"][field].as_i64().unwrap_or(0)
}

fn lets_unready_go(budget: &Object) -> bool {
    budget.body["spec"]["unhealthyPodEvictionPolicy"] == "AlwaysAllow"
        || (1..=count(budget, "currentHealthy")).contains(&count(budget, "desiredHealthy"))
}

fn violation(why: String) -> Status {
    let cause = StatusCause { reason: "DisruptionBudget", message: why, field: String::new() };
    let message = "Cannot evict pod as it would violate the pod's disruption budget.";
    Status::new(429, message, Cause::Forbidden).with_causes(vec![cause])
}
