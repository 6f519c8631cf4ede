//! The controllers that keep a `default` ServiceAccount and the cluster's root certificate in every Namespace.
//!
//! A pasted Namespace is taken to have both, so they act on a new Namespace, and when one of the two is deleted.

use super::action::{Action, Actor, CONTROLLER_MANAGER};
use super::controller::{Context, Controller};
use crate::apiserver::{Identity, Key, Store, Verb, Write};
use crate::schema::kinds::{CONFIG_MAP, NAMESPACE, SERVICE_ACCOUNT};
use crate::value::Value;
use crate::value::edit::{put_in, set};
use serde_json::json;

const DESCRIPTION: &str = "Contains a CA bundle that can be used to verify the kube-apiserver when using internal \
    endpoints such as the internal service IP or kubernetes.default.svc. No other usage is guaranteed across \
    distributions of Kubernetes clusters.";

/// An object that every Namespace has.
#[derive(Debug)]
pub struct NamespaceDefault {
    actor: Actor,
    kind: (&'static str, &'static str),
    name: &'static str,
    fill: fn(&mut Value),
}

pub static ACCOUNT: NamespaceDefault = NamespaceDefault {
    actor: Actor {
        name: "ServiceAccount controller",
        user: "system:serviceaccount:kube-system:service-account-controller",
        field_manager: CONTROLLER_MANAGER,
        is_workload: true,
    },
    kind: SERVICE_ACCOUNT,
    name: "default",
    fill: |_| {},
};

pub static ROOT_CERTIFICATE: NamespaceDefault = NamespaceDefault {
    actor: Actor {
        name: "root certificate publisher",
        user: "system:serviceaccount:kube-system:root-ca-cert-publisher",
        field_manager: CONTROLLER_MANAGER,
        is_workload: true,
    },
    kind: CONFIG_MAP,
    name: "kube-root-ca.crt",
    fill: |config_map| {
        put_in(config_map, "metadata.annotations", "kubernetes.io/description", DESCRIPTION.into());
        set(config_map, "data", json!({"ca.crt": "the cluster's certificate"}));
    },
};

pub fn is_namespace_default(identity: &Identity) -> bool {
    [&ACCOUNT, &ROOT_CERTIFICATE].iter().any(|default| identity.kind.is(default.kind) && identity.name == default.name)
}

impl NamespaceDefault {
    /// None unless the Namespace is live, and lacks it.
    pub fn missing_from(&self, store: &Store, namespace: Key) -> Option<Value> {
        let name = &store.identity(namespace).name;
        if store.get(namespace)?.is_terminating() || store.find_builtin(self.kind, name, self.name).is_some() {
            return None;
        }
        let metadata = json!({"name": self.name, "namespace": name});
        let mut manifest = json!({"apiVersion": "v1", "kind": self.kind.1, "metadata": metadata});
        (self.fill)(&mut manifest);
        Some(manifest)
    }
}

#[derive(Clone, Debug)]
pub struct Publisher(pub &'static NamespaceDefault);

impl Controller for Publisher {
    fn actor(&self) -> &'static Actor {
        &self.0.actor
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        if context.store.identity(key).kind.is(NAMESPACE) {
            context.queue.add(key);
        }
    }

    fn observe(&mut self, context: &mut Context, write: &Write) {
        let store = context.store;
        let identity = &write.identity;
        if write.before.is_none() && store.was_created_by_request(write.key) {
            self.wake(context, write.key);
        } else if write.after.is_none() && identity.kind.is(self.0.kind) && identity.name == self.0.name {
            context.queue.add_all(store.namespace_of(write.key).map(|(namespace, _)| namespace));
        }
    }

    fn plan(&mut self, context: &mut Context) -> Option<Vec<Action>> {
        let namespace = context.queue.pop()?;
        let Some(manifest) = self.0.missing_from(context.store, namespace) else { return Some(Vec::new()) };
        Some(vec![Action::new(namespace, Verb::Create(manifest), |step| step.creates("every Namespace has one"))])
    }
}
