//! How much of each quota is used. The count starts from the quota's own status, which includes what was not pasted,
//! and follows each write from there. So no write has to look at a whole namespace.

use super::scopes::is_in_scope;
use super::usage::{add, is_counted, usage};
use crate::apiserver::admission::pods::{Amounts, amounts_of};
use crate::apiserver::object::Object;
use crate::apiserver::store::{Key, Store, Write};
use crate::schema::kinds::{Kind, RESOURCE_QUOTA};
use crate::server::validation::formats::Quantity;
use crate::value::Value;
use crate::value::edit::get;
use std::cell::LazyCell;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Quota<'a> {
    store: &'a Store,
    pub key: Key,
    body: &'a Value,
}

impl<'a> Quota<'a> {
    pub fn at(store: &'a Store, key: Key) -> Option<Self> {
        Some(Self { store, key, body: &store.get(key)?.body })
    }

    /// By name.
    pub fn all_in(store: &'a Store, namespace: &str) -> Vec<Self> {
        let mut keys: Vec<Key> = store.all_in(RESOURCE_QUOTA, namespace).map(|(key, _)| key).collect();
        store.sort_by_name(&mut keys);
        keys.into_iter().filter_map(|key| Self::at(store, key)).collect()
    }

    pub fn name(&self) -> &'a str {
        &self.store.identity(self.key).name
    }

    pub fn label(&self) -> String {
        self.store.label(self.key)
    }

    pub fn hard(&self) -> Amounts {
        amounts_of(get(self.body, "spec.hard"))
    }

    pub fn covers(&self, kind: &Kind, object: &Value) -> bool {
        is_in_scope(self.body, kind, object)
    }

    /// What the object takes of this quota.
    pub fn charge(&self, kind: &Kind, object: &Value) -> Amounts {
        if !self.covers(kind, object) {
            return Amounts::new();
        }
        let hard = get(self.body, "spec.hard");
        let mut charge = usage(kind, object);
        charge.retain(|name, amount| amount.nanos > 0 && hard.get(name).is_some());
        charge
    }

    pub fn used(&self) -> Amounts {
        self.completed(self.known())
    }

    /// As the status has it.
    pub fn used_as_value(&self) -> Value {
        as_value(&self.used())
    }

    /// It lacks the names that nobody has counted yet.
    pub fn known(&self) -> Amounts {
        amounts_of(self.store.quota_usage.get(&self.key).unwrap_or(get(self.body, "status.used")))
    }

    /// A name that has no count yet is counted among the stored objects.
    fn completed(&self, mut known: Amounts) -> Amounts {
        let stored = LazyCell::new(|| self.count_stored());
        let mut used = Amounts::new();
        for name in self.hard().into_keys() {
            if let Some(amount) = known.remove(&name) {
                used.insert(name, amount);
            } else if is_counted(self.store, &name) {
                let amount = stored.get(&name).cloned().unwrap_or(Quantity::whole(0));
                used.insert(name, amount);
            }
        }
        used
    }

    fn count_stored(&self) -> Amounts {
        let mut sum = Amounts::new();
        let Some((namespace, _)) = self.store.namespace_of(self.key) else { return sum };
        for (key, object) in self.store.contents(namespace) {
            for (name, amount) in &self.charge(&self.store.identity(key).kind, &object.body) {
                add(&mut sum, name, amount);
            }
        }
        sum
    }

    /// What is used now that `write` is stored. None if that makes no difference.
    fn used_after(&self, write: &Write) -> Option<Amounts> {
        let charge = |version: &Option<Arc<Object>>| match version {
            Some(object) => self.charge(&write.identity.kind, &object.body),
            None => Amounts::new(),
        };
        let mut change = charge(&write.after);
        for (name, amount) in &charge(&write.before) {
            add(&mut change, name, &amount.times(-1));
        }
        change.retain(|_, amount| amount.nanos != 0);
        if change.is_empty() && write.key != self.key {
            return None;
        }
        let mut known = self.known();
        for (name, used) in &mut known {
            if let Some(amount) = change.get(name) {
                let sum = used.clone().plus(amount);
                *used = if sum.nanos > 0 { sum } else { Quantity::whole(0) };
            }
        }
        Some(self.completed(known))
    }
}

/// Brings the counts up to date with a write that has just been stored.
pub fn note(store: &mut Store, write: &Write) {
    if write.identity.kind.is(RESOURCE_QUOTA) {
        match (&write.before, &write.after) {
            // Whoever writes the status, the controller puts the true count back.
            (Some(before), Some(_)) => {
                store.quota_usage.entry(write.key).or_insert_with(|| get(&before.body, "status.used").clone());
            }
            _ => drop(store.quota_usage.remove(&write.key)),
        }
    }
    let quotas = Quota::all_in(store, &write.identity.namespace);
    let counts: Vec<_> = quotas.iter().filter_map(|quota| Some((quota.key, quota.used_after(write)?))).collect();
    for (key, used) in counts {
        store.quota_usage.insert(key, as_value(&used));
    }
}

/// Null for none.
fn as_value(amounts: &Amounts) -> Value {
    if amounts.is_empty() {
        return Value::Null;
    }
    amounts.iter().map(|(name, amount)| (name.clone(), amount.canonical())).collect()
}
