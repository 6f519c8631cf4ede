use super::*;
use crate::explain::{Prepared, read_one};
use crate::report::{PatchType, Subresource};
use crate::server::{AdjustmentKind, Cause};
use crate::value::Value;
use serde_json::json;

fn config_map() -> Value {
    let metadata = json!({"name": "x", "namespace": "default", "resourceVersion": "7", "finalizers": ["a.io/old"]});
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"k": "0", "gone": "1"}})
}

pub fn by(patch_type: PatchType) -> Method {
    Method { patch_type: Some(patch_type), ..Method::default() }
}

pub fn run(stored: &Value, [a, b]: [Value; 2], method: Method) -> Race {
    let text = stored.to_string();
    let source = read_one("document", &text, crate::text::read).unwrap();
    race(&Prepared::new(None, source, None, None).unwrap(), [&a, &b], method).unwrap()
}

fn finalizers() -> [Value; 2] {
    ["a.io/a", "a.io/b"].map(|name| json!({"metadata": {"finalizers": [name]}}))
}

fn remove_first() -> Value {
    json!([{"op": "remove", "path": "/metadata/finalizers/0"}])
}

fn codes(race: &Race) -> Vec<u16> {
    let writes = race.steps.iter().filter(|it| it.body.is_some());
    writes.map(|it| it.result.as_ref().map_or_else(|problem| problem.code.unwrap(), |_| 200)).collect()
}

#[test]
fn a_merge_patch_without_a_lock_loses_a_finalizer_silently() {
    let race = run(&config_map(), finalizers(), by(PatchType::Merge));
    assert!(
        matches!(&race.findings[..], [Finding::Lost { client: Client::B, expected: Some(value), .. }] if value == "a.io/b")
    );
}

#[test]
fn a_lock_refuses_the_stale_write_and_a_retry_keeps_both() {
    for patch_type in PatchType::ALL.iter().copied().map(Some).chain([None]) {
        let locked = Method { patch_type, locks: true, ..Method::default() };
        assert_eq!(codes(&run(&config_map(), finalizers(), locked)), [200, 409]);
        let retried = run(&config_map(), finalizers(), Method { retries: true, ..locked });
        assert_eq!((codes(&retried), retried.findings.len()), (vec![200, 409, 200], 0));
    }
}

#[test]
fn an_unlocked_update_undoes_a_change_and_a_removal() {
    let edits = || [json!({"data": {"new": "1"}}), json!({"data": {"k": "2", "gone": null}})];
    let findings = run(&config_map(), edits(), Method::default()).findings;
    assert!(matches!(&findings[..], [Finding::Lost { expected: Some(_), .. }, Finding::Lost { expected: None, .. }]));
    assert!(run(&config_map(), edits(), by(PatchType::Merge)).findings.is_empty());
}

#[test]
fn a_stale_index_takes_a_finalizer_that_neither_meant() {
    let mut stored = config_map();
    stored["metadata"]["finalizers"] = json!(["a.io/old", "a.io/other", "a.io/last"]);
    let findings = run(&stored, [remove_first(), remove_first()], by(PatchType::Json)).findings;
    assert!(matches!(&findings[..], [Finding::StaleIndex { reached, .. }] if reached == "a.io/other"), "{findings:?}");
    stored["metadata"]["finalizers"] = json!(["a.io/old", "a.io/other"]);
    let findings = run(&stored, [remove_first(), remove_first()], by(PatchType::Json)).findings;
    assert!(matches!(&findings[..], [Finding::StaleIndex { .. }]), "{findings:?}");
}

#[test]
fn the_object_can_be_gone_for_the_second_writer() {
    let mut stored = config_map();
    stored["metadata"]["deletionTimestamp"] = json!("2025-01-01T00:00:00Z");
    let race = run(&stored, [json!({"data": {"k": "1"}}), remove_first()], by(PatchType::Merge));
    assert!(matches!(&race.findings[..], [Finding::Refused { client: Client::A, cause: Cause::NotFound, .. }]));
}

#[test]
fn a_retry_whose_edit_no_longer_applies_keeps_the_steps_so_far() {
    let method = Method { locks: true, retries: true, ..by(PatchType::Merge) };
    let race = run(&config_map(), [remove_first(), remove_first()], method);
    assert!(matches!((race.steps.len(), &race.findings[..]), (5, [Finding::CannotRedo { .. }])));
}

#[test]
fn what_the_server_passes_over_does_not_survive() {
    let stored = json!({"apiVersion": "a.io/v1", "kind": "Thing", "metadata": {"name": "x", "resourceVersion": "3"}});
    let conditions = || ["Ready", "Synced"].map(|name| json!({"status": {"conditions": [{"type": name}]}}));
    let is_ignored = |finding: &Finding, kind| matches!(finding, Finding::Ignored { why, .. } if *why == kind);
    let findings = run(&stored, conditions(), by(PatchType::Merge)).findings;
    assert!(findings.len() == 2 && findings.iter().all(|it| is_ignored(it, AdjustmentKind::StatusIgnored)));
    let to_status = Method { subresource: Some(Subresource::Status), ..by(PatchType::Merge) };
    assert!(matches!(run(&stored, conditions(), to_status).findings[..], [Finding::Lost { client: Client::B, .. }]));
    assert!(run(&stored, conditions(), Method { locks: true, retries: true, ..to_status }).findings.is_empty());
    let findings = run(&config_map(), [json!({"datta": {"k": "1"}}), json!({})], by(PatchType::Merge)).findings;
    assert!(matches!(&findings[..], [only] if is_ignored(only, AdjustmentKind::UnknownField)));
}

#[test]
fn an_edit_that_matches_the_copy_is_as_if_it_came_first() {
    let findings = run(&config_map(), ["0", "2"].map(|k| json!({"data": {"k": k}})), by(PatchType::Merge)).findings;
    assert!(matches!(findings[..], [Finding::OrderMatters { later: Client::B, .. }]));
}

#[test]
fn appliers_conflict_on_one_field_unless_forced() {
    let edits = || ["1", "2"].map(|value| json!({"data": {"new": value}}));
    let findings = run(&config_map(), edits(), by(PatchType::Apply)).findings;
    assert!(matches!(&findings[..], [Finding::Refused { conflicts, .. }] if conflicts[0].manager.name == "writer-b"));
    let findings = run(&config_map(), edits(), Method { forces: true, ..by(PatchType::Apply) }).findings;
    assert!(matches!(findings[..], [Finding::OrderMatters { later: Client::A, .. }]));
}

fn role() -> Value {
    let rule = |resource| json!({"apiGroups": [""], "resources": [resource], "verbs": ["get", "list"]});
    let metadata = json!({"name": "x", "namespace": "default", "resourceVersion": "7"});
    json!({"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "Role", "metadata": metadata, "rules": [rule("pods"), rule("secrets")]})
}

#[test]
fn a_sibling_does_not_stand_in_for_what_was_lost() {
    let edits =
        || [0, 1].map(|rule| json!([{"op": "add", "path": format!("/rules/{rule}/verbs/-"), "value": "watch"}]));
    let findings = run(&role(), edits(), by(PatchType::Merge)).findings;
    assert!(
        matches!(&findings[..], [Finding::Lost { client: Client::B, expected: Some(verb), .. }] if verb == "watch")
    );
    assert!(run(&role(), edits(), Method { locks: true, retries: true, ..by(PatchType::Merge) }).findings.is_empty());
}

#[test]
fn a_removal_is_not_undone_by_a_sibling_that_has_the_same_value() {
    let edits = || [json!({"metadata": {"labels": {"a": "b"}}}), json!([{"op": "remove", "path": "/rules/0/verbs/1"}])];
    for method in [by(PatchType::Merge), Method { locks: true, retries: true, ..by(PatchType::Merge) }] {
        assert!(run(&role(), edits(), method).findings.is_empty());
    }
}

#[test]
fn an_edit_that_both_make_does_not_hide_the_loss_of_another() {
    let remove = json!({"op": "remove", "path": "/data/gone"});
    let edits = [json!([remove]), json!([remove, {"op": "add", "path": "/data/new", "value": "1"}])];
    let findings = run(&config_map(), edits, Method::default()).findings;
    assert!(matches!(findings[..], [Finding::Lost { client: Client::B, .. }]), "{findings:?}");
}
