//! What the recordings cannot show of the workload controllers: pastes, nodes, order and limits.

use super::*;
use crate::apiserver::Object;
use crate::cluster::{Loaded, Options};
use crate::controllers::KUBELET;
use crate::controllers::scheduler::SCHEDULER;
use crate::schema::kinds::POD;
use std::sync::Arc;

pub const KINDS: [&str; 5] = ["Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "Job"];

pub fn workload(kind: &str, replicas: u32) -> Value {
    let labels = json!({"app": "web"});
    let template = json!({"metadata": {"labels": labels}, "spec": {"containers": [{"name": "app", "image": "web:1"}]}});
    let mut spec = json!({"template": template});
    match kind {
        "Job" => {
            spec["parallelism"] = replicas.into();
            spec["template"]["spec"]["restartPolicy"] = "Never".into();
        }
        "DaemonSet" => spec["selector"] = json!({"matchLabels": labels}),
        _ => {
            spec["replicas"] = replicas.into();
            spec["selector"] = json!({"matchLabels": labels});
        }
    }
    let api_version = if kind == "Job" { "batch/v1" } else { "apps/v1" };
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "web", "namespace": "demo"}, "spec": spec})
}

pub fn node(name: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "Node", "metadata": {"name": name}})
}

pub fn load_running(objects: &[Value], down: &[&str]) -> Loaded {
    let down_nodes = down.iter().map(|node| node.to_string()).collect();
    let options = Options { workloads: true, broken_images: vec!["web:bad".into()], down_nodes, ..Options::default() };
    load(&text_of_all(objects), options).unwrap()
}

pub fn running(objects: &[Value]) -> Cluster {
    let mut cluster = load_running(objects, &[]).cluster;
    cluster.settle();
    assert_eq!(cluster.halts(), [""; 0]);
    cluster
}

fn values(cluster: &Cluster) -> Vec<Value> {
    cluster.store().objects().filter(|(_, object)| object.is_given()).map(|(_, object)| object.value()).collect()
}

fn pods(cluster: &Cluster) -> Vec<Arc<Object>> {
    cluster.store().all_of(POD).map(|(_, pod)| pod.clone()).collect()
}

pub fn set_image(kind: &str, image: &str) -> String {
    let patch = json!({"spec": {"template": {"spec": {"containers": [{"name": "app", "image": image}]}}}});
    format!("kubectl patch {kind} web -p '{patch}'")
}

/// What `kubectl get` would print of a running workload, less some kinds.
pub fn pasted(kind: &str, without: &[&str]) -> Vec<Value> {
    let mut objects = values(&running(&[workload(kind, 3), node("a"), node("b"), node("c")]));
    objects.retain(|object| object["kind"] != "Node" && !without.iter().any(|kind| object["kind"] == *kind));
    objects
}

#[test]
fn a_healthy_paste_stays_as_it_is_whatever_its_hashes() {
    for kind in KINDS {
        let text = text_of_all(&pasted(kind, &["ControllerRevision"]));
        let hash = text.split("-hash\":\"").nth(1).map_or("none", |rest| rest.split('"').next().unwrap());
        let text = text.replace(hash.trim_start_matches("web-"), "6d4cf56db6");
        let objects = crate::text::read(&text).unwrap().documents;
        let Loaded { mut cluster, warnings, .. } = load_running(&objects, &[]);
        assert_eq!((cluster.settle(), warnings, values(&cluster)), (0, Vec::new(), objects), "{kind}");
    }
}

#[test]
fn a_partial_paste_says_what_was_made_up_and_is_at_rest() {
    let cases = KINDS.map(|kind| (kind, &["Pod", "ControllerRevision"][..])).into_iter();
    let more = [&["Pod", "ReplicaSet"][..], &["ReplicaSet"], &["ReplicaSet", "Deployment"]];
    for (kind, without) in cases.chain(more.map(|without| ("Deployment", without))) {
        let Loaded { mut cluster, warnings, .. } = load_running(&pasted(kind, without), &[]);
        assert!(warnings.iter().any(|warning| warning.message.contains("made up")), "{kind} {without:?}");
        assert_eq!(cluster.settle(), 0, "{kind} {without:?}");
        play(&mut cluster, "kubectl delete pods --all");
        assert_eq!(pods(&cluster).iter().filter(|pod| pod.is_ready()).count(), 3, "{kind} {without:?}");
    }
}

#[test]
fn a_rolling_update_keeps_within_its_bounds_at_every_step() {
    let mut cluster = running(&[workload("Deployment", 10)]);
    run(&mut cluster, &set_image("deployment", "web:2"));
    let mut most = 0;
    let mut least = 10;
    while let Some(step) = cluster.step() {
        assert!(step.sentence(cluster.store()).contains(&step.write.identity.label()));
        let live: Vec<_> = pods(&cluster).into_iter().filter(|pod| !pod.is_terminating()).collect();
        most = most.max(live.len());
        least = least.min(live.iter().filter(|pod| pod.is_ready()).count());
    }
    assert_eq!((most, least, pods(&cluster).len()), (13, 8, 10));
}

#[test]
fn a_broken_image_stalls_a_rollout_until_its_deadline() {
    let mut cluster = running(&[workload("Deployment", 4)]);
    let start = cluster.now();
    play(&mut cluster, &set_image("deployment", "web:bad"));
    let deployment = cluster.store().get(key_of(&cluster, "web")).unwrap();
    assert_eq!(deployment.condition("Progressing")["reason"], "ProgressDeadlineExceeded");
    let counts =
        ["replicas", "updatedReplicas", "readyReplicas"].map(|field| deployment.body["status"][field].as_i64());
    assert_eq!(counts, [Some(5), Some(2), Some(3)]);
    assert!(cluster.now() >= start + 600);
}

#[test]
fn a_stateful_set_is_updated_from_the_highest_number_down() {
    let mut cluster = running(&[workload("StatefulSet", 3)]);
    run(&mut cluster, &set_image("statefulset", "web:2"));
    let steps = std::iter::from_fn(|| cluster.step()).filter(|step| *step.actor == SCHEDULER);
    assert_eq!(steps.map(|step| step.write.identity.name.clone()).collect::<Vec<_>>(), ["web-2", "web-1", "web-0"]);
}

#[test]
fn a_pod_on_a_down_node_stays_until_the_node_is_deleted() {
    let objects = [pasted("StatefulSet", &[]), vec![node("a")]].concat();
    let mut cluster = load_running(&objects, &["a"]).cluster;
    play(&mut cluster, "kubectl delete pod web-0");
    assert!(pods(&cluster)[0].is_terminating() && cluster.is_on_down_node(key_of(&cluster, "web-0")));
    play(&mut cluster, "kubectl delete node a");
    assert!(pods(&cluster).iter().all(|pod| pod.is_ready() && !pod.is_terminating() && pod.node_name() != "a"));
}

#[test]
fn a_pod_waits_for_a_node_that_fits() {
    let mut cordoned = node("a");
    cordoned["spec"] = json!({"unschedulable": true});
    let mut cluster = running(&[workload("ReplicaSet", 1), cordoned]);
    assert_eq!(pods(&cluster)[0].condition("PodScheduled")["reason"], "Unschedulable");
    play(&mut cluster, r#"kubectl patch node a -p '{"spec":{"unschedulable":false}}'"#);
    assert!(pods(&cluster)[0].is_ready() && pods(&cluster)[0].has_condition("PodScheduled"));
}

#[test]
fn only_a_pod_past_its_grace_period_marks_its_node_as_down() {
    for (deadline, left) in [("2025-01-01T00:00:00Z", 1), ("2025-01-01T00:10:20Z", 0)] {
        let mut pod = object("Pod/p", &[], &[]);
        pod["spec"] = json!({"nodeName": "a"});
        pod["metadata"]["resourceVersion"] = "1".into();
        pod["metadata"]["deletionTimestamp"] = deadline.into();
        pod["metadata"]["deletionGracePeriodSeconds"] = 30.into();
        pod["status"] =
            json!({"conditions": [{"type": "Ready", "status": "False", "lastTransitionTime": "2025-01-01T00:10:00Z"}]});
        assert_eq!(pods(&running(&[pod])).len(), left, "{deadline}");
    }
}

#[test]
fn controllers_that_fight_are_stopped_and_reported() {
    let mut deployment = workload("Deployment", 2);
    deployment["spec"]["selector"]["matchExpressions"] =
        json!([{"key": "pod-template-hash", "operator": "DoesNotExist"}]);
    let mut set = workload("ReplicaSet", 2);
    set["spec"]["selector"]["matchLabels"]["app"] = "other".into();
    for (object, expected) in [(deployment, "Deployment web"), (set, "The controllers fight")] {
        let mut cluster = load_running(&[object], &[]).cluster;
        assert!(cluster.settle() < 200 && !cluster.is_busy());
        let said = cluster.halts().concat();
        assert!(said.contains(expected) && !said.contains("come to rest"), "{said}");
    }
}

#[test]
fn a_million_replicas_are_refused_with_the_cluster_as_it_was() {
    let mut cluster = running(&[workload("Deployment", 2)]);
    let before = values(&cluster);
    let error =
        run(&mut cluster, r#"kubectl patch deployment web -p '{"spec":{"replicas":1000000}}'"#).error.unwrap().problem;
    assert!(error.message.contains("200,000 objects"), "{error}");
    assert_eq!((cluster.settle(), values(&cluster)), (0, before));
    let options = Options { workloads: true, ..Options::default() };
    assert!(load(&workload("Deployment", 1_000_000).to_string(), options).err().unwrap().message.contains("200,000"));
}

#[test]
fn commands_that_cut_in_leave_no_work_undone() {
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let kind = KINDS[rng.usize(..4)];
        let mut cluster = load_running(&[workload(kind, 3), node("a"), node("b"), node("c")], &[]).cluster;
        for image in ["web:2", "web:3"] {
            std::iter::from_fn(|| cluster.step()).take(rng.usize(..25)).count();
            run(&mut cluster, &set_image(kind, image));
            std::iter::from_fn(|| cluster.step()).take(rng.usize(..25)).count();
            run(&mut cluster, "kubectl delete pods --all");
        }
        cluster.settle();
        let is_right = |pod: &&Arc<Object>| pod.is_ready() && pod.body["spec"]["containers"][0]["image"] == "web:3";
        let pods = pods(&cluster);
        assert_eq!(
            (pods.len(), pods.iter().filter(is_right).count(), cluster.halts()),
            (3, 3, Vec::new()),
            "seed {seed}: {kind}"
        );
    }
}

#[test]
fn stalled_rollouts_reach_their_deadlines_side_by_side() {
    let web = workload("Deployment", 2).to_string().replace("web:1", "web:bad");
    let api = web.replace("\"web\"", "\"api\"");
    let objects = [web, api].map(|text| serde_json::from_str(&text).unwrap());
    let mut cluster = load_running(&objects, &[]).cluster;
    let start = cluster.now();
    cluster.settle();
    for name in ["web", "api"] {
        let deployment = cluster.store().get(key_of(&cluster, name)).unwrap();
        assert_eq!(deployment.condition("Progressing")["reason"], "ProgressDeadlineExceeded", "{name}");
    }
    assert!((600..610).contains(&(cluster.now() - start)));
}

#[test]
fn each_refused_workload_says_so_and_goes_on_once_the_cause_is_removed() {
    let web = workload("StatefulSet", 1);
    let api = serde_json::from_str(&web.to_string().replace("\"web\"", "\"api\"")).unwrap();
    let mut cluster =
        load_running(&[web, api, object("Pod/web-0", &[], &[]), object("Pod/api-0", &[], &[])], &[]).cluster;
    cluster.settle();
    let halts = cluster.halts();
    assert_eq!(halts.len(), 2);
    assert!(halts[0].starts_with("StatefulSet web cannot go on") && halts[1].ends_with("\"api-0\" already exists"));
    play(&mut cluster, "kubectl delete pod web-0");
    assert_eq!(cluster.halts(), halts[1..]);
    assert!(cluster.store().get(key_of(&cluster, "web-0")).unwrap().is_ready());
}

#[test]
fn a_daemon_set_follows_the_nodes_as_they_change() {
    let mut cluster = running(&[workload("DaemonSet", 0)]);
    let nodes = |cluster: &Cluster| pods(cluster).iter().map(|pod| pod.node_name().to_string()).collect::<Vec<_>>();
    assert_eq!(nodes(&cluster), ["node-1"]);
    for name in ["a", "b", "c"] {
        play(&mut cluster, &format!("kubectl create -f - <<< '{}'", node(name)));
    }
    play(&mut cluster, "kubectl delete node a");
    play(&mut cluster, r#"kubectl patch node b -p '{"spec":{"taints":[{"key":"gpu","effect":"NoExecute"}]}}'"#);
    play(&mut cluster, &set_image("daemonset", "web:2"));
    assert_eq!(nodes(&cluster), ["node-1", "c"]);
    let status = &cluster.store().get(key_of(&cluster, "web")).unwrap().body["status"];
    for field in ["desiredNumberScheduled", "numberReady", "updatedNumberScheduled"] {
        assert_eq!(status[field], 2, "{field}");
    }
}

#[test]
fn a_cluster_without_a_kubelet_has_one_while_it_comes_to_rest() {
    let mut cluster = simulate(&pasted("ReplicaSet", &[]));
    play(&mut cluster, "kubectl delete pods --all");
    assert_eq!(pods(&cluster).len(), 3);
    assert_eq!(cluster.come_to_rest().len(), 3);
    assert!(pods(&cluster).is_empty() && !cluster.runs(&KUBELET));
}
