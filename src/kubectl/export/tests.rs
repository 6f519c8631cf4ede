use super::*;
use crate::kubectl::read_patch_command;
use crate::shell::tests::awkward;
use crate::text::read_patch;
use serde_json::json;

pub fn object(api_version: &str, kind: &str, name: &str) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "namespace": "shop"}})
}

pub fn request<'a>(document: &'a Value, patch: &'a Value) -> ExportRequest<'a> {
    let patch_type = if patch.is_array() { PatchType::Json } else { PatchType::Merge };
    ExportRequest { document, patch, patch_type, subresource: None, definition: None }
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
    for (shell, target) in [("bash", Target::Bash), ("sh", Target::Bash), ("bash", Target::Curl)] {
        let commands: Vec<_> =
            cases.iter().map(|(role, patch)| export(request(role, patch), target).unwrap()).collect();
        for ((role, patch), words) in cases.iter().zip(run_in(shell, &commands)) {
            assert_eq!(read_patch(&words[words.len() - 2]).unwrap().documents[0], *patch);
            let name = text_of(&role["metadata"]["name"]);
            assert!(target == Target::Curl || words[1..3].iter().any(|word| word.trim_start_matches("role/") == name));
        }
    }
}

#[cfg(unix)]
#[test]
fn a_patch_too_long_for_an_argument_goes_through_standard_input() {
    let (document, patch) = (object("v1", "ConfigMap", "a"), json!({"data": {"a": "$x\nEOF\n".repeat(20_000)}}));
    for target in [Target::Bash, Target::Curl] {
        let words = run_in("bash", &[export(request(&document, &patch), target).unwrap()]).remove(0);
        assert_eq!(*words.last().unwrap(), patch.to_string());
    }
    assert!(export(request(&document, &patch), Target::Cmd).unwrap_err().message.contains("too long"));
}

#[test]
fn an_exported_command_can_be_pasted_back() {
    for (role, patch) in awkward_cases(500) {
        for (target, prompt) in [(Target::Bash, ""), (Target::PowerShell, ""), (Target::Cmd, "C:\\> ")] {
            let Ok(line) = export(request(&role, &patch), target) else {
                assert!(target == Target::Cmd && text_of(&role["metadata"]["name"]).contains(['!', '"', '\\']));
                continue;
            };
            let command = read_patch_command(&format!("{prompt}{line}")).unwrap().unwrap();
            assert_eq!(read_patch(&command.patch).unwrap().documents[0], patch, "{line}");
            assert_eq!(command.objects[0].name.as_deref(), role["metadata"]["name"].as_str(), "{line}");
        }
    }
}

#[test]
fn each_target_addresses_the_object() {
    let patch = json!({"a": "`&"});
    let (web, widget) = (object("apps/v1", "Deployment", "web"), object("example.com/v1", "Widget", "w"));
    let policy = object("networking.k8s.io/v1", "NetworkPolicy", "p");
    for (document, target, expected) in [
        (
            &web,
            Target::Bash,
            r#"kubectl patch deployment web -n shop --subresource=status --type=merge -p '{"a":"`&"}'"#,
        ),
        (&web, Target::Cmd, r#" -p "{\"a\":\"`\u0026\"}""#),
        (&object("v1", "Node", "n"), Target::Bash, "kubectl patch node n --subresource"),
        (
            &object("autoscaling/v1", "HorizontalPodAutoscaler", "h"),
            Target::Bash,
            "horizontalpodautoscaler.v1.autoscaling h",
        ),
        (&widget, Target::PowerShell, "kubectl patch widget.v1.example.com w -n shop"),
        (&web, Target::Curl, "8001/apis/apps/v1/namespaces/shop/deployments/web/status \\"),
        (&web, Target::Curl, "Content-Type: application/merge-patch+json"),
        (&object("v1", "Node", "a?b"), Target::Curl, "8001/api/v1/nodes/a%3Fb/status"),
        (&widget, Target::Curl, "# \"widgets\" is a guess"),
        (&policy, Target::ClientGo, r#"c.NetworkingV1().NetworkPolicies("shop").Patch(ctx, "p", types.MergePatchType"#),
        (&widget, Target::ClientGo, r#"Resource(resource).Namespace("shop").Patch("#),
        (&web, Target::ControllerRuntime, r#"[]byte(`{"a":"\u0060&"}`)"#),
        (&web, Target::ControllerRuntime, "c.Status().Patch(ctx, obj, client.RawPatch(types.MergePatchType, patch))"),
    ] {
        let status = ExportRequest { subresource: Some(Subresource::Status), ..request(document, &patch) };
        let text = export(status, target).unwrap();
        assert!(text.contains(expected), "{text}");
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
        assert!(export(request(&document, &json!({})), Target::Curl).unwrap_err().message.contains(field));
    }
}
