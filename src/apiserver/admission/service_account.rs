//! A new Pod runs as a ServiceAccount, which has to exist. It gets that account's token and pull secrets.

use super::lookup::{Lookup, look_up};
use super::plugin::{Attributes, Plugin, Review};
use super::pods::refuse_unnamed;
use crate::apiserver::names::{generated_name, hash_of};
use crate::schema::kinds::{POD, SERVICE_ACCOUNT};
use crate::server::{Refusal, Status, Workaround};
use crate::value::edit::{each, fill, fill_blank, include, literal};
use crate::value::{Value, go_quote, items_of, text_of};
use serde_json::json;

/// A controller makes it in every Namespace, and again as soon as it is deleted.
pub const DEFAULT_ACCOUNT: &str = "default";

const VOLUME_PREFIX: &str = "kube-api-access-";
const MOUNT_PATH: &str = "/var/run/secrets/kubernetes.io/serviceaccount";
const TOKEN_SOURCE: &str = r#"{"defaultMode": 420, "sources": [
    {"serviceAccountToken": {"expirationSeconds": 3607, "path": "token"}},
    {"configMap": {"items": [{"key": "ca.crt", "path": "ca.crt"}], "name": "kube-root-ca.crt"}},
    {"downwardAPI": {"items": [
        {"fieldRef": {"apiVersion": "v1", "fieldPath": "metadata.namespace"}, "path": "namespace"}]}}]}"#;

pub struct ServiceAccount;

impl Plugin for ServiceAccount {
    fn name(&self) -> &'static str {
        "ServiceAccount"
    }

    /// The Pod that a webhook is shown has been here already.
    fn handles(&self, attributes: &Attributes) -> bool {
        attributes.creates(POD) && attributes.request.webhook_patch.is_none()
    }

    fn mutate(&self, pod: &mut Value, review: &mut Review) -> Result<(), Status> {
        if pod["metadata"]["annotations"].get("kubernetes.io/config.mirror").is_some() {
            return Ok(());
        }
        let attributes = &review.attributes;
        each(pod, "spec", &mut |spec| fill_blank(spec, "serviceAccountName", DEFAULT_ACCOUNT));
        let name = text_of(&pod["spec"]["serviceAccountName"]);
        let account = match look_up(attributes, SERVICE_ACCOUNT, name) {
            Lookup::Found(account) => account,
            Lookup::Absent if name != DEFAULT_ACCOUNT => {
                return Err(refuse_unnamed(attributes, pod, missing(&attributes.identity.namespace, name)));
            }
            _ => &Value::Null,
        };
        let Some(spec) = pod.get_mut("spec") else { return Ok(()) };
        let automount = |object: &Value| object["automountServiceAccountToken"].as_bool();
        if automount(spec).or(automount(account)).unwrap_or(true) {
            mount_token(spec, &attributes.identity.name);
        }
        fill(spec, "imagePullSecrets", account["imagePullSecrets"].clone());
        Ok(())
    }
}

fn missing(namespace: &str, name: &str) -> Refusal {
    let quoted = go_quote(name);
    let rule = format!("error looking up service account {namespace}/{name}: serviceaccount {quoted} not found");
    let create = Workaround { purpose: "To create it", kind: SERVICE_ACCOUNT, name: name.into(), patch: None };
    Refusal { workaround: Some(create), ..Refusal::for_lack_of(&format!("ServiceAccount {name}"), rule) }
}

/// A container that mounts something of its own at the token's path is left alone.
fn mount_token(spec: &mut Value, pod_name: &str) {
    let mut names = items_of(&spec["volumes"]).iter().map(|volume| text_of(&volume["name"]));
    let existing = names.find(|name| name.starts_with(VOLUME_PREFIX)).map(String::from);
    let name = existing.clone().unwrap_or_else(|| generated_name(VOLUME_PREFIX, hash_of(pod_name) % 1_000_000));
    let mut is_mounted = false;
    for list in ["initContainers[]", "containers[]"] {
        each(spec, list, &mut |container| {
            if items_of(&container["volumeMounts"]).iter().all(|mount| mount["mountPath"] != MOUNT_PATH) {
                include(container, "volumeMounts", json!({"mountPath": MOUNT_PATH, "name": name, "readOnly": true}));
                is_mounted = true;
            }
        });
    }
    if is_mounted && existing.is_none() {
        include(spec, "volumes", json!({"name": name, "projected": literal(TOKEN_SOURCE)}));
    }
}
