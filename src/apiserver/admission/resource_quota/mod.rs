//! A ResourceQuota refuses what would take its namespace past a limit, and a Pod that does not say what it takes.

pub mod ledger;
mod scopes;
mod usage;

pub use ledger::Quota;

use super::lookup::{is_new_namespace, settled_by};
use super::plugin::{Attributes, Operation, Plugin, Review};
use super::pods::{Amounts, containers_with_resources};
use crate::apiserver::request::User;
use crate::apiserver::store::{Store, Write};
use crate::report::{Caveat, Subresource};
use crate::schema::kinds::{CLAIM, POD, RESOURCE_QUOTA, SERVICE};
use crate::server::{Mend, Refusal, Status};
use crate::shell::quote;
use crate::value::edit::get;
use crate::value::{Value, entries_of};

pub struct ResourceQuota;

impl Plugin for ResourceQuota {
    fn name(&self) -> &'static str {
        "ResourceQuota"
    }

    fn handles(&self, attributes: &Attributes) -> bool {
        let identity = attributes.identity;
        if identity.kind.is(RESOURCE_QUOTA) {
            return attributes.writes_whole_object();
        }
        let may_grow = [POD, SERVICE, CLAIM].into_iter().any(|kind| identity.kind.is(kind));
        let may_take_more = attributes.operation == Operation::Create
            || attributes.request.subresource == Some(Subresource::Resize)
            || (may_grow && attributes.writes_whole_object());
        may_take_more && attributes.store().all_in(RESOURCE_QUOTA, &identity.namespace).next().is_some()
    }

    fn validate(&self, object: &Value, review: &mut Review) -> Result<(), Status> {
        let attributes = review.attributes;
        let kind = &attributes.identity.kind;
        let quotas = Quota::all_in(attributes.store(), &attributes.identity.namespace);
        if attributes.creates(POD) {
            for quota in quotas.iter().filter(|quota| quota.covers(kind, object)) {
                require_amounts(quota, &object["spec"]).map_err(|refusal| attributes.refuse(*refusal))?;
            }
        }
        for quota in &quotas {
            let mut requested = quota.charge(kind, object);
            if let Some(old) = review.old {
                for (name, amount) in &quota.charge(kind, old) {
                    usage::add(&mut requested, name, &amount.times(-1));
                }
                requested.retain(|_, amount| amount.nanos > 0);
            }
            require_room(quota, &requested).map_err(|refusal| attributes.refuse(*refusal))?;
        }
        if kind.is(RESOURCE_QUOTA) {
            doubt_first_count(object, review);
        }
        Ok(())
    }

    fn stored(&self, store: &mut Store, write: &Write) {
        ledger::note(store, write);
    }
}

/// Where a quota limits CPU or memory, every container has to say how much it takes.
fn require_amounts(quota: &Quota, spec: &Value) -> Result<(), Box<Refusal>> {
    if entries_of(&spec["resources"]).next().is_some() {
        return Ok(());
    }
    let mut complaints = Vec::new();
    let mut fields = Vec::new();
    for name in quota.hard().keys() {
        let (side, resource) = name.split_once('.').unwrap_or(("requests", name));
        let modest = match resource {
            "cpu" => "100m",
            "memory" => "128Mi",
            _ => continue,
        };
        let mut silent = containers_with_resources(spec);
        silent.retain(|container| container.value["resources"][side].get(resource).is_none());
        for container in &silent {
            let amount = container.value["resources"]["requests"][resource].as_str().unwrap_or(modest);
            fields.push((container.path(&["resources", side, resource]), amount.into()));
        }
        let mut names: Vec<_> = silent.iter().map(|container| container.name()).collect();
        names.sort_unstable();
        if !names.is_empty() {
            complaints.push(format!("{name} for: {}", names.join(",")));
        }
    }
    if complaints.is_empty() {
        return Ok(());
    }
    let rule = format!("failed quota: {}: must specify {}", quota.name(), complaints.join("; "));
    let mend = Mend { label: "Set resources, with small amounts to adjust".into(), fields };
    Err(Box::new(Refusal { mend: Some(mend), ..Refusal::new(quota.label(), rule) }))
}

fn require_room(quota: &Quota, requested: &Amounts) -> Result<(), Box<Refusal>> {
    if requested.is_empty() {
        return Ok(());
    }
    let hard = quota.hard();
    let used = quota.used();
    let nanos = |amounts: &Amounts, name: &str| amounts.get(name).map_or(0, |amount| amount.nanos);
    let is_exceeded = |name: &&String| nanos(&used, name).saturating_add(nanos(requested, name)) > nanos(&hard, name);
    let exceeded: Vec<_> = requested.keys().filter(is_exceeded).collect();
    if exceeded.is_empty() {
        return Ok(());
    }
    let listed = |amounts: &Amounts| {
        let entries = exceeded.iter().filter_map(|name| Some(format!("{name}={}", amounts.get(*name)?.canonical())));
        entries.collect::<Vec<_>>().join(",")
    };
    let rule = format!(
        "exceeded quota: {}, requested: {}, used: {}, limited: {}",
        quota.name(),
        listed(requested),
        listed(&used),
        listed(&hard)
    );
    Err(Box::new(Refusal { is_for_room: true, ..Refusal::new(quota.label(), rule) }))
}

/// A limit that is new has no count in the status to start from.
fn doubt_first_count(quota: &Value, review: &mut Review) {
    let attributes = review.attributes;
    let namespace = &attributes.identity.namespace;
    let old = get(review.old.unwrap_or(&Value::Null), "spec.hard");
    let has_new_limit = entries_of(get(quota, "spec.hard")).any(|(name, _)| old.get(name).is_none());
    let sees_all = attributes.server.store().is_complete() || is_new_namespace(attributes.store(), namespace);
    if has_new_limit && !sees_all && attributes.request.user == User::Person {
        let settled = settled_by(&format!("kubectl get all,pvc,configmaps,secrets -n {}", quote(namespace)));
        let rule = format!("what counts against it besides these objects, {settled}");
        review.answer.caveats.push(Caveat::Doubt { field: "spec.hard".into(), rule });
    }
}
