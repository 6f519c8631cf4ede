//! What people hold besides one object and one patch: webhooks' messages, kustomize's files, and several of each.
#![allow(clippy::unwrap_used)]

use base64::Engine;
use kubedry::{Format, PatchRequest, apply_patch};
use serde_json::{Value, json};

const DEPLOYMENT: &str = include_str!("samples/web-deployment.yaml");
const SHOP: &str = include_str!("samples/shop-list.yaml");

fn result(document: &str, patch: &str) -> Value {
    let mut request = PatchRequest::new(document, patch);
    request.output = Some(Format::Json);
    serde_json::from_str(&apply_patch(&request).unwrap().text).unwrap()
}

fn refusal(document: &str, patch: &str) -> kubedry::Failure {
    apply_patch(&PatchRequest::new(document, patch)).unwrap_err()
}

fn review(operation: &str) -> String {
    let containers = json!([{"name": "app", "image": "nginx"}]);
    let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web", "namespace": "shop"}, "spec": {"containers": containers}});
    let request = json!({"uid": "1", "operation": operation, "namespace": "shop", "object": pod, "oldObject": pod});
    json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request}).to_string()
}

fn injection(name: &str) -> String {
    let patch = json!([{"op": "add", "path": "/spec/containers/-", "value": {"name": name, "image": "envoy"}}]);
    base64::prelude::BASE64_STANDARD.encode(patch.to_string())
}

#[test]
fn a_webhooks_patch_is_judged_as_the_reviews_own_operation() {
    let response = json!({"uid": "1", "allowed": true, "patchType": "JSONPatch", "patch": injection("proxy")});
    let whole = json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response});
    for patch in [whole.to_string(), response.to_string(), injection("proxy")] {
        assert_eq!(result(&review("CREATE"), &patch)["spec"]["containers"][1]["name"], "proxy");
    }
    assert_eq!(refusal(&review("CREATE"), &injection("Proxy_1")).error.fields, ["spec.containers[1].name"]);
    assert_eq!(refusal(&review("UPDATE"), &injection("proxy")).error.code, Some(422));
    assert!(refusal(&review("DELETE"), &injection("proxy")).error.message.contains("no object"));
    assert!(refusal(&review("CREATE"), r#"{"uid": "1", "allowed": false}"#).error.message.contains("allowed: false"));
}

#[test]
fn kustomizes_dialect_is_recognised() {
    for file in ["apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization", "resources:\n- web.yaml"] {
        assert!(refusal(DEPLOYMENT, file).error.message.contains("kustomize build"));
    }
    let stand_in = "kind: Deployment\nmetadata: {name: not-important}\nspec: {replicas: 7}";
    for patch in ["$patch: delete\nkind: Deployment\nmetadata: {name: web}", stand_in] {
        assert_eq!(refusal(DEPLOYMENT, patch).advice[0].rule, "kustomize");
    }
    let fix = refusal(DEPLOYMENT, stand_in).advice.remove(0).fix.unwrap();
    assert_eq!(result(DEPLOYMENT, &fix.patch)["spec"]["replicas"], 7);
}

#[test]
fn several_patches_apply_in_turn() {
    let patches = "spec: {replicas: 7}\n---\n- {op: test, path: /spec/replicas, value: 7}\n---\nspec: {paused: true}\n";
    let spec = &result(DEPLOYMENT, patches)["spec"];
    assert_eq!((&spec["replicas"], &spec["paused"]), (&json!(7), &json!(true)));
    let changes = apply_patch(&PatchRequest::new(DEPLOYMENT, patches)).unwrap().changes;
    let paused = changes.iter().find(|change| change.path == "/spec/paused").unwrap();
    assert!(paused.reason.starts_with("patch 3"));
    assert_eq!((paused.before.as_deref(), paused.after.as_deref()), (None, Some("true")));
}

#[test]
fn a_fix_to_one_of_several_patches_keeps_the_others() {
    let advice = refusal(DEPLOYMENT, "spec: {paused: true}\n---\nspec:\n  replicas: '7'\n").advice.remove(0);
    assert_eq!(advice.line, Some(4));
    assert_eq!(advice.fix.unwrap().patch, "spec: {paused: true}\n---\nspec:\n  replicas: 7\n");
}

#[test]
fn a_patchs_own_kind_and_name_choose_the_object() {
    let for_service = "kind: Service\nmetadata: {name: web, labels: {tier: front}}\n";
    assert_eq!(result(SHOP, for_service)["kind"], "Service");
    let both = format!("{for_service}---\nkind: Deployment\nmetadata: {{name: web}}\nspec: {{replicas: 7}}");
    let advice = apply_patch(&PatchRequest::new(SHOP, both)).unwrap().advice;
    assert_eq!((advice[0].rule.as_str(), advice[0].line), ("patch-skipped", Some(4)));
}

#[test]
fn text_that_is_no_object_is_named() {
    assert!(refusal("Please scale the web deployment", "a: 1").error.message.contains("plain text"));
    assert!(refusal("Note: scale it", "a: 1").error.message.contains("not a Kubernetes object"));
}
