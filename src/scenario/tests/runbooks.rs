//! Scripts of many commands, through the facade.

use crate::api::{Cluster, ClusterOptions, CommandInput, Playback, Verdict, Verdict::*};
use crate::cluster::tests::{object, simulate, text_of_all};
use crate::scenario::uninstall;
use serde_json::json;

const RUNNING: &str = include_str!("../../../www/examples/web-app-running.yaml");

fn play(objects: &str, script: &str) -> Playback {
    let options = ClusterOptions { broken_images: vec!["bad".into()], ..ClusterOptions::default() };
    Cluster::new(objects, options).unwrap().play(script, &CommandInput::default())
}

fn verdicts(script: &str) -> Vec<Verdict> {
    play(RUNNING, script).steps.iter().map(|step| step.verdict).collect()
}

#[test]
fn the_shell_decides_which_lines_run() {
    let (good, bad) = ("kubectl get pods", "kubectl delete pod nope");
    assert_eq!(verdicts(&format!("{bad}\n{good}")), [Refused, Accepted]);
    assert_eq!(verdicts(&format!("set -e\n{good}\n{bad}\n{good}")), [Accepted, Refused, Skipped]);
    assert_eq!(verdicts(&format!("set -e\n{bad} || true\n{good}")), [Refused, Accepted]);
    assert_eq!(verdicts(&format!("{bad} && {good} || {good}")), [Refused, Skipped, Accepted]);
    assert_eq!(verdicts(&format!("{good} || {bad}")), [Accepted, Skipped]);
    assert_eq!(verdicts("kubectl get 'pods"), [Unanswered]);
}

#[test]
fn a_failure_that_the_script_expects_does_not_fail_it() {
    assert!(play(RUNNING, "kubectl delete pod nope || true").ok);
    assert!(!play(RUNNING, "kubectl get pods\nkubectl delete pod nope").ok);
}

#[test]
fn results_after_an_unmodelled_write_are_marked() {
    let played =
        play(RUNNING, "set -e\nkubectl logs web-5d9c-a\nkubectl get pods\nhelm upgrade web .\nkubectl get pods");
    let marks: Vec<_> = played.steps.iter().map(|step| (step.line, step.verdict, step.depends_on)).collect();
    assert_eq!(marks, [(2, Unanswered, None), (3, Accepted, None), (4, Unanswered, None), (5, Accepted, Some(4))]);
}

#[test]
fn each_command_has_its_diff_and_advice() {
    let patch = r#"{"spec":{"template":{"spec":{"containers":[{"name":"other","image":"a"}]}}}}"#;
    let played = play(
        RUNNING,
        &format!("N=2\nkubectl label cm web-settings n=$N\nkubectl patch deploy web --type merge -p '{patch}'"),
    );
    let [label, merge] = &played.steps[..] else { panic!("{played:#?}") };
    assert!(
        label.diffs[0].diff.contains("+    \"n\": \"2\"") && !label.diffs[0].diff.contains("resourceVersion"),
        "{label:#?}"
    );
    let warned = merge.advice.iter().find(|advice| advice.fix.is_some()).unwrap();
    assert_eq!((warned.input.as_deref(), warned.line), (Some("command"), Some(3)));
}

#[test]
fn the_summary_pairs_old_pods_with_new_and_names_what_is_stuck() {
    let summary = play(RUNNING, "kubectl set image deploy/web app=nginx:1.28").summary;
    assert_eq!(summary.replaced, ["Deployment web lost 2 Pods (web-5d9c-a and web-5d9c-c) and got 3 new Pods."]);
    assert_eq!(summary.stuck, ["Pod web-5d9c-b stays Terminating."]);
    assert_eq!(
        (summary.changed[0].as_str(), summary.created.len(), summary.removed.len()),
        ("Deployment demo/web", 1, 0)
    );
    assert!(
        play(RUNNING, "kubectl set image deploy/web app=bad").summary.stuck[0]
            .ends_with("never becomes ready, because `bad` is marked as broken.")
    );
}

#[test]
fn a_delete_that_never_returns_is_flagged_unless_it_does_not_wait() {
    let hangs = |flags: &str| {
        let played = play(RUNNING, &format!("kubectl delete pod web-5d9c-b {flags}\nkubectl get pods"));
        played.steps[0].advice.iter().any(|advice| advice.rule == "delete-waits")
    };
    assert_eq!((hangs(""), hangs("--wait=false")), (true, false));
}

#[test]
fn data_loss_is_flagged_whoever_deletes() {
    let objects = text_of_all(&[object("PersistentVolumeClaim/data", &[], &[]), object("Widget/w", &[], &[])]);
    let losses = |script| play(&objects, script).summary.data_loss;
    assert!(losses("kubectl delete ns demo")[0].starts_with("PersistentVolumeClaim demo/data is deleted"));
    assert!(losses("kubectl delete crd widgets.example.com")[0].ends_with("Widget w."));
    assert_eq!(losses("kubectl delete widget w\nkubectl delete crd widgets.example.com"), [""; 0]);
}

#[test]
fn an_uninstall_spares_what_helm_keeps() {
    let mut kept = object("Secret/kept", &[], &[]);
    kept["metadata"]["annotations"] = json!({"helm.sh/resource-policy": "keep"});
    let objects = [object("ConfigMap/a", &[], &[]), object("Secret/b", &["ConfigMap/a"], &[]), kept];
    let played = play(&text_of_all(&objects), &uninstall::runbook(simulate(&objects).store()));
    assert_eq!(
        (played.steps.len(), played.summary.removed),
        (1, vec!["ConfigMap demo/a".into(), "Secret demo/b".into()])
    );
}

#[test]
fn the_workload_controllers_run_unless_they_are_turned_off() {
    let pods = |options| {
        let mut cluster = Cluster::new(include_str!("../../../tests/samples/web-deployment.yaml"), options).unwrap();
        cluster.play("kubectl scale deployment web --replicas=2", &CommandInput::default());
        cluster.objects().iter().filter(|object| object["kind"] == "Pod").count()
    };
    assert_eq!(pods(ClusterOptions::default()), 2);
    assert_eq!(pods(ClusterOptions { workloads: false, ..ClusterOptions::default() }), 0);
}

#[test]
fn one_command_gets_the_same_answer_from_run_and_from_play() {
    let line = "kubectl label cm web-settings tier=web";
    let mut cluster = Cluster::new(RUNNING, ClusterOptions::default()).unwrap();
    cluster.settle();
    let ran = cluster.clone().run(line).unwrap();
    assert_eq!(ran.diffs.len(), 1);
    assert_eq!(cluster.play(line, &CommandInput::default()).steps, [ran]);
}

#[test]
fn what_is_created_and_deleted_again_is_no_change() {
    let summary = play("", &"kubectl create configmap a\nkubectl delete configmap a\n".repeat(3)).summary;
    assert!(summary.created.is_empty() && summary.removed.is_empty(), "{summary:?}");
}

#[test]
fn each_command_has_its_requests_and_their_statuses() {
    let played = play(RUNNING, "kubectl label cm web-settings tier=web\nkubectl delete pod nope");
    let lines = |step: usize| -> Vec<String> {
        let requests = played.steps[step].requests.iter();
        requests
            .map(|sent| format!("{} {} {}", sent.method, sent.path.split('?').next().unwrap(), sent.status))
            .collect()
    };
    let path = "/api/v1/namespaces/demo/configmaps/web-settings";
    assert_eq!(lines(0), [format!("GET {path} 200"), format!("PATCH {path} 200")]);
    assert_eq!(lines(1), ["DELETE /api/v1/namespaces/demo/pods/nope 404"]);

    let patch = &played.steps[0].requests[1];
    assert_eq!(patch.content_type.as_deref(), Some("application/merge-patch+json"));
    assert_eq!(patch.body.as_deref(), Some(r#"{"metadata":{"labels":{"tier":"web"}}}"#));
}

#[test]
fn a_failed_deploy_does_not_read_as_a_success() {
    let script = "kubectl set image deploy/web app=bad\n\
                  kubectl rollout status deploy/web --timeout=60s || kubectl rollout undo deploy/web";
    let summary = play(RUNNING, script).summary;
    assert!(summary.failed[0].starts_with("The command at line 2 fails, and the script allows for that: "));
    assert_eq!(summary.stalled, ["The rollout of Deployment web stalls after line 1, until line 2."]);
    assert_eq!(summary.undone, ["At line 2, Deployment web goes back to the template that it had before line 1."]);
    assert_eq!(summary.workloads, ["Deployment web has `nginx:1.27`, with 3 of 3 Pods ready."]);

    let summary = play(RUNNING, "kubectl set image deploy/web app=bad").summary;
    assert_eq!(summary.stalled, ["The rollout of Deployment web stalls after line 1, and never finishes."]);
    let ending = "Deployment web has `bad`, with 0 of 3 Pods ready. It still has 3 ready Pods with `nginx:1.27`.";
    assert_eq!(summary.workloads, [ending]);
}

#[test]
fn a_rollout_that_finishes_or_is_paused_has_not_stalled() {
    for script in ["", "kubectl rollout pause deploy/web\n"] {
        let summary = play(RUNNING, &format!("{script}kubectl set image deploy/web app=nginx:1.28")).summary;
        assert_eq!([summary.failed, summary.stalled, summary.undone].concat(), [""; 0]);
    }
}

#[test]
fn pods_run_on_a_node_that_is_written_by_hand_as_ready() {
    let node =
        "{apiVersion: v1, kind: Node, metadata: {name: a}, status: {conditions: [{type: Ready, status: 'True'}]}}";
    let web = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {a: b}}, \
        template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: x}]}}}}";
    let summary = play(&format!("{node}\n---\n{web}"), "kubectl scale deployment web --replicas=2").summary;
    assert_eq!(summary.workloads, ["Deployment web has `x`, with 2 of 2 Pods ready."]);
}

#[test]
fn a_check_that_finds_nothing_has_failed_unless_it_is_a_condition() {
    let check = "kubectl get deploy web -o yaml | grep -q nginx:9";
    assert_eq!(play(RUNNING, check).summary.failed, ["The command at line 1 fails without a message, with status 1."]);
    assert!(play(RUNNING, &format!("if {check}; then echo new; fi")).summary.failed.is_empty());
}
