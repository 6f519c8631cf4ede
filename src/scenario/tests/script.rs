//! The exported script must stay inside its own run, whatever the scenario holds.

use crate::cluster::tests::*;
use crate::kubectl::live_tests;
use crate::report::Problem;
use crate::scenario::{History, Replay, Script, script};
use crate::value::Value;

fn script_of(objects: &[Value], line: &str) -> Result<String, Problem> {
    let history = History::new(&simulate(objects), &[Script { text: line.into(), cut: None }]);
    script(&history).map(|replay| replay.script)
}

#[test]
fn a_command_that_races_the_controllers_is_owned_up_to_at_the_top() {
    let start = simulate(&[object("ConfigMap/a", &[], &[]), object("Secret/b", &["ConfigMap/a"], &[])]);
    let replay = |cut| {
        let first = Script { text: "kubectl delete cm a --cascade=foreground".into(), cut: None };
        let second = Script { text: "kubectl create configmap c".into(), cut };
        script(&History::new(&start, &[first, second])).unwrap()
    };
    assert!(replay(Some(0)).script.lines().nth(1).unwrap().starts_with("# WARNING: This script cannot replay"));
    assert_eq!((replay(Some(0)).limits.len(), replay(Some(99)).limits.len(), replay(None).limits.len()), (1, 0, 0));
}

#[test]
fn a_sweeping_command_becomes_one_request_for_each_object() {
    let objects = [object("Widget/w", &[], &[]), object("Secret/s", &["Widget/w"], &["example.com/hold"])];
    let text = script_of(&objects, "kubectl delete widgets --all -A --cascade=foreground").unwrap();
    let deletes: Vec<_> = text.lines().filter(|line| line.starts_with("kubectl delete")).collect();
    assert_eq!(
        deletes,
        [r#"kubectl delete widget.example.com."$run".test w -n "$run"-demo --cascade=foreground --wait=false"#]
    );
    assert!(text.contains("echo 'Secret s (Terminating)'"));
}

#[test]
fn users_text_stays_text() {
    let finalizer = "a.b/'$(reboot)'\u{e000}`reboot`\u{e000}@COMMANDS@";
    let text = script_of(&[object("Secret/s", &[], &[finalizer])], "kubectl get secrets").unwrap();
    assert!(text.contains(r#"a.b/'\''$(reboot)'\''''`reboot`''@COMMANDS@"#), "{text}");
    assert!(script_of(&[object("Secret/../../x", &[], &[])], "kubectl get secrets").is_err());
}

const WEB: &str = "apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: demo}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: 'nginx:1.27'}]}
";

/// Each with what the script has for it: a request, or the words for what is left out.
const ONE_OF_EACH_VERB: [(&str, &str); 19] = [
    ("kubectl get deployments", "Left out: this command, which changes no object."),
    ("kubectl label deployment web tier=front", r#""labels":{"tier":"front"}"#),
    ("kubectl annotate deployment web note=hello", r#""annotations":{"note":"hello"}"#),
    ("kubectl scale deployment web --replicas=2", r#""replicas":2"#),
    ("kubectl set image deployment/web app=nginx:1.28", r#""image":"nginx:1.28""#),
    ("kubectl set env deployment/web A=b", "Left out: the change to `spec.template.spec.containers[app].env`"),
    ("kubectl rollout restart deployment/web", "Left out: the change to `spec.template.metadata.annotations`"),
    ("kubectl rollout pause deployment/web", "Left out: the change to `spec.paused`"),
    ("kubectl create configmap held", "\ncreate "),
    (r#"kubectl patch configmap held -p '{"metadata":{"finalizers":["a.io/b"]}}'"#, r#""finalizers":["a.io/b"]"#),
    ("kubectl apply -f - <<< '{apiVersion: v1, kind: Secret, metadata: {name: s}}'", "\ncreate "),
    ("kubectl replace -f - <<< '{apiVersion: v1, kind: Secret, metadata: {name: s, labels: {a: b}}}'", r#""a":"b""#),
    ("kubectl diff -f - <<< '{apiVersion: v1, kind: Secret, metadata: {name: t}}'", "Left out: this command"),
    ("kubectl label secret s a-", r#""a":null"#),
    ("kubectl delete configmap held --wait=false", "kubectl delete configmap held"),
    ("kubectl delete secret s", "kubectl delete secret s"),
    ("kubectl wait --for=delete secret/s", "Left out: this command"),
    ("kubectl delete secret s", "Left out: this command, which fails."),
    ("helm uninstall web", "Left out: this command, for which kubedry has no answer."),
];

fn replay_of_each_verb() -> Replay {
    let web = crate::text::read(WEB).unwrap().documents;
    let scripts = ONE_OF_EACH_VERB.map(|(line, _)| Script { text: line.into(), cut: None });
    script(&History::new(&simulate(&web), &scripts)).unwrap()
}

#[test]
fn each_command_that_is_printed_is_sent_or_named_as_left_out() {
    let replay = replay_of_each_verb();
    let sections: Vec<_> = replay.script.split("\nprintf ").skip(1).collect();
    assert_eq!(sections.len(), ONE_OF_EACH_VERB.len());
    for (section, (line, expected)) in sections.iter().zip(ONE_OF_EACH_VERB) {
        let after_printing = &section[section.find('\n').unwrap()..];
        assert!(after_printing.contains(expected), "{line}: {section}");
    }
    assert!(replay.limits.iter().any(|limit| limit.contains("lack fields that are changed at step")));
}

#[test]
fn a_namespace_that_a_dead_api_holds_is_owned_up_to() {
    let samples = [
        include_str!("../../../tests/samples/stuck/dead-api-namespace.yaml"),
        include_str!("../../../tests/samples/stuck/dead-api-apiservice.yaml"),
    ];
    let objects = crate::text::read(&samples.join("\n---\n")).unwrap().documents;
    assert!(script_of(&objects, "kubectl get namespaces").unwrap().lines().nth(1).unwrap().contains("an APIService"));
}

/// Run it as the tests in `kubectl/export/live_tests.rs` are.
#[test]
#[ignore = "needs KUBEDRY_CLUSTER"]
fn live_tests_of_the_script_run_one_of_each_verb() {
    let replay = replay_of_each_verb().script.replace("set -u\n", "set -u\nexec 2>&1\n");
    let with_arguments = |first| live_tests::run("bash", &["-c", &replay, "scenario.sh", first, "kubedry-1"], "");
    let printed = with_arguments("play");
    let get = |what: &[&str]| live_tests::run("kubectl", &[&["get", "-n", "kubedry-1-demo"], what].concat(), "");
    let fields = "jsonpath={.metadata.labels.tier} {.metadata.annotations.note} {.spec.replicas} {..image}";
    let web = get(&["deployment", "web", "-o", fields]);
    let left = get(&["pods,secrets,configmaps", "-o", "name", "--field-selector=metadata.name!=kube-root-ca.crt"]);
    with_arguments("clean");
    assert!(!printed.to_lowercase().contains("error"), "{printed}");
    assert_eq!(web, "front hello 2 nginx:1.28");
    assert_eq!(left, "configmap/held\n");
    assert!(printed.contains("ConfigMap held (Terminating)"));
}
