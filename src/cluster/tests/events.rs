//! The Events of the controllers, and what a new cluster holds.

use crate::apiserver::{Accepted, Body, Identity, Request, Selectors, Verb};
use crate::cluster::{Cluster, Options, load};
use crate::schema::kinds::{EVENT, NODE};
use crate::value::{Value, text_of};
use serde_json::json;

fn new_cluster() -> Cluster {
    let options = Options { workloads: true, broken_images: vec!["broken".into()], ..Options::default() };
    load("", options).unwrap().cluster
}

fn create(cluster: &mut Cluster, manifest: Value) {
    let identity = cluster.store().identify(&manifest, "default").unwrap();
    cluster.request(&Request::new(identity, Verb::Create(manifest))).result.unwrap();
    cluster.settle();
}

fn deployment(pod_spec: Value) -> Value {
    let template = json!({"metadata": {"labels": {"app": "web"}}, "spec": pod_spec});
    let spec = json!({"selector": {"matchLabels": {"app": "web"}}, "template": template});
    json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"}, "spec": spec})
}

fn events(cluster: &mut Cluster) -> Vec<Accepted> {
    let request = Request::list(cluster.store().kinds.find(EVENT).unwrap(), None, Selectors::default());
    let Ok(Body::List(list)) = cluster.request(&request).result else { panic!("no list") };
    list.items
}

fn reasons_about(cluster: &mut Cluster, kind: &str) -> Vec<String> {
    let events = events(cluster).into_iter().filter(|event| event.object.body["involvedObject"]["kind"] == kind);
    events.map(|event| text_of(&event.object.body["reason"]).into()).collect()
}

#[test]
fn each_controller_reports_what_it_did() {
    let mut cluster = new_cluster();
    create(&mut cluster, deployment(json!({"containers": [{"name": "app", "image": "web:1"}]})));
    assert_eq!(reasons_about(&mut cluster, "Deployment"), ["ScalingReplicaSet"]);
    assert_eq!(reasons_about(&mut cluster, "ReplicaSet"), ["SuccessfulCreate"]);
    assert_eq!(reasons_about(&mut cluster, "Pod"), ["Scheduled", "Pulling", "Pulled", "Created", "Started"]);
    assert_eq!(cluster.store().all_of(EVENT).count(), 0);
}

#[test]
fn events_say_why_a_pod_does_not_run() {
    let mut cluster = new_cluster();
    create(&mut cluster, deployment(json!({"containers": [{"name": "app", "image": "broken"}]})));
    assert!(reasons_about(&mut cluster, "Pod").contains(&"BackOff".into()));

    let mut cluster = new_cluster();
    let picky = json!({"nodeSelector": {"disk": "ssd"}, "containers": [{"name": "app", "image": "web:1"}]});
    create(&mut cluster, deployment(picky));
    assert_eq!(reasons_about(&mut cluster, "Pod"), ["FailedScheduling"]);
}

#[test]
fn an_event_can_be_got_and_deleted() {
    let mut cluster = new_cluster();
    create(&mut cluster, deployment(json!({"containers": [{"name": "app", "image": "web:1"}]})));
    let identity = events(&mut cluster)[0].identity.clone();
    assert_eq!(cluster.request(&Request::new(identity.clone(), Verb::Get)).code(), 200);
    assert_eq!(cluster.request(&Request::new(identity.clone(), Verb::delete(None))).code(), 200);
    assert_eq!(cluster.request(&Request::new(identity, Verb::Get)).code(), 404);
}

#[test]
fn the_node_of_a_new_cluster_is_up() {
    let cluster = new_cluster();
    let (_, node) = cluster.store().find_builtin(NODE, "", "node-1").unwrap();
    assert!(node.is_ready());
    assert_eq!(node.body["spec"]["taints"], Value::Null);
}

#[test]
fn a_built_in_object_counts_once_a_user_changes_it() {
    let mut cluster = new_cluster();
    let given = |cluster: &Cluster| cluster.store().objects().filter(|(_, object)| object.is_given()).count();
    assert_eq!(cluster.settle(), 0);
    assert_eq!(given(&cluster), 0);
    let node = Identity::new(cluster.store().kinds.find(NODE).unwrap(), "", "node-1");
    cluster.request(&Request::new(node, Verb::merge(json!({"metadata": {"labels": {"disk": "ssd"}}})))).result.unwrap();
    assert_eq!(given(&cluster), 1);
}
