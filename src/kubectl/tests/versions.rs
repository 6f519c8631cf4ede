//! What kubedry says about a custom resource's versions. The recordings have the server's own answers.

use super::{cluster_of, send};
use crate::cluster::Cluster;
use crate::report::{Advice, PatchType};
use crate::{PatchRequest, apply_patch};
use serde_json::{Value, json};

const MOVE_STORAGE: &str = r#"kubectl patch crd widgets.example.com --type=json -p '[
    {"op":"replace","path":"/spec/versions/0/storage","value":false},
    {"op":"replace","path":"/spec/versions/1/storage","value":true}]'"#;
const FORGET_V1: &str = r#"kubectl patch crd widgets.example.com --subresource=status --type=merge \
    -p '{"status":{"storedVersions":["v2"]}}'"#;
const DROP_V1: &str =
    r#"kubectl patch crd widgets.example.com --type=json -p '[{"op":"remove","path":"/spec/versions/0"}]'"#;

/// Objects are stored as `v1`, which lacks `b`.
fn definition() -> Value {
    let version = |name: &str, properties: Value| {
        let schema = json!({"type": "object", "properties": properties});
        json!({"name": name, "served": true, "storage": name == "v1", "schema": {"openAPIV3Schema": schema}})
    };
    let text = json!({"type": "string"});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "widgets.example.com"},
        "spec": {
            "group": "example.com",
            "scope": "Cluster",
            "names": {"plural": "widgets", "kind": "Widget"},
            "versions": [version("v1", json!({"a": text})), version("v2", json!({"a": text, "b": text}))],
        },
    })
}

fn paste(definition: &Value) -> String {
    format!("{{apiVersion: example.com/v2, kind: Widget, metadata: {{name: w}}, a: x}}\n---\n{definition}")
}

fn patch_request(definition: &Value) -> PatchRequest {
    let mut request = PatchRequest::new(paste(definition), "b: z");
    request.patch_type = PatchType::Merge;
    request
}

fn has(advice: &[Advice], rule: &str) -> bool {
    advice.iter().any(|advice| advice.rule == rule)
}

fn draws(cluster: &mut Cluster, command: &str, rule: &str) -> bool {
    has(&send(cluster, command).advice, rule)
}

#[test]
fn a_field_that_the_storage_version_lacks_is_named_as_lost() {
    let patched = apply_patch(&patch_request(&definition())).unwrap();
    assert!(!patched.text.contains("b: z"), "{}", patched.text);
    assert!(has(&patched.advice, "not-stored"));
}

#[test]
fn a_version_that_is_not_served_takes_no_patch() {
    let mut definition = definition();
    definition["spec"]["versions"][1]["served"] = false.into();
    let failure = apply_patch(&patch_request(&definition)).unwrap_err();
    assert_eq!(failure.error.code, Some(404));
    assert!(failure.advice.iter().any(|advice| advice.message.contains("served: false")));
}

#[test]
fn a_conversion_webhook_is_a_doubt() {
    let mut definition = definition();
    let webhook = json!({"conversionReviewVersions": ["v1"], "clientConfig": {"url": "https://example.com/convert"}});
    definition["spec"]["conversion"] = json!({"strategy": "Webhook", "webhook": webhook});
    let patched = apply_patch(&patch_request(&definition)).unwrap();
    assert!(patched.text.contains(r#""b": "z""#), "{}", patched.text);
    assert!(matches!(&patched.doubts[..], [doubt] if doubt.contains("conversion webhook")), "{:?}", patched.doubts);
}

#[test]
fn forgetting_a_stored_version_without_migrating_is_a_loss() {
    let mut cluster = cluster_of(&paste(&definition()));
    send(&mut cluster, MOVE_STORAGE);
    assert!(draws(&mut cluster, DROP_V1, "migrate-first"));
    assert!(draws(&mut cluster, FORGET_V1, "not-migrated"));
    send(&mut cluster, DROP_V1);
    assert!(send(&mut cluster, "kubectl get widget w").error.is_some());
}

#[test]
fn a_write_that_changes_nothing_migrates() {
    let mut cluster = cluster_of(&paste(&definition()));
    send(&mut cluster, MOVE_STORAGE);
    send(&mut cluster, "kubectl patch widget w --type=merge -p {}");
    assert!(!draws(&mut cluster, FORGET_V1, "not-migrated"));
    send(&mut cluster, DROP_V1);
    assert!(send(&mut cluster, "kubectl get widget w").error.is_none());
}

#[test]
fn a_pasted_role_keeps_the_rules_of_roles_that_were_not_pasted() {
    let role = |rest: &str| format!("{{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, {rest}}}");
    let rules = |resource: &str| format!("rules: [{{apiGroups: [apps], resources: [{resource}], verbs: [get]}}]");
    let selection = "aggregationRule: {clusterRoleSelectors: [{matchLabels: {a: b}}]}";
    let whole = role(&format!("metadata: {{name: whole}}, {selection}, {}", rules("deployments")));
    let part = role(&format!("metadata: {{name: part}}, {}", rules("daemonsets")));
    let mut cluster = cluster_of(&format!("{whole}\n---\n{part}"));
    send(&mut cluster, "kubectl label clusterrole part a=b");
    cluster.settle();
    let reply = send(&mut cluster, "kubectl get clusterrole whole -o jsonpath={.rules[*].resources[0]}");
    assert_eq!(reply.stdout.trim(), "deployments daemonsets");
}
