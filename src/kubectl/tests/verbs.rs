//! The verbs whose input or output no transcript of a real kubectl can hold.

use super::cluster_of;
use crate::cluster::Cluster;
use crate::kubectl::{ErrorKind, Input, Reply, run_words};

const SETTINGS: &str =
    "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}, data: {mode: fast}}";

fn kubectl_with(cluster: &mut Cluster, line: &str, input: Input) -> Reply {
    run_words(cluster, &line.split(' ').map(String::from).collect::<Vec<_>>(), input)
}

fn kubectl(cluster: &mut Cluster, line: &str) -> Reply {
    kubectl_with(cluster, line, Input::default())
}

fn edit(cluster: &mut Cluster, old: &str, new: &str) -> Reply {
    let editor = |text: &str| Ok(text.replace(old, new));
    kubectl_with(cluster, "edit cm settings", Input { editor: Some(&editor), ..Input::default() })
}

#[test]
fn an_edit_sends_and_shows_the_difference() {
    let reply = edit(&mut cluster_of(SETTINGS), "fast", "slow");
    assert_eq!(reply.stdout, "configmap/settings edited\n");
    assert_eq!(reply.requests[1].body.as_deref(), Some(r#"{"data":{"mode":"slow"}}"#));
    assert!(reply.requests[1].path.contains("fieldManager=kubectl-edit"));
    assert!(reply.advice.iter().any(|advice| advice.message.contains(r#"{"data":{"mode":"slow"}}"#)));
}

#[test]
fn an_edit_that_is_empty_or_refused_writes_nothing() {
    let mut cluster = cluster_of(SETTINGS);
    assert_eq!(edit(&mut cluster, "Please", "Do").stderr, "Edit cancelled, no changes made.\n");
    let renamed = edit(&mut cluster, "name: settings", "name: other").error.unwrap();
    assert_eq!(renamed.problem.message, "error: At least one of apiVersion, kind and name was changed");
    let refused = edit(&mut cluster, "mode:", "a b:");
    assert!(!refused.wrote());
    assert!(refused.advice.iter().any(|advice| advice.rule == "edit-refused"));
    assert_eq!(kubectl(&mut cluster, "edit cm settings").error.unwrap().kind, ErrorKind::NotModelled);
}

#[test]
fn a_context_gives_later_commands_their_namespace() {
    let mut cluster = cluster_of(SETTINGS);
    kubectl(&mut cluster, "config set-context other --namespace=elsewhere");
    assert!(kubectl(&mut cluster, "get cm settings").error.is_none());
    assert!(kubectl(&mut cluster, "get cm settings --context=other").error.is_some());
    assert!(kubectl(&mut cluster, "config use-context other").changed_context);
    assert!(kubectl(&mut cluster, "get cm settings").error.is_some());
    assert_eq!(
        kubectl(&mut cluster, "config view --minify -o jsonpath={.contexts[*].context.namespace}").stdout,
        "elsewhere"
    );
}

#[test]
fn explain_tells_how_each_list_is_merged() {
    let mut cluster = cluster_of("");
    for (field, lines) in [
        (
            "pod.spec.containers.ports",
            "merge\n    patch merge key: containerPort\n    list type: map, by containerPort and protocol",
        ),
        ("deployments.apps.spec.template.spec.tolerations", "replace\n    list type: atomic"),
        ("cm.metadata.finalizers", "merge\n    list type: set"),
    ] {
        let printed = kubectl(&mut cluster, &format!("explain {field}")).stdout;
        assert!(printed.contains(&format!("MERGING:\n    patch strategy: {lines}\n")), "{printed}");
    }
    // This schema holds itself.
    assert!(kubectl(&mut cluster, "explain crd --recursive").stdout.contains("allOf\t<[]JSONSchemaProps>"));
}

#[test]
fn explain_reads_a_definition() {
    let mut cluster = cluster_of(
        "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: gizmos.example.org},
          spec: {group: example.org, scope: Cluster, names: {kind: Gizmo, plural: gizmos}, versions: [
            {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, required: [tags],
              properties: {tags: {type: array, x-kubernetes-list-type: set, items: {type: string}}}}}}]}}",
    );
    let printed = kubectl(&mut cluster, "explain gizmo --recursive").stdout;
    let rules = "patch strategy: replace (a custom resource takes no strategic patch); list type: set";
    assert!(printed.contains(&format!("  tags\t<[]string> -required-\n  {rules}\n")), "{printed}");
    assert!(printed.contains(&format!("    finalizers\t<[]string>\n    {rules}\n")), "{printed}");
}

#[test]
fn a_url_or_a_folder_is_read_from_the_given_files() {
    let files = [("https://example.org/a.yaml", SETTINGS), ("conf/a", "1"), ("conf/inner/b", "2")];
    let files = files.map(|(name, text)| (name.to_string(), text.to_string()));
    let input = Input { files: &files, ..Input::default() };
    let mut cluster = cluster_of(SETTINGS);
    assert_eq!(
        kubectl_with(&mut cluster, "get -o name -f https://example.org/a.yaml", input).stdout,
        "configmap/settings\n"
    );
    assert_eq!(
        kubectl_with(&mut cluster, "create cm a --from-file=conf -o jsonpath={.data}", input).stdout,
        r#"{"a":"1"}"#
    );
}

#[test]
fn an_attached_run_makes_its_writes_and_leaves_no_doubt() {
    let mut cluster = cluster_of(SETTINGS);
    let reply = kubectl(&mut cluster, "run tool --image=busybox -it --rm -- sh");
    assert_eq!(reply.requests.iter().map(|request| &request.method).collect::<Vec<_>>(), ["POST", "DELETE"]);
    assert_eq!(reply.error.map(|error| (error.kind, error.may_write)), Some((ErrorKind::NotModelled, false)));
}

#[test]
fn every_command_that_help_lists_has_help_of_its_own() {
    fn check(cluster: &mut Cluster, name: &str) -> usize {
        let reply = kubectl(cluster, &format!("{name}--help"));
        assert!(reply.error.is_none(), "{name}");
        let listed = reply.stdout.split("Commands:\n").nth(1).unwrap_or_default();
        let words = listed.lines().map_while(|line| line.split_whitespace().next());
        1 + words.map(|word| check(cluster, &format!("{name}{word} "))).sum::<usize>()
    }
    assert!(check(&mut cluster_of(""), "") > 60);
}
