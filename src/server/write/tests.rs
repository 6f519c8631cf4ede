//! What a refusal sends, when admission is asked, and what else the context decides.

use crate::report::{PatchType, Subresource};
use crate::schema::{Gate, Release};
use crate::server::{AdjustmentKind, Admission, Answer, Cause, Context, Status, WriteOptions, create_new, patch};
use crate::value::edit::{fill, text_at};
use crate::value::{Path, Value};
use serde_json::json;
use std::cell::RefCell;

fn context<'a>() -> Context<'a> {
    Context::new(Release::default_release())
}

fn as_manager(name: &str) -> Context<'_> {
    Context { options: WriteOptions { field_manager: Some(name), ..WriteOptions::default() }, ..context() }
}

fn lease(holder: &str) -> Value {
    json!({
        "apiVersion": "coordination.k8s.io/v1", "kind": "Lease",
        "metadata": {"name": "l"}, "spec": {"holderIdentity": holder},
    })
}

fn deployment() -> Value {
    let labels = json!({"app": "web"});
    json!({
        "apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"},
        "spec": {
            "selector": {"matchLabels": labels},
            "template": {"metadata": {"labels": labels}, "spec": {"containers": [{"name": "web", "image": "web"}]}},
        },
    })
}

fn stored(manifest: &Value) -> Value {
    create_new(manifest, &as_manager("a")).result.unwrap().object
}

fn refusal_of_lease(patch_type: PatchType, body: Value) -> Value {
    patch(&stored(&lease("a")), &body, patch_type, None, &as_manager("b")).result.unwrap_err().to_value()
}

// The reasons and details in the next tests are those that Kubernetes 1.34.3 sent.

#[test]
fn an_invalid_object_is_named_by_its_kind_with_a_cause_for_each_fault() {
    let fault = "Invalid value: -1: must be greater than or equal to 0";
    let expected = json!({
        "kind": "Status", "apiVersion": "v1", "metadata": {}, "status": "Failure",
        "message": format!("Lease.coordination.k8s.io \"l\" is invalid: spec.leaseTransitions: {fault}"),
        "reason": "Invalid",
        "details": {
            "name": "l", "group": "coordination.k8s.io", "kind": "Lease",
            "causes": [{"reason": "FieldValueInvalid", "message": fault, "field": "spec.leaseTransitions"}],
        },
        "code": 422,
    });
    let sent = refusal_of_lease(PatchType::Merge, json!({"spec": {"leaseTransitions": -1}}));
    assert_eq!(sent.to_string(), expected.to_string());
}

#[test]
fn a_stale_version_is_named_by_its_resource() {
    let sent = refusal_of_lease(PatchType::Merge, json!({"metadata": {"resourceVersion": "7"}}));
    assert_eq!(sent["reason"], "Conflict");
    assert_eq!(sent["details"], json!({"name": "l", "group": "coordination.k8s.io", "kind": "leases"}));
}

#[test]
fn an_apply_conflict_has_only_causes() {
    let cause = json!({
        "reason": "FieldManagerConflict",
        "message": "conflict with \"a\" using coordination.k8s.io/v1",
        "field": ".spec.holderIdentity",
    });
    assert_eq!(refusal_of_lease(PatchType::Apply, lease("b"))["details"], json!({"causes": [cause]}));
}

#[test]
fn negative_replicas_are_blamed_on_the_scale() {
    let body = json!({"spec": {"replicas": -1}});
    let answer = patch(&stored(&deployment()), &body, PatchType::Merge, Some(Subresource::Scale), &context());
    let details = answer.result.unwrap_err().details;
    assert_eq!([details.group, details.kind, details.name], ["autoscaling", "Scale", "web"]);
}

#[test]
fn details_are_empty_or_absent_where_the_server_has_none() {
    let failed_patch = refusal_of_lease(PatchType::Json, json!([{"op": "remove", "path": "/a"}]));
    assert_eq!(failed_patch["details"], json!({}));
    let renamed = refusal_of_lease(PatchType::Merge, json!({"metadata": {"name": "m"}}));
    assert_eq!(renamed["reason"], "BadRequest");
    assert_eq!(renamed.get("details"), None);
    let passed_on = refusal_of_lease(PatchType::Merge, json!({"metadata": {"resourceVersion": "x"}}));
    assert_eq!(passed_on.get("reason"), None);
}

/// Gives every Pod template a container, refuses 13 replicas, and logs its calls.
#[derive(Default)]
struct Sidecars {
    calls: RefCell<Vec<String>>,
}

impl Sidecars {
    fn log(&self, chain: &str, object: &Value, old: Option<&Value>) {
        let verb = if old.is_some() { "update" } else { "create" };
        self.calls.borrow_mut().push(format!("{chain} {verb} {}", text_at(object, "kind")));
    }
}

impl Admission for Sidecars {
    fn may_mutate(&self) -> bool {
        true
    }

    fn mutate(&self, object: &mut Value, old: Option<&Value>, answer: &mut Answer) -> Result<(), Status> {
        self.log("mutate", object, old);
        let before = object.clone();
        if object["kind"] == "Deployment" {
            fill(object, "spec.template.spec.initContainers", json!([{"name": "proxy", "image": "proxy:1"}]));
        }
        answer.note_changes(&before, object, AdjustmentKind::Admitted("Sidecars"));
        Ok(())
    }

    fn validate(&self, object: &Value, old: Option<&Value>, _: &mut Answer) -> Result<(), Status> {
        self.log("validate", object, old);
        if object["spec"]["replicas"] == 13 { Err(Status::new(403, "unlucky", Cause::Forbidden)) } else { Ok(()) }
    }
}

#[test]
fn what_admission_adds_is_defaulted_and_has_no_owner() {
    let sidecars = Sidecars::default();
    let answer = create_new(&deployment(), &Context { admission: Some(&sidecars), ..as_manager("a") });
    let object = answer.result.unwrap().object;
    assert_eq!(object["spec"]["template"]["spec"]["initContainers"][0]["imagePullPolicy"], "IfNotPresent");
    assert!(!object["metadata"]["managedFields"].to_string().contains("initContainers"));
    let admitted = answer.adjustments.iter().find(|adjustment| adjustment.kind == AdjustmentKind::Admitted("Sidecars"));
    assert_eq!(admitted.unwrap().path, Path::of(&["spec", "template", "spec", "initContainers"]));
    assert_eq!(sidecars.calls.take(), ["mutate create Deployment", "validate create Deployment"]);
}

#[test]
fn the_validating_chain_sees_only_a_valid_object_and_can_refuse_it() {
    let sidecars = Sidecars::default();
    let context = Context { admission: Some(&sidecars), ..context() };
    let code_for = |replicas: i64| {
        let body = json!({"spec": {"replicas": replicas}});
        patch(&stored(&deployment()), &body, PatchType::Merge, None, &context).result.unwrap_err().code
    };
    assert_eq!(code_for(-1), 422);
    assert_eq!(sidecars.calls.take(), ["mutate update Deployment"]);
    assert_eq!(code_for(13), 403);
}

#[test]
fn a_write_to_scale_shows_admission_only_the_scale() {
    let sidecars = Sidecars::default();
    let context = Context { admission: Some(&sidecars), ..context() };
    let body = json!({"spec": {"replicas": 2}});
    let answer = patch(&stored(&deployment()), &body, PatchType::Merge, Some(Subresource::Scale), &context);
    assert_eq!(answer.result.unwrap().object["spec"]["replicas"], 2);
    assert_eq!(sidecars.calls.take(), ["mutate update Scale", "validate update Scale"]);
}

#[test]
fn a_gated_field_is_kept_only_by_a_release_that_has_its_gate_on() {
    let body = json!({"spec": {"template": {"spec": {"hostnameOverride": "web"}}}});
    let is_kept = |release| {
        let answer = patch(&stored(&deployment()), &body, PatchType::Merge, None, &Context::new(release));
        answer.result.unwrap().object["spec"]["template"]["spec"]["hostnameOverride"] == "web"
    };
    assert!(is_kept(Release::with_gates(&[Gate::HostnameOverride])));
    assert!(!is_kept(Release::with_gates(&[Gate::ImageVolume])));
}

#[test]
fn the_kind_in_the_context_decides_the_scope() {
    let widget = json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "a", "namespace": "b"}});
    let kind = Release::default_release().guess_kind("example.com/v1", "Widget", false).into();
    let created = create_new(&widget, &Context { kind: Some(&kind), ..context() }).result.unwrap().object;
    assert_eq!(created["metadata"].get("namespace"), None);
}
