//! Generated names, and the names from other clusters that stand for them.

use super::workloads::{KINDS, load_running, node, pasted, running, set_image, workload};
use super::*;
use crate::apiserver::Identity;
use crate::schema::kinds::{POD, REPLICA_SET};

/// What the first release called the Pods of `workload("Deployment", 3)`, and the replacement of the first.
const RELEASED_PODS: [&str; 3] = ["web-668fb9db-5kqq5", "web-668fb9db-wbbgq", "web-668fb9db-q2s5c"];
const RELEASED_REPLACEMENT: &str = "web-668fb9db-krdsx";
const RELEASED_JOB_POD: &str = "web-llppd";

fn counterpart(cluster: &mut Cluster, kind: (&str, &str), name: &str) -> Option<String> {
    let identity = Identity::new(cluster.store().kinds.find(kind).unwrap(), "demo", name);
    cluster.counterpart(&identity).map(|counterpart| counterpart.name)
}

fn names_of(cluster: &Cluster, kind: (&str, &str)) -> Vec<String> {
    cluster.store().all_of(kind).map(|(key, _)| cluster.store().identity(key).name.clone()).collect()
}

#[test]
fn an_unrelated_object_changes_no_generated_name() {
    for kind in KINDS {
        let generated = |others: &[Value]| {
            let mut cluster = running(&[others, &[workload(kind, 3), node("a"), node("b")]].concat());
            play(&mut cluster, "kubectl delete pods -l app=web");
            let is_own = |key: &Key| cluster.store().get(*key).is_some_and(|object| object.labels()["app"] == "web");
            let own = cluster.store().keys().filter(is_own);
            own.map(|key| cluster.store().identity(key).name.clone()).collect::<Vec<_>>()
        };
        let namesake = workload(if kind == "Job" { "DaemonSet" } else { "Job" }, 2).to_string();
        let namesake = serde_json::from_str(&namesake.replace(r#""app":"web""#, r#""app":"other""#)).unwrap();
        let alone = generated(&[]);
        assert!(alone.len() >= 2, "{kind}");
        assert_eq!(generated(&[object("ConfigMap/settings", &[], &[]), namesake]), alone, "{kind}");
    }
}

#[test]
fn each_name_of_the_first_release_stands_for_its_own_pod() {
    let mut cluster = running(&[workload("Deployment", 3)]);
    let pods = names_of(&cluster, POD);
    assert_eq!(RELEASED_PODS.map(|name| counterpart(&mut cluster, POD, name).unwrap()), pods[..]);

    play(&mut cluster, &format!("kubectl delete pod {}", pods[0]));
    assert_eq!(counterpart(&mut cluster, POD, RELEASED_PODS[0]).as_ref(), Some(&pods[0]), "it stays deleted");
    assert_eq!(counterpart(&mut cluster, POD, RELEASED_REPLACEMENT).as_ref(), names_of(&cluster, POD).last());
    assert_eq!(counterpart(&mut cluster, POD, &pods[0]), None, "a name of this cluster stands for itself");

    let mut job = running(&[workload("Job", 3)]);
    assert_eq!(counterpart(&mut job, POD, RELEASED_JOB_POD).as_ref(), names_of(&job, POD).first());
}

#[test]
fn a_real_clusters_hash_stands_for_the_newest_one_here() {
    let mut cluster = running(&[workload("Deployment", 1)]);
    play(&mut cluster, &set_image("deployment", "web:2"));
    let replica_sets = names_of(&cluster, REPLICA_SET);
    assert_eq!(counterpart(&mut cluster, REPLICA_SET, "web-6d4cf56db6").as_ref(), replica_sets.last());
    assert_eq!(counterpart(&mut cluster, POD, "web-6d4cf56db6-x7k2p").as_ref(), names_of(&cluster, POD).first());
    assert_eq!(counterpart(&mut cluster, POD, &format!("{}-x7k2p", replica_sets[0])), None, "that one has no Pods");
}

#[test]
fn other_names_and_pasted_pods_have_no_counterpart() {
    let mut cluster = running(&[workload("Deployment", 3)]);
    for name in ["web", "web-debug", "web-668fb9db-debug", "api-6d4cf56db6-x7k2p", "web-x7k2p", "wébwéb"] {
        assert_eq!(counterpart(&mut cluster, POD, name), None, "{name}");
    }
    let mut pasted = load_running(&pasted("Deployment", &[]), &[]).cluster;
    assert_eq!(counterpart(&mut pasted, POD, RELEASED_PODS[0]), None);
    assert_eq!(counterpart(&mut pasted, REPLICA_SET, "web-6d4cf56db6"), None);
}

#[test]
fn stored_commands_reach_a_pod_and_say_which() {
    let mut cluster = running(&[workload("Deployment", 3)]);
    let pods = names_of(&cluster, POD);
    let [first, second, _] = RELEASED_PODS;
    let labelled = run(&mut cluster, &format!("kubectl label pod {first} checked=yes"));
    assert_eq!(labelled.output, format!("pod/{} labeled\n", pods[0]));
    assert!(labelled.advice.iter().any(|advice| advice.message.contains(first) && advice.message.contains(&pods[0])));

    play(&mut cluster, &format!("kubectl delete pod {first} {second}"));
    let left = names_of(&cluster, POD);
    assert!(left.len() == 3 && !left.contains(&pods[0]) && !left.contains(&pods[1]), "{left:?}");
    let gone = run(&mut cluster, &format!("kubectl get pod {first}")).error.unwrap().problem;
    assert!(gone.message.contains("not found"), "{gone}");
    assert!(run(&mut cluster, &format!("kubectl get pod {RELEASED_REPLACEMENT}")).error.is_none());
}
