//! `get --watch`, and the Events in a description.

use crate::api::{Cluster, ClusterOptions};

const WEB: &str = r#"kubectl create -f - <<EOF
{"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"}, "spec": {
 "selector": {"matchLabels": {"app": "web"}},
 "template": {"metadata": {"labels": {"app": "web"}}, "spec": {"containers": [{"name": "app", "image": "web:1"}]}}}}
EOF"#;

fn cluster_with_web() -> Cluster {
    let mut cluster = Cluster::new("", ClusterOptions::default()).unwrap();
    cluster.run(WEB).unwrap();
    cluster.settle();
    cluster
}

fn column(cluster: &mut Cluster, command: &str, position: usize) -> Vec<String> {
    let table = cluster.run(command).unwrap().stdout;
    table.lines().map(|line| line.split_whitespace().nth(position).unwrap().into()).collect()
}

#[test]
fn a_watch_shows_what_the_last_command_set_off() {
    let mut cluster = cluster_with_web();
    assert_eq!(column(&mut cluster, "kubectl get pods -w", 2), ["STATUS", "Pending", "Pending", "Running"]);
    assert_eq!(column(&mut cluster, "kubectl get pods -w", 2), ["STATUS", "Running"]);
}

#[test]
fn a_watch_tells_of_a_removal() {
    let mut cluster = cluster_with_web();
    cluster.run("kubectl scale deployment web --replicas=0").unwrap();
    let changes = column(&mut cluster, "kubectl get pods -w --output-watch-events", 0);
    assert_eq!(changes, ["EVENT", "ADDED", "MODIFIED", "DELETED"]);
}

#[test]
fn a_repeated_event_counts_up() {
    let mut cluster = cluster_with_web();
    for replicas in [2, 1, 2] {
        cluster.run(&format!("kubectl scale deployment web --replicas={replicas}")).unwrap();
        cluster.settle();
    }
    let description = cluster.run("kubectl describe deployment web").unwrap().stdout;
    let repeated: Vec<_> = description.lines().filter(|line| line.contains("(x2 over")).collect();
    assert!(matches!(repeated[..], [line] if line.ends_with("from 1 to 2")), "{description}");
}
