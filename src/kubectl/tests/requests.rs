//! The requests that commands send, as `kubectl -v=8` shows them on a 1.34 control plane.

use super::*;
use crate::kubectl::SentRequest;

/// Each command runs after those before it. kubectl leaves `force=false` out for `kubectl-last-applied`.
const SESSION: &[(&str, &[&str])] = &[
    ("create ns demo", &["POST /api/v1/namespaces?fieldManager=kubectl-create&fieldValidation=Strict 201"]),
    (
        "apply -f one.yaml",
        &[
            "GET $MAPS/a 404",
            "GET /api/v1/namespaces/demo 200",
            "POST $MAPS?fieldManager=kubectl-client-side-apply&fieldValidation=Strict 201",
        ],
    ),
    ("apply -f one.yaml", &["GET $MAPS/a 200"]),
    (
        "apply -f two.yaml",
        &["GET $MAPS/a 200", "PATCH $MAPS/a?fieldManager=kubectl-client-side-apply&fieldValidation=Strict 200"],
    ),
    ("apply --dry-run=client -f one.yaml", &["GET $MAPS/a 200"]),
    (
        "apply --dry-run=server -f one.yaml",
        &[
            "GET $MAPS/a 200",
            "PATCH $MAPS/a?dryRun=All&fieldManager=kubectl-client-side-apply&fieldValidation=Strict 200",
        ],
    ),
    ("diff -f one.yaml", &["GET $MAPS/a 200", "PATCH $MAPS/a?dryRun=All&fieldManager=kubectl-client-side-apply 200"]),
    (
        "diff --server-side -f two.yaml",
        &["GET $MAPS/a 200", "PATCH $MAPS/a?dryRun=All&fieldManager=kubectl&force=false 200"],
    ),
    (
        "apply --server-side -f two.yaml",
        &[
            "PATCH $MAPS/a?fieldManager=kubectl&fieldValidation=Strict&force=false 200",
            "PATCH $MAPS/a?fieldManager=kubectl-last-applied&fieldValidation=Strict&force=false 200",
            "PATCH $MAPS/a?fieldManager=kubectl&fieldValidation=Strict 200",
            "PATCH $MAPS/a?fieldManager=kubectl&fieldValidation=Strict&force=false 200",
        ],
    ),
    (
        "replace -f one.yaml",
        &["GET $MAPS/a 200", "PUT $MAPS/a?fieldManager=kubectl-replace&fieldValidation=Strict 200"],
    ),
    (
        "replace --force -f two.yaml",
        &[
            "DELETE $MAPS/a 200",
            "GET $MAPS/a 404",
            "GET /api/v1/namespaces/demo 200",
            "POST $MAPS?fieldManager=kubectl-replace&fieldValidation=Strict 201",
        ],
    ),
    ("patch cm a -p '{}'", &["GET $MAPS/a 200", "PATCH $MAPS/a?fieldManager=kubectl-patch 200"]),
    ("patch cm zz -p '{}'", &["GET $MAPS/zz 404", "GET /api/v1/namespaces/demo 200"]),
    ("label cm a x=y", &["GET $MAPS/a 200", "PATCH $MAPS/a?fieldManager=kubectl-label 200"]),
    ("get cm", &["GET $MAPS?limit=500 200"]),
    ("get cm -l x=y -o name", &["GET $MAPS?labelSelector=x%3Dy&limit=500 200"]),
    (
        "get cm -A --field-selector metadata.name=a",
        &["GET /api/v1/configmaps?fieldSelector=metadata.name%3Da&limit=500 200"],
    ),
    ("get cm zz -n nope", &["GET /api/v1/namespaces/nope/configmaps/zz 404", "GET /api/v1/namespaces/nope 404"]),
    ("delete cm -l x=y --dry-run=server", &["GET $MAPS?labelSelector=x%3Dy 200", "DELETE $MAPS/a 200"]),
    ("delete cm a --dry-run=client", &[]),
    ("delete cm a", &["DELETE $MAPS/a 200", "GET $MAPS/a 404"]),
    ("delete cm a", &["DELETE $MAPS/a 404"]),
    ("create -f web.yaml", &["POST $DEPLOYMENTS?fieldManager=kubectl-create&fieldValidation=Strict 201"]),
    ("scale deploy web --replicas=2", &["GET $DEPLOYMENTS/web 200", "PATCH $DEPLOYMENTS/web/scale 200"]),
    (
        "scale deploy web --replicas=3 --current-replicas=2",
        &["GET $DEPLOYMENTS/web 200", "GET $DEPLOYMENTS/web/scale 200", "PUT $DEPLOYMENTS/web/scale 200"],
    ),
    (
        "patch deploy web --subresource=scale --type=merge -p '{}'",
        &["GET $DEPLOYMENTS/web/scale 200", "PATCH $DEPLOYMENTS/web/scale?fieldManager=kubectl-patch 200"],
    ),
    (
        "set image deploy/web app=a:2",
        &["GET $DEPLOYMENTS/web 200", "PATCH $DEPLOYMENTS/web?fieldManager=kubectl-set 200"],
    ),
    (
        "rollout history deploy/web",
        &[
            "GET $DEPLOYMENTS/web 200",
            "GET $DEPLOYMENTS/web 200",
            "GET /apis/apps/v1/namespaces/demo/replicasets?labelSelector=a%3Db 200",
        ],
    ),
];

const WEB: &str = "apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {a: b}}
  template: {metadata: {labels: {a: b}}, spec: {containers: [{name: app, image: 'a:1'}]}}";

fn config_map(value: &str) -> String {
    format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: a}}\ndata: {{a: {value}}}")
}

fn summary(sent: &SentRequest) -> String {
    let path = sent.path.replace("/api/v1/namespaces/demo/configmaps", "$MAPS");
    let path = path.replace("/apis/apps/v1/namespaces/demo/deployments", "$DEPLOYMENTS");
    format!("{} {path} {}", sent.method, sent.status)
}

#[test]
fn each_verb_sends_what_kubectl_sends() {
    let files = [
        ("one.yaml".into(), config_map("one")),
        ("two.yaml".into(), config_map("two")),
        ("web.yaml".into(), WEB.into()),
    ];
    let mut cluster = cluster_of("");
    for (command, wanted) in SESSION {
        let reply =
            run(&mut cluster, &format!("kubectl -n demo {command}"), Input { files: &files, ..Input::default() });
        assert_eq!(reply.requests.iter().map(summary).collect::<Vec<_>>(), *wanted, "{command}");
    }
}

#[test]
fn a_request_has_its_body_and_content_type() {
    let mut cluster = cluster_of(&config_map("one"));
    for (command, content_type, body) in [
        ("label cm a x=y", "application/merge-patch+json", r#"{"metadata":{"labels":{"x":"y"}}}"#),
        ("patch cm a -p 'data: {x: z}'", "application/strategic-merge-patch+json", r#"{"data":{"x":"z"}}"#),
        ("delete cm a --wait=false", "application/json", r#"{"propagationPolicy":"Background"}"#),
    ] {
        let sent = send(&mut cluster, &format!("kubectl {command}")).requests.pop().unwrap();
        assert_eq!(sent.content_type.as_deref(), Some(content_type));
        assert_eq!(sent.body.as_deref(), Some(body));
    }
}

#[test]
fn a_pipeline_has_the_requests_of_all_its_commands() {
    let reply = send(&mut cluster_of(&config_map("one")), "kubectl get cm a -o yaml | kubectl replace -f -");
    assert_eq!(reply.requests.iter().map(|sent| sent.method.as_str()).collect::<Vec<_>>(), ["GET", "PUT"]);
}
