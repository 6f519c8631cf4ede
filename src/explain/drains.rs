//! Why a Pod does not leave its node, and the ways out.

use crate::apiserver::admission::command_on;
use crate::apiserver::{Accepted, ApiServer, Identity, Key, Object, Store};
use crate::controllers::disruption::{desired_healthy, scaled_workload};
use crate::controllers::taints::time_on_node;
use crate::explain::review::Review;
use crate::report::{Advice, Caveat, code, count, listing};
use crate::schema::kinds::{DEPLOYMENT, POD, REPLICA_SET, STATEFUL_SET};
use crate::server::validation::selector;
use crate::shell::quote;
use crate::value::Value;
use crate::value::edit::get;
use std::collections::BTreeMap;

/// A percentage below 100 lets a Pod go at this many replicas at the latest.
const MOST_EXTRA_REPLICAS: i64 = 100;

/// For the Pods whose eviction is refused for good: a piece of advice for each budget, or set of budgets.
pub fn held_pods(server: &ApiServer, node: &str, pods: &[&Accepted]) -> Review {
    let store = server.store();
    let mut by_budgets: BTreeMap<Vec<Key>, Vec<&Accepted>> = BTreeMap::new();
    for &pod in pods {
        let budgets = store.budgets_of(&pod.identity.namespace, &pod.object);
        by_budgets.entry(budgets.iter().map(|(key, _)| *key).collect()).or_default().push(pod);
    }
    let mut review = Review::default();
    for (budgets, held) in by_budgets {
        let names = listing(&Vec::from_iter(held.iter().map(|pod| pod.identity.label())));
        let (cause, mut ways) = match budgets[..] {
            [] => continue,
            [key] => {
                let Some(budget) = Budget::at(store, key) else { continue };
                review.caveats.extend(budget.doubt());
                (format!("{} holds {names}: {}", store.label(key), budget.why_closed()), budget.ways(&held[0].object))
            }
            _ => {
                let all = listing(&Vec::from_iter(budgets.iter().map(|key| store.label(*key))));
                let cause = format!("{all} all select {names}, and a Pod with several budgets cannot be evicted");
                (cause, vec!["Narrow or delete all but one of the budgets.".into()])
            }
        };
        let past_budgets = code(&format!("kubectl drain {} --disable-eviction", quote(node)));
        ways.push(format!(
            "Delete the Pods past every budget, and risk an outage: {past_budgets}, with your other flags."
        ));
        let ways: Vec<String> = (1..).zip(ways).map(|(number, way): (u8, _)| format!("({number}) {way}")).collect();
        let message = format!("The drain cannot finish. {cause}. The ways out, safest first: {}", ways.join(" "));
        review.advice.push(Advice::error("drain-blocked", message));
    }
    review
}

struct Budget<'a> {
    store: &'a Store,
    identity: &'a Identity,
    spec: &'a Value,
    status: &'a Value,
    /// The live Pods that it selects, and that are not ready.
    unready: Vec<(Key, &'a Object)>,
}

impl<'a> Budget<'a> {
    fn at(store: &'a Store, key: Key) -> Option<Self> {
        let identity = store.identity(key);
        let body = &store.get(key)?.body;
        let mut unready: Vec<_> = store.all_in(POD, &identity.namespace).map(|(key, pod)| (key, &**pod)).collect();
        unready.retain(|(_, pod)| {
            let is_live = !pod.is_terminating() && !pod.has_ended();
            is_live && !pod.is_ready() && selector::matches(get(body, "spec.selector"), pod.labels())
        });
        Some(Self { store, identity, spec: &body["spec"], status: &body["status"], unready })
    }

    fn number(&self, field: &str) -> i64 {
        self.status[field].as_i64().unwrap_or(0)
    }

    fn why_closed(&self) -> String {
        if let Some(failure) = self.status["conditions"][0]["message"].as_str().filter(|text| !text.is_empty()) {
            return format!("it cannot tell how many Pods to expect, because {failure}");
        }
        let needed = count(self.number("desiredHealthy") as usize, "ready Pod");
        format!("it needs {needed} and has {}, so it allows no eviction", self.number("currentHealthy"))
    }

    fn lacks_node(&self) -> bool {
        self.unready.iter().any(|(_, pod)| pod.node_name().is_empty())
    }

    fn doubt(&self) -> Option<Caveat> {
        let rule =
            "whether a Node that is not pasted takes the Pods that wait here, which `kubectl get nodes` would tell";
        (self.lacks_node() && !self.store.is_complete())
            .then(|| Caveat::Doubt { field: String::new(), rule: rule.into() })
    }

    fn ways(&self, held: &Object) -> Vec<String> {
        let mut ways = Vec::new();
        let unready = listing(&Vec::from_iter(self.unready.iter().map(|(key, _)| self.store.label(*key))));
        if self.lacks_node() {
            ways.push(format!("Add or uncordon a Node, because none takes {unready}."));
        } else if !self.unready.is_empty() {
            ways.push(format!("Mend what keeps {unready} from turning ready."));
        } else {
            ways.extend(self.scale_up(held));
        }
        let patch = |spec: &str| {
            code(&format!("{} --type=merge -p '{{\"spec\":{{{spec}}}}}'", command_on("patch", self.identity)))
        };
        if !held.is_ready() {
            ways.push(format!(
                "Let Pods that are not ready go: {}.",
                patch(r#""unhealthyPodEvictionPolicy":"AlwaysAllow""#)
            ));
        }
        let missing = (self.number("expectedPods") - self.number("currentHealthy")).max(0);
        let loosened = patch(&format!(r#""minAvailable":null,"maxUnavailable":{}"#, missing + 1));
        ways.push(format!("Loosen the budget, and put it back afterwards: {loosened}."));
        ways
    }

    /// None if no number of replicas satisfies the budget, or the Pod has no workload that scales.
    fn scale_up(&self, held: &Object) -> Option<String> {
        let (key, workload) = scaled_workload(self.store, &held.controller()?.uid)?;
        let identity = self.store.identity(key);
        let scales = [DEPLOYMENT, REPLICA_SET, STATEFUL_SET].into_iter().any(|kind| identity.kind.is(kind));
        if !scales {
            return None;
        }
        let replicas = get(&workload.body, "spec.replicas").as_i64()?;
        let expected = self.number("expectedPods");
        let healthy = self.number("currentHealthy");
        let extra =
            (1..=MOST_EXTRA_REPLICAS).find(|extra| healthy + extra > desired_healthy(self.spec, expected + extra))?;
        let command = format!("{} --replicas={}", command_on("scale", identity), replicas + extra);
        Some(format!("Run more Pods, on another Node, if the application allows that: {}.", code(&command)))
    }
}

pub fn stays_terminating(pod: &Identity) -> Advice {
    let message = format!(
        "The drain cannot finish. {} is evicted and stays Terminating, held by a finalizer or by a node that is down.",
        pod.label()
    );
    Advice::error("drain-blocked", message)
}

/// For the Pods on a node that tolerate one of its taints only for a while.
pub fn evicted_later(server: &ApiServer, node: &str) -> Option<Advice> {
    let store = server.store();
    let on_node = store.all_of(POD).filter(|(_, pod)| pod.node_name() == node);
    let limits = on_node.filter_map(|(key, pod)| Some((store.label(key), time_on_node(store, pod)?.0)));
    let (pods, seconds): (Vec<String>, Vec<i64>) = limits.filter(|(_, seconds)| *seconds > 0).unzip();
    let longest = seconds.into_iter().max()?;
    let message = format!(
        "The `tolerationSeconds` of {} put off the eviction by up to {longest} seconds. `sleep {longest}` lets them pass.",
        listing(&pods)
    );
    Some(Advice::note("evicted-later", message))
}
