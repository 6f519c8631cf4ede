//! What the recordings cannot show: pasted documents that no server holds, and what an answer tells besides its result.

use super::created;
use crate::report::{PatchType, Subresource};
use crate::schema::{Definition, Release};
use crate::server::*;
use crate::value::{Path, Value};
use serde_json::json;

fn manifest(container: Value) -> Value {
    json!({
        "apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"},
        "spec": {
            "selector": {"matchLabels": {"app": "web"}},
            "template": {"metadata": {"labels": {"app": "web"}}, "spec": {"containers": [container]}},
        },
    })
}

fn stored(container: Value) -> Value {
    created(&manifest(container), &Context::default())
}

fn deployment() -> Value {
    stored(json!({"name": "app", "image": "nginx:1.27"}))
}

fn send(document: &Value, patch_type: PatchType, body: Value) -> Answer {
    patch(document, &body, patch_type, None, &Context::default())
}

fn containers(list: Value) -> Value {
    json!({"spec": {"template": {"spec": {"containers": list}}}})
}

fn blamed(answer: &Answer) -> Vec<String> {
    answer.result.as_ref().unwrap_err().problem().fields
}

#[test]
fn a_manifest_gets_its_defaults_before_the_patch() {
    let answer = send(&deployment(), PatchType::Strategic, json!({"spec": {"strategy": {"type": "Recreate"}}}));
    assert_eq!(blamed(&answer), ["spec.strategy.rollingUpdate"]);
    assert_eq!(answer.rejected.unwrap()["spec"]["strategy"]["rollingUpdate"]["maxSurge"], "25%");
}

#[test]
fn normalising_the_document_is_no_change() {
    let mut pasted = manifest(json!({"name": "app", "image": "a", "args": [], "resources": {"limits": {"cpu": 0.5}}}));
    pasted["metadata"]["resourceVersion"] = "7".into();
    let answer = send(&pasted, PatchType::Merge, json!({}));
    let result = answer.result.unwrap();
    assert!(!result.changed && answer.adjustments.is_empty() && answer.warnings.is_empty());
    assert_eq!(result.object.to_string(), answer.before.to_string());
}

#[test]
fn a_default_that_comes_back_keeps_its_place() {
    let document = stored(json!({"imagePullPolicy": "IfNotPresent", "image": "a:1", "name": "app"}));
    let answer = send(&document, PatchType::Merge, containers(json!([{"name": "app", "image": "a:2"}])));
    let containers = |object: &Value| object["spec"]["template"]["spec"]["containers"].to_string();
    assert_eq!(containers(&answer.result.unwrap().object), containers(&document).replace("a:1", "a:2"));
}

#[test]
fn the_documents_own_faults_are_not_the_patchs() {
    let document = stored(json!({"name": "app", "env": [{"name": "PORT", "value": 80}]}));
    let moving = send(&document, PatchType::Strategic, containers(json!([{"name": "new", "image": "a"}])));
    assert!(moving.result.is_ok());
    let own: Vec<_> = moving.own_faults.iter().map(|fault| fault.kind).collect();
    assert_eq!(own, [FaultKind::WrongType, FaultKind::Required]);

    assert_eq!(blamed(&send(&document, PatchType::Merge, json!({"spec": {"replicas": -1}}))), ["spec.replicas"]);
    assert!(send(&document, PatchType::Strategic, containers(json!([{"name": "new"}]))).result.is_err());
}

#[test]
fn adjustments_say_why_the_result_differs() {
    let mut body = containers(json!([{"name": "app", "tty": false, "resources": {"limits": {"cpu": "0.5"}}}]));
    body["spec"]["replicas"] = Value::Null;
    body["spec"]["replica"] = 2.into();
    body["status"] = json!({"replicas": 1});
    body["metadata"] = json!({"generation": 9});
    let answer = send(&deployment(), PatchType::Strategic, body);
    let kind_at = |field| answer.adjustments.iter().find(|note| note.path.to_string().ends_with(field)).unwrap().kind;
    assert_eq!(kind_at("tty"), AdjustmentKind::EmptyDropped);
    assert_eq!(kind_at("cpu"), AdjustmentKind::Canonical);
    assert_eq!(kind_at("spec.replica"), AdjustmentKind::UnknownField);
    assert_eq!(kind_at("spec.replicas"), AdjustmentKind::Defaulted);
    assert_eq!(kind_at("status.replicas"), AdjustmentKind::StatusIgnored);
    assert_eq!(kind_at("generation"), AdjustmentKind::ServerOwned);
}

#[test]
fn a_fault_points_at_the_nearest_real_place() {
    let answer =
        send(&deployment(), PatchType::Merge, json!({"spec": {"template": {"metadata": {"labels": {"a": "!"}}}}}));
    let Cause::Invalid(faults) = answer.result.unwrap_err().cause else { panic!("not a validation error") };
    assert_eq!(faults[0].field, "spec.template.labels");
    assert_eq!(faults[0].path, Path::of(&["spec", "template", "metadata", "labels", "a"]));
}

#[test]
fn creation_keeps_a_uid_and_takes_the_callers_time_and_version() {
    let claim = json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim",
        "metadata": {"name": "a", "uid": "u", "deletionTimestamp": "2020-01-01T00:00:00Z"}});
    let context = Context { now: Some("2026-01-01T00:00:00Z"), resource_version: Some(9), ..Context::default() };
    let created = create_new(&claim, &context);
    let metadata = json!({"name": "a", "uid": "u", "namespace": "default", "resourceVersion": "9",
        "creationTimestamp": "2026-01-01T00:00:00Z", "finalizers": ["kubernetes.io/pvc-protection"]});
    assert_eq!(created.rejected.unwrap()["metadata"], metadata);
    assert_eq!(created.result.unwrap_err().problem().fields, ["spec.accessModes", "spec.resources[storage]"]);
}

#[test]
fn a_put_is_locked_by_version_and_uid() {
    let document = deployment();
    let code_with = |field: &str, value: Value| {
        let mut object = document.clone();
        object["metadata"][field] = value;
        update(&document, &object, None, &Context::default()).result.map_or_else(|refusal| refusal.code, |_| 200)
    };
    assert_eq!(code_with("resourceVersion", Value::Null), 200);
    assert_eq!(code_with("resourceVersion", "5".into()), 409);
    assert_eq!(code_with("uid", "other".into()), 409);
    assert_eq!(code_with("name", "other".into()), 400);
    assert_eq!(code_with("labels", json!({"a": 1})), 400);
}

#[test]
fn a_namespace_goes_only_when_both_lists_are_empty() {
    let is_removed = |finalizers: Value| {
        let namespace = json!({"apiVersion": "v1", "kind": "Namespace", "spec": {"finalizers": finalizers},
            "metadata": {"name": "a", "deletionTimestamp": "2020-01-01T00:00:00Z", "finalizers": ["a.b/c"]}});
        send(&namespace, PatchType::Merge, json!({"metadata": {"finalizers": null}})).result.unwrap().removed
    };
    assert!(is_removed(json!([])) && !is_removed(json!(["kubernetes"])));
}

#[test]
fn size_limits_have_the_servers_codes() {
    let widget = json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "a"}, "spec": "x".repeat(1 << 20)});
    let code = |patch_type, body| send(&widget, patch_type, body).result.unwrap_err().code;
    let copy = json!({"op": "copy", "from": "/spec", "path": "/copy"});
    assert_eq!(code(PatchType::Merge, json!({"a": "x".repeat(3 << 20)})), 413);
    assert_eq!(code(PatchType::Json, vec![json!({}); 10_001].into()), 413);
    assert_eq!(code(PatchType::Json, vec![copy.clone(); 4].into()), 422);
    assert_eq!(code(PatchType::Json, json!([copy])), 500);
    assert_eq!(code(PatchType::Merge, json!({"metadata": {"annotations": {"a": "x".repeat(1 << 18)}}})), 422);
}

#[test]
fn a_schema_ratchets_on_values_that_can_be_matched() {
    let small = json!({"type": "integer", "maximum": 5});
    let schema = json!({"properties": {"a": small, "b": small, "list": {"type": "array", "items": small}}});
    let definition = Definition::read(&schema, "").unwrap();
    let context = Context { definition: Some(&definition), ..Context::default() };
    let widget =
        json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "a"}, "a": 9, "list": [9]});
    let send = |body| patch(&widget, &body, PatchType::Merge, None, &context);
    assert!(send(json!({"b": 1})).result.is_ok());
    assert_eq!(send(json!({"b": 1})).own_faults.len(), 2);
    assert_eq!(blamed(&send(json!({"a": 8}))), ["a"]);
    assert_eq!(blamed(&send(json!({"list": [9, 1]}))), ["list[0]"]);
}

#[test]
fn an_endpoint_that_does_not_exist_is_not_found() {
    let old = json!({"apiVersion": "extensions/v1beta1", "kind": "Ingress", "metadata": {"name": "a"}});
    let answer = patch(&old, &json!({}), PatchType::Merge, Some(Subresource::Status), &Context::default());
    assert!(matches!(answer.result.unwrap_err().cause, Cause::NotServed));
}

#[test]
fn only_a_new_template_rolls_pods() {
    let rollout = |kind: &str, spec: Value| {
        let [mut before, mut after] = [deployment(), stored(json!({"name": "app", "image": "nginx:1.28"}))];
        for object in [&mut before, &mut after] {
            object["kind"] = kind.into();
            object["spec"].as_object_mut().unwrap().extend(spec.as_object().unwrap().clone());
        }
        rollout_of(Release::default_release(), &before, &after)
    };
    assert_eq!(rollout("Deployment", json!({})), Some(Rollout::Rolling));
    assert_eq!(rollout("Deployment", json!({"template": {}})), Some(Rollout::Untouched));
    assert_eq!(rollout("Deployment", json!({"paused": true})), Some(Rollout::Paused));
    assert_eq!(rollout("ReplicaSet", json!({})), Some(Rollout::NewPodsOnly));
    assert_eq!(rollout("DaemonSet", json!({"updateStrategy": {"type": "OnDelete"}})), Some(Rollout::OnDelete));
    let partitioned = json!({"updateStrategy": {"rollingUpdate": {"partition": 2}}});
    assert_eq!(rollout("StatefulSet", partitioned), Some(Rollout::FromOrdinal(2)));
    assert_eq!(rollout("ControllerRevision", json!({})), None);
}
