//! The explanations: races, forecasts, chains and ways out.

use crate::api::{self, ClusterOptions, Stuck};
use crate::cluster::Cluster;
use crate::cluster::tests::*;
use crate::controllers::collector::{CYCLE_GUARD, NON_BLOCKING_REFERENCE, SEVERAL_OWNERS};
use crate::kubectl::{self, Input};
use crate::scenario::forecasts;
use crate::scenario::stuck::{causes, outermost, way_to_the_end, ways_out};
use crate::value::Value;

const BACKUP: &[&str] = &["example.com/backup"];

fn blocked_owner() -> Cluster {
    let mut cluster = simulate(&[
        object("ConfigMap/a", &[], &[]),
        object("ConfigMap/b", &["ConfigMap/a"], &[]),
        object("Secret/c", &["ConfigMap/b"], BACKUP),
    ]);
    play(&mut cluster, "kubectl delete cm a --cascade=foreground");
    cluster
}

#[test]
fn the_chain_ends_at_the_root_cause() {
    let cluster = blocked_owner();
    let chain = causes(&cluster, key_of(&cluster, "a"));
    assert_eq!(chain.iter().map(|cause| cause.is_root).collect::<Vec<_>>(), [false, false, true]);
    assert!(chain[2].reason.contains("the controller behind example.com"));
    assert_eq!(outermost(&cluster), [key_of(&cluster, "a")]);
}

#[test]
fn a_blocked_owner_has_four_ways_out_the_safest_first() {
    let cluster = blocked_owner();
    let ways = ways_out(&cluster, key_of(&cluster, "a"));
    let markers = ["blockOwnerDeletion", "kubectl delete configmap a", "ownerReferences/0\"", "example.com/backup"];
    assert_eq!(ways.len(), markers.len());
    for (way, marker) in ways.iter().zip(markers) {
        assert!(way.commands[0].contains(marker), "{marker}: {way:?}");
    }
    assert_eq!((ways[0].leaves.len(), ways[3].leaves.len()), (2, 0));
    assert!(ways[3].skipped[0].contains("`example.com/backup` on Secret c"));
}

#[test]
fn a_namespace_is_freed_at_its_contents_before_by_force() {
    let mut cluster = simulate(&[object("Widget/w", &[], BACKUP)]);
    play(&mut cluster, "kubectl delete ns demo");
    let key = key_of(&cluster, "demo");
    assert!(way_to_the_end(&cluster, key).unwrap().commands[0].starts_with("kubectl patch widget w -n demo"));
    let last = ways_out(&cluster, key).pop().unwrap();
    assert!(last.commands[0].contains("/finalize") && last.leaves == [key_of(&cluster, "w")]);
}

#[test]
fn forecasts_tell_the_policies_apart() {
    let cluster = simulate(&[
        object("ConfigMap/a", &[], &[]),
        object("Secret/b", &["ConfigMap/a"], BACKUP),
        object("Secret/unrelated", &[], &[]),
    ]);
    let counts = forecasts(&cluster, key_of(&cluster, "a")).map(|f| (f.removed.len(), f.left.len(), f.hanging.len()));
    assert_eq!(counts, [(1, 0, 1), (0, 0, 2), (1, 1, 0)]);
}

#[test]
fn steps_that_race_say_so() {
    let races = |objects: &[Value]| {
        let mut cluster = simulate(objects);
        kubectl::run(&mut cluster, "kubectl delete cm a --cascade=foreground", Input::default());
        std::iter::from_fn(|| cluster.step()).filter_map(|step| step.race).collect::<Vec<_>>()
    };
    let [a, b] = [object("ConfigMap/a", &[], &[]), object("ConfigMap/b", &["ConfigMap/a"], &[])];
    assert!(races(&[a.clone(), b.clone()]).is_empty());
    let unblocked = [object("ConfigMap/a", &[], BACKUP), object("Secret/b", &["ConfigMap/a?"], &[])];
    assert_eq!(races(&unblocked), [NON_BLOCKING_REFERENCE]);
    assert_eq!(races(&[a, b.clone(), object("Secret/c", &["ConfigMap/a", "ConfigMap/b"], BACKUP)])[0], SEVERAL_OWNERS);
    assert_eq!(races(&[object("ConfigMap/a", &["ConfigMap/b"], &[]), b]), [CYCLE_GUARD]);
}

macro_rules! sample {
    ($name:literal) => {
        include_str!(concat!("../../../tests/samples/", $name))
    };
}

fn loaded(texts: &[&str], workloads: bool) -> api::Cluster {
    let mut cluster =
        api::Cluster::new(&texts.join("\n---\n"), ClusterOptions { workloads, ..ClusterOptions::default() }).unwrap();
    cluster.settle();
    cluster
}

fn follow(cluster: &mut api::Cluster, commands: &[String]) {
    for command in commands {
        cluster.run(command).unwrap();
        cluster.settle();
    }
}

fn roots(stuck: &Stuck) -> Vec<&str> {
    stuck.chain.iter().filter(|link| link.root_cause).map(|link| link.object.as_str()).collect()
}

fn ends_with_finalize(stuck: &Stuck) -> bool {
    let (last, others) = stuck.ways.split_last().unwrap();
    let is_spared = |way: &api::WayOut| !way.commands.concat().contains("/finalize ");
    !is_spared(last) && last.risk == "strands objects" && !others.is_empty() && others.iter().all(is_spared)
}

#[test]
fn healthy_pods_are_no_cause() {
    for workloads in [false, true] {
        let mut cluster = loaded(&[sample!("running-list.yaml")], workloads);
        follow(&mut cluster, &["kubectl delete deploy web --cascade=foreground".into()]);
        let stuck = cluster.why("deploy", "web", None).unwrap();
        assert_eq!(roots(&stuck), ["Pod shop/web-579ddd99f4-v9v59"]);
        let below: Vec<_> = stuck.chain[3..].iter().map(|link| 1 + link.others.len()).collect();
        assert_eq!(below, if workloads { vec![] } else { vec![11] });
        assert!(stuck.ways.iter().all(|way| !way.commands.concat().contains("--force")), "{stuck:#?}");
    }
}

#[test]
fn like_causes_share_a_line() {
    let held = |name| object(name, &["ConfigMap/a"], BACKUP);
    let mut cluster = simulate(&[
        object("ConfigMap/a", &[], &[]),
        held("Secret/b"),
        held("Secret/c"),
        held("Secret/d"),
        held("Widget/e"),
    ]);
    play(&mut cluster, "kubectl delete cm a --cascade=foreground");
    let sizes: Vec<_> = causes(&cluster, key_of(&cluster, "a")).iter().map(|cause| cause.keys.len()).collect();
    assert_eq!(sizes, [1, 3, 1]);
}

#[test]
fn conditions_alone_say_what_to_collect() {
    let described = sample!("stuck/finalizers-describe.txt");
    let as_typed = format!("$ kubectl describe ns pay\r\n{}", described.replace('\n', "\r\n"));
    for text in [sample!("stuck/finalizers-namespace.yaml"), described, &as_typed] {
        let stuck = loaded(&[text], false).why_stuck("Namespace pay").unwrap();
        assert_eq!(stuck.collect, ["kubectl get databases.example.com,services -n pay -o yaml"]);
        assert!(stuck.chain[0].reason.contains("example.com/snapshot") && ends_with_finalize(&stuck), "{stuck:#?}");
    }
}

#[test]
fn a_kind_that_the_paste_lacks_keeps_holding_the_namespace() {
    let mut cluster =
        loaded(&[sample!("stuck/finalizers-describe.txt"), sample!("stuck/finalizers-get-all.yaml")], true);
    let stuck = cluster.why_stuck("Namespace pay").unwrap();
    assert_eq!(stuck.collect, ["kubectl get databases.example.com -n pay -o yaml"]);
    follow(&mut cluster, &stuck.ways[1].commands);
    assert_eq!(roots(&cluster.why_stuck("Namespace pay").unwrap()), ["Namespace pay"]);

    let whole = loaded(&[sample!("stuck/finalizers-namespace.yaml"), sample!("stuck/finalizers-contents.yaml")], true);
    assert_eq!(whole.why_stuck("Namespace pay").unwrap().collect, [""; 0]);
}

#[test]
fn a_dead_api_is_mended_or_deleted_first() {
    let texts = [sample!("stuck/dead-api-namespace.yaml"), sample!("stuck/dead-api-apiservice.yaml")];
    for pasted in [1, 2] {
        let mut cluster = loaded(&texts[..pasted], false);
        let stuck = cluster.why_stuck("Namespace empty").unwrap();
        assert_eq!((roots(&stuck), stuck.collect.len()), (vec!["APIService v1beta1.metrics.k8s.io"], 2 - pasted));
        assert!(stuck.ways[0].label.starts_with("Mend") && ends_with_finalize(&stuck), "{stuck:#?}");
        follow(&mut cluster, &stuck.ways[1].commands);
        assert_eq!(cluster.why("ns", "empty", None).unwrap_err().code, Some(404));
    }
}

#[test]
fn a_way_out_stops_before_finalizers_whose_controllers_have_had_no_chance() {
    for workloads in [false, true] {
        let cluster =
            loaded(&[sample!("stuck/dead-node-namespace.yaml"), sample!("stuck/dead-node-contents.yaml")], workloads);
        let stuck = cluster.why_stuck("Namespace pay").unwrap();
        assert_eq!(roots(&stuck), ["Pod pay/db-0"]);
        assert_eq!(stuck.ways[0].commands, ["kubectl delete pod db-0 -n pay --force --grace-period=0 --wait=false"]);
        assert!(stuck.ways[0].note.as_ref().unwrap().contains("Service lb") && ends_with_finalize(&stuck));
    }
}

#[test]
fn a_pod_that_comes_back_does_not_keep_a_way_out_going() {
    const DATABASE: &str = "
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  selector: {matchLabels: {app: db}}
  template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: postgres}]}}
  volumeClaimTemplates:
  - {metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}";
    let mut cluster = loaded(&[DATABASE], true);
    follow(&mut cluster, &["kubectl delete pvc data-db-0".into()]);
    let stuck = cluster.why("pvc", "data-db-0", None).unwrap();
    assert_eq!(stuck.ways[0].commands, ["kubectl delete pod db-0 -n default --wait=false"], "{stuck:#?}");
}
