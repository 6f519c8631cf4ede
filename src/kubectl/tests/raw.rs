//! `curl` and `--raw`. The expected answers are those of a 1.34 control plane behind `kubectl proxy`.

use super::*;
use crate::kubectl::ErrorKind;

const MAPS: &str = "/api/v1/namespaces/shop/configmaps";
const JSON: &str = "-H 'Content-Type: application/json'";

fn shop() -> Cluster {
    cluster_of("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings, namespace: shop}\ndata: {mode: fast}")
}

fn answer(reply: &Reply) -> Value {
    serde_json::from_str(&reply.stdout).unwrap_or_else(|_| panic!("{reply:?}"))
}

fn has_advice(reply: &Reply, rule: &str) -> bool {
    reply.advice.iter().any(|advice| advice.rule == rule)
}

#[test]
fn curl_takes_an_object_through_its_life() {
    let mut cluster = shop();
    let merge = "-H 'Content-Type: application/merge-patch+json'";
    let json_patch = "-H 'Content-Type: application/json-patch+json'";
    let apply = "-H 'Content-Type: application/apply-patch+yaml'";
    let manifest = "'{apiVersion: v1, kind: ConfigMap, data: {c: d}, metadata: {name: k}}'";
    for (rest, status, pointer, wanted) in [
        (format!(r#" {JSON} -d '{{"metadata":{{"name":"k"}},"data":{{"a":""}}}}'"#), 201, "/data/a", Some("")),
        (format!(r#" {JSON} -d '{{"metadata":{{"name":"k"}}}}'"#), 409, "/reason", Some("AlreadyExists")),
        (
            format!(r#"/k -XPATCH {merge} -d '{{"data":{{"a":"b"}}}}'"#),
            200,
            "/metadata/managedFields/0/manager",
            Some("curl"),
        ),
        (
            format!(r#"/k -XPATCH {json_patch} -d '[{{"op":"add","path":"/data/j","value":"p"}}]'"#),
            200,
            "/data/j",
            Some("p"),
        ),
        (format!("/k?dryRun=true -XPATCH {merge} -d '{{}}'"), 422, "/details/kind", Some("PatchOptions")),
        (format!("/k -XPATCH {JSON} -d '{{}}'"), 415, "/message", Some("415: Unsupported Media Type")),
        (format!("/k -XPATCH {apply} -d {manifest}"), 422, "/reason", Some("Invalid")),
        (format!("/k?fieldManager=me -XPATCH {apply} -d {manifest}"), 200, "/data/c", Some("d")),
        (r#"/k -X PUT --json '{"metadata":{"name":"k"},"data":{"e":"f"}}'"#.into(), 200, "/data/e", Some("f")),
        (format!("/k {JSON} -d '{{}}'"), 405, "/reason", Some("MethodNotAllowed")),
        ("/k".into(), 200, "/data/a", None),
        ("?fieldSelector=metadata.name%3Dk".into(), 200, "/items/0/metadata/name", Some("k")),
        ("/k -sX DELETE".into(), 200, "/status", Some("Success")),
        ("/k".into(), 404, "/details/kind", Some("configmaps")),
    ] {
        let reply = send(&mut cluster, &format!("curl localhost:8001{MAPS}{rest}"));
        assert!(reply.error.is_none(), "{rest}: {reply:?}");
        assert_eq!(reply.requests.iter().map(|sent| sent.status).collect::<Vec<_>>(), [status], "{rest}");
        assert_eq!(answer(&reply).pointer(pointer).and_then(Value::as_str), wanted, "{rest}");
    }
}

#[test]
fn curl_prints_a_refusal_and_fails_only_when_asked_to() {
    let reply = send(&mut shop(), &format!("curl localhost:8001{MAPS}/zz"));
    let status = r#"{
  "kind": "Status",
  "apiVersion": "v1",
  "metadata": {},
  "status": "Failure",
  "message": "configmaps \"zz\" not found",
  "reason": "NotFound",
  "details": {
    "name": "zz",
    "kind": "configmaps"
  },
  "code": 404
}
"#;
    assert_eq!(reply.stdout, status);
    assert!(reply.error.is_none() && has_advice(&reply, "curl-refused"));
    let reply = send(&mut shop(), &format!("curl -fsS localhost:8001{MAPS}/zz"));
    assert_eq!(reply.stdout, "");
    assert_eq!(reply.error.unwrap().problem.message, "curl: (22) The requested URL returned error: 404");
}

#[test]
fn curl_needs_a_content_type_for_its_body() {
    let line = format!(r#"curl -sX DELETE localhost:8001{MAPS}/settings -d'{{"propagationPolicy":"Orphan"}}'"#);
    let refused = send(&mut shop(), &line);
    assert_eq!(answer(&refused)["code"], 415);
    assert!(!refused.wrote() && has_advice(&refused, "curl-content-type"));
    assert!(send(&mut shop(), &format!("{line} {JSON}")).stdout.contains("\"orphan\""));
}

#[test]
fn only_data_binary_keeps_a_files_line_breaks() {
    let files = [("k.yaml".to_string(), "metadata:\n  name: k\ndata:\n  a: b\n".to_string())];
    for (option, status) in [("--data-binary", 201), ("-d", 400)] {
        let line = format!("curl localhost:8001{MAPS} -H 'Content-Type: application/yaml' {option} @k.yaml");
        assert_eq!(run(&mut shop(), &line, Input { files: &files, ..Input::default() }).requests[0].status, status);
    }
}

#[test]
fn kubectl_reaches_the_same_routes() {
    let mut cluster = shop();
    let body = r#"-f - <<< '{"metadata":{"name":"k"},"data":{"a":"<b>"}}'"#;
    assert!(send(&mut cluster, &format!("kubectl create --raw {MAPS} {body}")).wrote());
    let got = send(&mut cluster, &format!("kubectl get --raw {MAPS}/k")).stdout;
    assert!(got.starts_with(r#"{"kind":"ConfigMap","apiVersion":"v1","#) && got.contains(r"\u003cb\u003e"), "{got}");
    assert_eq!(answer(&send(&mut cluster, "kubectl get --raw /apis/apps/v1"))["kind"], "APIResourceList");
    let error = send(&mut cluster, &format!("kubectl get --raw {MAPS}/zz")).error.unwrap();
    assert_eq!(error.problem.message, r#"Error from server (NotFound): configmaps "zz" not found"#);
}

#[test]
fn a_raw_request_is_sent_despite_dry_run_and_says_so() {
    let reply = send(&mut shop(), &format!("kubectl delete --raw {MAPS}/settings --dry-run=client"));
    assert!(reply.wrote() && has_advice(&reply, "raw-ignores-dry-run"));
}

#[test]
fn what_only_a_real_server_has_is_not_called_missing() {
    for (line, may_write) in [
        ("kubectl get --raw /healthz", false),
        ("kubectl get --raw /api/v1/namespaces/shop/pods/web/log", false),
        ("curl 'localhost:8001/api/v1/pods?watch=true'", false),
        ("curl https://example.org/install.sh", false),
        ("curl localhost:8001/api/v1/namespaces/shop/pods/web/binding --json {}", true),
    ] {
        let error = send(&mut shop(), line).error.unwrap();
        assert_eq!((error.kind, error.may_write), (ErrorKind::NotModelled, may_write), "{line}");
    }
}
