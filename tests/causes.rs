//! A cause that advice names must be the real one: with it taken away, the symptom goes.
#![allow(clippy::unwrap_used, clippy::panic)]

use kubedry::PatchType::{Apply, Json, Merge, Strategic};
use kubedry::{Advice, Format, PatchRequest, PatchType, Severity, apply_patch};
use serde_json::{Value, json};

#[allow(dead_code)]
#[path = "../src/recordings/files.rs"]
mod recordings;

const DEPLOYMENT: &str = include_str!("samples/web-deployment.yaml");

fn request(document: &str, patch_type: PatchType, patch: &str) -> PatchRequest {
    let mut request = PatchRequest::new(document, patch.replace("POD", "/spec/template/spec"));
    (request.patch_type, request.output) = (patch_type, Some(Format::Json));
    request
}

fn story(name: &str) -> PatchRequest {
    let case = recordings::kept("server").into_iter().find(|it| it["name"] == name).unwrap();
    let patch_type = serde_json::from_value(case["type"].clone()).unwrap();
    request(&case["document"].to_string(), patch_type, &case["patch"].to_string())
}

fn advice(request: &PatchRequest) -> Vec<Advice> {
    apply_patch(request).map_or_else(|failure| failure.advice, |patched| patched.advice)
}

fn rules(request: &PatchRequest) -> Vec<String> {
    advice(request).into_iter().map(|advice| advice.rule).collect()
}

fn said(request: &PatchRequest, rule: &str) -> Advice {
    let advice = advice(request);
    advice.iter().find(|advice| advice.rule == rule).unwrap_or_else(|| panic!("no {rule} in {advice:#?}")).clone()
}

/// The result of the fix that `rule` offers, which must draw no warning.
fn fixed(request: &PatchRequest, rule: &str) -> Value {
    let found = said(request, rule);
    let fix = found.fix.clone().unwrap_or_else(|| panic!("no fix in {found:#?}"));
    let mut request = request.clone();
    (request.patch, request.patch_type, request.subresource) = (fix.patch, fix.patch_type, fix.subresource);
    (request.field_manager, request.force) = (fix.field_manager, fix.force);
    let patched = apply_patch(&request).unwrap();
    assert!(patched.advice.iter().all(|it| it.severity == Severity::Note), "{:#?}", patched.advice);
    assert_eq!(patched.warnings, [""; 0]);
    serde_json::from_str(&patched.text).unwrap()
}

fn object(kind: &str, rest: &str) -> String {
    let (api_version, kind) = kind.rsplit_once('/').unwrap();
    format!("{{apiVersion: {api_version}, kind: {kind}, metadata: {{name: x}}, {rest}}}")
}

#[test]
fn a_dropped_stored_version_is_to_be_migrated_and_not_just_removed() {
    assert_eq!(rules(&story("stored-version-cannot-be-dropped")), ["migrate-first"]);
}

#[test]
fn each_reported_mistake_gets_its_own_cause_and_no_other() {
    for (name, rule, words) in [
        ("autoscaler-min-above-max", "crossed-bounds", "`maxReplicas`"),
        ("aggregated-role-forgets-rule", "controller-overwrites", "another ClusterRole"),
        ("role-ref-is-fixed", "immutable", "`roleRef.name`"),
        ("claim-template-is-fixed", "immutable", "--cascade=orphan"),
        ("storage-class-parameters-are-fixed", "immutable", "existing volumes"),
        ("add-replaces-all-taints", "list-replaced", "`dedicated`"),
        ("volume-affinity-is-fixed", "immutable", "`Retain`"),
        ("stored-versions-need-status-subresource", "wrong-endpoint", "subresource"),
        ("service-account-name-comes-back", "comes-back", "from `serviceAccount`"),
        ("string-data-null-keeps-key", "string-data-null", "under `data`"),
    ] {
        assert_eq!(rules(&story(name)), [rule], "{name}");
        assert!(said(&story(name), rule).message.contains(words), "{name}");
    }
}

#[test]
fn taking_the_named_cause_away_ends_the_symptom() {
    assert_eq!(fixed(&story("autoscaler-min-above-max"), "crossed-bounds")["spec"]["maxReplicas"], 8);
    let pod_spec = &fixed(&story("service-account-name-comes-back"), "comes-back")["spec"]["template"]["spec"];
    assert!(pod_spec["serviceAccountName"].is_null());
    assert_eq!(fixed(&story("string-data-null-keeps-key"), "string-data-null")["data"], json!({"user": "YQ=="}));
    let taints = &fixed(&story("add-replaces-all-taints"), "list-replaced")["spec"]["taints"];
    assert_eq!(taints.as_array().unwrap().len(), 3);

    let mut plain_role = story("aggregated-role-forgets-rule");
    let mut document: Value = serde_json::from_str(&plain_role.document).unwrap();
    document["aggregationRule"].take();
    plain_role.document = document.to_string();
    assert_eq!(advice(&plain_role), []);
}

#[test]
fn what_is_called_immutable_is_accepted_in_a_new_object() {
    for name in ["role-ref-is-fixed", "claim-template-is-fixed", "volume-affinity-is-fixed"] {
        let mut locally = story(name);
        locally.mode = Some(kubedry::Mode::Local);
        let mut changed: Value = serde_json::from_str(&apply_patch(&locally).unwrap().text).unwrap();
        changed["metadata"]["resourceVersion"].take();
        assert_eq!(rules(&request(&changed.to_string(), Merge, "{}")), ["no-change"], "{name}");
    }
}

#[test]
fn the_command_that_recreates_an_object_names_its_namespace() {
    let patch = "spec: {selector: {matchLabels: {tier: x}}, template: {metadata: {labels: {tier: x}}}}";
    let message = said(&request(DEPLOYMENT, Strategic, patch), "immutable").message;
    assert!(message.contains("`kubectl delete deployment web -n shop --cascade=orphan`"), "{message}");
}

#[test]
fn a_custom_kind_gets_no_advice_that_is_meant_for_its_built_in_namesake() {
    let base64 = |kind| rules(&request(&object(kind, "data: {a: YQ==}"), Merge, "data: {a: password}"));
    assert_eq!((base64("v1/Secret").len(), base64("vault.example.com/v1/Secret").len()), (1, 0));
}

#[test]
fn a_value_that_no_new_object_could_have_is_not_called_immutable() {
    let pod = "{spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}";
    let job = object(
        "batch/v1/CronJob",
        &format!("spec: {{schedule: '0 0 * * *', jobTemplate: {{spec: {{template: {pod}}}}}}}"),
    );
    assert_eq!(rules(&request(&job, Merge, "spec: {timeZone: America/New York}")), ["server-message"]);
}

#[test]
fn fields_that_bound_or_exclude_each_other_are_both_named() {
    let budget = object("policy/v1/PodDisruptionBudget", "spec: {minAvailable: 1, selector: {matchLabels: {a: b}}}");
    let result = fixed(&request(&budget, Strategic, "spec: {maxUnavailable: 1}"), "old-alternative");
    assert!(result["spec"]["minAvailable"].is_null());
    let patch = "[{op: add, path: POD/containers/0/resources/limits, value: {memory: 64Mi}}]";
    let pod_spec = &fixed(&request(DEPLOYMENT, Json, patch), "crossed-bounds")["spec"]["template"]["spec"];
    assert_eq!(pod_spec["containers"][0]["resources"]["requests"]["memory"], "64Mi");
}

#[test]
fn a_required_field_that_went_with_its_list_blames_the_replacement() {
    let patch = "spec: {template: {spec: {containers: [{name: app, imagePullPolicy: Always}]}}}";
    let request = request(DEPLOYMENT, Merge, patch);
    assert_eq!(said(&request, "list-replaced").severity, Severity::Error);
    assert!(fixed(&request, "list-replaced")["spec"]["template"]["spec"]["containers"][0]["image"].is_string());
}

#[test]
fn an_appended_entry_with_a_key_that_is_taken_becomes_an_edit() {
    let patch = "[{op: add, path: POD/containers/-, value: {name: proxy, image: 'envoy:9'}}]";
    let containers =
        &fixed(&request(DEPLOYMENT, Json, patch), "repeated-key")["spec"]["template"]["spec"]["containers"];
    assert_eq!((containers.as_array().unwrap().len(), &containers[1]["image"]), (2, &json!("envoy:9")));
}

#[test]
fn a_fault_with_no_known_cause_gets_the_servers_message_and_its_line() {
    let request = request(DEPLOYMENT, Strategic, "spec:\n  paused: true\n  replicas: -1");
    let failure = apply_patch(&request).unwrap_err();
    let [only] = &failure.advice[..] else { panic!("{:#?}", failure.advice) };
    assert!(failure.error.message.ends_with(&only.message));
    assert_eq!((only.rule.as_str(), only.line), ("server-message", Some(3)));
}

#[test]
fn a_wrong_path_is_mended_and_no_parent_is_added() {
    for path in ["/spec/containers/0/image", "POD/containers[0]/image", "POD/containers[name=app].image"] {
        let request = request(DEPLOYMENT, Json, &format!("[{{op: replace, path: '{path}', value: 'a:1'}}]"));
        assert!(advice(&request).iter().all(|it| !it.message.contains("parent")), "{path}");
        let rule = &rules(&request)[0];
        assert_eq!(fixed(&request, rule)["spec"]["template"]["spec"]["containers"][0]["image"], "a:1");
    }
}

#[test]
fn a_slash_in_a_custom_resources_key_is_noticed() {
    let widget = object("a.io/v1/Widget", "spec: {selector: {tier: web}}");
    let patch = "[{op: add, path: /spec/selector/app.kubernetes.io/name, value: x}]";
    assert_eq!(
        fixed(&request(&widget, Json, patch), "path-not-found")["spec"]["selector"]["app.kubernetes.io/name"],
        "x"
    );
}

#[test]
fn a_label_of_one_point_zero_keeps_its_spelling() {
    for patch in ["metadata: {labels: {version: 1.0}}", r#"{"metadata": {"labels": {"version": 1.0}}}"#] {
        assert_eq!(fixed(&request(DEPLOYMENT, Merge, patch), "wrong-type")["metadata"]["labels"]["version"], "1.0");
    }
}

#[test]
fn megabytes_do_not_become_thousandths() {
    for (typed, rule, meant) in
        [("512mb", "wrong-type", "512M"), ("1 GiB", "wrong-type", "1Gi"), ("512m", "thousandths-of-bytes", "512Mi")]
    {
        let patch = format!("[{{op: add, path: POD/containers/1/resources, value: {{limits: {{memory: {typed}}}}}}}]");
        let proxy = &fixed(&request(DEPLOYMENT, Json, &patch), rule)["spec"]["template"]["spec"]["containers"][1];
        assert_eq!(proxy["resources"]["limits"]["memory"], meant);
    }
}

#[test]
fn a_fix_whose_result_would_draw_a_warning_is_not_offered() {
    let widget = object("a.io/v1/Widget", "spec: {hosts: [a, b]}");
    assert!(said(&request(&widget, Strategic, "spec: {size: 1}"), "wrong-patch-type").fix.is_some());
    assert_eq!(said(&request(&widget, Strategic, "spec: {hosts: [a]}"), "wrong-patch-type").fix, None);
}

#[test]
fn unkeyed_entries_that_are_lost_are_named() {
    let rule = |resource| format!("rules: [{{apiGroups: [''], resources: [{resource}], verbs: [get]}}]");
    let role = object("rbac.authorization.k8s.io/v1/Role", &rule("pods"));
    let request = request(&role, Strategic, &rule("secrets"));
    assert!(said(&request, "list-replaced").message.contains("pods"));
    assert_eq!(fixed(&request, "list-replaced")["rules"].as_array().unwrap().len(), 2);
}

#[test]
fn a_new_container_draws_a_warning_only_if_its_name_is_near_an_old_one() {
    let adding = |name| {
        let patch = format!("spec: {{template: {{spec: {{containers: [{{name: {name}, image: 'logs:1'}}]}}}}}}");
        advice(&request(DEPLOYMENT, Strategic, &patch))
    };
    assert_eq!(adding("shipper"), []);
    assert_eq!(adding("porxy")[0].severity, Severity::Warning);
}

#[test]
fn a_fix_keeps_the_patchs_comments() {
    let patch = "# Before the sale\nspec:\n  # Twice the usual\n  replica: 8 # until Monday\n";
    let fix = said(&request(DEPLOYMENT, Strategic, patch), "unknown-field").fix.unwrap();
    assert_eq!(fix.patch, patch.replace("replica", "replicas"));
}

#[test]
fn one_mistake_made_in_every_entry_is_told_once_and_mended_in_all() {
    for (field, rule) in [("vaule: x", "unknown-field"), ("value: 7", "wrong-type")] {
        let variables: String = (0..3000).map(|number| format!("{{name: V{number}, {field}}},")).collect();
        let patch = format!("spec: {{template: {{spec: {{containers: [{{name: proxy, env: [{variables}]}}]}}}}}}");
        let request = request(DEPLOYMENT, Strategic, &patch);
        assert_eq!(rules(&request), [rule]);
        assert!(fixed(&request, rule)["spec"]["template"]["spec"]["containers"][1]["env"][2999]["value"].is_string());
    }
}

#[test]
fn what_a_keyboard_or_a_shell_added_is_taken_out() {
    let config = object("v1/ConfigMap", "data: {a: '1'}");
    for (patch, rule) in [
        ("data:\n\u{3000}\u{3000}b: x", "lookalike-character"),
        ("data:\n  b：x", "lookalike-character"),
        (r#"'{"data": {"b": "x"}}'"#, "shell-quotes"),
        (r#"-p '{"data":{"b":"x"}}'"#, "shell-quotes"),
    ] {
        assert_eq!(fixed(&request(&config, Strategic, patch), rule)["data"], json!({"a": "1", "b": "x"}));
    }
}

fn applying(document: &Value, manager: &str, file: &str) -> PatchRequest {
    let mut request = request(&document.to_string(), Apply, file);
    request.field_manager = Some(manager.into());
    request
}

fn after(request: &PatchRequest) -> Value {
    serde_json::from_str(&apply_patch(request).unwrap().text).unwrap()
}

/// An object of `kind` to which `manager` has applied `fields`.
fn applied(kind: &str, manager: &str, fields: &str) -> Value {
    let empty = after(&request(&object(kind, ""), Merge, "{}"));
    after(&applying(&empty, manager, &object(kind, fields)))
}

#[test]
fn a_conflict_names_the_holder_and_three_ways_out_that_work() {
    let stored = applied("v1/ConfigMap", "helm", "data: {a: '1'}");
    let request = applying(&stored, "me", &object("v1/ConfigMap", "data: {a: '2', b: '3'}"));
    assert!(said(&request, "apply-conflict").message.contains("`helm` (through an apply)"));
    let managers = |result: &Value| result["metadata"]["managedFields"].as_array().unwrap().len();
    for (rule, value, holders) in
        [("conflict-force", "2", 1), ("conflict-leave-out", "1", 2), ("conflict-share", "1", 2)]
    {
        let result = fixed(&request, rule);
        assert_eq!((&result["data"], managers(&result)), (&json!({"a": value, "b": "3"}), holders), "{rule}");
    }
}

#[test]
fn an_apply_says_what_it_removed_and_what_another_manager_keeps() {
    let file = |data: &str| object("v1/ConfigMap", &format!("data: {{c: x, d: x, e: x, {data}}}"));
    let stored = applied("v1/ConfigMap", "me", "data: {a: x, b: x, c: x, d: x, e: x}");
    let stored = after(&applying(&stored, "helm", &object("v1/ConfigMap", "data: {b: x}")));
    let request = applying(&stored, "me", &file(""));
    assert!(said(&request, "apply-removed").message.contains("`data.a` is gone"));
    assert!(said(&request, "apply-kept").message.contains("`helm`"));
    assert_eq!(fixed(&request, "apply-removed")["data"]["a"], "x");
}

#[test]
fn a_partial_file_is_sent_under_a_manager_of_its_own() {
    let stored = applied("v1/ConfigMap", "ci", "data: {a: x, b: x, c: x}");
    let request = applying(&stored, "ci", &object("v1/ConfigMap", "data: {d: x}"));
    assert_eq!(fixed(&request, "partial-apply")["data"].as_object().unwrap().len(), 4);
}

#[test]
fn a_patch_that_is_sent_as_an_apply_is_given_its_identity() {
    let request = applying(&applied("v1/ConfigMap", "ci", "data: {a: x}"), "me", "data: {b: x}");
    assert_eq!(fixed(&request, "identity")["data"], json!({"a": "x", "b": "x"}));
}

#[test]
fn an_atomic_list_is_taken_whole() {
    let stored = applied("v1/ServiceAccount", "team", "imagePullSecrets: [{name: a}]");
    let mut request = applying(&stored, "operator", &object("v1/ServiceAccount", "imagePullSecrets: [{name: b}]"));
    request.force = true;
    assert_eq!(fixed(&request, "atomic-replaced")["imagePullSecrets"], json!([{"name": "a"}, {"name": "b"}]));
}

const WORKLOAD: &str = "selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i, ENV}]}}";

#[test]
fn a_default_that_nobody_owns_blocks_an_apply_until_a_patch_removes_it() {
    let file = |more: &str| object("apps/v1/Deployment", &format!("spec: {{{}, {more}}}", WORKLOAD.replace("ENV", "")));
    let mut stored = after(&applying(&after(&request(&file(""), Merge, "{}")), "argo", &file("")));
    stored["metadata"]["managedFields"].as_array_mut().unwrap().retain(|entry| entry["manager"] == "argo");
    let request = applying(&stored, "argo", &file("strategy: {type: Recreate}"));
    assert!(said(&request, "apply-blocked").message.contains("nobody owns"));
    assert_eq!(fixed(&request, "apply-blocked")["spec"]["strategy"], json!({"type": "Recreate"}));
}

#[test]
fn an_apply_with_two_entries_of_one_key_keeps_the_later() {
    let file = |env: &str| object("apps/v1/Deployment", &format!("spec: {{{}}}", WORKLOAD.replace("ENV", env)));
    let request = request(&file(""), Apply, &file("env: [{name: A, value: x}, {name: A, value: z}]"));
    let container = &fixed(&request, "repeated-key")["spec"]["template"]["spec"]["containers"][0];
    assert_eq!(container["env"], json!([{"name": "A", "value": "z"}]));
}

fn with_schema(mut request: PatchRequest, spec: Value) -> PatchRequest {
    request.schema = Some(json!({"type": "object", "properties": {"spec": spec}}).to_string());
    request
}

#[test]
fn a_custom_resources_keyed_list_points_to_apply() {
    let entry = json!({"type": "object", "required": ["id"], "properties": {"id": {"type": "string"}}});
    let parts =
        json!({"type": "array", "items": entry, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["id"]});
    let request = request(&object("a.io/v1/Widget", "spec: {parts: [{id: a}]}"), Merge, "spec: {parts: [{id: b}]}");
    let request = with_schema(request, json!({"type": "object", "properties": {"parts": parts}}));
    assert_eq!(fixed(&request, "use-apply")["spec"]["parts"], json!([{"id": "a"}, {"id": "b"}]));
}

#[test]
fn a_replaced_list_is_not_blamed_for_a_bad_value_in_it() {
    let hosts = json!({"type": "array", "items": {"type": "string", "pattern": "^[a-z]+$"}});
    let request = request(&object("a.io/v1/Widget", "spec: {hosts: [a]}"), Merge, "spec: {hosts: [B]}");
    assert_eq!(
        rules(&with_schema(request, json!({"type": "object", "properties": {"hosts": hosts}}))),
        ["server-message"]
    );
}

#[test]
fn a_broken_rule_is_shown_with_the_values_that_it_saw() {
    let size = json!({"type": "integer", "x-kubernetes-validations": [{"rule": "self >= oldSelf", "message": "no"}]});
    let request = request(&object("a.io/v1/Widget", "spec: {size: 5}"), Merge, "spec: {size: 3}");
    let request = with_schema(request, json!({"type": "object", "properties": {"size": size}}));
    let message = said(&request, "cel-rule").message;
    assert!(["`self >= oldSelf`", "`3`", "`5`"].iter().all(|part| message.contains(part)), "{message}");
}

/// The advice on each step of a recorded story of kubectl commands.
fn advice_in_story(name: &str) -> Vec<Vec<Advice>> {
    let case = recordings::kept("applies").into_iter().find(|it| it["name"] == name).unwrap();
    let namespace = "{apiVersion: v1, kind: Namespace, metadata: {name: demo}}";
    let mut cluster = kubedry::Cluster::new(namespace, Default::default()).unwrap();
    let run = |step: &Value| {
        let file = step["stdin"].as_str().map(|file| format!(" <<'EOF'\n{file}\nEOF")).unwrap_or_default();
        let answer = cluster.run(&format!("{}{file}", step["command"].as_str().unwrap()));
        answer.map_or_else(|failure| failure.advice, |output| output.advice)
    };
    case["steps"].as_array().unwrap().iter().map(run).collect()
}

#[test]
fn each_surprise_of_kubectl_apply_gets_its_cause_and_the_steps_before_it_none() {
    for (name, step, rule) in [
        ("apply-undoes-scaling", 2, "replicas-reset"),
        ("created-key-survives-apply", 1, "apply-kept"),
        ("string-data-key-stays", 1, "comes-back"),
        ("service-account-name-stays", 1, "comes-back"),
        ("udp-port-never-added", 1, "repeated-key"),
        ("twin-env-breaks-patch-order", 1, "repeated-key"),
        ("last-applied-too-long", 0, "last-applied"),
        ("exported-version-poisons-apply", 1, "last-applied"),
        ("scale-takes-replicas-from-helm", 2, "apply-conflict"),
        ("migration-hands-over-fields", 2, "apply-removed"),
        ("partial-apply-takes-everything", 1, "partial-apply"),
        ("manager-conflicts-with-itself", 1, "apply-conflict"),
        ("twin-env-refused-server-side", 0, "repeated-key"),
        ("unowned-default-blocks-recreate", 1, "apply-blocked"),
        ("atomic-list-has-one-owner", 1, "apply-conflict"),
        ("hand-changed-protocol-doubles-port", 2, "partial-identity"),
        ("replace-loses-job-selector", 1, "replace-removed"),
        ("replace-drops-hand-added-selector", 2, "apply-kept"),
    ] {
        let steps = advice_in_story(name);
        assert_eq!(steps[step].first().map(|advice| advice.rule.as_str()), Some(rule), "{name}: {:#?}", steps[step]);
        assert!(steps[..step].iter().flatten().all(|advice| advice.severity == Severity::Note), "{name}");
    }
}
