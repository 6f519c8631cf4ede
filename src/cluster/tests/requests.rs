//! The entry itself.

use super::*;
use crate::apiserver::edit::Edit;
use crate::cluster::{Identity, Outcome, Request, Verb};
use crate::server::Cause;
use crate::server::verbs::delete::DeleteOptions;
use crate::value::equal;
use fastrand::Rng;
use std::collections::HashSet;
use std::sync::Arc;

fn create(cluster: &mut Cluster, manifest: Value) -> Result<Value, crate::server::Refusal> {
    let identity = cluster.server.store.identify(&manifest, "demo").unwrap();
    cluster.request(Request::new(identity, Verb::Create(manifest))).result.map(|accepted| accepted.object.value())
}

fn identity(cluster: &Cluster, name: &str) -> Arc<Identity> {
    cluster.server.store.identity(key_of(cluster, name)).clone()
}

#[test]
fn refusals_are_typed() {
    let mut cluster = simulate(&[object("Secret/a", &[], &["example.com/hold"])]);
    let elsewhere = json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "b", "namespace": "other"}});
    assert!(matches!(create(&mut cluster, elsewhere).unwrap_err().cause, Cause::NamespaceNotFound));
    assert!(matches!(create(&mut cluster, object("Secret/a", &[], &[])).unwrap_err().cause, Cause::AlreadyExists));

    let stale = Verb::Delete(DeleteOptions { uid: Some("older".into()), ..DeleteOptions::default() });
    let response = cluster.request(Request::new(identity(&cluster, "a"), stale));
    assert!(matches!(response.result.unwrap_err().cause, Cause::Conflict));

    play(&mut cluster, "kubectl delete ns demo");
    assert!(matches!(create(&mut cluster, object("Secret/b", &[], &[])).unwrap_err().cause, Cause::Forbidden));
    let release = Request::new(identity(&cluster, "a"), Verb::merge(json!({"metadata": {"finalizers": null}})));
    assert_eq!(cluster.request(release.clone()).result.unwrap().outcome, Outcome::Removed);
    assert!(matches!(cluster.request(release).result.unwrap_err().cause, Cause::NotFound));
}

#[test]
fn a_dry_run_answers_and_stores_nothing() {
    let mut cluster = simulate(&[object("Secret/a", &[], &[])]);
    let label = Request::new(identity(&cluster, "a"), Verb::merge(json!({"metadata": {"labels": {"a": "b"}}})));
    let accepted = cluster.request(Request { dry_run: true, ..label }).result.unwrap();
    assert_eq!((accepted.outcome, &accepted.object.labels()["a"]), (Outcome::Changed, &json!("b")));
    assert!(accepted.write.is_none() && cluster.get(&identity(&cluster, "a")).unwrap().1.labels().is_null());
}

#[test]
fn a_schema_is_read_once_for_each_version_of_its_definition() {
    let kind = crate::schema::kinds::Kind::guessed("example.com/v1", "Widget", true);
    let mut cluster = simulate(&[load::definition_for(&kind, "example.com")]);
    let read = |cluster: &Cluster| cluster.server.store.definition(&kind, "example.com/v1").unwrap();
    let first = read(&cluster);
    assert!(Arc::ptr_eq(&first, &read(&cluster.clone())));
    let patch = r#"[{"op":"add","path":"/spec/versions/0/subresources","value":{"status":{}}}]"#;
    play(&mut cluster, &format!("kubectl patch crd widgets.example.com --type=json -p '{patch}'"));
    assert!(!first.has_status && read(&cluster).has_status);
}

#[test]
fn an_address_or_a_node_port_is_given_out_once() {
    let mut cluster = simulate(&[object("Secret/a", &[], &[])]);
    let mut service = |name: String, node_port: Value| {
        let spec = json!({"type": "NodePort", "ports": [{"port": 80, "nodePort": node_port}]});
        create(&mut cluster, json!({"apiVersion": "v1", "kind": "Service", "metadata": {"name": name}, "spec": spec}))
    };
    let specs: Vec<_> = (0..300).map(|n| service(format!("s{n}"), Value::Null).unwrap()["spec"].take()).collect();
    for field in ["/clusterIP", "/ports/0/nodePort"] {
        let given: HashSet<_> = specs.iter().map(|spec| spec.pointer(field).unwrap().to_string()).collect();
        assert_eq!(given.len(), specs.len(), "{field}");
    }
    let refusal = service("late".into(), specs[0]["ports"][0]["nodePort"].clone()).unwrap_err();
    assert!(refusal.message.contains("already allocated"), "{}", refusal.message);
}

/// An edit, and the merge patch that says the same of this object.
fn random_edit(rng: &mut Rng, stored: &Value) -> (Edit, Value) {
    let list = |field: &str| stored["metadata"][field].as_array().cloned().unwrap_or_default();
    let (mut finalizers, mut owners) = (list("finalizers"), list("ownerReferences"));
    let edit = match rng.u8(..6) {
        0 if stored["metadata"]["deletionTimestamp"].is_null() && !finalizers.contains(&json!("example.com/new")) => {
            finalizers.push("example.com/new".into());
            Edit::AddFinalizer("example.com/new")
        }
        0 | 1 => {
            finalizers.retain(|name| name != "example.com/hold");
            Edit::DropFinalizer("example.com/hold")
        }
        2 => {
            owners.retain(|owner| owner["uid"] != "o1");
            Edit::DropOwners(vec!["o1".into()])
        }
        3 => {
            owners.iter_mut().for_each(|owner| owner["blockOwnerDeletion"] = false.into());
            Edit::UnblockOwners
        }
        4 => {
            let owner = object("Secret/x", &["Secret/new"], &[])["metadata"]["ownerReferences"][0].clone();
            owners.retain(|other| other["uid"] != "new");
            owners.push(owner.clone());
            Edit::AddOwner(owner)
        }
        _ => {
            let fields =
                json!({"message": rng.bool().then_some("waiting"), "phase": rng.choice(["Pending", "Running"])});
            return (Edit::Status(fields.clone()), json!({"status": fields}));
        }
    };
    (edit, json!({"metadata": {"finalizers": finalizers, "ownerReferences": owners}}))
}

#[test]
fn an_edit_equals_the_same_patch() {
    let mut outcomes = Vec::new();
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let owners = &["Secret/o1", "Secret/o2?"][..rng.usize(..3)];
        let mut pod = object("Pod/p", owners, &["example.com/hold", "example.com/other"][..rng.usize(..3)]);
        pod["spec"] = json!({"containers": [{"name": "app", "image": "app:1"}]});
        let mut cluster = simulate(&[object("Secret/s", &[], &[])]);
        let options = crate::server::WriteOptions { field_manager: rng.bool().then_some("test"), ..Default::default() };
        let identity = Arc::new(cluster.server.store.identify(&pod, "").unwrap());
        cluster.request(Request { options, ..Request::new(identity.clone(), Verb::Create(pod)) }).result.unwrap();
        if rng.bool() {
            cluster.request(Request::new(identity.clone(), Verb::delete(None)));
        }
        for _ in 0..3 {
            let Ok((_, stored)) = cluster.get(&identity) else { break };
            let (edit, patch) = random_edit(rng, &stored.value());
            let options =
                crate::server::WriteOptions { field_manager: options.field_manager.and(Some("other")), ..options };
            let slow = Request {
                subresource: edit.subresource(),
                options,
                ..Request::new(identity.clone(), Verb::merge(patch))
            };
            let patched = cluster.clone().request(slow).result.unwrap();
            let edited = cluster
                .request(Request { options, ..Request::new(identity.clone(), edit.clone().into()) })
                .result
                .unwrap();
            assert_eq!(edited.outcome, patched.outcome, "seed {seed}: {edit:?}");
            let (edited_value, patched_value) = (edited.object.value(), patched.object.value());
            assert!(
                edited.outcome == Outcome::Removed || equal(&edited_value, &patched_value),
                "seed {seed}: {edit:?}\n{edited_value}\n{patched_value}"
            );
            outcomes.push(edited.outcome);
        }
    }
    for outcome in [Outcome::Changed, Outcome::Unchanged, Outcome::Removed] {
        assert!(outcomes.iter().filter(|other| **other == outcome).count() >= 5, "{outcome:?}");
    }
}

#[test]
fn a_dead_api_holds_every_namespace_until_it_is_deleted() {
    let api = json!({
        "apiVersion": "apiregistration.k8s.io/v1", "kind": "APIService", "metadata": {"name": "v1beta1.metrics.k8s.io"},
        "status": {"conditions": [{"type": "Available", "status": "False"}]},
    });
    let mut cluster = simulate(&[api, object("Secret/a", &[], &[])]);
    play(&mut cluster, "kubectl delete ns demo");
    let namespace = cluster.server.store.get(key_of(&cluster, "demo")).unwrap().clone();
    assert_eq!(crate::cluster::Reported::of(namespace.conditions()).dead_apis, names(&cluster));
    play(&mut cluster, "kubectl delete apiservice v1beta1.metrics.k8s.io");
    assert!(cluster.server.store.get(key_of(&cluster, "demo")).is_none());
}
