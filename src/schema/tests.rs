use super::merge_rule::MergeRule;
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
    let mut versions = Release::default_release().kinds().iter().flat_map(|kind| &kind.versions);
    assert!(versions.all(|version| matches!(version.root, Some(Type::Struct(_)))));
}

#[test]
fn a_kind_has_one_record_for_all_its_versions() {
    let release = Release::default_release();
    let old = release.kind("autoscaling/v1", "HorizontalPodAutoscaler").unwrap();
    assert_eq!(old.api_version, "autoscaling/v2");
    assert!(old.serves("autoscaling/v1") && !old.serves("autoscaling/v2beta2"));
    let shape = release.shape_of(&json!({"apiVersion": "autoscaling/v1", "kind": "HorizontalPodAutoscaler"}), None);
    assert_eq!(shape.struct_name(), Some("autoscaling.v1.HorizontalPodAutoscaler"));
}

#[test]
fn ports_merge_on_less_than_their_identity() {
    let service = Release::default_release().shape_of(&json!({"apiVersion": "v1", "kind": "Service"}), None);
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
    let shape = Release::default_release().shape_of(&json!({}), Some(&definition));
    assert_eq!(shape.at(&Path::of(&["a", "b"])).merge.strategy, Strategy::Merge);
    assert!(!shape.at(&Path::of(&["loop", "b"])).shape.is_known());
}

#[test]
fn a_definition_of_another_version_is_refused() {
    let crd = json!({"kind": "CustomResourceDefinition", "spec": {"group": "a.io", "versions": [{"name": "v2"}]}});
    let problem = Definition::read(&crd, "a.io/v1").unwrap_err();
    assert_eq!(problem.message, "The CustomResourceDefinition defines `a.io/v2`, not `a.io/v1`.");
}

#[test]
fn each_later_release_has_its_section_and_known_gates() {
    let lines = || include_str!("releases.txt").lines();
    let sections: Vec<_> = lines().filter_map(|line| line.strip_prefix("release ")).collect();
    assert_eq!(sections, Release::VERSIONS[1..]);
    let mut gates = lines().filter_map(|line| line.strip_prefix("gate ")?.split(' ').next());
    assert!(gates.all(|name| Gate::named(name).is_some()));
}

#[test]
fn a_release_has_the_changes_of_those_before_it() {
    let has_field = |release: &'static Release, name: &str| {
        let pod = release.shape_of(&json!({"apiVersion": "v1", "kind": "Pod"}), None);
        pod.at(&Path::of(&["spec"])).shape.member(name).is_some()
    };
    let having = |has: &dyn Fn(&'static Release) -> bool| -> Vec<_> {
        Release::all().iter().filter(|release| has(release)).map(|release| release.version).collect()
    };
    assert_eq!(having(&|release| has_field(release, "containers")), Release::VERSIONS);
    assert_eq!(having(&|release| has_field(release, "workloadRef")), ["1.35"]);
    assert_eq!(having(&|release| has_field(release, "schedulingGroup")), ["1.36", "1.37"]);
    assert_eq!(having(&|release| release.is_on(Gate::ImageVolume)), ["1.35", "1.36", "1.37"]);
    let serves_policies =
        |release: &Release| release.kind("admissionregistration.k8s.io/v1", "MutatingAdmissionPolicy").is_some();
    assert_eq!(having(&|release| serves_policies(release)), ["1.36", "1.37"]);
}

#[test]
fn an_unknown_release_is_refused_with_the_list() {
    assert_eq!(Release::named("v1.36.2-gke.100").unwrap().version, "1.36");
    let problem = Release::named("1.3").unwrap_err();
    assert_eq!(problem.message, "kubedry does not know Kubernetes `1.3`. It knows 1.34, 1.35, 1.36, 1.37.");
}
