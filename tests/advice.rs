//! Advice and fixes, on mistakes that are not among the recorded stories.
#![allow(clippy::unwrap_used)]

use kubedry::PatchType::{Json, Merge, Strategic};
use kubedry::{Advice, Format, PatchRequest, PatchType, Patched, apply_patch};
use serde_json::{Value, json};

const DEPLOYMENT: &str = include_str!("samples/web-deployment.yaml");
const POD_SPEC: &str = "/spec/template/spec";

fn request(document: &str, patch_type: PatchType, patch: &str) -> PatchRequest {
    let mut request = PatchRequest::new(document, patch.replace("POD", POD_SPEC));
    (request.patch_type, request.output) = (patch_type, Some(Format::Json));
    request
}

fn advice(request: &PatchRequest) -> Vec<Advice> {
    apply_patch(request).map_or_else(|failure| failure.advice, |patched| patched.advice)
}

/// Some advice must say `words`. Returns the result of its fix.
fn fixed(document: &str, patch_type: PatchType, patch: &str, words: &str) -> Value {
    let mut request = request(document, patch_type, patch);
    let advice = advice(&request);
    let found = advice.iter().find(|advice| advice.message.contains(words));
    let fix = found.and_then(|advice| advice.fix.clone());
    assert!(fix.is_some(), "no fix for {words:?} in {advice:#?}");
    let fix = fix.unwrap();
    (request.patch, request.patch_type, request.subresource) = (fix.patch, fix.patch_type, fix.subresource);
    let Patched { text, warnings, .. } = apply_patch(&request).unwrap();
    assert_eq!(warnings, [""; 0]);
    serde_json::from_str(&text).unwrap()
}

fn in_pod_spec(fields: &str) -> String {
    format!("spec: {{template: {{spec: {{{fields}}}}}}}")
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|entry| entry["name"].as_str().unwrap()).collect()
}

fn containers(result: &Value) -> &Value {
    &result["spec"]["template"]["spec"]["containers"]
}

#[test]
fn harmless_patches_draw_no_advice() {
    for (patch_type, patch) in [
        (Strategic, in_pod_spec("containers: [{name: app, image: 'nginx:1.29'}]")),
        (Strategic, in_pod_spec("containers: [{name: app, env: [{name: MODEL_2, value: x}]}]")),
        (Strategic, in_pod_spec("containers: [{name: app, env: [{name: DEBUG, $patch: delete}]}]")),
        (Strategic, in_pod_spec("containers: [{name: proxy, args: [--port, '9902']}]")),
        (Strategic, in_pod_spec("containers: [{name: app, resources: {limits: {cpu: '0.5'}}}]")),
        (Strategic, "metadata: {labels: {tier: front}}".into()),
        (Merge, "spec: {replicas: 0}".into()),
        (Json, "[{op: replace, path: POD/containers/0/image, value: 'nginx:1.29'}]".into()),
        (Json, "[{op: add, path: /metadata/labels/tier, value: front}]".into()),
        (Json, "[{op: remove, path: POD/containers/0/env/2}, {op: remove, path: POD/containers/0/env/1}]".into()),
    ] {
        assert_eq!(advice(&request(DEPLOYMENT, patch_type, &patch)), [], "{patch}");
    }
}

#[test]
fn advice_points_at_its_line_in_the_patch() {
    let patch = "metadata:\n  labels:\n    tier: front\nspec:\n  paused: false\n  replica: 2\n";
    let advice = advice(&request(DEPLOYMENT, Strategic, patch));
    assert_eq!((advice[0].input.as_deref(), advice[0].line), (Some("patch"), Some(6)));
    assert_eq!(advice[0].path.as_deref(), Some("/spec/replica"));
}

#[test]
fn a_quoted_value_keeps_the_users_spelling() {
    let patch = "metadata:\n  labels:\n    version: 1.10\n    cache: no\n";
    let labels = &fixed(DEPLOYMENT, Merge, patch, "takes a string")["metadata"]["labels"];
    assert_eq!((&labels["version"], &labels["cache"]), (&json!("1.10"), &json!("no")));
}

#[test]
fn a_misplaced_field_is_moved_home() {
    let result = fixed(DEPLOYMENT, Strategic, "spec: {nodeSelector: {disk: ssd}}", "`spec.template.spec.nodeSelector`");
    assert_eq!(result["spec"]["template"]["spec"]["nodeSelector"], json!({"disk": "ssd"}));
    assert_eq!(
        fixed(DEPLOYMENT, Json, "[{op: add, path: /replicas, value: 9}]", "`spec.replicas`")["spec"]["replicas"],
        9
    );
}

#[test]
fn removals_by_rising_index_are_put_back_to_front() {
    for (last, left) in [(2, "DEBUG"), (1, "UMASK")] {
        let patch = format!(
            "[{{op: remove, path: POD/containers/0/env/0}}, {{op: remove, path: POD/containers/0/env/{last}}}]"
        );
        assert_eq!(names(&containers(&fixed(DEPLOYMENT, Json, &patch, "move up"))[0]["env"]), [left]);
    }
}

#[test]
fn a_slash_and_a_missing_parent_are_mended_together() {
    let patch = "[{op: add, path: /spec/template/metadata/annotations/a.io/b, value: c}]";
    let result = fixed(DEPLOYMENT, Json, patch, "`~1`");
    assert_eq!(result["spec"]["template"]["metadata"]["annotations"], json!({"a.io/b": "c"}));
}

#[test]
fn an_index_that_an_insertion_shifted_is_followed() {
    let patch =
        "[{op: add, path: POD/containers/0, value: {name: new, image: i}}, {op: remove, path: POD/containers/0/env}]";
    assert!(containers(&fixed(DEPLOYMENT, Json, patch, "shifted"))[1]["env"].is_null());
}

#[test]
fn a_json_patch_can_leave_an_old_alternative_too() {
    let patch = "[{op: add, path: POD/containers/0/readinessProbe/exec, value: {command: [x]}}]";
    assert!(containers(&fixed(DEPLOYMENT, Json, patch, "old `httpGet`"))[0]["readinessProbe"]["httpGet"].is_null());
}

#[test]
fn a_dotted_key_is_nested() {
    assert_eq!(fixed(DEPLOYMENT, Merge, "spec.replicas: 9", "not as a path")["spec"]["replicas"], 9);
}

#[test]
fn without_a_schema_only_a_near_miss_is_questioned() {
    let document = "{size: 1, minReplicas: 1, HTTP_PROXY: a, zone_a: 1}";
    let result = fixed(document, Merge, "szie: 2", "Did you mean `size`");
    assert_eq!((&result["size"], result.get("szie")), (&json!(2), None));
    assert_eq!(advice(&request(document, Merge, "maxReplicas: 2\nHTTPS_PROXY: b\nzone_b: 2")), []);
}

#[test]
fn a_name_in_a_path_becomes_its_index() {
    let patch = "[{op: replace, path: POD/containers/proxy/image, value: 'envoy:2'}]";
    assert_eq!(containers(&fixed(DEPLOYMENT, Json, patch, "takes an index"))[1]["image"], "envoy:2");
}

#[test]
fn a_container_is_recognised_by_its_image() {
    let patch = in_pod_spec("containers: [{name: envoy, image: 'envoy:2'}]");
    assert_eq!(names(containers(&fixed(DEPLOYMENT, Strategic, &patch, "Did you mean `proxy`"))), ["app", "proxy"]);
}

#[test]
fn a_new_volume_source_takes_the_old_ones_place() {
    let patch = in_pod_spec("volumes: [{name: config, secret: {secretName: s}}]");
    let volume = &fixed(DEPLOYMENT, Strategic, &patch, "old `configMap`")["spec"]["template"]["spec"]["volumes"][0];
    assert!(volume["configMap"].is_null() && volume["secret"].is_object());
}

#[test]
fn a_custom_resources_entries_are_kept_by_name() {
    let widget =
        "{apiVersion: a.io/v1, kind: Widget, metadata: {name: w}, spec: {parts: [{name: a, size: 1}, {name: b}]}}";
    let result = fixed(widget, Merge, "spec: {parts: [{name: a, size: 2}]}", "`b` is gone");
    assert_eq!(result["spec"]["parts"], json!([{"name": "a", "size": 2}, {"name": "b"}]));
}

#[test]
fn a_word_that_happens_to_be_base64_is_noticed() {
    let secret = "{apiVersion: v1, kind: Secret, metadata: {name: s}}";
    assert_eq!(fixed(secret, Strategic, "data: {key: password}", "garbled")["data"]["key"], "cGFzc3dvcmQ=");
    assert_eq!(advice(&request(secret, Strategic, "data: {key: cGFzc3dvcmQ=}")), []);
}

const MANIFEST: &str = "apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - {name: app, image: nginx}
";

#[test]
fn a_manifests_defaults_bite_but_are_no_changes() {
    let result = fixed(MANIFEST, Strategic, "spec: {strategy: {type: Recreate}}", "old `rollingUpdate`");
    assert_eq!(result["spec"]["strategy"], json!({"type": "Recreate"}));
    let patched = apply_patch(&request(MANIFEST, Strategic, "spec: {replicas: 2}")).unwrap();
    let mut paths: Vec<_> = patched.changes.iter().map(|change| change.path.as_str()).collect();
    paths.sort_unstable();
    assert_eq!(paths, ["/metadata/generation", "/metadata/resourceVersion", "/spec/replicas"]);
}

#[test]
fn a_documents_own_fault_is_told_apart_and_the_result_still_shown() {
    let broken = MANIFEST.replace("image: nginx", "image: nginx, ports: [{containerPort: 70000}]");
    let patched = apply_patch(&request(&broken, Strategic, "spec: {replicas: 2}")).unwrap();
    assert!(patched.advice[0].message.contains("refused by itself"));
    assert_eq!((patched.advice[0].input.as_deref(), patched.advice[0].line), (Some("document"), Some(10)));
}

#[test]
fn a_typo_in_the_manifest_itself_is_not_dropped_in_silence() {
    let advice = advice(&request(&format!("{MANIFEST}  replica: 2"), Strategic, "spec: {paused: true}"));
    assert!(advice[0].rule == "document-unknown-field" && advice[0].message.contains("`spec.replica`"));
    assert_eq!(advice[0].line, Some(11));
}

fn applying(document: &str, file: &str) -> PatchRequest {
    let mut request = request(document, PatchType::Apply, file);
    request.field_manager = Some("ci".into());
    request
}

fn created(manifest: &str, manager: &str) -> String {
    let mut request = applying(manifest, manifest);
    request.field_manager = Some(manager.into());
    apply_patch(&request).unwrap().text
}

#[test]
fn a_key_that_reads_as_a_boolean_is_quoted_with_its_value() {
    let settings = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}";
    for patch in ["data:\n  n: 2\n", "data: {n: 2}"] {
        assert_eq!(fixed(settings, Merge, patch, "takes a string")["data"], json!({"n": "2"}));
    }
}

#[test]
fn an_apply_can_be_forced_as_it_is_and_hidden_owners_are_named() {
    let role = |rules: &str| {
        format!("{{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {{name: a}}, rules: [{rules}]}}")
    };
    let rule = |resource: &str| format!("{{apiGroups: [''], resources: [{resource}], verbs: [get]}}");
    let file = role(&rule("secrets"));
    let advice = advice(&applying(&role(&format!("{}, {}", rule("pods"), rule("nodes"))), &file));
    let force = advice.iter().filter_map(|advice| advice.fix.as_ref()).find(|fix| fix.force).unwrap();
    assert_eq!((force.label.as_str(), &force.patch), ("Force it", &file));
    assert!(advice[0].message.contains("--show-managed-fields"));
}

#[test]
fn a_claim_that_was_grown_only_needs_its_new_size_in_the_file() {
    let claim = "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a, resourceVersion: '1'}, \
        spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}, \
        status: {phase: Bound, capacity: {storage: 20Gi}}}";
    let patch = "metadata: {labels: {a: b}}\nspec: {resources: {requests: {storage: 10Gi}}}";
    assert_eq!(fixed(claim, Merge, patch, "was grown")["spec"]["resources"]["requests"]["storage"], "20Gi");
}

#[test]
fn a_changed_port_is_not_said_to_be_gone() {
    let service = |port: u16| {
        let ports = format!("[{{name: http, port: {port}, targetPort: 8080}}]");
        format!("{{apiVersion: v1, kind: Service, metadata: {{name: a}}, spec: {{ports: {ports}}}}}")
    };
    let empty = "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {clusterIP: None}}";
    let stored = apply_patch(&applying(&created(empty, "other"), &service(80))).unwrap().text;
    assert_eq!(apply_patch(&applying(&stored, &service(9090))).unwrap().advice, []);
}

#[test]
fn a_rule_for_another_host_replaces_the_only_one() {
    let rules = |host: &str| {
        let path = "{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}";
        format!("spec: {{rules: [{{host: {host}, http: {{paths: [{path}]}}}}]}}")
    };
    let ingress =
        format!("apiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata: {{name: a}}\n{}", rules("a.test"));
    let result = fixed(&ingress, Merge, &rules("b.test"), "a.test");
    assert_eq!(result["spec"]["rules"].as_array().unwrap().len(), 2);
}
