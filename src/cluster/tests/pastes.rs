//! What is made of text as people bring it.

use super::*;

fn warnings(text: &str, missing_owners: MissingOwners) -> String {
    load(text, missing_owners).unwrap().warnings.iter().map(|warning| format!("{}\n", warning.message)).collect()
}

fn refusal(text: &str) -> (String, Option<usize>) {
    let problem = load(text, MissingOwners::Present).err().unwrap();
    (problem.message, problem.line)
}

#[test]
fn real_output_is_stored_unchanged_and_at_rest() {
    let mut loaded = load(SHOP, MissingOwners::Present).unwrap();
    assert_eq!((loaded.cluster.settle(), loaded.warnings), (0, Vec::new()));
    let stored = loaded.cluster.store().objects().filter(|(_, object)| object.is_given());
    let items = &crate::text::read(SHOP).unwrap().documents[0]["items"];
    assert_eq!(Value::from_iter(stored.map(|(_, object)| object.value())).to_string(), items.to_string());
}

#[test]
fn the_only_namespace_is_the_default_and_can_be_deleted() {
    let mut cluster = load(SHOP, MissingOwners::Present).unwrap().cluster;
    assert_eq!(
        run(&mut cluster, "kubectl delete deploy web").output,
        "deployment.apps \"web\" deleted from shop namespace\n"
    );
    play(&mut cluster, "kubectl delete ns shop");
    assert!(names(&cluster).contains(&"backup-manual-9kxc7".into()));
    assert!(!names(&cluster).contains(&"db-0".into()));
}

#[test]
fn a_missing_owner_is_a_ghost_until_it_is_deleted_or_declared_gone() {
    let objects = [object("Secret/child", &["ConfigMap/parent"], &[]), object("Secret/other", &["Widget/w"], &[])];
    let mut cluster = simulate(&objects);
    assert_eq!((cluster.settle(), names(&cluster).len()), (0, 2));
    play(&mut cluster, "kubectl delete widget w --cascade=foreground");
    assert_eq!(names(&cluster), ["child"]);

    let mut gone = load(&text_of_all(&objects), MissingOwners::Gone).unwrap().cluster;
    gone.settle();
    assert_eq!(names(&gone), ["other"], "an unknown kind shields its dependent");
}

#[test]
fn manifests_are_created_and_linked_by_name() {
    let text = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: app}\n---\n\
                apiVersion: v1\nkind: PersistentVolumeClaim\n\
                metadata: {name: data, ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: app}]}";
    assert!(warnings(text, MissingOwners::Gone).contains("names ConfigMap app without `uid`"));
    let mut cluster = load(text, MissingOwners::Gone).unwrap().cluster;
    assert_eq!(cluster.settle(), 0);
    assert!(cluster.store().get(key_of(&cluster, "data")).unwrap().lifecycle.has("kubernetes.io/pvc-protection"));
    play(&mut cluster, "kubectl delete cm app");
    assert_eq!(names(&cluster), [""; 0]);
}

#[test]
fn a_deletion_under_way_goes_on() {
    let mut owner = object("ConfigMap/a", &[], &["foregroundDeletion"]);
    owner["metadata"]["deletionTimestamp"] = "2025-03-01T10:00:00Z".into();
    let mut cluster = simulate(&[owner, object("Secret/b", &["ConfigMap/a"], &[])]);
    assert_eq!((cluster.settle(), names(&cluster).len()), (2, 0));
}

#[test]
fn a_namespace_pasted_alone_waits_for_what_it_reports() {
    let text = "apiVersion: v1\nkind: Namespace\nmetadata: {name: old, deletionTimestamp: '2025-03-01T10:00:00Z'}\n\
                spec: {finalizers: [kubernetes]}\nstatus: {phase: Terminating, conditions: \
                [{type: NamespaceDeletionDiscoveryFailure, status: 'True', message: Discovery failed for metrics}]}";
    for (missing_owners, left) in [(MissingOwners::Present, 1), (MissingOwners::Gone, 0)] {
        let mut cluster = load(text, missing_owners).unwrap().cluster;
        cluster.settle();
        assert_eq!(names(&cluster).len(), left);
    }
}

#[test]
fn warns_of_references_that_bite() {
    let with = |field: &str, value: &str| {
        let mut dependent = object("Secret/b", &["ConfigMap/a"], &[]);
        *dependent.pointer_mut(field).unwrap() = value.into();
        dependent
    };
    let mut role = with("/kind", "ClusterRole");
    role["apiVersion"] = "rbac.authorization.k8s.io/v1".into();
    let cases = [
        (with("/metadata/ownerReferences/0/uid", "older"), "the uid is stale"),
        (with("/metadata/namespace", "other"), "another namespace, demo"),
        (with("/metadata/ownerReferences/0/apiVersion", "extensions/v1beta1"), "unknown kind"),
        (role, "cluster-scoped object cannot have a namespaced owner"),
        (object("Secret/b", &["Widget/w"], &[]), "unknown kind, Widget"),
        (object("Secret/b", &["Secret/b"], &[]), "owns itself"),
    ];
    for (dependent, expected) in cases {
        let found = warnings(&text_of_all(&[object("ConfigMap/a", &[], &[]), dependent]), MissingOwners::Present);
        assert!(found.contains(expected), "{expected}: {found}");
    }
    let cycle = [object("Secret/a", &["Secret/b"], &[]), object("Secret/b", &["Secret/a"], &[])];
    assert_eq!(warnings(&text_of_all(&cycle), MissingOwners::Present).matches("in a cycle").count(), 1);
}

#[test]
fn overlapping_outputs_count_once() {
    let twice = text_of_all(&[object("Secret/a", &[], &[]), object("Secret/a", &[], &[])]);
    assert_eq!(names(&load(&twice, MissingOwners::Present).unwrap().cluster), ["a"]);
}

#[test]
fn metadata_of_the_wrong_shape_names_the_object_and_field() {
    let cases = [
        ("  name: a\n  finalizers: example.com/x", "Pod a: `metadata.finalizers` must be a list, not a string.", 5),
        ("  name: a\n  finalizers: [1]", "Pod a: `metadata.finalizers[0]` must be a string, not a number.", 5),
        ("  labels: {}", "The Pod in document 1 has no `metadata.name`.", 3),
        ("  name: a\n  ownerReferences:\n  - kind: Job", "Pod a has no `metadata.ownerReferences[0].name`.", 6),
        (
            "  name: a\n  uid: x\n---\napiVersion: v1\nkind: Pod\nmetadata:\n  name: b\n  uid: x",
            "Pod default/b and Pod default/a have the same `metadata.uid`, `x`. Each object needs its own.",
            11,
        ),
    ];
    for (metadata, message, line) in cases {
        assert_eq!(refusal(&format!("apiVersion: v1\nkind: Pod\nmetadata:\n{metadata}")), (message.into(), Some(line)));
    }
}

#[test]
fn refuses_more_objects_than_the_limit() {
    let list = format!(r#"{{"apiVersion":"v1","kind":"List","items":[{}{{}}]}}"#, "{},".repeat(200_000));
    assert!(refusal(&list).0.contains("200,000"));
}

#[test]
fn a_retired_version_is_read_as_the_served_one() {
    let text = "{apiVersion: extensions/v1beta1, kind: Ingress, metadata: {name: old}}\n---\n\
                {apiVersion: policy/v1beta1, kind: PodSecurityPolicy, metadata: {name: older}}";
    let found = warnings(text, MissingOwners::Present);
    assert!(found.contains("old is read as `networking.k8s.io/v1`") && found.contains("older is left out"), "{found}");
    let mut cluster = load(text, MissingOwners::Present).unwrap().cluster;
    play(&mut cluster, r#"kubectl patch ingress old -p '{"metadata":{"labels":{"a":"b"}}}'"#);
    assert_eq!(names(&cluster), ["old"]);
}

#[test]
fn a_dead_api_holds_every_namespace_until_it_is_deleted() {
    let api = json!({
        "apiVersion": "apiregistration.k8s.io/v1", "kind": "APIService", "metadata": {"name": "v1beta1.metrics.k8s.io"},
        "status": {"conditions": [{"type": "Available", "status": "False"}]},
    });
    let mut cluster = simulate(&[api, object("Secret/a", &[], &[])]);
    play(&mut cluster, "kubectl delete ns demo");
    let namespace = cluster.store().get(key_of(&cluster, "demo")).unwrap().clone();
    assert_eq!(crate::apiserver::Reported::of(namespace.conditions()).dead_apis, names(&cluster));
    play(&mut cluster, "kubectl delete apiservice v1beta1.metrics.k8s.io");
    assert!(cluster.store().get(key_of(&cluster, "demo")).is_none());
}
