//! What kubedry adds to a cluster's answers. The answers themselves are compared with recordings.

use crate::api::{Cluster, ClusterOptions, CommandInput, PatchRequest, PlayedCommand, apply_patch};
use crate::cluster::Options;
use crate::report::{Mode, Severity};
use crate::scenario::{History, Script, load};

const WEB: &str = "
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: app
        image: app:1
        ports: [{name: http, containerPort: 8080}]
        env: [{name: URL, valueFrom: {configMapKeyRef: {name: settings, key: url}}}]
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {url: a, other: b}}
---
{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80, targetPort: http}]}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: shop}
spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}
---
{apiVersion: v1, kind: Node, metadata: {name: node-1}}
";

const CLAIM: &str = "kubectl apply -f - <<'END'
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
END
";

fn last(objects: &str, script: &str) -> PlayedCommand {
    let mut cluster = Cluster::new(objects, ClusterOptions::default()).unwrap();
    cluster.play(script, &CommandInput::default()).steps.pop().unwrap()
}

fn warnings(objects: &str, script: &str) -> Vec<(String, String)> {
    let advice = last(objects, script).advice.into_iter().filter(|advice| advice.severity >= Severity::Warning);
    advice.map(|advice| (advice.rule, advice.message)).collect()
}

#[track_caller]
fn assert_warns(objects: &str, script: &str, rule: &str, parts: &[&str]) -> String {
    let all = warnings(objects, script);
    let (_, message) = all.iter().find(|(other, _)| other == rule).unwrap_or_else(|| panic!("{script}: {all:?}"));
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    message.clone()
}

fn set_policy(policy: &str) -> String {
    format!(
        "kubectl patch $(kubectl get pv -o name) -p '{{\"spec\":{{\"persistentVolumeReclaimPolicy\":\"{policy}\"}}}}'\n"
    )
}

#[test]
fn a_broken_reference_is_named_by_both_ends() {
    let selector = r#"kubectl patch service web -p '{"spec":{"selector":{"tier":"front"}}}'"#;
    assert_warns(
        WEB,
        selector,
        "service-loses-pods",
        &["Service web", "Deployment web", "`tier=front`", "Ingress shop"],
    );
    let port = r#"kubectl patch deploy web --type=json -p '[{"op":"remove","path":"/spec/template/spec/containers/0/ports"}]'"#;
    assert_warns(WEB, port, "service-loses-port", &["Port 80 of Service web", "`http`", "Deployment web"]);
    assert_warns(WEB, "kubectl delete cm settings", "deleted-in-use", &["ConfigMap settings", "Deployment web"]);
    assert_warns(WEB, "kubectl delete service web", "deleted-in-use", &["Service web", "Ingress shop"]);
    assert_warns(WEB, r#"kubectl patch cm settings -p '{"data":{"url":null}}'"#, "part-in-use", &["`url`"]);
    let autoscaled = "kubectl autoscale deploy web --max=3\nkubectl delete deploy web";
    assert_warns(WEB, autoscaled, "deleted-in-use", &["HorizontalPodAutoscaler web"]);
}

#[test]
fn a_harmless_write_is_quiet() {
    for script in [
        "kubectl set image deploy/web app=app:2",
        "kubectl delete pods --all",
        r#"kubectl patch cm settings -p '{"data":{"other":null}}'"#,
        "kubectl delete deploy/web cm/settings svc/web ing/shop",
        "kubectl delete cm settings\nkubectl scale deploy web --replicas=2",
    ] {
        assert_eq!(warnings(WEB, script), [], "{script}");
    }
}

#[test]
fn a_new_pod_waits_for_what_was_deleted() {
    let broken = "kubectl delete cm settings\nkubectl delete pods --all\n";
    assert!(last(WEB, &format!("{broken}kubectl get pods")).stdout.contains("CreateContainerConfigError"));
    let mended = format!("{broken}kubectl create cm settings --from-literal=url=a\nkubectl get pods");
    assert!(last(WEB, &mended).stdout.contains("Running"));
}

#[test]
fn the_fate_of_a_disk_is_told_once() {
    let loss = |script: &str| last("", &format!("{CLAIM}{script}")).data_loss;
    let retained = format!("{}kubectl delete pvc data\n", set_policy("Retain"));
    for (script, fate) in [
        ("kubectl delete pvc data", "The disk is deleted"),
        (&retained, "The disk is kept"),
        (&format!("{retained}{}", set_policy("Delete")), "the disk is deleted"),
    ] {
        assert!(matches!(&loss(script)[..], [only] if only.contains(fate)), "{:?}", loss(script));
    }
}

#[test]
fn deleting_a_released_volume_takes_the_disk_only_through_its_provisioner() {
    let volume = |finalizer: &str| {
        format!(
            "
apiVersion: v1
kind: PersistentVolume
metadata:
  name: disk
  resourceVersion: '3'
  annotations: {{pv.kubernetes.io/provisioned-by: ebs.csi.aws.com}}
  finalizers: [{finalizer}]
spec:
  capacity: {{storage: 1Gi}}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  csi: {{driver: ebs.csi.aws.com, volumeHandle: a}}
  claimRef: {{name: data, namespace: shop, uid: gone}}
status: {{phase: Released}}"
        )
    };
    for (finalizer, fate) in [
        ("external-provisioner.volume.kubernetes.io/finalizer", "The disk is deleted"),
        ("kubernetes.io/pv-protection", "The disk is kept"),
    ] {
        let losses = last(&volume(finalizer), "kubectl delete pv disk").data_loss;
        assert!(matches!(&losses[..], [only] if only.contains(fate)), "{losses:?}");
    }
}

#[test]
fn the_summary_says_why_a_pod_never_becomes_ready() {
    for (command, reason) in [
        ("kubectl delete cm settings; kubectl delete pods --all", "because ConfigMap settings is missing."),
        ("kubectl cordon node-1; kubectl delete pods --all", "because the scheduler finds no node: 0/1 nodes"),
    ] {
        let mut cluster = Cluster::new(WEB, ClusterOptions::default()).unwrap();
        let stuck = cluster.play(command, &CommandInput::default()).summary.stuck;
        assert!(stuck[0].contains(reason), "{stuck:?}");
    }
}

#[test]
fn a_narrower_schema_loses_what_instances_hold() {
    let objects = "
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer}, unused: {type: string}}}}
---
{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, size: 3}";
    let without = |field: &str| {
        let path = format!("/spec/versions/0/schema/openAPIV3Schema/properties/{field}");
        last(
            objects,
            &format!(r#"kubectl patch crd widgets.example.com --type=json -p '[{{"op":"remove","path":"{path}"}}]'"#),
        )
    };
    assert!(without("size").data_loss[0].contains("`size` from Widget default/a"));
    assert!(without("unused").data_loss.is_empty());
}

#[test]
fn each_way_out_of_a_blocked_drain_ends_it() {
    let start = "kubectl create pdb web --selector=app=web --min-available=1\n\
                 echo '{\"apiVersion\":\"v1\",\"kind\":\"Node\",\"metadata\":{\"name\":\"node-2\"}}' | kubectl create -f -\n\
                 kubectl drain node-1\n";
    let message = assert_warns(WEB, start, "drain-blocked", &["PodDisruptionBudget web holds Pod web-"]);
    let ways: Vec<&str> = message.split('`').filter(|part| part.starts_with("kubectl ")).collect();
    assert_eq!(ways.len(), 3);
    for way in ways {
        assert!(last(WEB, &format!("{start}{way}\nkubectl drain node-1")).ok, "{way}");
    }
}

#[test]
fn files_are_compared_with_what_else_there_is() {
    let namespace = "kubectl create namespace shop --dry-run=client -o yaml > shop.yaml\n\
                     kubectl apply -f shop.yaml\nkubectl create cm a -n shop\n";
    let message =
        assert_warns("", &format!("{namespace}kubectl delete -f shop.yaml"), "deletes-beyond-files", &["shop/a"]);
    assert!(!message.contains("kube-root-ca"), "{message}");
    let prune = format!("{namespace}kubectl create cm b --dry-run=client -o yaml | kubectl apply --prune --all -f -");
    assert_warns("", &prune, "prunes-more", &["Namespace shop"]);

    let part =
        |name| format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: {name}, labels: {{release: shop}}}}\n---\n");
    let applied = last(&part("old"), &format!("kubectl apply -f - <<END\n{}{}END", part("a"), part("b")));
    assert!(
        applied.advice.iter().any(|advice| advice.rule == "left-behind" && advice.message.contains("ConfigMap old"))
    );
}

#[test]
fn a_written_owner_reference_is_inspected() {
    let owner = r#"{"apiVersion":"apps/v1","kind":"Deployment","name":"web","uid":"stale"}"#;
    let patch = format!(r#"kubectl patch cm settings -p '{{"metadata":{{"ownerReferences":[{owner}]}}}}'"#);
    assert_warns(WEB, &patch, "owner-reference", &["the uid is stale"]);
}

#[test]
fn a_resumed_cron_job_catches_up_only_on_what_it_missed() {
    let suspend = |is_on| format!("kubectl patch cronjob report -p '{{\"spec\":{{\"suspend\":{is_on}}}}}'\n");
    let script = |seconds| {
        let create = "kubectl create cronjob report --image=app --schedule='30 */2 * * *'";
        format!("{create}\n{}sleep {seconds}\n{}", suspend(true), suspend(false))
    };
    assert_warns("", &script(10_000), "cronjob-catches-up", &["T02:30:00Z"]);
    assert_eq!(warnings("", &script(60)), []);
}

#[test]
fn the_steps_that_a_sleep_brings_about_can_be_gone_back_to() {
    let tolerate =
        r#"{"spec":{"tolerations":[{"key":"a","operator":"Exists","effect":"NoExecute","tolerationSeconds":60}]}}"#;
    let text = format!(
        "kubectl run p --image=app --overrides='{tolerate}'\nkubectl taint node node-1 a:NoExecute\nsleep 90\nkubectl get pods"
    );
    let start = load("", Options { workloads: true, ..Options::default() }).unwrap().cluster;
    let history = History::new(&start, &[Script { text, cut: None }]);
    let pod = history.key_of("Pod default/p").unwrap();
    assert!(history.end().get(pod).is_none());
    for step in 0..history.last_step() {
        let replayed = history.cluster(step).store().get(pod).map(|pod| pod.value());
        assert_eq!(replayed, history.object(pod, step).map(|pod| pod.value()), "{step}");
    }
}

#[test]
fn a_secret_that_a_program_may_create_holds_no_pod_back() {
    let start = "kubectl create deploy web --image=app\nkubectl patch deploy web -p \
                 '{\"spec\":{\"template\":{\"spec\":{\"volumes\":[{\"name\":\"a\",\"secret\":{\"secretName\":\"a\"}}]}}}}'\n\
                 kubectl get pods";
    assert!(last("", start).stdout.contains("ContainerCreating"));
    let with_role = format!("kubectl create role init --verb=create --resource=secrets\n{start}");
    assert!(!last("", &with_role).stdout.contains("ContainerCreating"));
}

#[test]
fn a_patch_alone_is_judged_by_the_documents_beside_it() {
    let rules = |document: &str, patch: &str| {
        let patched = apply_patch(&PatchRequest { mode: Some(Mode::Server), ..PatchRequest::new(document, patch) });
        Vec::from_iter(patched.unwrap().advice.into_iter().map(|advice| advice.rule))
    };
    let volume = "
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk, resourceVersion: '3', annotations: {pv.kubernetes.io/provisioned-by: disks.example.com}}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Retain
  csi: {driver: disks.example.com, volumeHandle: disk}
  claimRef: {namespace: shop, name: data, uid: gone}
status: {phase: Released}";
    assert_eq!(rules(volume, "spec: {persistentVolumeReclaimPolicy: Delete}"), ["data-loss"]);
    let selector = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {selector: {tier: front}}";
    assert!(rules(WEB, selector).contains(&"service-loses-pods".into()));
}
