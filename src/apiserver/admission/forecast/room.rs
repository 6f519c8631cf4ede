//! Whether a quota has room for all the Pods of a plan, at every point of it.

use super::workload::{Plan, Workload};
use crate::apiserver::admission::pods::Amounts;
use crate::apiserver::admission::resource_quota::Quota;
use crate::apiserver::state::ApiServer;
use crate::report::code;
use crate::schema::kinds::{DEPLOYMENT, POD, RESOURCE_QUOTA};
use crate::server::validation::formats::Quantity;
use crate::server::validation::selector::matches;
use crate::server::{Mend, Refusal, Workaround};
use crate::value::edit::get;
use crate::value::{Map, Path, Value};
use serde_json::json;

/// One limit that is too low.
struct Shortage {
    name: String,
    /// How many of the new Pods get in.
    fitting: i64,
    /// The lowest limit that lets all of them in.
    needed: Quantity,
    /// In a sentence.
    values: String,
}

/// The first quota that stops the plan, with how many of its Pods get in. `pod` is one of them, as it is admitted.
pub fn lack_of_room(server: &ApiServer, workload: &Workload, plan: Plan, pod: &Value) -> Option<(Refusal, i64)> {
    let store = server.store();
    let quotas = Quota::all_in(store, &workload.identity.namespace);
    let kind = store.kinds.find(POD)?;
    let old_pod = if plan.old > 0 && !quotas.is_empty() { old_pod(server, workload) } else { None };
    quotas.iter().find_map(|quota| {
        let freed = old_pod.as_ref().map(|old| quota.charge(kind, old)).unwrap_or_default();
        let shortages = shortages(quota, plan, &quota.charge(kind, pod), &freed);
        let fitting = shortages.iter().map(|shortage| shortage.fitting).min()?;
        Some((refusal(quota, workload, plan, &shortages), fitting))
    })
}

/// One that runs, if any is stored. Its workload's template may have moved on since.
fn old_pod(server: &ApiServer, workload: &Workload) -> Option<Value> {
    let selector = get(workload.object, "spec.selector");
    let mut pods = server.store().all_in(POD, &workload.identity.namespace).map(|(_, pod)| pod);
    if selector.is_object()
        && let Some(pod) = pods.find(|pod| !pod.has_ended() && !pod.is_terminating() && matches(selector, pod.labels()))
    {
        return Some(Value::clone(&pod.body));
    }
    let answer = workload.before()?.try_pod(server)?;
    answer.result.ok().map(|stored| stored.object).or(answer.rejected)
}

fn shortages(quota: &Quota, plan: Plan, taken: &Amounts, freed: &Amounts) -> Vec<Shortage> {
    let hard = quota.hard();
    let used = quota.used();
    let nothing = Quantity::whole(0);
    let mut found = Vec::new();
    for (name, each) in taken {
        let Some(limit) = hard.get(name) else { continue };
        let used = used.get(name).unwrap_or(&nothing);
        let each_old = freed.get(name).unwrap_or(&nothing);
        let total = |number: i64| {
            let left = used.clone().plus(&each_old.times(-plan.gone_before(number)));
            if left.nanos > 0 { left.plus(&each.times(number)) } else { each.times(number) }
        };
        let Some(refused) = (1..=plan.new).find(|number| total(*number).nanos > limit.nanos) else { continue };
        let Some(needed) = (refused..=plan.new).map(total).max_by_key(|total| total.nanos) else { continue };
        let values = format!(
            "{} is limited to {}, {} is used, and each new Pod takes {}",
            code(name),
            limit.canonical(),
            used.canonical(),
            each.canonical()
        );
        found.push(Shortage { name: name.clone(), fitting: refused - 1, needed, values });
    }
    found
}

fn refusal(quota: &Quota, workload: &Workload, plan: Plan, shortages: &[Shortage]) -> Refusal {
    let values: Vec<_> = shortages.iter().map(|shortage| shortage.values.as_str()).collect();
    let hard: Map = shortages.iter().map(|short| (short.name.clone(), short.needed.canonical().into())).collect();
    let raise = Workaround {
        purpose: "To raise the quota just enough",
        kind: RESOURCE_QUOTA,
        name: quota.name().into(),
        patch: Some(json!({"spec": {"hard": hard}})),
    };
    let mut mend = None;
    if workload.is(DEPLOYMENT) && plan.old > 0 && plan.unavailable == 0 {
        let path = Path::of(&["spec", "strategy", "rollingUpdate"]);
        mend = Some(Mend {
            label: "Delete an old Pod before each new one".into(),
            fields: vec![(path.key("maxSurge"), 0.into()), (path.key("maxUnavailable"), 1.into())],
        });
    }
    Refusal {
        by: quota.label(),
        rule: values.join("; "),
        is_for_room: true,
        is_for_lack: false,
        mend,
        workaround: Some(raise),
    }
}
