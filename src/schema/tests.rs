use super::*;
use crate::value::Path;
use serde_json::json;

#[test]
fn every_struct_in_the_table_is_found_by_name() {
    let names: Vec<_> = include_str!("builtin.txt")
        .lines()
        .filter_map(|line| line.strip_prefix("struct ")?.split(' ').next())
        .collect();
    assert!(names.is_sorted());
    assert!(resources().iter().all(|resource| matches!(resource.root, Type::Struct(_))));
}

#[test]
fn ports_merge_on_less_than_their_identity() {
    let service = Shape::of(&json!({"apiVersion": "v1", "kind": "Service"}), None);
    let ports = service.at(&Path::of(&["spec", "ports"]));
    assert_eq!(ports.merge, MergeRule { strategy: Strategy::Merge, key: Some("port"), retain_keys: false });
    assert_eq!(ports.identity, ["port", "protocol"]);
}

#[test]
fn references_are_followed_and_a_loop_of_them_ends() {
    let schema = json!({
        "properties": {"a": {"$ref": "#/definitions/a"}, "loop": {"$ref": "#/properties/loop"}},
        "definitions": {"a": {"properties": {"b": {"type": "array", "x-kubernetes-patch-strategy": "merge"}}}},
    });
    let definition = Definition::read(&schema, "").unwrap();
    let shape = Shape::of(&json!({}), Some(&definition));
    assert_eq!(shape.at(&Path::of(&["a", "b"])).merge.strategy, Strategy::Merge);
    assert!(!shape.at(&Path::of(&["loop", "b"])).shape.is_known());
}

#[test]
fn a_definition_of_another_version_is_refused() {
    let crd = json!({"kind": "CustomResourceDefinition", "spec": {"group": "a.io", "versions": [{"name": "v2"}]}});
    let problem = Definition::read(&crd, "a.io/v1").unwrap_err();
    assert_eq!(problem.message, "The CustomResourceDefinition defines `a.io/v2`, not `a.io/v1`.");
}
