//! What no real kubectl can be asked: kubedry's own notes, fixes and limits.

use super::*;
use crate::cluster::Options;
use crate::kubectl::ErrorKind;
use crate::report::Severity;

const SHOP: &str = "
{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {mode: fast}}
---
{apiVersion: v1, kind: Secret, metadata: {name: login, namespace: pay}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: 'web:1'}, {name: proxy, image: 'proxy:1'}]}
";

fn shop() -> Cluster {
    cluster_of(&format!("---{SHOP}"))
}

fn config_map(name: &str) -> String {
    format!("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\n")
}

fn rules(reply: &Reply) -> Vec<&str> {
    reply.advice.iter().map(|advice| advice.rule.as_str()).collect()
}

#[test]
fn an_error_tells_a_refusal_from_misuse_and_from_what_is_not_modelled() {
    for (line, kind, may_write) in [
        ("kubectl delete cm nope -n shop", ErrorKind::Refused, false),
        ("kubectl delete cm settings -n shop --timeout=30", ErrorKind::Misused, false),
        ("kubectl delete cm settings -n shop --nonsense", ErrorKind::Misused, false),
        ("kubectl apply -f nowhere.yaml", ErrorKind::Input, true),
        ("kubectl apply -f - <<< 'a: ['", ErrorKind::Input, false),
        ("kubectl apply -k overlays/prod", ErrorKind::NotModelled, true),
        ("kubectl drain node-1", ErrorKind::NotModelled, true),
        ("kubectl debug web --image=busybox", ErrorKind::NotModelled, true),
        ("kubectl exec deploy/web -- ls -h", ErrorKind::NotModelled, false),
        ("kubectl apply -f https://example.org/a.yaml", ErrorKind::NotModelled, true),
        ("helm uninstall web", ErrorKind::NotModelled, true),
        ("kubectl get pods --server-print=false", ErrorKind::NotModelled, false),
        ("kubectl logs deploy/web", ErrorKind::NotModelled, false),
        ("kubectl get pods | column -t", ErrorKind::NotModelled, false),
        ("helm list -q | xargs kubectl delete ns", ErrorKind::NotModelled, true),
    ] {
        let reply = send(&mut shop(), line);
        assert!(!reply.wrote(), "{line}");
        assert_eq!(reply.error.map(|error| (error.kind, error.may_write)), Some((kind, may_write)), "{line}");
    }
}

#[test]
fn a_client_dry_run_sends_no_write_and_validates_nothing() {
    let invalid = format!("-f - <<< '{}'", config_map("UPPER"));
    for command in [
        &format!("apply {invalid}"),
        &format!("create {invalid}"),
        &format!("replace {invalid}"),
        "delete cm nope",
        r#"patch deploy web -p '{"spec":{"replicas":-1}}'"#,
        "scale deploy web --replicas=3",
        "label cm settings a/b/c=d",
        "annotate cm settings a/b/c=d",
        "set image deploy web app=",
        "set env deploy web A=1",
    ] {
        let reply = send(&mut shop(), &format!("kubectl {command} -n shop --dry-run=client"));
        assert!(reply.error.is_none() && reply.effects.is_empty() && !reply.stdout.is_empty(), "{command}: {reply:?}");
    }
}

#[test]
fn a_folder_is_read_in_order_and_deeper_only_when_asked() {
    let files = ["k8s/b.yaml", "k8s/a.yml", "k8s/deep/c.json", "k8s/d.txt", "k8s2/e.yaml"]
        .map(|name| (name.to_string(), config_map(&name[name.rfind('/').unwrap() + 1..][..1])));
    let applied = |flags: &str| {
        run(&mut shop(), &format!("kubectl apply -o name {flags}"), Input { files: &files, ..Input::default() }).stdout
    };
    assert_eq!(applied("-f ./k8s/"), "configmap/a\nconfigmap/b\n");
    assert_eq!(applied("-Rf k8s"), "configmap/a\nconfigmap/b\nconfigmap/c\n");
    assert_eq!(applied("-f - < k8s2/e.yaml"), "configmap/e\n");
}

#[test]
fn an_unreadable_file_is_named_with_its_line() {
    let files = [("a.yaml".to_string(), "kind: Pod\nspec: [\n".to_string())];
    let problem =
        run(&mut shop(), "kubectl apply -f a.yaml", Input { files: &files, ..Input::default() }).error.unwrap().problem;
    assert!(problem.input.as_deref() == Some("a.yaml") && problem.line.is_some(), "{problem:?}");
}

#[test]
fn says_where_things_went_and_where_they_are() {
    let created = send(&mut shop(), &format!("kubectl create -f - <<< '{}'", config_map("new")));
    assert!(rules(&created).contains(&"default-namespace"));
    for verb in ["get", "delete"] {
        let missed = send(&mut shop(), &format!("kubectl {verb} secret login -n shop"));
        assert!(missed.advice.iter().any(|advice| advice.message.contains("`-n pay`")), "{verb}");
    }
    let swept = send(&mut shop(), "kubectl delete all --all -n shop");
    assert!(swept.advice.iter().any(|advice| advice.message.ends_with("these: ConfigMap (1).")), "{swept:?}");
}

#[test]
fn diff_prints_what_an_apply_would_change_and_changes_nothing() {
    let reply =
        send(&mut shop(), &format!("kubectl diff -n shop -f - <<< '{}data: {{mode: slow}}'", config_map("settings")));
    let hunk = "@@ -1,6 +1,6 @@\n apiVersion: v1\n data:\n-  mode: fast\n+  mode: slow\n kind: ConfigMap\n metadata:\n";
    assert!(reply.differs && reply.effects.is_empty() && reply.stdout.contains(hunk), "{}", reply.stdout);
}

#[test]
fn a_wait_that_only_an_absent_controller_could_end_is_not_called_a_timeout() {
    for line in ["wait deploy/web --for=condition=Available", "rollout status deploy/web"] {
        let error = send(&mut shop(), &format!("kubectl {line} -n shop")).error;
        assert_eq!(error.map(|error| error.kind), Some(ErrorKind::NotModelled), "{line}");
    }
}

#[test]
fn a_command_gets_the_patch_views_advice_and_its_fix_as_a_command() {
    let mut cluster = shop();
    let patch = r#"'{"spec":{"template":{"spec":{"containers":[{"name":"app","image":"web:2"}]}}}}'"#;
    let reply = send(&mut cluster.clone(), &format!("kubectl -n shop patch deploy web --type merge -p {patch}"));
    let fixed = reply.advice.iter().find_map(|advice| advice.fix.as_ref()?.command.clone());
    assert_eq!(fixed, Some(format!("kubectl -n shop patch deploy web --type=strategic -p {patch}")));
    assert!(!reply.caveats.is_empty() && send(&mut cluster, &fixed.unwrap()).wrote());
}

#[test]
fn advice_on_a_file_has_its_name_and_line_and_a_command_that_works() {
    let files = [("all.yaml".to_string(), format!("{}---\n{}datta: {{a: b}}\n", config_map("a"), config_map("b")))];
    let reply = run(&mut shop(), "kubectl apply -f all.yaml -n shop", Input { files: &files, ..Input::default() });
    assert_eq!((reply.stdout.as_str(), reply.error.is_some()), ("configmap/a created\n", true));
    let advice = reply.advice.iter().find(|advice| advice.fix.is_some()).unwrap_or_else(|| panic!("{reply:?}"));
    assert_eq!((advice.input.as_deref(), advice.line), (Some("all.yaml"), Some(10)));
    let fixed = advice.fix.as_ref().unwrap().command.as_ref().unwrap();
    assert_eq!(send(&mut shop(), fixed).stdout, "configmap/b created\n");
}

#[test]
fn a_rollout_that_stalls_is_seen_by_status_and_taken_back_by_undo() {
    let options = Options { workloads: true, broken_images: vec!["web:2".into()], ..Options::default() };
    let mut cluster = load(&format!("---{SHOP}"), options).unwrap().cluster;
    cluster.settle();
    let mut play = |command: &str| {
        let reply = send(&mut cluster, &format!("kubectl -n shop {command}"));
        cluster.settle();
        assert!(reply.advice.iter().all(|advice| advice.severity == Severity::Note), "{command}: {reply:?}");
        reply.error.map_or(reply.stdout, |error| error.problem.message)
    };
    for (command, wanted) in [
        ("rollout status deploy/web", "deployment \"web\" successfully rolled out\n"),
        ("set image deploy/web app=web:2 --record", "deployment.apps/web image updated\n"),
        ("rollout status deploy/web --timeout=1m", "error: timed out waiting for the condition"),
        ("rollout status deploy/web", "error: deployment \"web\" exceeded its progress deadline"),
        ("rollout undo deploy/web", "deployment.apps/web rolled back\n"),
        ("wait deploy/web --for=condition=Available", "deployment.apps/web condition met\n"),
        ("rollout restart deploy/web", "deployment.apps/web restarted\n"),
        ("rollout restart deploy/web", "deployment.apps/web restarted\n"),
        ("get pods -o jsonpath={.items[*].spec.containers[0].image}", "web:1"),
    ] {
        assert_eq!(play(command), wanted, "{command}");
    }
    let cause = "kubectl set image deploy/web app=web:2 --namespace=shop --record=true";
    let rows = format!("2         {cause}\n3         <none>\n4         <none>\n5         <none>\n");
    assert_eq!(play("rollout history deploy/web"), format!("deployment.apps/web \nREVISION  CHANGE-CAUSE\n{rows}\n"));
}

#[test]
fn only_an_object_that_cannot_be_converted_draws_a_warning_about_its_version() {
    let widget =
        |version: &str| format!("{{apiVersion: example.com/{version}, kind: Widget, metadata: {{name: {version}}}}}");
    let spec = "{maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}";
    let autoscaler =
        format!("{{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {{name: web}}, spec: {spec}}}");
    let mut cluster = cluster_of(&[widget("v1"), widget("v2"), autoscaler].join("\n---\n"));
    assert!(!rules(&send(&mut cluster, "kubectl label hpa web a=b")).contains(&"other-version"));
    assert!(!rules(&send(&mut cluster, "kubectl label widget v1 a=b")).contains(&"other-version"));
    assert!(rules(&send(&mut cluster, "kubectl label widget v2 a=b")).contains(&"other-version"));
}

#[test]
fn a_new_claim_gets_the_default_class_unless_it_names_one() {
    let mut cluster = cluster_of(
        "apiVersion: storage.k8s.io/v1\nkind: StorageClass\nprovisioner: example.org/disks\n\
         metadata: {name: slow, annotations: {storageclass.kubernetes.io/is-default-class: 'true'}}",
    );
    for (given, stored) in [("null", "slow"), ("\"\"", ""), ("fast", "fast")] {
        let command = format!(
            "kubectl create --dry-run=server -o 'jsonpath={{.spec.storageClassName}}' -f - <<EOF\n\
             apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {{name: c}}\n\
             spec: {{storageClassName: {given}, accessModes: [ReadWriteOnce], resources: {{requests: {{storage: 1Gi}}}}}}\nEOF"
        );
        let reply = send(&mut cluster, &command);
        assert_eq!((reply.error.is_none(), reply.stdout.as_str()), (true, stored));
    }
}

#[test]
fn recorded_commands_with_words_swapped_get_an_answer() {
    let cases = crate::recordings::kept("commands");
    let steps = cases.iter().flat_map(|case| crate::value::items_of(&case["steps"]));
    let lines: Vec<Vec<_>> = steps.map(|step| text_of(&step["command"]).split(' ').collect()).collect();
    let (words, mut random, mut writes) = (lines.concat(), fastrand::Rng::with_seed(1), 0);
    let mut cluster = cluster_of(&format!("---{}", SHOP.replace("shop", "demo").replace("settings", "c")));
    for _ in 0..1500 {
        let mut line = lines[random.usize(..lines.len())].clone();
        let at = random.usize(3..line.len());
        line.splice(at..at + random.usize(..2), [words[random.usize(..words.len())]]);
        let reply = send(&mut cluster, &line.join(" "));
        assert!(reply.error.as_ref().is_none_or(|error| !error.problem.message.is_empty()), "{line:?}");
        writes += usize::from(reply.wrote());
    }
    assert!(writes > 30, "{writes}");
}

#[test]
fn a_label_that_is_a_number_gets_its_line_and_a_fix() {
    let reply = send(&mut shop(), &format!("kubectl apply -f - <<< '{}  labels: {{release: 7}}'", config_map("a")));
    let advice = reply.advice.iter().find(|advice| advice.fix.is_some()).unwrap_or_else(|| panic!("{reply:?}"));
    assert_eq!((reply.wrote(), advice.line), (false, Some(5)));
    assert!(send(&mut shop(), advice.fix.as_ref().unwrap().command.as_ref().unwrap()).wrote());
}

#[test]
fn a_pod_of_another_run_is_stood_in_for_and_the_answer_says_so() {
    let mut cluster = load(&format!("---{SHOP}"), Options { workloads: true, ..Options::default() }).unwrap().cluster;
    cluster.settle();
    let own = send(&mut cluster, "kubectl -n shop get pods -o name").stdout;
    let reply = send(&mut cluster, "kubectl -n shop delete pod web-7c5ddbdf54-x2x9k -o name");
    assert_eq!(reply.stdout, own);
    assert!(rules(&reply).contains(&"generated-name"));
    assert!(send(&mut cluster, "kubectl -n shop get pod other-x2x9k").error.is_some());
}
