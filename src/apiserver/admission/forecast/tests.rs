use crate::{Advice, Cluster, ClusterOptions, PatchRequest, apply_patch};

const WEB: &str = "
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: 'app:1', resources: {requests: {cpu: 400m}}}]}
";
const QUOTA: &str = "{apiVersion: v1, kind: ResourceQuota, metadata: {name: cap}, spec: {hard: {requests.cpu: 1}}}";
const UPDATE: &str = "kubectl set image deployment/web app=app:2";

fn cluster_of(objects: &[&str], complete: bool) -> Cluster {
    let options = ClusterOptions { complete: Some(complete), ..ClusterOptions::default() };
    let mut cluster = Cluster::new(&objects.join("\n---\n"), options).unwrap();
    cluster.settle();
    cluster
}

/// Runs the command, lets the controllers act, and gives the warning of refused Pods. Empty if there is none.
fn warning_of(cluster: &mut Cluster, command: &str) -> String {
    let advice = cluster.run(command).unwrap().advice;
    cluster.settle();
    advice.into_iter().filter(|advice| advice.rule == "pods-refused").map(|advice| advice.message).collect()
}

fn commands_in(message: &str) -> Vec<&str> {
    message.split('`').filter(|part| part.starts_with("kubectl ")).collect()
}

fn images(cluster: &Cluster) -> Vec<String> {
    let pods = cluster.objects().into_iter().filter(|object| object["kind"] == "Pod");
    pods.map(|pod| pod["spec"]["containers"][0]["image"].as_str().unwrap().into()).collect()
}

#[test]
fn each_command_in_a_warning_ends_the_stall() {
    let restrict = "kubectl label namespace default pod-security.kubernetes.io/enforce=restricted";
    let range = "{apiVersion: v1, kind: LimitRange, metadata: {name: usual}, \
                 spec: {limits: [{type: Container, default: {cpu: 500m}}]}}";
    let greedy = r#"kubectl patch deployment web -p '{"spec":{"template":{"spec":{"containers":[{"name":"app","resources":{"requests":{"cpu":"600m"}}}]}}}}'"#;
    let account = r#"kubectl patch deployment web -p '{"spec":{"template":{"spec":{"serviceAccountName":"web"}}}}'"#;
    let cases: [(&str, &[&str], usize); 3] =
        [(QUOTA, &[UPDATE], 2), ("", &[restrict, UPDATE], 1), (range, &[greedy, UPDATE], 1)];
    for (other, commands, ways_out) in cases {
        let mut cluster = cluster_of(&[WEB, other], true);
        let warning = commands.iter().map(|command| warning_of(&mut cluster, command)).last().unwrap();
        assert!(cluster.halt().is_some(), "{commands:?}");
        assert_eq!(commands_in(&warning).len(), ways_out, "{warning}");
        for command in commands_in(&warning) {
            let mut mended = cluster.clone();
            assert_eq!(warning_of(&mut mended, command), "");
            assert_eq!(mended.halt(), None, "{command}");
            assert_eq!(images(&mended), ["app:2", "app:2"], "{command}");
        }
    }
    let warning = warning_of(&mut cluster_of(&[WEB], true), account);
    assert_eq!(commands_in(&warning), ["kubectl create serviceaccount web -n default"]);
}

#[test]
fn a_rollout_is_foretold_to_stall_exactly_when_it_does() {
    for replicas in [1, 3, 5] {
        for (surge, unavailable) in [(1, 0), (0, 1), (2, 2)] {
            for (hard, request) in [(0, 400), (399, 400), (400, 400), (100, 500), (500, 500), (0, 200), (200, 200)] {
                let strategy =
                    format!("strategy: {{rollingUpdate: {{maxSurge: {surge}, maxUnavailable: {unavailable}}}}}");
                let web = WEB.replace("replicas: 2", &format!("replicas: {replicas}\n  {strategy}"));
                let quota = QUOTA.replace("cpu: 1", &format!("cpu: {}m", replicas * 400 + hard));
                let mut cluster = cluster_of(&[&web, &quota], true);
                let container =
                    format!(r#"{{"name":"app","image":"app:2","resources":{{"requests":{{"cpu":"{request}m"}}}}}}"#);
                let patch = format!(r#"{{"spec":{{"template":{{"spec":{{"containers":[{container}]}}}}}}}}"#);
                let warning = warning_of(&mut cluster, &format!("kubectl patch deployment web -p '{patch}'"));
                assert_eq!(!warning.is_empty(), cluster.halt().is_some(), "{web}{quota} {request}: {warning}");
            }
        }
    }
}

#[test]
fn a_write_that_shuts_a_workload_out_names_it() {
    let account = "{apiVersion: v1, kind: ServiceAccount, metadata: {name: web}}";
    let web = WEB.replace("spec: {containers", "spec: {serviceAccountName: web, containers");
    let roomy = QUOTA.replace("cpu: 1", "cpu: 2");
    for (command, words) in [
        ("kubectl label namespace default pod-security.kubernetes.io/enforce=restricted", "would not come back"),
        ("kubectl delete serviceaccount web", "ServiceAccount web does not exist"),
        (r#"kubectl patch quota cap -p '{"spec":{"hard":{"requests.cpu":"1"}}}'"#, "next rollout of Deployment web"),
        (r#"kubectl patch quota cap -p '{"spec":{"hard":{"requests.cpu":"500m"}}}'"#, "would not come back"),
        (r#"kubectl patch quota cap -p '{"spec":{"hard":{"limits.memory":"1Gi"}}}'"#, "must specify limits.memory"),
        ("kubectl scale deployment web --replicas=7", "2 of its 5 new Pods"),
    ] {
        let warning = warning_of(&mut cluster_of(&[&web, account, &roomy], true), command);
        assert!(warning.contains(words), "{command}: {warning}");
    }
    let mut cluster = cluster_of(&[&web, account, &roomy], true);
    assert_eq!(
        warning_of(&mut cluster, "kubectl label namespace default pod-security.kubernetes.io/enforce=baseline"),
        ""
    );
    assert_eq!(warning_of(&mut cluster, "kubectl delete pod -l app=web"), "");
    warning_of(&mut cluster, "kubectl delete serviceaccount web");
    assert!(warning_of(&mut cluster, "kubectl delete pod -l app=web").contains("will not come back"));
}

#[test]
fn a_pasted_quota_counts_what_was_not_pasted_and_a_made_up_pod_once() {
    let running = format!("{WEB}status: {{observedGeneration: 1, replicas: 2, readyReplicas: 2, updatedReplicas: 2}}");
    let quota = "{apiVersion: v1, kind: ResourceQuota, metadata: {name: cap}, spec: {hard: {pods: '9'}}, \
                 status: {hard: {pods: '9'}, used: {pods: '9'}}}";
    let mut cluster = cluster_of(&[&running, quota], false);
    assert_eq!(images(&cluster).len(), 2);
    assert!(warning_of(&mut cluster, "kubectl scale deployment web --replicas=3").contains("9 is used"));
    warning_of(&mut cluster, "kubectl scale deployment web --replicas=1");
    assert_eq!(cluster.run("kubectl get quota cap -o jsonpath={.status.used.pods}").unwrap().stdout, "8");
}

#[test]
fn a_stateful_set_is_told_which_claim_will_not_fit() {
    let claims = "volumeClaimTemplates: [{metadata: {name: data}, \
                  spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}}]";
    let set = WEB.replace("Deployment", "StatefulSet").replace("replicas: 2", &format!("replicas: 1\n  {claims}"));
    let class = "apiVersion: storage.k8s.io/v1\nkind: StorageClass\nprovisioner: disks.example.com\n\
                 metadata: {name: standard, annotations: {storageclass.kubernetes.io/is-default-class: 'true'}}";
    let mut cluster = cluster_of(&[&set, class, &QUOTA.replace("requests.cpu: 1", "requests.storage: 7Gi")], true);
    assert_eq!(warning_of(&mut cluster, "kubectl scale statefulset web --replicas=2"), "");
    let warning = warning_of(&mut cluster, "kubectl scale statefulset web --replicas=5");
    assert!(warning.contains("claim data-web-3 will be refused by ResourceQuota cap"), "{warning}");
    assert!(cluster.halt().unwrap().contains("data-web-3"));
}

#[test]
fn only_a_name_that_the_request_brings_in_is_a_doubt() {
    let web = WEB.replace("spec: {containers", "spec: {serviceAccountName: web, containers");
    let mut cluster = cluster_of(&[&web], false);
    assert_eq!(cluster.run(UPDATE).unwrap().doubts, [""; 0]);
    let patch = r#"kubectl patch deployment web -p '{"spec":{"template":{"spec":{"serviceAccountName":"api"}}}}'"#;
    let doubts = cluster.run(patch).unwrap().doubts.concat();
    assert_eq!(commands_in(&doubts), ["kubectl get serviceaccount api -n default"]);
    cluster.settle();
    assert_eq!(cluster.halt(), None);
}

#[test]
fn the_patch_view_warns_too_and_its_fix_draws_no_warning() {
    let namespace = "{apiVersion: v1, kind: Namespace, \
                     metadata: {name: default, labels: {pod-security.kubernetes.io/enforce: restricted}}}";
    let document = [WEB, namespace, &QUOTA.replace("requests.cpu: 1", "limits.memory: 1Gi")].join("\n---\n");
    let warning = |patch: &str| -> Option<Advice> {
        let patch = format!("apiVersion: apps/v1\nkind: Deployment\nmetadata: {{name: web}}\n{patch}");
        let request = PatchRequest::new(&document, patch);
        apply_patch(&request).unwrap().advice.into_iter().find(|advice| advice.rule == "pods-refused")
    };
    let fix = warning("spec: {template: {spec: {containers: [{name: app, image: 'app:2'}]}}}").unwrap().fix.unwrap();
    assert!(fix.patch.contains("runAsNonRoot") && fix.patch.contains("128Mi"), "{}", fix.patch);
    assert_eq!(warning(&fix.patch[fix.patch.find("spec:").unwrap()..]), None);
}

#[test]
fn a_rollout_that_fits_only_as_old_pods_go_is_in_doubt() {
    let allow_a_gap =
        r#"kubectl patch deployment web -p '{"spec":{"strategy":{"rollingUpdate":{"maxUnavailable":1}}}}'"#;
    let doubts_with = |quota: &str| {
        let mut cluster = cluster_of(&[WEB, quota], true);
        cluster.run(allow_a_gap).unwrap();
        cluster.run(UPDATE).unwrap().doubts
    };
    let doubts = doubts_with(QUOTA);
    assert!(matches!(&doubts[..], [doubt] if doubt.contains("ResourceQuota cap")), "{doubts:?}");
    assert_eq!(doubts_with(&QUOTA.replace("cpu: 1", "cpu: 2")), [""; 0]);
}
