use super::*;
use crate::kubectl::paste::{Scope, read_patch_command};
use crate::report::{PatchType, Subresource};
use crate::schema::Release;
use crate::shell::tests::awkward;
use crate::text::read_patch;
use crate::value::{Value, text_of};
use serde_json::json;

pub fn object(api_version: &str, kind: &str, name: &str) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "namespace": "shop"}})
}

pub fn request<'a>(document: &'a Value, patch: &'a Value) -> ExportRequest<'a> {
    let patch_type = if patch.is_array() { PatchType::Json } else { PatchType::Merge };
    ExportRequest::new(Release::default_release(), document, patch_type, patch, Box::leak(Box::default()))
}

/// Roles, whose names may be nearly anything, each with a patch.
pub fn awkward_cases(count: usize) -> Vec<(Value, Value)> {
    let mut random = fastrand::Rng::with_seed(5);
    let case = |index| {
        let name = awkward(&mut random).replace(|letter: char| letter.is_control() || letter == '%', "") + "x";
        let text = awkward(&mut random);
        let patch = match index % 2 {
            0 => json!({"metadata": {"annotations": {"note": text}}}),
            _ => json!([{"op": "add", "path": "/metadata/annotations", "value": {"note": text}}]),
        };
        (object("rbac.authorization.k8s.io/v1", "Role", &name), patch)
    };
    (0..count).map(case).collect()
}

/// The arguments and the input that each command's program gets from a real shell.
#[cfg(unix)]
fn run_in(shell: &str, commands: &[String]) -> Vec<Vec<String>> {
    let stand_ins =
        r#"show() { printf '%s\0' "$@" "$(cat)"; printf '\1'; }; kubectl() { show "$@"; }; curl() { show "$@"; }"#;
    let script = std::env::temp_dir().join(format!("kubedry-export-{}.sh", fastrand::u64(..)));
    std::fs::write(&script, format!("{stand_ins}\n{}\n", commands.join("\n"))).unwrap();
    let output = std::process::Command::new(shell).arg(&script).output().unwrap();
    std::fs::remove_file(script).unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let runs = String::from_utf8(output.stdout).unwrap();
    let runs: Vec<_> =
        runs.split_terminator('\x01').map(|run| run.split_terminator('\0').map(String::from).collect()).collect();
    assert_eq!(runs.len(), commands.len());
    runs
}

#[cfg(unix)]
#[test]
fn a_real_shell_hands_over_the_name_and_the_patch_unchanged() {
    let cases = awkward_cases(100);
    for (shell, language) in [("bash", Language::Bash), ("sh", Language::Bash), ("bash", Language::Curl)] {
        let commands: Vec<_> =
            cases.iter().map(|(role, patch)| export(request(role, patch), language).unwrap()).collect();
        for ((role, patch), words) in cases.iter().zip(run_in(shell, &commands)) {
            assert_eq!(read_patch(&words[words.len() - 2]).unwrap().documents[0], *patch);
            let name = text_of(&role["metadata"]["name"]);
            assert!(
                language == Language::Curl || words[1..3].iter().any(|word| word.trim_start_matches("role/") == name)
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn a_patch_too_long_for_an_argument_goes_through_standard_input() {
    let (document, patch) = (object("v1", "ConfigMap", "a"), json!({"data": {"a": "$x\nEOF\n".repeat(20_000)}}));
    for language in [Language::Bash, Language::Curl] {
        let words = run_in("bash", &[export(request(&document, &patch), language).unwrap()]).remove(0);
        assert_eq!(*words.last().unwrap(), patch.to_string());
    }
    assert!(export(request(&document, &patch), Language::Cmd).unwrap_err().message.contains("too long"));
}

#[test]
fn an_exported_command_can_be_pasted_back() {
    for (role, patch) in awkward_cases(500) {
        for (language, prompt) in [(Language::Bash, ""), (Language::PowerShell, ""), (Language::Cmd, "C:\\> ")] {
            let Ok(line) = export(request(&role, &patch), language) else {
                assert!(language == Language::Cmd && text_of(&role["metadata"]["name"]).contains(['!', '"', '\\']));
                continue;
            };
            let command = read_patch_command(&format!("{prompt}{line}")).unwrap().unwrap();
            assert_eq!(read_patch(&command.patch.unwrap()).unwrap().documents[0], patch, "{line}");
            assert_eq!(command.objects[0].split_once('/').unwrap().1, role["metadata"]["name"], "{line}");
        }
    }
}

#[test]
fn each_language_addresses_the_object() {
    let patch = json!({"a": "`&"});
    let (web, widget) = (object("apps/v1", "Deployment", "web"), object("example.com/v1", "Widget", "w"));
    let policy = object("networking.k8s.io/v1", "NetworkPolicy", "p");
    for (document, language, expected) in [
        (
            &web,
            Language::Bash,
            r#"kubectl patch deployment web -n shop --subresource=status --type=merge -p '{"a":"`&"}'"#,
        ),
        (&web, Language::Cmd, r#" -p "{\"a\":\"`\u0026\"}""#),
        (&object("v1", "Node", "n"), Language::Bash, "kubectl patch node n --subresource"),
        (
            &object("autoscaling/v1", "HorizontalPodAutoscaler", "h"),
            Language::Bash,
            "horizontalpodautoscaler.v1.autoscaling h",
        ),
        (&widget, Language::PowerShell, "kubectl patch widget.v1.example.com w -n shop"),
        (&web, Language::Curl, "8001/apis/apps/v1/namespaces/shop/deployments/web/status \\"),
        (&web, Language::Curl, "Content-Type: application/merge-patch+json"),
        (&object("v1", "Node", "a?b"), Language::Curl, "8001/api/v1/nodes/a%3Fb/status"),
        (&widget, Language::Curl, "# \"widgets\" is a guess"),
        (
            &policy,
            Language::ClientGo,
            r#"c.NetworkingV1().NetworkPolicies("shop").Patch(ctx, "p", types.MergePatchType"#,
        ),
        (&widget, Language::ClientGo, r#"Resource(resource).Namespace("shop").Patch("#),
        (&web, Language::ControllerRuntime, r#"[]byte(`{"a":"\u0060&"}`)"#),
        (&web, Language::ControllerRuntime, "c.Status().Patch(ctx, obj, client.RawPatch(types.MergePatchType, patch))"),
    ] {
        let status = ExportRequest { subresource: Some(Subresource::Status), ..request(document, &patch) };
        let text = export(status, language).unwrap();
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn every_language_keeps_the_scope_and_the_manager() {
    let (web, patch) = (object("apps/v1", "Deployment", "web"), json!({"kind": "Deployment"}));
    let scope = Scope::read(&mut ["--context=eu 1", "--namespace=prod", "--dry-run=server"].into_iter());
    let apply = ExportRequest::new(Release::default_release(), &web, PatchType::Apply, &patch, &scope);
    let apply = ExportRequest { field_manager: Some("ci&cd"), force: true, ..apply };
    for (language, expected) in [
        (
            Language::Bash,
            "apply --server-side -n prod --context='eu 1' --dry-run=server --field-manager='ci&cd' --force-conflicts -f - <<'EOF'\nkind: Deployment\nEOF",
        ),
        (Language::Curl, "kubectl proxy --context='eu 1' running"),
        (Language::Curl, "/namespaces/prod/deployments/web?dryRun=All&fieldManager=ci%26cd&force=true'"),
        (
            Language::ClientGo,
            r#"PatchOptions{FieldManager: "ci&cd", Force: &force, DryRun: []string{metav1.DryRunAll}}"#,
        ),
        (Language::ControllerRuntime, r#"client.FieldOwner("ci&cd"), client.ForceOwnership, client.DryRunAll)"#),
        (Language::ControllerRuntime, "connects as kubectl --context='eu 1' does"),
    ] {
        let text = export(apply, language).unwrap();
        assert!(text.contains(expected), "{text}");
    }
    for language in [Language::Bash, Language::PowerShell] {
        let command = read_patch_command(&export(apply, language).unwrap()).unwrap().unwrap();
        assert_eq!(read_patch(&command.patch.unwrap()).unwrap().documents[0], patch);
        assert_eq!(
            (command.scope.words().len(), command.field_manager.as_deref(), command.force),
            (3, Some("ci&cd"), true)
        );
        assert_eq!((command.notes, command.unused), (vec![], vec![]));
    }
}

#[test]
fn refuses_a_document_that_names_no_possible_object() {
    for (document, field) in [
        (json!({"spec": {}}), "`apiVersion`"),
        (object("v1", "Pod; id", "a"), "`kind`"),
        (object("v1", "Pod", ""), "`metadata.name`"),
        (object("v1", "Pod", "../secrets/a"), "`metadata.name`"),
    ] {
        assert!(export(request(&document, &json!({})), Language::Curl).unwrap_err().message.contains(field));
    }
}

#[test]
fn python_and_rust_keep_a_patch_as_text() {
    let document = object("rbac.authorization.k8s.io/v1", "Role", "a?b");
    let patch = json!({"a": [null, true, 1.5, "\"#\n"]});
    let apply = ExportRequest { patch_type: PatchType::Apply, force: true, ..request(&document, &patch) };
    let python = export(apply, Language::Python).unwrap();
    for line in [r##"body={"a": [None, True, 1.5, "\"#\n"]},"##, "name=\"a%3Fb\",", "force_conflicts=True,"] {
        assert!(python.contains(line), "{python}");
    }
    let rust = export(apply, Language::KubeRs).unwrap();
    let body = rust.split_once("r#\"").unwrap().1.split_once("\"#").unwrap().0;
    assert_eq!(serde_json::from_str::<Value>(body).unwrap(), patch);
    assert!(rust.contains("PatchParams::apply(\"kubectl\").force()") && rust.contains("::Apply(body)"), "{rust}");
}
