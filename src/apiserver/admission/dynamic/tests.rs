//! What no recording can show: the doubts on a partial paste, and the ways past a dead webhook.

use crate::{Cluster, ClusterOptions};

const CONFIG_MAP: &str = "
apiVersion: v1
kind: ConfigMap
metadata: {name: app, namespace: shop, finalizers: [example.com/backup]}
";

const WEBHOOK: &str = "
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: guard}
webhooks:
- name: guard.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {service: {name: guard, namespace: shop}}
  rules: [{apiGroups: [''], apiVersions: [v1], operations: [UPDATE], resources: [configmaps]}]
";

const SERVICE: &str =
    "{apiVersion: v1, kind: Service, metadata: {name: guard, namespace: shop}, spec: {ports: [{port: 443}]}}";

fn cluster_of(objects: &[&str]) -> Cluster {
    Cluster::new(&objects.join("\n---\n"), ClusterOptions::default()).unwrap()
}

/// `policy` and `binding` are further fields of their specs.
fn doubts_under(expression: &str, policy: &str, binding: &str) -> Vec<String> {
    let objects = format!(
        "
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {{name: rule}}
spec:
  matchConstraints: {{resourceRules: [{{apiGroups: [''], apiVersions: [v1], operations: ['*'], resources: [configmaps]}}]}}
  validations: [{{expression: \"{expression}\"}}]
  {policy}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {{name: rule}}
spec:
  policyName: rule
  validationActions: [Deny]
  {binding}
"
    );
    cluster_of(&[CONFIG_MAP, &objects]).run("kubectl label configmap app a=b").unwrap().doubts
}

#[test]
fn what_kubedry_cannot_decide_is_a_doubt_that_names_the_policy() {
    let takes_params = "paramKind: {apiVersion: v1, kind: ConfigMap}";
    let cases = [
        ("authorizer.group('').resource('pods').check('get').allowed()", "", "", "allowed to do"),
        ("request.userInfo.username == 'ann'", "", "", "who you are"),
        ("object.(", "", "", "does not compile"),
        ("lists.range(9999).all(a, lists.range(9999).all(b, a + b >= 0))", "", "", "more work"),
        ("false", takes_params, "paramRef: {name: limits, parameterNotFoundAction: Deny}", "ConfigMap shop/limits"),
        ("false", "", "matchResources: {namespaceSelector: {matchLabels: {tier: prod}}}", "labels of a Namespace"),
    ];
    for (expression, policy, binding, cause) in cases {
        let doubts = doubts_under(expression, policy, binding);
        assert!(doubts.len() == 1 && doubts[0].contains("`rule`") && doubts[0].contains(cause), "{doubts:?}");
    }
    assert_eq!(doubts_under("has(object.metadata.labels)", "", ""), [""; 0]);
}

#[test]
fn a_webhook_is_a_doubt_until_its_service_is_seen_to_go() {
    let mut cluster = cluster_of(&[CONFIG_MAP, WEBHOOK, SERVICE]);
    let doubts = cluster.run("kubectl label configmap app a=b").unwrap().doubts;
    assert!(doubts.len() == 1 && doubts[0].contains("`guard.example.com`"), "{doubts:?}");
    cluster.run("kubectl delete service guard").unwrap();
    assert_eq!(cluster.run("kubectl label configmap app c=d").unwrap_err().error.code, Some(500));
    assert!(cluster_of(&[CONFIG_MAP, WEBHOOK]).run("kubectl label configmap app a=b").is_ok());
}

#[test]
fn the_ways_out_deal_with_a_dead_webhook_first() {
    let mut cluster = cluster_of(&[CONFIG_MAP, WEBHOOK, SERVICE]);
    cluster.run("kubectl delete service/guard configmap/app --wait=false").unwrap();
    cluster.settle();
    let stuck = cluster.why_stuck("ConfigMap shop/app").unwrap();
    assert!(stuck.chain[0].reason.contains("`guard.example.com`"), "{}", stuck.chain[0].reason);
    assert_eq!(stuck.ways[0].label, "Bring the webhook back");
    assert_eq!(stuck.ways.len(), 3);
    for way in &stuck.ways[1..] {
        assert!(way.commands[0].contains("validatingwebhookconfiguration guard"), "{:?}", way.commands);
        let mut freed = cluster.clone();
        for command in &way.commands {
            freed.run(command).unwrap();
        }
        assert!(freed.run("kubectl get configmap app").is_err());
    }
}
