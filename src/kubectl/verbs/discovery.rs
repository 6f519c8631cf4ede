//! `kubectl api-resources`, `api-versions`, `version` and `cluster-info`, which print what the server says of itself.

use super::command::Command;
use crate::apiserver::{HttpRequest, Route};
use crate::kubectl::client::{Client, aligned};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::schema::group_of;
use crate::schema::kinds::Kind;
use crate::value::{Value, edit, items_of, sort_by, text_of};
use serde_json::json;

pub const API_RESOURCES: Command = Command {
    name: "api-resources",
    flags: help::API_RESOURCES,
    not_modelled: &[],
    field_manager: None,
    run: api_resources,
};

pub const API_VERSIONS: Command = Command {
    name: "api-versions",
    flags: help::API_VERSIONS,
    not_modelled: &[],
    field_manager: None,
    run: api_versions,
};

pub const VERSION: Command =
    Command { name: "version", flags: help::VERSION, not_modelled: &[], field_manager: None, run: version };

pub const CLUSTER_INFO: Command = Command {
    name: "cluster-info",
    flags: help::CLUSTER_INFO,
    not_modelled: &[],
    field_manager: None,
    run: cluster_info,
};

/// The address that the kubeconfig gives.
pub const SERVER: &str = "https://127.0.0.1:6443";
/// The kubectl that is modelled, and the Kustomize that is built into it.
const CLIENT_VERSION: &str = "v1.34.3";
const KUSTOMIZE_VERSION: &str = "v5.7.1";

/// The kinds that only a subresource takes.
const PAYLOADS: &[&str] = &["Eviction", "Scale", "TokenRequest"];

/// An entry of an `APIResourceList`.
struct Resource {
    api_version: String,
    entry: Value,
}

impl Resource {
    /// One that a cluster has and kubedry does not serve, such as TokenReview.
    fn unserved(kind: &Kind) -> Self {
        let verbs: &[&str] = if kind.name == "ComponentStatus" { &["get", "list"] } else { &["create"] };
        let entry = json!({
            "name": kind.plural,
            "shortNames": kind.short_names,
            "namespaced": kind.namespaced,
            "kind": kind.name,
            "verbs": verbs,
        });
        Self { api_version: kind.api_version.clone(), entry }
    }

    fn group(&self) -> &str {
        group_of(&self.api_version)
    }

    fn text(&self, field: &str) -> &str {
        text_of(&self.entry[field])
    }

    fn words(&self, field: &str) -> Vec<&str> {
        items_of(&self.entry[field]).iter().map(text_of).collect()
    }

    fn is_wanted(&self, client: &Client) -> bool {
        let flags = &client.arguments;
        flags.get("api-group").is_none_or(|group| group == self.group())
            && flags.get("namespaced").is_none_or(|_| self.entry["namespaced"] == flags.is_on("namespaced"))
            && ["verbs", "categories"]
                .iter()
                .all(|field| flags.list(field).iter().all(|word| self.words(field).contains(word)))
    }

    fn cells(&self) -> [String; 7] {
        [
            self.text("name").into(),
            self.words("shortNames").join(","),
            self.api_version.clone(),
            self.entry["namespaced"].to_string(),
            self.text("kind").into(),
            self.words("verbs").join(","),
            self.words("categories").join(","),
        ]
    }
}

fn document(client: &Client, path: &str) -> Value {
    match client.connection.route(&HttpRequest { method: "GET".into(), path: path.into(), ..HttpRequest::default() }) {
        Ok(Route::Document(document)) => document,
        _ => Value::Null,
    }
}

fn unserved_kinds(client: &Client) -> Vec<&'static Kind> {
    let kinds = client.connection.discovery().release().kinds().iter().map(|kind| &**kind);
    kinds.filter(|kind| !kind.is_served() && !PAYLOADS.contains(&kind.name.as_str())).collect()
}

/// Each in its preferred version.
fn resources(client: &Client) -> Vec<Resource> {
    let discovery = client.connection.discovery();
    let mut resources: Vec<_> = unserved_kinds(client).into_iter().map(Resource::unserved).collect();
    for api_version in discovery.api_versions() {
        let root = if group_of(&api_version).is_empty() { "api" } else { "apis" };
        for entry in items_of(&document(client, &format!("/{root}/{api_version}"))["resources"]) {
            if discovery.kinds().any(|kind| kind.api_version == api_version && entry["name"] == kind.plural) {
                resources.push(Resource { api_version: api_version.clone(), entry: entry.clone() });
            }
        }
    }
    resources
}

fn api_resources(client: &mut Client) -> Done {
    const HEADINGS: [&str; 7] = ["NAME", "SHORTNAMES", "APIVERSION", "NAMESPACED", "KIND", "VERBS", "CATEGORIES"];
    let mut resources = resources(client);
    resources.retain(|resource| resource.is_wanted(client));
    sort_by(&mut resources, |a, b| (a.group(), a.text("name")).cmp(&(b.group(), b.text("name"))));
    match client.arguments.text("sort-by") {
        Some(field @ ("name" | "kind")) => sort_by(&mut resources, |a, b| a.text(field).cmp(b.text(field))),
        Some(_) => return Err(Stop::usage("--sort-by accepts only name or kind")),
        None => {}
    }
    let columns = match client.arguments.text("output") {
        None => 5,
        Some("wide") => HEADINGS.len(),
        Some("name") => {
            for resource in resources {
                client.reply.print(format!("{}.{}", resource.text("name"), resource.group()).trim_end_matches('.'));
            }
            return Ok(());
        }
        Some(_) => return Err(Stop::not_modelled("This `-o` of `kubectl api-resources`").and("Use `wide` or `name`.")),
    };
    let mut lines: Vec<_> = resources.iter().map(|resource| resource.cells()[..columns].to_vec()).collect();
    if !client.arguments.is_on("no-headers") {
        lines.insert(0, HEADINGS.map(String::from)[..columns].to_vec());
    }
    client.reply.write(&aligned(lines));
    Ok(())
}

fn api_versions(client: &mut Client) -> Done {
    let mut versions = client.connection.discovery().api_versions();
    versions.extend(unserved_kinds(client).iter().map(|kind| kind.api_version.clone()));
    versions.sort_unstable();
    versions.dedup();
    client.reply.print(&versions.join("\n"));
    Ok(())
}

fn version(client: &mut Client) -> Done {
    let server = if client.arguments.is_on("client") { Value::Null } else { document(client, "/version") };
    match client.arguments.text("output") {
        None => {
            client.reply.print(&format!("Client Version: {CLIENT_VERSION}\nKustomize Version: {KUSTOMIZE_VERSION}"));
            if let Some(version) = server["gitVersion"].as_str() {
                client.reply.print(&format!("Server Version: {version}"));
            }
            Ok(())
        }
        Some("json" | "yaml") => {
            let mut versions = json!({
                "clientVersion": {"major": "1", "minor": "34", "gitVersion": CLIENT_VERSION},
                "kustomizeVersion": KUSTOMIZE_VERSION,
            });
            edit::put(&mut versions, "serverVersion", server);
            client.print_document(&client.layout()?, &client.as_printed(versions))
        }
        Some(_) => Err(Stop::usage("--output must be 'yaml' or 'json'")),
    }
}

fn cluster_info(client: &mut Client) -> Done {
    if !client.operands.is_empty() {
        return Err(Stop::not_modelled("`kubectl cluster-info dump`"));
    }
    client.reply.print(&format!(
        "Kubernetes control plane is running at {SERVER}\n\n\
         To further debug and diagnose cluster problems, use 'kubectl cluster-info dump'."
    ));
    Ok(())
}
