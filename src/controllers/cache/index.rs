//! What the workload controllers look objects up by: their controller, and their labels.

use super::labels::{LabelIndex, SelectorIndex};
use super::member::Member;
use crate::apiserver::{Identity, Key, Object, Write};
use crate::controllers::template::{TEMPLATE_HASH, fingerprint};
use crate::schema::kinds::{DAEMON_SET, DEPLOYMENT, JOB, Kind, POD, REPLICA_SET, REVISION, STATEFUL_SET};
use crate::value::{Value, text_of};
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

pub fn is_workload(kind: &Kind) -> bool {
    [DEPLOYMENT, REPLICA_SET, STATEFUL_SET, DAEMON_SET, JOB].into_iter().any(|workload| kind.is(workload))
}

pub fn is_adoptable(kind: &Kind) -> bool {
    kind.is(POD) || kind.is(REPLICA_SET) || kind.is(REVISION)
}

#[derive(Clone, Debug, Default)]
struct Controlled {
    /// By `order`.
    pods: Vec<Member>,
    /// ReplicaSets and ControllerRevisions.
    history: Vec<Key>,
}

#[derive(Clone, Debug, Default)]
pub struct Index {
    /// By the controller's uid.
    controlled: HashMap<Arc<str>, Controlled>,
    /// What can be adopted.
    orphans: LabelIndex,
    workloads: SelectorIndex,
    /// The hash that a Deployment's template was seen with. A real cluster would give it the same one again.
    hashes: HashMap<String, String>,
    /// How many Pods there have been in each family.
    family_sizes: HashMap<String, u64>,
}

impl Index {
    pub fn pods(&self, controller: &Object) -> &[Member] {
        self.controlled.get(&controller.uid).map_or(&[], |controlled| &controlled.pods)
    }

    pub fn history(&self, controller: &Object) -> &[Key] {
        self.controlled.get(&controller.uid).map_or(&[], |controlled| &controlled.history)
    }

    /// A superset of the orphans that a selector matches.
    pub fn orphans_for(&self, namespace: &str, selector: &Value) -> impl Iterator<Item = Key> {
        self.orphans.candidates(namespace, selector)
    }

    /// A superset of the workloads whose selector matches these labels.
    pub fn selecting(&self, namespace: &str, labels: &Value) -> BTreeSet<Key> {
        self.workloads.candidates(namespace, labels)
    }

    pub fn known_hash(&self, deployment: &Identity, template: &Value) -> Option<&str> {
        let prefix = format!("{}-", deployment.name);
        self.hashes.get(&template_entry(&deployment.namespace, &prefix, template)).map(String::as_str)
    }

    /// How many Pods with this `generateName` the owner, and earlier owners of its name, have had.
    pub fn family_size(&self, owner: &Identity, prefix: &str) -> u64 {
        self.family_sizes.get(&family(&owner.namespace, &owner.kind.name, prefix)).copied().unwrap_or(0)
    }

    pub fn observe(&mut self, write: &Write) {
        if let Some(before) = &write.before {
            self.remove(write.key, &write.identity, before);
        }
        let Some(after) = &write.after else { return };
        self.insert(write.key, &write.identity, after);
        if write.before.is_none() {
            self.note_creation(&write.identity, after);
        }
    }

    fn insert(&mut self, key: Key, identity: &Identity, object: &Object) {
        if is_workload(&identity.kind) {
            self.workloads.insert(key, &identity.namespace, &object.body["spec"]["selector"]);
        }
        if !is_adoptable(&identity.kind) {
            return;
        }
        let Some(controller) = object.controller() else {
            self.orphans.insert(key, &identity.namespace, object.labels());
            return;
        };
        let controlled = self.controlled.entry(controller.uid.clone()).or_default();
        if identity.kind.is(POD) {
            let member = Member::of(key, identity, object);
            if let Err(position) = find(&controlled.pods, &member) {
                controlled.pods.insert(position, member);
            }
        } else {
            controlled.history.push(key);
        }
    }

    fn remove(&mut self, key: Key, identity: &Identity, object: &Object) {
        if is_workload(&identity.kind) {
            self.workloads.remove(key, &identity.namespace, &object.body["spec"]["selector"]);
        }
        if !is_adoptable(&identity.kind) {
            return;
        }
        let Some(controller) = object.controller() else {
            self.orphans.remove(key, &identity.namespace, object.labels());
            return;
        };
        let Some(controlled) = self.controlled.get_mut(&controller.uid) else { return };
        if !identity.kind.is(POD) {
            controlled.history.retain(|other| *other != key);
        } else if let Ok(position) = find(&controlled.pods, &Member::of(key, identity, object)) {
            controlled.pods.remove(position);
        }
    }

    fn note_creation(&mut self, identity: &Identity, object: &Object) {
        if identity.kind.is(REPLICA_SET)
            && let Some(hash) = object.labels()[TEMPLATE_HASH].as_str()
            && let Some(prefix) = identity.name.strip_suffix(hash)
        {
            let entry = template_entry(&identity.namespace, prefix, &object.body["spec"]["template"]);
            self.hashes.entry(entry).or_insert(hash.into());
        }
        if identity.kind.is(POD)
            && let Some(owner) = object.controller()
        {
            let prefix = text_of(&object.body["metadata"]["generateName"]);
            *self.family_sizes.entry(family(&identity.namespace, owner.kind(), prefix)).or_default() += 1;
        }
    }
}

fn find(pods: &[Member], member: &Member) -> Result<usize, usize> {
    pods.binary_search_by_key(&(member.order, member.key), |other| (other.order, other.key))
}

fn family(namespace: &str, owner_kind: &str, prefix: &str) -> String {
    format!("{namespace} {owner_kind} {prefix}")
}

fn template_entry(namespace: &str, prefix: &str, template: &Value) -> String {
    format!("{namespace} {prefix} {}", fingerprint(template))
}
