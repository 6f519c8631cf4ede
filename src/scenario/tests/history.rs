//! An earlier cluster is made again from the recorded requests, and must be the one that the history shows.

use crate::api::{Cluster, ClusterOptions, CommandInput};
use crate::cluster::Options;
use crate::scenario::{History, Script, load};

const RUNNING: &str = include_str!("../../../www/examples/web-app-running.yaml");

const RUNBOOK: &str = r#"kubectl create configmap a --from-literal=mode=fast
kubectl apply --server-side --field-manager=ci -f - <<< '{apiVersion: v1, kind: Secret, metadata: {name: b}}'
kubectl scale deployment web --replicas=-1
kubectl label configmap a dry=yes --dry-run=server
kubectl set image deployment/web app=nginx:1.28
kubectl rollout status deployment/web
kubectl delete pod web-5d9c-b --wait=false
kubectl patch pod web-5d9c-b --type=merge -p '{"metadata":{"finalizers":null}}'
kubectl get deployment web -o yaml | kubectl replace --force --cascade=foreground -f -
kubectl delete configmap a"#;

fn history(scripts: &[Script]) -> History {
    let loaded = load(RUNNING, Options { workloads: true, ..Options::default() }).unwrap();
    History::new(&loaded.cluster, scripts)
}

fn assert_each_step_is_made_again(history: &History) {
    for step in 0..=history.last_step() {
        let cluster = history.cluster(step);
        for key in history.end().keys() {
            let replayed = cluster.store().get(key).map(|object| object.value());
            let recorded = history.object(key, step).map(|object| object.value());
            assert_eq!(replayed, recorded, "step {step}, {}", history.end().label(key));
        }
    }
}

#[test]
fn the_cluster_at_each_step_holds_the_recorded_versions() {
    let history = history(&[Script { text: RUNBOOK.into(), cut: None }]);
    assert!(history.commands().iter().any(|command| !command.execution.reply.steps.is_empty()));
    assert_each_step_is_made_again(&history);
}

#[test]
fn so_it_does_when_commands_cut_in() {
    let scripts: Vec<_> = RUNBOOK.lines().map(|line| Script { text: line.into(), cut: Some(2) }).collect();
    let history = history(&scripts);
    assert!(history.commands().iter().any(|command| command.is_early));
    assert_each_step_is_made_again(&history);
}

#[test]
fn a_history_ends_where_the_same_runbook_does_in_a_program() {
    let mut cluster = Cluster::new(RUNNING, ClusterOptions::default()).unwrap();
    let summary = cluster.play(RUNBOOK, &CommandInput::default()).summary;
    let history = history(&[Script { text: RUNBOOK.into(), cut: None }]);
    let created = history.net_change().created.into_iter().map(|key| history.end().identity(key).id.clone());
    assert!(summary.created.contains(&"Secret demo/b".into()));
    assert_eq!(created.collect::<Vec<_>>(), summary.created);
}
