//! The entry itself.

use super::*;
use crate::apiserver::load::definition_for;
use crate::apiserver::{Body, Outcome, Selectors};
use crate::report::PatchType;
use crate::schema::Release;
use crate::server::verbs::delete::DeleteOptions;
use crate::server::{Cause, Reason};
use std::collections::HashSet;
use std::sync::Arc;

#[test]
fn refusals_are_typed() {
    let held = object("Secret/a", &[], &["example.com/hold"]);
    let mut server = server_with(std::slice::from_ref(&held));
    let elsewhere = json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "b", "namespace": "other"}});
    assert!(matches!(create(&mut server, &elsewhere).unwrap_err().cause, Cause::NamespaceNotFound));
    assert_eq!(create(&mut server, &held).unwrap_err().reason, Reason::AlreadyExists);

    let stale = Verb::Delete(DeleteOptions { uid: Some("older".into()), ..DeleteOptions::default() });
    assert_eq!(send(&mut server, &held, stale).unwrap_err().reason, Reason::Conflict);

    let namespace = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "demo"}});
    send(&mut server, &namespace, Verb::delete(None)).unwrap();
    send(&mut server, &held, Verb::delete(None)).unwrap();
    assert_eq!(create(&mut server, &object("Secret/b", &[], &[])).unwrap_err().reason, Reason::Forbidden);
    let release = Verb::merge(json!({"metadata": {"finalizers": null}}));
    assert_eq!(send(&mut server, &held, release.clone()).unwrap().outcome, Outcome::Removed);
    assert_eq!(send(&mut server, &held, release).unwrap_err().reason, Reason::NotFound);
}

#[test]
fn a_dry_run_answers_and_stores_nothing() {
    let secret = object("Secret/a", &[], &[]);
    let mut server = server_with(std::slice::from_ref(&secret));
    let label = Request::new(identity(&server, &secret), Verb::merge(json!({"metadata": {"labels": {"a": "b"}}})));
    let response = server.request(&Request { dry_run: true, ..label });
    assert_eq!(response.accepted().unwrap().object.labels()["a"], "b");
    assert!(response.writes.is_empty());
    assert!(send(&mut server, &secret, Verb::Get).unwrap().object.labels().is_null());
}

#[test]
fn a_list_is_narrowed_by_namespace_labels_and_fields() {
    let secret = |namespace: &str, name: &str, tier: &str| json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name, "namespace": namespace, "labels": {"tier": tier}}});
    let secrets = [secret("demo", "b", "web"), secret("demo", "a", "db"), secret("other", "c", "web")];
    let server = server_with(&secrets);
    let kind = identity(&server, &secrets[0]).kind;
    let list = |namespace, labels: &str, fields: &str| {
        let request = Request::list(&kind, namespace, Selectors { labels: labels.into(), fields: fields.into() });
        match server.dry_run(&request).result {
            Ok(Body::List(list)) => Ok(list.items.iter().map(|item| item.identity.name.clone()).collect::<String>()),
            Ok(other) => panic!("{other:?}"),
            Err(status) => Err(status.code),
        }
    };
    assert_eq!(list(None, "", "").unwrap(), "abc");
    assert_eq!(list(Some("demo"), "", "").unwrap(), "ab");
    assert_eq!(list(None, "tier in (web,cache)", "metadata.name!=c").unwrap(), "b");
    assert_eq!(list(None, "tier web", ""), Err(400));
    assert_eq!(list(None, "", "data.key=1"), Err(400));
}

#[test]
fn a_generated_name_depends_on_its_siblings_alone() {
    let manifest = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"generateName": "run-"}});
    let names_beside = |others: &[Value]| {
        let mut server = server_with(others);
        (0..20).map(|_| create(&mut server, &manifest).unwrap().identity.name.clone()).collect::<Vec<_>>()
    };
    let names = names_beside(&[object("Secret/a", &[], &[])]);
    assert_eq!(names.iter().collect::<HashSet<_>>().len(), 20);
    assert_eq!(names, names_beside(&[object("Secret/a", &[], &[]), object("ConfigMap/b", &[], &[])]));
}

#[test]
fn a_removed_object_does_not_count_and_its_uid_is_not_used_again() {
    let mut server = server_with(&[object("Secret/a", &[], &[])]);
    let manifest = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "b"}});
    let before = server.store().len();
    let mut uids = HashSet::new();
    for _ in 0..10 {
        assert!(uids.insert(create(&mut server, &manifest).unwrap().object.uid.clone()));
        assert_eq!(server.store().len(), before + 1);
        send(&mut server, &manifest, Verb::delete(None)).unwrap();
    }
    assert_eq!(server.store().len(), before);
}

#[test]
fn a_schema_is_read_once_for_each_version_of_its_definition() {
    let kind = Release::default_release().guess_kind("example.com/v1", "Widget", true);
    let crd = definition_for(&kind, "example.com");
    let mut server = server_with(std::slice::from_ref(&crd));
    let read = |server: &ApiServer| server.discovery().definition(&kind, "example.com/v1").unwrap();
    let first = read(&server);
    assert!(Arc::ptr_eq(&first, &read(&server.clone())));
    let patch = json!([{"op": "add", "path": "/spec/versions/0/subresources", "value": {"status": {}}}]);
    send(&mut server, &crd, Verb::Patch(PatchType::Json, patch)).unwrap();
    assert!(!first.has_status && read(&server).has_status);
}

#[test]
fn an_address_or_a_node_port_is_given_out_once() {
    let mut server = server_with(&[object("Secret/a", &[], &[])]);
    let mut spec_of_new = |name: String, node_port: Value| {
        let spec = json!({"type": "NodePort", "ports": [{"port": 80, "nodePort": node_port}]});
        let service = json!({"apiVersion": "v1", "kind": "Service", "metadata": {"name": name}, "spec": spec});
        create(&mut server, &service).map(|accepted| accepted.object.body["spec"].clone())
    };
    let specs: Vec<_> = (0..300).map(|number| spec_of_new(format!("s{number}"), Value::Null).unwrap()).collect();
    for field in ["/clusterIP", "/ports/0/nodePort"] {
        let given: HashSet<_> = specs.iter().map(|spec| spec.pointer(field).unwrap().to_string()).collect();
        assert_eq!(given.len(), specs.len(), "{field}");
    }
    let status = spec_of_new("late".into(), specs[0]["ports"][0]["nodePort"].clone()).unwrap_err();
    assert!(status.message.contains("already allocated"), "{}", status.message);
}
