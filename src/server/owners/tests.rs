//! What the recordings cannot show of field owners.

use super::MANAGED_FIELDS;
use crate::report::PatchType;
use crate::schema::Release;
use crate::server::{self, Answer, Cause, Context, WriteOptions};
use crate::value::edit::get;
use crate::value::{Path, Value, items_of, text_of};
use serde_json::json;

fn context_of(manager: &str) -> Context<'_> {
    Context { options: WriteOptions { field_manager: Some(manager), ..Default::default() }, ..Context::default() }
}

fn merged_by(manager: &str, stored: &Value, patch: Value) -> Value {
    server::patch(stored, &patch, PatchType::Merge, None, &context_of(manager)).result.unwrap().object
}

fn config_map(data: Value) -> Value {
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "x"}, "data": data})
}

fn applied_by(manager: &str, stored: &Value, body: Value) -> Answer {
    if stored.is_null() {
        return server::apply_new(&body, &context_of(manager));
    }
    server::patch(stored, &body, PatchType::Apply, None, &context_of(manager))
}

fn managers(object: &Value) -> Vec<&str> {
    items_of(get(object, MANAGED_FIELDS)).iter().map(|entry| text_of(&entry["manager"])).collect()
}

#[test]
fn an_apply_tells_what_it_pruned_and_who_holds_the_rest() {
    let first = applied_by("a", &Value::Null, config_map(json!({"own": "1", "shared": "1"}))).result.unwrap();
    let second = applied_by("b", &first.object, config_map(json!({"shared": "1"}))).result.unwrap();
    assert!(second.changed && second.object["data"] == first.object["data"]);
    let applied = applied_by("a", &second.object, config_map(json!({"new": "1"}))).applied.unwrap();
    assert_eq!(applied.pruned, [Path::of(&["data", "own"])]);
    let kept: Vec<_> = applied.kept.iter().map(|it| (it.path.to_string(), it.managers[0].name.as_str())).collect();
    assert_eq!(kept, [("data.shared".into(), "b")]);
}

#[test]
fn an_untracked_object_stays_so_until_it_is_applied() {
    let stored = server::create_new(&config_map(json!({"k": "1"})), &Context::default()).result.unwrap().object;
    let stored = merged_by("a", &stored, json!({"data": {"k": "2"}}));
    assert!(managers(&stored).is_empty());
    let conflict = applied_by("a", &stored, config_map(json!({"k": "3"}))).applied.unwrap().conflicts.remove(0);
    assert_eq!((conflict.manager.name.as_str(), conflict.live), ("before-first-apply", Some(Path::of(&["data", "k"]))));
}

#[test]
fn the_oldest_of_more_than_ten_updaters_become_one() {
    let mut stored = applied_by("z", &Value::Null, config_map(json!({"own": "1"}))).result.unwrap().object;
    for name in "bcdefghijklm".chars().map(String::from) {
        stored = merged_by(&name, &stored, json!({"data": {&name: "2"}}));
    }
    assert_eq!(managers(&stored).join(" "), "z ancient-changes e f g h i j k l m");
}

#[test]
fn malformed_owners_refuse_an_apply_and_are_named() {
    let mut stored = applied_by("a", &Value::Null, config_map(json!({"k": "1"}))).result.unwrap().object;
    stored["metadata"]["managedFields"][0]["fieldsV1"] = json!({"data": {}});
    let answer = applied_by("a", &stored, config_map(json!({})));
    assert!(matches!(answer.result.unwrap_err().cause, Cause::UnreadableOwners));
    assert!(answer.unreadable_owners.unwrap().ends_with("missing colon: data"));
}

#[test]
fn a_custom_resource_without_its_definition_keeps_the_keys_that_its_owners_show() {
    let fields = json!({"f:spec": {"f:ports": {"k:{\"id\":1}": {".": {}, "f:id": {}}}}});
    let entry = json!({"manager": "a", "operation": "Apply", "apiVersion": "a.io/v1", "fieldsType": "FieldsV1", "fieldsV1": fields});
    let with = |metadata, id| json!({"apiVersion": "a.io/v1", "kind": "A", "metadata": metadata, "spec": {"ports": [{"id": id}]}});
    let stored = with(json!({"name": "x", "resourceVersion": "1", "managedFields": [entry]}), 1);
    let object = applied_by("b", &stored, with(json!({"name": "x"}), 2)).result.unwrap().object;
    let owners = server::field_owners(Release::default_release(), &object, None).unwrap();
    let owners: Vec<_> = owners.iter().map(|it| format!("{} {}", it.path, it.managers[0].name)).collect();
    assert_eq!(owners, ["spec.ports[0] a", "spec.ports[0].id a", "spec.ports[1] b", "spec.ports[1].id b"]);
}
