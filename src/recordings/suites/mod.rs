//! One file for each format of case. `tests/oracle/record.mjs` has a suite of the same name that records it.

mod applies;
mod commands;
mod deletion;
mod diff;
mod local;
mod mutating;
mod printing;
mod reading;
mod requests;
mod script;
mod server;
mod workloads;
mod writers;

use super::compare::Agreement;
use super::files;
use crate::api::{Cluster, ClusterOptions, CommandInput, CommandOutput, PatchRequest};
use crate::report::{Failure, Format, Mode};
use crate::value::{Value, text_of};
use serde_json::{from_value, json};
use std::path::PathBuf;

pub type Check = fn(&Value) -> Agreement;

pub fn named(suite: &str) -> Check {
    match suite {
        "applies" => applies::check,
        "commands" => commands::check,
        "deletion" => deletion::check,
        "diff" => diff::check,
        "local" => local::check,
        "mutating" => mutating::check,
        "printing" => printing::check,
        "reading" => reading::check,
        "requests" => requests::check,
        "script" => script::check,
        "server" => server::check,
        "workloads" => workloads::check,
        "writers" => writers::check,
        _ => panic!("there is no suite named {suite}"),
    }
}

pub fn patch_request(case: &Value, mode: Mode) -> PatchRequest {
    PatchRequest {
        patch_type: from_value(case["type"].clone()).unwrap(),
        subresource: from_value(case["subresource"].clone()).unwrap(),
        schema: definition_of(case),
        mode: Some(mode),
        output: Some(Format::Json),
        ..PatchRequest::new(case["document"].to_string(), case["patch"].to_string())
    }
}

/// A case holds its CustomResourceDefinition, or names a file: in the folder `CRDS`, or else in `custom-schemas`.
fn definition_of(case: &Value) -> Option<String> {
    let schema = case.get("schema")?;
    let Some(name) = schema.as_str() else { return Some(schema.to_string()) };
    let folder = std::env::var_os("CRDS").map_or_else(|| files::folder().join("custom-schemas"), PathBuf::from);
    Some(std::fs::read_to_string(folder.join(name)).unwrap())
}

fn demo_namespace() -> String {
    json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "demo"}}).to_string()
}

/// The control plane that most suites are recorded on. It holds all that there is, and runs no workload controllers.
fn without_workloads() -> ClusterOptions {
    ClusterOptions { missing_owners: crate::MissingOwners::Gone, workloads: false, ..ClusterOptions::default() }
}

fn cluster_of(documents: impl IntoIterator<Item = String>, options: ClusterOptions) -> Cluster {
    Cluster::new(&Vec::from_iter(documents).join("\n---\n"), options).unwrap()
}

fn run_step(cluster: &mut Cluster, step: &Value) -> Result<CommandOutput, Failure> {
    let input = CommandInput { stdin: step["stdin"].as_str().map(String::from), ..CommandInput::default() };
    cluster.run_with(text_of(&step["command"]), &input)
}

fn error_of<T>(answer: &Result<T, Failure>) -> Option<&str> {
    answer.as_ref().err().map(|failure| failure.error.message.as_str())
}
