//! The exported script must stay inside its own run, whatever the scenario holds.

use crate::cluster::Options;
use crate::cluster::tests::*;
use crate::report::Problem;
use crate::scenario::{self, History, Replay, Script, script};
use crate::value::Value;
use serde_json::json;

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

const OBJECTS: &str = "apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: demo}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: 'nginx:1.27'}]}
---
apiVersion: v1
kind: Node
metadata: {name: worker}
status: {conditions: [{type: Ready, status: 'True'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: lodger, namespace: demo}
spec: {nodeName: worker, containers: [{name: app, image: 'nginx:1.27'}]}
status: {phase: Running}
";

/// Each with what the script has for it: a request, or the words for what is left out.
const ONE_OF_EACH_VERB: &[(&str, &str)] = &[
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
    ("kubectl describe deployment web", "Left out: this command, which changes no object."),
    ("kubectl run once --image=nginx:1.27", r#""kind":"Pod""#),
    ("kubectl expose deployment web --port=80", r#""kind":"Service""#),
    ("kubectl autoscale deployment web --min=2 --max=4", r#""kind":"HorizontalPodAutoscaler""#),
    ("kubectl create namespace other", r#""kind":"Namespace""#),
    ("kubectl create deployment api --image=nginx:1.27", r#""kind":"Deployment""#),
    ("kubectl create secret generic login --from-literal=user=ada", r#""kind":"Secret""#),
    ("kubectl create service clusterip db --tcp=5432", r#""kind":"Service""#),
    ("kubectl create serviceaccount robot", r#""kind":"ServiceAccount""#),
    ("kubectl create role reader --verb=get --resource=pods", r#""kind":"Role""#),
    ("kubectl create rolebinding reads --role=reader --serviceaccount=demo:robot", r#""kind":"RoleBinding""#),
    ("kubectl create clusterrole lister --verb=list --resource=pods", r#""kind":"ClusterRole""#),
    ("kubectl create clusterrolebinding lists --clusterrole=lister --user=ada", r#""kind":"ClusterRoleBinding""#),
    ("kubectl create job migrate --image=busybox", r#""kind":"Job""#),
    ("kubectl create cronjob nightly --image=busybox --schedule=@daily", r#""kind":"CronJob""#),
    ("kubectl create ingress door --rule=example.org/=web:80", r#""kind":"Ingress""#),
    ("kubectl create poddisruptionbudget few --selector=app=db --max-unavailable=1", r#""kind":"PodDisruptionBudget""#),
    ("kubectl create priorityclass high --value=10", r#""kind":"PriorityClass""#),
    ("kubectl create quota small --hard=configmaps=20", r#""kind":"ResourceQuota""#),
    ("kubectl set resources deployment/api --limits=cpu=1", "Left out: the change to `spec.template.spec.containers"),
    ("kubectl set serviceaccount deployment/api robot", "Left out: the change to `spec.template.spec.serviceAccount"),
    ("kubectl set selector service/db app=api", "Left out: the change to `spec.selector"),
    ("kubectl rollout resume deployment/web", "Left out: the change to `spec.paused`"),
    ("kubectl set image deployment/api nginx=nginx:1.29", r#""image":"nginx:1.29""#),
    ("kubectl rollout undo deployment/api", r#""image":"nginx:1.27""#),
    ("KUBE_EDITOR='sed -i s/front/back/' kubectl edit deployment web", r#""tier":"back""#),
    (
        "kubectl apply -f - <<< '{apiVersion: v1, kind: ConfigMap, metadata: {name: old, labels: {set: a}}}'",
        "\ncreate ",
    ),
    (
        "kubectl apply --prune -l set=a -f - <<< '{apiVersion: v1, kind: ConfigMap, metadata: {name: new, labels: {set: a}}}'",
        "kubectl delete configmap old",
    ),
    (
        "kubectl apply --server-side -f - <<< '{apiVersion: v1, kind: ConfigMap, metadata: {name: new, labels: {by: ssa}}}'",
        r#""by":"ssa""#,
    ),
    ("kubectl delete pod once", "kubectl delete pod once"),
    ("kubectl delete pods -l app=web", "for which the script has no stand-in."),
    ("kubectl taint node worker busy=yes:NoSchedule", "Left out: the change to `spec.taints"),
    ("kubectl cordon worker", "Left out: the change to `spec.unschedulable`"),
    ("kubectl drain worker --force", "/pods/lodger?gracePeriodSeconds=0"),
    ("kubectl uncordon worker", "Left out: the change to `spec.unschedulable`"),
    ("curl -X DELETE localhost:8001/api/v1/namespaces/demo/services/db", "kubectl delete --raw"),
    ("helm uninstall web", "Left out: this command, for which kubedry has no answer."),
];

fn replay_of_each_verb() -> Replay {
    let start = scenario::load(OBJECTS, Options { workloads: true, ..Options::default() }).unwrap().cluster;
    let scripts: Vec<_> = ONE_OF_EACH_VERB.iter().map(|(line, _)| Script { text: (*line).into(), cut: None }).collect();
    script(&History::new(&start, &scripts)).unwrap()
}

#[test]
fn each_command_that_is_printed_is_sent_or_named_as_left_out() {
    let replay = replay_of_each_verb();
    let sections: Vec<_> = replay.script.split("\nprintf ").skip(1).collect();
    assert_eq!(sections.len(), ONE_OF_EACH_VERB.len());
    let mut amiss = Vec::new();
    for (section, (_, expected)) in sections.iter().zip(ONE_OF_EACH_VERB) {
        let after_printing = &section[section.find('\n').unwrap()..];
        if !after_printing.contains(expected) {
            amiss.push(*section);
        }
    }
    assert_eq!(amiss, [""; 0]);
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

/// For the suite `script` of `tests/oracle/record.mjs`.
#[test]
#[ignore = "writes to the folder CASES"]
fn write_script_case() {
    let commands: Vec<_> = ONE_OF_EACH_VERB.iter().map(|(line, _)| line).collect();
    let script = replay_of_each_verb().script;
    let case = json!({"name": "one of each verb", "objects": OBJECTS, "commands": commands, "script": script});
    std::fs::write(format!("{}/script.jsonl", std::env::var("CASES").unwrap()), format!("{case}\n")).unwrap();
}
