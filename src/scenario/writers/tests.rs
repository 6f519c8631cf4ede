use super::*;
use serde_json::json;

fn config_map() -> Value {
    let metadata = json!({"name": "x", "namespace": "default", "resourceVersion": "7", "finalizers": ["a.io/old"]});
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"k": "0", "gone": "1"}})
}

fn run(edits: [Value; 2], patch_type: Option<PatchType>, locks: bool, retries: bool) -> Race {
    race(&config_map(), [&edits[0], &edits[1]], Manner { patch_type, locks, retries }).unwrap()
}

fn finalizers() -> [Value; 2] {
    ["a.io/a", "a.io/b"].map(|name| json!({"metadata": {"finalizers": [name]}}))
}

fn codes(race: &Race) -> Vec<u16> {
    race.exchanges.iter().map(|it| it.refusal.as_ref().and_then(|problem| problem.code).unwrap_or(200)).collect()
}

fn final_finalizers(race: &Race) -> usize {
    race.exchanges.last().unwrap().stored["metadata"]["finalizers"].as_array().unwrap().len()
}

#[test]
fn a_merge_patch_without_a_lock_loses_a_finalizer_silently() {
    let race = run(finalizers(), Some(PatchType::Merge), false, false);
    assert_eq!(codes(&race), [200; 4]);
    let losses: Vec<_> = race.losses.iter().map(|loss| (loss.client, loss.value.clone())).collect();
    assert_eq!(losses, [(Client::B, Some(json!("a.io/b")))]);
}

#[test]
fn a_lock_refuses_the_stale_write_and_a_retry_keeps_both() {
    for patch_type in [Some(PatchType::Merge), Some(PatchType::Strategic), Some(PatchType::Json), None] {
        assert_eq!(codes(&run(finalizers(), patch_type, true, false)), [200, 200, 200, 409]);
        let retried = run(finalizers(), patch_type, true, true);
        assert_eq!(codes(&retried), [200, 200, 200, 409, 200, 200]);
        assert_eq!((final_finalizers(&retried), retried.losses.len()), (3, 0));
    }
}

#[test]
fn a_strategic_patch_keeps_both_without_a_lock() {
    let race = run(finalizers(), Some(PatchType::Strategic), false, false);
    assert_eq!((final_finalizers(&race), race.losses.len()), (3, 0));
}

#[test]
fn an_unlocked_update_undoes_a_change_and_a_removal() {
    let edits = || [json!({"data": {"new": "1"}}), json!({"data": {"k": "2", "gone": null}})];
    let lost: Vec<_> = run(edits(), None, false, false).losses.iter().map(|it| it.place.field().to_owned()).collect();
    assert_eq!(lost, ["k", "gone"]);
    assert!(run(edits(), Some(PatchType::Merge), false, false).losses.is_empty());
}

#[test]
fn a_stale_index_removes_the_other_clients_item() {
    let remove_old = json!({"metadata": {"$deleteFromPrimitiveList/finalizers": ["a.io/old"]}});
    let mut stored = config_map();
    stored["metadata"]["finalizers"] = json!(["a.io/old", "a.io/other"]);
    let manner = Manner { patch_type: Some(PatchType::Json), locks: false, retries: false };
    let race = race(&stored, [&remove_old, &finalizers()[1]], manner).unwrap();
    assert_eq!(race.losses.iter().map(|loss| loss.client).collect::<Vec<_>>(), [Client::B, Client::A]);
}
