//! Exports put to the real tools. Run them with `cargo test live_tests -- --ignored`.

use super::tests::{awkward_cases, object, request};
use super::*;
use serde_json::json;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

const NAMESPACE: &str = "kubedry-export-test";

fn run(program: &str, arguments: &[&str], input: &str) -> String {
    let mut child = Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{program} {arguments:?}\n{input}");
    String::from_utf8(output.stdout).unwrap()
}

/// A namespace of the test's own, and a `kubectl proxy` on a free port.
struct Stage {
    proxy: Child,
    address: String,
}

impl Stage {
    fn set_up() -> Self {
        run("kubectl", &["create", "namespace", NAMESPACE], "");
        let mut proxy = Command::new("kubectl").args(["proxy", "--port=0"]).stdout(Stdio::piped()).spawn().unwrap();
        let greeting = BufReader::new(proxy.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Self { proxy, address: greeting.rsplit(' ').next().unwrap().into() }
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        _ = self.proxy.kill().and_then(|()| self.proxy.wait());
        run("kubectl", &["delete", "namespace", NAMESPACE], "");
    }
}

#[test]
#[ignore = "needs pwsh, curl, and the kubectl of a cluster from tests/oracle first on PATH"]
fn a_cluster_stores_exactly_what_the_patch_holds() {
    let stage = Stage::set_up();
    let shells = [(Target::Bash, "bash"), (Target::Curl, "bash"), (Target::PowerShell, "pwsh")];
    for (index, (mut role, patch)) in awkward_cases(90).into_iter().enumerate() {
        let (target, shell) = shells[index % shells.len()];
        role["metadata"] =
            json!({"name": format!("{}{index}", text_of(&role["metadata"]["name"])), "namespace": NAMESPACE});
        run("kubectl", &["create", "-f", "-"], &role.to_string());
        let command = export(request(&role, &patch), target).unwrap().replace("127.0.0.1:8001", &stage.address);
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
    let kinds = schema::resources().iter().map(|resource| (resource.api_version, resource.kind));
    let plain =
        kinds.chain([("example.com/v1", "Widget")]).map(|(version, kind)| (object(version, kind, "a"), json!({})));
    for (document, patch) in plain.chain(awkward_cases(100)) {
        for target in [Target::ClientGo, Target::ControllerRuntime] {
            let file = format!("package main\n\n{}", export(request(&document, &patch), target).unwrap());
            assert_eq!(run("gofmt", &[], &file), file);
        }
    }
}
