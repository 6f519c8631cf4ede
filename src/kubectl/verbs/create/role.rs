//! `kubectl create role` and `create clusterrole`

use super::binding::RBAC_GROUP;
use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::kubectl::verbs::generator;
use crate::report::distinct;
use crate::value::{Value, go_quote};
use serde_json::json;
use std::collections::BTreeMap;

pub const ROLE: Command = Command {
    name: "create role",
    flags: help::CREATE_ROLE,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run: create_role,
};

pub const CLUSTER_ROLE: Command = Command {
    name: "create clusterrole",
    flags: help::CREATE_CLUSTERROLE,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run: create_cluster_role,
};

const RESOURCE_VERBS: &[&str] = &[
    "*",
    "bind",
    "create",
    "delete",
    "deletecollection",
    "escalate",
    "get",
    "impersonate",
    "list",
    "patch",
    "proxy",
    "update",
    "use",
    "watch",
];
const URL_VERBS: &[&str] = &["*", "delete", "get", "head", "options", "patch", "post", "put"];

fn create_role(client: &mut Client) -> Done {
    let name = generator::name(client)?;
    let verbs = verbs(client)?;
    if client.arguments.list("resource").is_empty() {
        return Err(Stop::usage("at least one resource must be specified"));
    }
    let rules = resource_rules(client, &verbs)?;
    let role =
        json!({"apiVersion": format!("{RBAC_GROUP}/v1"), "kind": "Role", "metadata": {"name": name}, "rules": rules});
    generator::create(client, role, None)
}

fn create_cluster_role(client: &mut Client) -> Done {
    let name = generator::name(client)?;
    let mut role = json!({"apiVersion": format!("{RBAC_GROUP}/v1"), "kind": "ClusterRole", "metadata": {"name": name}});
    let aggregated = client.arguments.all("aggregation-rule").join(",");
    if aggregated.is_empty() {
        role["rules"] = cluster_rules(client)?.into();
    } else {
        let rule_flags = ["non-resource-url", "resource", "resource-name", "verb"];
        if rule_flags.iter().any(|flag| client.arguments.text(flag).is_some()) {
            return Err(Stop::usage(
                "aggregation rule must be specified without nonResourceURLs, verbs, resources or resourceNames",
            ));
        }
        role["aggregationRule"] = json!({"clusterRoleSelectors": [{"matchLabels": generator::labels(&aggregated)?}]});
    }
    generator::create(client, role, None)
}

fn cluster_rules(client: &mut Client) -> Done<Vec<Value>> {
    let verbs = verbs(client)?;
    let mut rules =
        if client.arguments.list("resource").is_empty() { Vec::new() } else { resource_rules(client, &verbs)? };
    let urls = client.arguments.list("non-resource-url");
    if !urls.is_empty() {
        rules.push(url_rule(&verbs, &urls)?);
    }
    if rules.is_empty() {
        return Err(Stop::usage("one of resource or nonResourceURL must be specified"));
    }
    Ok(rules)
}

fn verbs(client: &Client) -> Done<Vec<String>> {
    let verbs = client.arguments.list("verb");
    if verbs.is_empty() {
        return Err(Stop::usage("at least one verb must be specified"));
    }
    Ok(if verbs.contains(&"*") { vec!["*".into()] } else { distinct(verbs.into_iter().map(String::from)) })
}

/// One rule for each API group.
fn resource_rules(client: &mut Client, verbs: &[String]) -> Done<Vec<Value>> {
    for verb in verbs.iter().filter(|verb| !RESOURCE_VERBS.contains(&verb.as_str())) {
        client.reply.warn(&format!("'{verb}' is not a standard resource verb"));
    }
    let mut words = client.arguments.list("resource");
    if words.contains(&"*") {
        words = vec!["*"];
    }
    let mut by_group: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for word in words {
        let (word, subresource) = word.split_at(word.find('/').unwrap_or(word.len()));
        let (group, resource) = resolve(client, word, verbs)?;
        by_group.entry(group).or_default().push(resource + subresource);
    }
    let names = distinct(client.arguments.all("resource-name").into_iter().map(String::from));
    let rule = |(group, resources): (String, Vec<String>)| {
        let resources = distinct(resources.into_iter());
        json!({"verbs": verbs, "apiGroups": [group], "resources": resources, "resourceNames": names})
    };
    Ok(by_group.into_iter().map(rule).collect())
}

/// The group and the plural that a word such as `deploy` stands for.
fn resolve(client: &Client, word: &str, verbs: &[String]) -> Done<(String, String)> {
    let (resource, group) = word.split_once('.').unwrap_or((word, ""));
    if resource == "*" {
        return Ok((group.into(), resource.into()));
    }
    let discovery = client.connection.discovery();
    let kind = discovery.kinds().chain(discovery.release().kinds()).find(|kind| kind.answers_to(word));
    let (group, resource) = kind.map_or((group, resource), |kind| (kind.group(), kind.plural.as_str()));
    let mut is_known = kind.is_some();
    for verb in verbs {
        let Some(allowed) = only_resources_of(verb) else { continue };
        if !allowed.contains(&(group, resource)) {
            return Err(Stop::usage(format!("can not perform '{verb}' on '{resource}' in group '{group}'")));
        }
        is_known = true;
    }
    if !is_known {
        let place = if group.is_empty() { String::new() } else { format!(" in group {}", go_quote(group)) };
        return Err(Stop::bare(format!("the server doesn't have a resource type {}{place}", go_quote(resource))));
    }
    Ok((group.into(), resource.into()))
}

/// The groups and resources that a special verb is for. None for any other verb.
fn only_resources_of(verb: &str) -> Option<&'static [(&'static str, &'static str)]> {
    match verb {
        "use" => Some(&[("policy", "podsecuritypolicies"), ("extensions", "podsecuritypolicies")]),
        "bind" | "escalate" => Some(&[(RBAC_GROUP, "roles"), (RBAC_GROUP, "clusterroles")]),
        "impersonate" => {
            Some(&[("", "users"), ("", "serviceaccounts"), ("", "groups"), ("authentication.k8s.io", "userextras")])
        }
        _ => None,
    }
}

fn url_rule(verbs: &[String], urls: &[&str]) -> Done<Value> {
    if let Some(verb) = verbs.iter().find(|verb| !URL_VERBS.contains(&verb.as_str())) {
        return Err(Stop::usage(format!("invalid verb: '{verb}' for nonResourceURL")));
    }
    for url in urls.iter().filter(|url| **url != "*") {
        if !url.starts_with('/') {
            return Err(Stop::usage("nonResourceURL should start with /"));
        }
        if url.strip_suffix('*').unwrap_or(url).contains('*') {
            return Err(Stop::usage("nonResourceURL only supports wildcard matches when '*' is at the end"));
        }
    }
    Ok(json!({"verbs": verbs, "nonResourceURLs": urls}))
}
