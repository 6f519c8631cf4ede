//! The command line for each thing that can be done to a stored object.

use crate::apiserver::{Identity, Key, Object, Request, Store, Verb};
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
        let flags = policy.map(|policy| format!(" --cascade={}", policy.cascade()));
        Self { verb: "delete", flags: flags.unwrap_or_default() }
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

    /// The same request, if it is a patch.
    pub fn of_patch(request: &Request) -> Option<Self> {
        let Verb::Patch(patch_type, patch) = &request.verb else { return None };
        let mut flags = String::new();
        if let Some(subresource) = request.subresource {
            flags += &format!(" --subresource={}", subresource.name());
        }
        if let Some(manager) = &request.field_manager {
            flags += &format!(" --field-manager={}", quote(manager));
        }
        let operation = Self::patch(patch_type.name(), patch);
        Some(Self { flags: flags + &operation.flags, ..operation })
    }

    fn append(list: &str, is_empty: bool, item: Value) -> Self {
        let operation = if is_empty {
            json!({"op": "add", "path": format!("/metadata/{list}"), "value": [item]})
        } else {
            json!({"op": "add", "path": format!("/metadata/{list}/-"), "value": item})
        };
        Self::patch("json", &json!([operation]))
    }

    pub fn add_finalizer(is_first: bool, name: &str) -> Self {
        Self::append("finalizers", is_first, name.into())
    }

    /// As a careful controller does it: the `test` fails if the list has moved meanwhile.
    pub fn drop_finalizer(object: &Object, name: &str) -> Option<Self> {
        let index = object.lifecycle.finalizers.iter().position(|other| other == name)?;
        let path = format!("/metadata/finalizers/{index}");
        Some(Self::patch("json", &json!([{"op": "test", "path": path, "value": name}, {"op": "remove", "path": path}])))
    }

    pub fn drop_all_finalizers() -> Self {
        Self::patch("merge", &json!({"metadata": {"finalizers": null}}))
    }

    pub fn add_owner(dependent: &Object, owner: &Identity, uid: &str) -> Self {
        Self::append("ownerReferences", dependent.owners.is_empty(), reference_to(owner, uid))
    }

    pub fn drop_owner(index: usize) -> Self {
        Self::patch("json", &json!([{"op": "remove", "path": format!("/metadata/ownerReferences/{index}")}]))
    }

    pub fn set_blocking(index: usize, blocking: bool) -> Self {
        let path = format!("/metadata/ownerReferences/{index}/blockOwnerDeletion");
        Self::patch("json", &json!([{"op": "add", "path": path, "value": blocking}]))
    }

    pub fn ignore_webhook_failures(index: usize) -> Self {
        let path = format!("/webhooks/{index}/failurePolicy");
        Self::patch("json", &json!([{"op": "add", "path": path, "value": "Ignore"}]))
    }

    pub fn set_status(status: Value) -> Self {
        let operation = Self::patch("merge", &json!({"status": status}));
        Self { flags: format!(" --subresource=status{}", operation.flags), ..operation }
    }

    pub fn line(&self, store: &Store, keys: &[Key]) -> String {
        if keys.is_empty() { String::new() } else { self.line_for(&Targets::of(store, keys)) }
    }

    pub fn line_for(&self, targets: &Targets) -> String {
        let Self { verb, flags } = self;
        let Targets { words, namespace_flag, starts_with_dash } = targets;
        if *starts_with_dash {
            format!("kubectl {verb}{namespace_flag}{flags} -- {words}")
        } else {
            format!("kubectl {verb} {words}{namespace_flag}{flags}")
        }
    }
}

/// Objects of one kind in one namespace, as a command line names them.
#[derive(Clone, Default, PartialEq)]
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Targets {
    words: String,
    namespace_flag: String,
    /// RBAC names may start with a dash, or be pasted so on purpose.
    starts_with_dash: bool,
}

impl Targets {
    pub fn of(store: &Store, keys: &[Key]) -> Self {
        let Some(first) = keys.first().map(|key| store.identity(*key)) else { return Self::default() };
        let kind = quote(&store.kinds.word_for(&first.kind));
        let names: Vec<_> = keys.iter().map(|key| quote(&store.identity(*key).name)).collect();
        Self {
            words: format!("{kind} {}", names.join(" ")),
            namespace_flag: if first.kind.namespaced {
                format!(" -n {}", quote(&first.namespace))
            } else {
                String::new()
            },
            starts_with_dash: kind.starts_with('-')
                || keys.iter().any(|key| store.identity(*key).name.starts_with('-')),
        }
    }
}

pub fn reference_to(owner: &Identity, uid: &str) -> Value {
    let Identity { kind, name, .. } = owner;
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
    let name = quote(&namespace.name);
    let url = quote(&(namespace.url() + "/finalize"));
    format!("kubectl get namespace {name} -o json | jq '.spec.finalizers = []' | kubectl replace --raw {url} -f -")
}

pub fn create(manifest: &Value) -> String {
    format!("kubectl create -f - <<< {}", quote(&manifest.to_string()))
}

pub fn create_namespace(name: &str) -> String {
    format!("kubectl create namespace {}", quote(name))
}
