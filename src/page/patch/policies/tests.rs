use crate::page::patch::{Answer, MutationResult, MutationsReport, PatchReport, ShownMutation};
use crate::page::work::Report;
use crate::share::Params;

const POD: &str = "
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
  - {name: app, image: 'nginx:1.27', resources: {limits: {cpu: '1'}}}
  - {name: proxy, image: 'envoy:1'}
";
const LABEL: &str = "Object{metadata: Object.metadata{labels: {'team': 'shop'}}}";

/// The expression starts at line 11. `rest` has further fields of the spec.
fn policy(name: &str, expression: &str, rest: &str) -> String {
    let (patch_type, member) = if expression.contains("JSONPatch") {
        ("JSONPatch", "jsonPatch")
    } else {
        ("ApplyConfiguration", "applyConfiguration")
    };
    format!(
        "apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata: {{name: {name}}}
spec:
  matchConstraints: {{resourceRules: [{{apiGroups: [''], apiVersions: [v1], operations: ['*'], resources: [pods]}}]}}
  reinvocationPolicy: Never
  mutations:
  - patchType: {patch_type}
    {member}:
      expression: >
        {}
  {rest}
",
        expression.replace('\n', "\n        ")
    )
}

fn inputs(document: &str, patch: &str) -> Params {
    Params::of(&[("document", document), ("patch", patch)])
}

fn answer(params: &Params) -> Answer {
    PatchReport::of(params).answer.unwrap()
}

fn mutations(params: &Params) -> Vec<ShownMutation> {
    MutationsReport::of(params).0.unwrap().shown
}

/// Its message and its line.
fn advice(answer: &Answer, rule: &str) -> (String, Option<usize>) {
    let found = answer.advice.iter().find(|advice| advice.rule == rule);
    found.map(|advice| (advice.message.clone(), advice.line)).unwrap_or_else(|| panic!("{rule}: {:#?}", answer.advice))
}

#[test]
fn a_policy_is_tried_wherever_it_is_pasted() {
    let policy = policy("team", LABEL, "");
    let together = format!("{policy}---{POD}");
    let older = policy.replace("k8s.io/v1", "k8s.io/v1beta1");
    for params in [
        inputs(POD, &policy),
        inputs(POD, &older),
        inputs(POD, &policy).with("kubernetes", "1.34"),
        inputs(&together, ""),
        inputs(&together, "metadata: {annotations: {a: b}}"),
    ] {
        let answer = answer(&params);
        assert!(answer.text.as_ref().is_some_and(|text| text.contains("team: shop")), "{answer:#?}");
        assert!(advice(&answer, "policy-unbound").0.contains("as if it were bound"));
        assert!(advice(&answer, "admission-added").0.contains("MutatingAdmissionPolicy team set `metadata.labels`."));
        assert_eq!(answer.status.doubts, [""; 0]);
        let [shown] = &mutations(&params)[..] else { panic!() };
        assert_eq!(shown.source.as_deref(), Some("metadata:\n  labels:\n    team: shop\n"));
        assert!(matches!(shown.result, MutationResult::Changes(_)));
    }
}

#[test]
fn a_pasted_binding_decides() {
    let binding = "{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingAdmissionPolicyBinding, \
        metadata: {name: b}, spec: {policyName: team, matchResources: {objectSelector: {matchLabels: {a: b}}}}}";
    let answer = answer(&inputs(POD, &format!("{}---\n{binding}", policy("team", LABEL, ""))));
    assert_eq!(advice(&answer, "policy-not-matched").1, Some(5));
    assert!(answer.advice.iter().all(|advice| advice.rule != "policy-unbound"));
}

#[test]
fn an_unbound_policy_takes_the_pasted_parameters() {
    let policy =
        policy("team", &LABEL.replace("'shop'", "params.data.team"), "paramKind: {apiVersion: v1, kind: ConfigMap}");
    let settings = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {team: core}}";
    let with =
        answer(&inputs(&format!("---\n{settings}\n---{POD}"), &policy).with("object", "MutatingAdmissionPolicy//team"));
    assert!(with.text.unwrap().contains("team: core"));
    assert!(answer(&inputs(POD, &policy)).status.doubts[0].contains("its parameters"));
}

#[test]
fn a_failing_expression_gets_its_line_and_its_values() {
    let expression = "Object{spec: Object.spec{\ncontainers: object.spec.containers.map(c,\nObject.spec.containers{\n\
        name: c.name,\nworkingDir: c.resources.limits.cpu\n})}}";
    let params = inputs(POD, &policy("cpu", expression, ""));
    let answer = answer(&params);
    assert_eq!(answer.status.code, Some(403));
    let (message, line) = advice(&answer, "admission-refused");
    assert!(message.contains("fails at `c.resources.limits`") && line == Some(15), "{message} {line:?}");
    let MutationResult::Failure { values, .. } = &mutations(&params)[0].result else { panic!() };
    assert!(values[0].0 == "c" && values[0].1.contains("name: proxy"), "{values:?}");
    assert_eq!(values[1], ("c.resources".into(), "{}\n".into()));
}

#[test]
fn a_failing_variable_is_blamed_and_an_ignored_failure_is_told() {
    let rest = "failurePolicy: Ignore\n  variables:\n  - {name: team, expression: object.metadata.labels.team}";
    let answer = answer(&inputs(POD, &policy("team", &LABEL.replace("'shop'", "variables.team"), rest)));
    let (message, line) = advice(&answer, "policy-failure-ignored");
    assert!(
        message.contains("`object.metadata.labels` in the variable `team`") && line == Some(14),
        "{message} {line:?}"
    );
    assert_eq!(answer.status.code, Some(200));
}

#[test]
fn a_mutation_gets_the_advice_that_its_patch_would() {
    let stored = POD.replace("{name: web}", "{name: web, annotations: {a: b}}");
    let cases = [
        ("add", "/metadata/annotations/example.com/team", "'shop'"),
        ("add", "/metadata/annotations", "{'c': 'd'}"),
        ("add", "/spec/containers/0/env/-", "{'name': 'A'}"),
        ("add", "/spec/hostName", "'a'"),
    ];
    for (op, path, value) in cases {
        let typed = inputs(&stored, &format!("[{{op: {op}, path: {path}, value: {value}}}]")).with("type", "json");
        let expression = format!("[JSONPatch{{op: '{op}', path: '{path}', value: {value}}}]");
        let mutated = answer(&inputs(&stored, &policy("p", &expression, "")));
        assert_eq!(advice(&mutated, &answer(&typed).advice[0].rule).1, Some(10), "{path}");
    }
}

#[test]
fn a_policy_that_a_cluster_would_refuse_is_refused() {
    let mixed = "[JSONPatch{op: 'add', path: '/spec/containers/-', value: {'name': 'a', 'image': 'b', 'tty': true}}]";
    let params = inputs(POD, &policy("mixed", mixed, ""));
    let answer = answer(&params);
    assert!(answer.status.refusal.as_ref().unwrap().contains("expected type 'string' but found 'bool'"));
    assert_eq!(advice(&answer, "policy-invalid").1, Some(10));
    assert!(matches!(mutations(&params)[0].result, MutationResult::Changes(_)));
}

#[test]
fn policies_whose_order_matters_are_a_doubt() {
    let doubts = |second: &str| {
        let both = format!("{}---\n{}", policy("a", LABEL, ""), policy("b", second, ""));
        answer(&inputs(POD, &both)).status.doubts
    };
    assert!(doubts(&LABEL.replace("shop", "core"))[0].contains("no fixed order"));
    assert_eq!(doubts(&LABEL.replace("team", "tier")), [""; 0]);
}

#[test]
fn a_policy_can_itself_be_patched() {
    let answer = answer(&inputs(&policy("team", LABEL, ""), "spec: {failurePolicy: Ignore}"));
    assert!(answer.text.unwrap().contains("failurePolicy: Ignore"));
}

#[test]
fn the_operation_is_the_one_that_the_policy_matches() {
    let stored = POD.replace("{name: web}", "{name: web, resourceVersion: '7'}");
    let review = format!(
        "{{kind: AdmissionReview, request: {{operation: CREATE, object: {}}}}}",
        "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: a, image: a}]}}"
    );
    let cases = [
        (POD, "'*'", "CREATE"),
        (POD, "UPDATE", "UPDATE"),
        (&stored, "'*'", "UPDATE"),
        (&stored, "CREATE", "CREATE"),
        (&review, "'*'", "CREATE"),
    ];
    for (document, operations, seen) in cases {
        let policy = policy("team", &LABEL.replace("'shop'", "request.operation"), "").replace("'*'", operations);
        let answer = answer(&inputs(document, &policy).with("output", "yaml"));
        assert!(answer.text.as_ref().is_some_and(|text| text.contains(&format!("team: {seen}"))), "{answer:#?}");
    }
}

#[test]
fn a_policy_of_any_shape_gets_an_answer() {
    let head = "apiVersion: admissionregistration.k8s.io/v1\nkind: MutatingAdmissionPolicy\n";
    let sound = policy("team", LABEL, "");
    for policy in [
        head.into(),
        format!("{head}metadata: 1\nspec: [a]"),
        format!(
            "{head}metadata: {{name: a}}\nspec: {{mutations: [1, null, {{}}], matchConditions: [2], variables: 3}}"
        ),
        sound.replace("Object{", "Object{{"),
        sound.replace("'shop'", "'ü' + é"),
    ] {
        let params = inputs(POD, &policy);
        assert!(answer(&params).status.refusal.is_some(), "{policy}");
        assert!(MutationsReport::of(&params).0.is_ok());
    }
    assert!(
        answer(&inputs(POD, &format!("\u{feff}{}", sound.replace('\n', "\r\n")))).text.unwrap().contains("team: shop")
    );
}
