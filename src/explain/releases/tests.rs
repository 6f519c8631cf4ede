use crate::{Advice, Cluster, ClusterOptions, Failure, PatchRequest, Patched, Subresource, apply_patch};

const WEB: &str = "
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: app}]}
";
const SUSPENDED_JOB: &str = "
apiVersion: batch/v1
kind: Job
metadata: {name: train}
spec: {suspend: true, template: {spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}}
";
const SERVICE: &str = "{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}";
const IMAGE_VOLUME: &str = "spec: {template: {spec: {volumes: [{name: model, image: {reference: model}}]}}}";
const MORE_CPU: &str = "spec: {template: {spec: {containers: [{name: app, resources: {requests: {cpu: 2}}}]}}}";

fn request(version: &str, document: &str, patch: &str) -> PatchRequest {
    PatchRequest { kubernetes: Some(version.into()), ..PatchRequest::new(document, patch) }
}

fn patched(version: &str, document: &str, patch: &str) -> Patched {
    apply_patch(&request(version, document, patch)).unwrap()
}

fn refused(version: &str, document: &str, patch: &str) -> Failure {
    apply_patch(&request(version, document, patch)).unwrap_err()
}

/// Each with the release that it leads to.
fn notes<'a>(advice: &'a [Advice], rule: &str) -> Vec<(&'a str, &'a str)> {
    let of_rule = advice.iter().filter(|advice| advice.rule == rule);
    of_rule.map(|advice| (advice.message.as_str(), advice.kubernetes.as_deref().unwrap_or_default())).collect()
}

fn cluster(version: Option<&str>, objects: &str) -> Cluster {
    let options = ClusterOptions { kubernetes: version.map(String::from), ..ClusterOptions::default() };
    Cluster::new(objects, options).unwrap()
}

#[test]
fn a_dropped_field_is_said_to_be_kept_later_and_the_other_way_round() {
    let early = patched("1.34", WEB, IMAGE_VOLUME);
    assert!(!early.text.contains("model"));
    let message = "1.34 drops `spec.template.spec.volumes[].image`. From 1.35 it is kept.";
    assert_eq!(notes(&early.advice, "other-release"), [(message, "1.35")]);
    let late = patched("1.37", WEB, IMAGE_VOLUME);
    assert!(late.text.contains("reference: model") && late.doubts.is_empty());
    let message = "1.37 keeps `spec.template.spec.volumes[].image`. In 1.34 it is dropped.";
    assert_eq!(notes(&late.advice, "other-release"), [(message, "1.34")]);
}

#[test]
fn a_request_that_touches_no_difference_draws_no_note() {
    for version in ["1.34", "1.37"] {
        assert_eq!(patched(version, WEB, MORE_CPU).advice, []);
        assert_eq!(notes(&refused(version, WEB, "spec: {replicas: -1}").advice, "other-release"), []);
    }
}

#[test]
fn what_an_upgrade_would_refuse_is_said_with_the_reason() {
    let early = patched("1.34", SERVICE, "spec: {externalIPs: [010.1.2.3]}");
    let message = "1.34 accepts this. From 1.36 it is refused: spec.externalIPs[0]: Invalid value: \"010.1.2.3\": must \
                   not have leading 0s";
    assert_eq!(notes(&early.advice, "other-release"), [(message, "1.36")]);
}

#[test]
fn a_manifest_is_compared_as_it_is_created() {
    let named_3d = SERVICE.replace("web", "3d");
    let early = patched("1.35", &named_3d, "metadata: {labels: {a: b}}");
    let message = "1.35 refuses the document. From 1.36 it is accepted.";
    assert_eq!(notes(&early.advice, "other-release"), [(message, "1.36")]);
}

#[test]
fn a_rule_that_is_only_read_from_source_is_a_doubt() {
    let early = refused("1.35", SUSPENDED_JOB, MORE_CPU);
    assert_eq!(notes(&early.advice, "other-release"), [("1.35 refuses this. From 1.36 it is accepted.", "1.36")]);
    assert_eq!(notes(&early.advice, "read-from-source"), []);
    let late = patched("1.36", SUSPENDED_JOB, MORE_CPU);
    assert!(matches!(&late.doubts[..], [doubt] if doubt.starts_with("`spec.template`: a rule of Kubernetes 1.36")));
    let still_fixed =
        refused("1.36", SUSPENDED_JOB, "spec: {template: {spec: {containers: [{name: app, image: new}]}}}");
    assert_eq!(still_fixed.error.fields, ["spec.template.spec"]);
    assert_eq!(notes(&still_fixed.advice, "read-from-source").len(), 1);
    assert!(apply_patch(&request("1.36", &SUSPENDED_JOB.replace("true", "false"), MORE_CPU)).is_err());
}

#[test]
fn init_containers_and_whole_pods_are_resized_from_1_36() {
    let pod = "
        apiVersion: v1
        kind: Pod
        metadata: {name: web}
        spec:
          initContainers: [{name: setup, image: app, resources: {requests: {cpu: 1}}}]
          containers: [{name: app, image: app}]";
    let with_own_resources = format!("{pod}\n          resources: {{requests: {{cpu: 2}}}}");
    for (document, patch) in [
        (pod, "spec: {initContainers: [{name: setup, resources: {requests: {cpu: 3}}}]}"),
        (&with_own_resources, "spec: {resources: {requests: {cpu: 3}}}"),
    ] {
        let resize = |version| {
            apply_patch(&PatchRequest { subresource: Some(Subresource::Resize), ..request(version, document, patch) })
        };
        assert_eq!(resize("1.35").unwrap_err().error.code, Some(422));
        let resized = resize("1.36").unwrap();
        assert!(resized.text.contains("cpu: \"3\"") && resized.doubts.len() == 1, "{resized:?}");
    }
}

#[test]
fn a_new_field_whose_gate_is_off_is_read_and_dropped() {
    let patch = "spec: {template: {spec: {schedulingGroup: {podGroupName: batch}}}}";
    assert_eq!(patched("1.35", WEB, patch).warnings.len(), 1);
    let late = patched("1.36", WEB, patch);
    assert!(late.warnings.is_empty() && !late.text.contains("batch"));
    assert_eq!(late.doubts.len(), 1);
}

#[test]
fn a_command_says_which_release_has_a_kind_or_a_format() {
    let policy = "{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingAdmissionPolicy, metadata: {name: a}}";
    let mut early = cluster(None, "");
    for (command, release) in [
        (format!("echo '---\n{policy}' | kubectl apply -f -"), "1.36"),
        ("kubectl get mutatingadmissionpolicies".into(), "1.36"),
        ("kubectl get namespaces -o kyaml".into(), "1.35"),
        ("kubectl create service clusterip 3d --tcp=80".into(), "1.36"),
    ] {
        let failure = early.run(&command).unwrap_err();
        assert!(matches!(notes(&failure.advice, "other-release")[..], [(_, named)] if named == release), "{failure:?}");
        if !command.contains("apply") {
            cluster(Some(release), "").run(&command).unwrap();
        }
    }
}

#[test]
fn a_field_that_kubectl_is_refused_for_is_said_to_be_known_later() {
    let pod = "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: a}], schedulingGroup: {}}}";
    let failure = cluster(None, "").run(&format!("echo '---\n{pod}' | kubectl apply -f -")).unwrap_err();
    let message = "1.34 refuses this. From 1.36 it is accepted, but `spec.schedulingGroup` is dropped.";
    assert_eq!(notes(&failure.advice, "other-release"), [(message, "1.36")]);
}

#[test]
fn the_node_of_a_new_cluster_runs_its_release() {
    let nodes = cluster(Some("1.36"), "").run("kubectl get nodes").unwrap();
    assert!(nodes.stdout.contains("v1.36.0"), "{}", nodes.stdout);
}

#[test]
fn a_paste_shows_its_release_by_a_node_or_a_stored_field() {
    let node = |version: &str| {
        format!(
            "apiVersion: v1\nkind: Node\nmetadata: {{name: a}}\nstatus: {{nodeInfo: {{kubeletVersion: {version}}}}}\n"
        )
    };
    let said = |version: Option<&str>, objects: &str| {
        let cluster = cluster(version, objects);
        notes(cluster.advice(), "release-shown").first().map(|(message, _)| message.to_string()).unwrap_or_default()
    };
    let by_node = "Node a runs v1.36.2-eks-1, so this is the answer of Kubernetes 1.36.";
    assert_eq!(said(None, &node("v1.36.2-eks-1")), by_node);
    assert_eq!(said(Some("1.34"), &node("v1.36.2")), "Node a runs v1.36.2, but this is the answer of Kubernetes 1.34.");
    assert!(said(None, &node("v1.40.0")).ends_with("newer than kubedry, so this is the answer of Kubernetes 1.37."));
    assert_eq!(said(None, &node("v1.34.1")), "");
    let manifest = format!("{WEB}status: {{terminatingReplicas: 0}}");
    let stored = manifest.replace("{name: web}", "{name: web, resourceVersion: '7'}");
    assert_eq!(said(None, &manifest), "");
    assert!(said(None, &stored).ends_with("stored from 1.35 on, so this is the answer of Kubernetes 1.35."));
    assert_eq!(said(Some("1.37"), &stored), "");
    assert!(apply_patch(&PatchRequest::new(stored, IMAGE_VOLUME)).unwrap().text.contains("reference: model"));
}
