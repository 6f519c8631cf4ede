//! The command line for each thing that can be done to a stored object.

use crate::cluster::object::{Identity, Object};
use crate::cluster::store::{Key, Store};
use crate::server::verbs::delete::Policy;
use crate::shell::quote;
use crate::value::Value;
use serde_json::json;

/// A verb and the words after the objects' names, so that one line can serve several objects.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Operation {
    verb: &'static str,
    flags: String,
}

impl Operation {
    pub fn get() -> Self {
        Self { verb: "get", flags: String::new() }
    }

    pub fn delete(policy: Option<Policy>) -> Self {
        Self {
            verb: "delete",
            flags: policy.map(|policy| format!(" --cascade={}", policy.cascade())).unwrap_or_default(),
        }
    }

    pub fn force_delete() -> Self {
        Self { verb: "delete", flags: " --force --grace-period=0".into() }
    }

    /// Without this, kubectl hangs on an object that a later command frees.
    pub fn without_waiting(self) -> Self {
        Self { flags: self.flags + " --wait=false", ..self }
    }

    pub fn if_found(self) -> Self {
        Self { flags: self.flags + " --ignore-not-found", ..self }
    }

    fn patch(patch_type: &str, patch: &Value) -> Self {
        Self { verb: "patch", flags: format!(" --type={patch_type} -p {}", quote(&patch.to_string())) }
    }

    fn json_patch(operations: impl IntoIterator<Item = (&'static str, String, Option<Value>)>) -> Self {
        let operation = |(op, path, value): (&str, String, Option<Value>)| match value {
            Some(value) => json!({"op": op, "path": format!("/metadata/{path}"), "value": value}),
            None => json!({"op": op, "path": format!("/metadata/{path}")}),
        };
        Self::patch("json", &operations.into_iter().map(operation).collect())
    }

    fn append(list: &str, is_empty: bool, item: Value) -> Self {
        let (path, value) = if is_empty { (list.into(), vec![item].into()) } else { (format!("{list}/-"), item) };
        Self::json_patch([("add", path, Some(value))])
    }

    pub fn add_finalizer(is_first: bool, name: &str) -> Self {
        Self::append("finalizers", is_first, name.into())
    }

    /// As a careful controller does it: the `test` fails if the list has moved meanwhile.
    pub fn drop_finalizer(object: &Object, name: &str) -> Option<Self> {
        let path = format!("finalizers/{}", object.lifecycle.finalizers.iter().position(|other| other == name)?);
        Some(Self::json_patch([("test", path.clone(), Some(name.into())), ("remove", path, None)]))
    }

    pub fn drop_all_finalizers() -> Self {
        Self::patch("merge", &json!({"metadata": {"finalizers": null}}))
    }

    pub fn add_owner(dependent: &Object, owner: &Identity, uid: &str) -> Self {
        Self::append("ownerReferences", dependent.owners.is_empty(), reference_to(owner, uid))
    }

    pub fn drop_owner(index: usize) -> Self {
        Self::json_patch([("remove", format!("ownerReferences/{index}"), None)])
    }

    pub fn set_blocking(index: usize, blocking: bool) -> Self {
        Self::json_patch([("add", format!("ownerReferences/{index}/blockOwnerDeletion"), Some(blocking.into()))])
    }

    pub fn set_status(status: Value) -> Self {
        let operation = Self::patch("merge", &json!({"status": status}));
        Self { flags: format!(" --subresource=status{}", operation.flags), ..operation }
    }

    pub fn line(&self, store: &Store, keys: &[Key]) -> String {
        if keys.is_empty() { String::new() } else { self.to(&Addressee::of(store, keys)) }
    }

    pub fn to(&self, Addressee { words, scope, starts_with_dash }: &Addressee) -> String {
        let Self { verb, flags } = self;
        match starts_with_dash {
            true => format!("kubectl {verb}{scope}{flags} -- {words}"),
            false => format!("kubectl {verb} {words}{scope}{flags}"),
        }
    }
}

/// Objects of one kind in one namespace, as a command line names them.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Addressee {
    words: String,
    scope: String,
    /// RBAC names may start with a dash, or be pasted so on purpose.
    starts_with_dash: bool,
}

impl Addressee {
    pub fn of(store: &Store, keys: &[Key]) -> Self {
        let Some(first) = keys.first().map(|key| store.identity(*key)) else { return Self::default() };
        let kind = quote(&store.kinds.word_for(&first.kind));
        let names: Vec<_> = keys.iter().map(|key| quote(&store.identity(*key).name)).collect();
        Self {
            words: format!("{kind} {}", names.join(" ")),
            scope: if first.kind.namespaced { format!(" -n {}", quote(&first.namespace)) } else { String::new() },
            starts_with_dash: kind.starts_with('-')
                || keys.iter().any(|key| store.identity(*key).name.starts_with('-')),
        }
    }
}

pub fn reference_to(Identity { kind, name, .. }: &Identity, uid: &str) -> Value {
    json!({"apiVersion": kind.api_version, "kind": kind.name, "name": name, "uid": uid, "blockOwnerDeletion": true})
}

pub fn delete_url(identity: &Identity, policy: Option<Policy>) -> String {
    identity.url() + &policy.map(|policy| format!("?propagationPolicy={}", policy.name())).unwrap_or_default()
}

pub fn rest_delete(identity: &Identity, policy: Option<Policy>) -> String {
    raw_delete(&delete_url(identity, policy))
}

/// The kubelet's last request for a Pod whose containers have stopped: no grace, and no policy.
pub fn kubelet_delete(pod: &Identity) -> String {
    raw_delete(&(pod.url() + "?gracePeriodSeconds=0"))
}

fn raw_delete(url: &str) -> String {
    format!("kubectl delete --raw {}", quote(url))
}

pub fn finalize(namespace: &Identity) -> String {
    let (name, url) = (quote(&namespace.name), quote(&(namespace.url() + "/finalize")));
    format!("kubectl get namespace {name} -o json | jq '.spec.finalizers = []' | kubectl replace --raw {url} -f -")
}

pub fn create(manifest: &Value) -> String {
    format!("kubectl create -f - <<< {}", quote(&manifest.to_string()))
}

pub fn create_namespace(name: &str) -> String {
    format!("kubectl create namespace {}", quote(name))
}
