//! Exports put to the real tools. Run them with `KUBEDRY_CLUSTER=DIR cargo test live_tests -- --ignored`, where
//! `tests/oracle/cluster up DIR` has started a control plane. They reach no other cluster.

use super::tests::{awkward_cases, object, request};
use super::*;
use crate::report::PatchType;
use crate::schema::Release;
use crate::text::needs_escape;
use crate::value::{Value, text_of};
use serde_json::json;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

const NAMESPACE: &str = "kubedry-export-test";

fn output_of(command: &mut Command, input: &str) -> String {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{command:?}\n{input}");
    String::from_utf8(output.stdout).unwrap()
}

/// A program that finds the test control plane's kubectl and kubeconfig, whatever the user's own are.
fn on_test_cluster(program: &str, arguments: &[&str]) -> Command {
    let folder =
        std::env::var_os("KUBEDRY_CLUSTER").expect("KUBEDRY_CLUSTER must name the test control plane's folder");
    let folder = PathBuf::from(folder).canonicalize().unwrap();
    let files = ["etcd.pid", "kubectl", "kubeconfig"];
    assert!(files.iter().all(|file| folder.join(file).is_file()), "tests/oracle/cluster is not up in {folder:?}");
    let mut command = Command::new(program);
    command.args(arguments).env("KUBECONFIG", folder.join("kubeconfig"));
    command.env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()));
    command
}

fn run(program: &str, arguments: &[&str], input: &str) -> String {
    output_of(&mut on_test_cluster(program, arguments), input)
}

/// A namespace of the test's own, and a `kubectl proxy` on a free port.
struct TestNamespace {
    proxy: Child,
    address: String,
}

impl TestNamespace {
    fn create() -> Self {
        run("kubectl", &["create", "namespace", NAMESPACE], "");
        let mut proxy = on_test_cluster("kubectl", &["proxy", "--port=0"]).stdout(Stdio::piped()).spawn().unwrap();
        let greeting = BufReader::new(proxy.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Self { proxy, address: greeting.rsplit(' ').next().unwrap().into() }
    }
}

impl Drop for TestNamespace {
    fn drop(&mut self) {
        _ = self.proxy.kill().and_then(|()| self.proxy.wait());
        run("kubectl", &["delete", "namespace", NAMESPACE], "");
    }
}

#[test]
#[ignore = "needs curl and KUBEDRY_CLUSTER"]
fn a_cluster_stores_exactly_what_the_patch_holds() {
    let namespace = TestNamespace::create();
    let mut shells = vec![(Language::Bash, "bash"), (Language::Curl, "bash")];
    match Command::new("pwsh").arg("-Version").output() {
        Ok(_) => shells.push((Language::PowerShell, "pwsh")),
        Err(_) => eprintln!("pwsh is not installed, so the PowerShell form is not tried"),
    }
    for (index, (mut role, patch)) in awkward_cases(90).into_iter().enumerate() {
        let (language, shell) = shells[index / 2 % shells.len()];
        role["metadata"] =
            json!({"name": format!("{}{index}", text_of(&role["metadata"]["name"])), "namespace": NAMESPACE});
        run("kubectl", &["create", "-f", "-"], &role.to_string());
        let mut manifest = role.clone();
        manifest["metadata"]["annotations"] = patch["metadata"]["annotations"].clone();
        let apply = ExportRequest { patch_type: PatchType::Apply, force: true, ..request(&role, &manifest) };
        // kubectl hands a manifest on as JSON, which the server reads as YAML, so a rare line break is lost on the way.
        let survives_apply = !text_of(&manifest["metadata"]["annotations"]["note"]).contains(needs_escape);
        let sent = if index % 2 == 0 && survives_apply { apply } else { request(&role, &patch) };
        let command = export(sent, language).unwrap().replace("127.0.0.1:8001", &namespace.address);
        run(shell, &["-c", &command], "");
        let stored: Value =
            serde_json::from_str(&run("kubectl", &["get", "-f", "-", "-o", "json"], &role.to_string())).unwrap();
        let expected = patch.pointer("/0/value").or(patch.pointer("/metadata/annotations")).unwrap();
        assert_eq!(stored["items"][0]["metadata"]["annotations"], *expected, "{command}");
    }
}

#[test]
#[ignore = "needs gofmt on PATH"]
fn gofmt_leaves_the_go_as_it_is() {
    let kinds = Release::default_release().kinds().iter();
    let kinds =
        kinds.flat_map(|kind| kind.versions.iter().map(|version| (version.api_version.as_str(), kind.name.as_str())));
    let plain =
        kinds.chain([("example.com/v1", "Widget")]).map(|(version, kind)| (object(version, kind, "a"), json!({})));
    for (document, patch) in plain.chain(awkward_cases(100)) {
        for language in [Language::ClientGo, Language::ControllerRuntime] {
            let file = format!("package main\n\n{}", export(request(&document, &patch), language).unwrap());
            assert_eq!(output_of(&mut Command::new("gofmt"), &file), file);
        }
    }
}
