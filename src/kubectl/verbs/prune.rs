//! `kubectl apply --prune`: it deletes what was once applied, matches the selector, and is not in the files.

use super::delete;
use crate::apiserver::{Accepted, Identity, Request, Verb};
use crate::explain::removals;
use crate::kubectl::client::{Client, objects_of};
use crate::kubectl::stop::{Done, Stop};
use crate::schema::kinds::Kind;
use crate::value::go_quote;
use serde_json::json;
use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

const DEFAULT_ALLOWLIST: [&str; 16] = [
    "core/v1/ConfigMap",
    "core/v1/Endpoints",
    "core/v1/PersistentVolumeClaim",
    "core/v1/Pod",
    "core/v1/ReplicationController",
    "core/v1/Secret",
    "core/v1/Service",
    "batch/v1/Job",
    "batch/v1/CronJob",
    "networking.k8s.io/v1/Ingress",
    "apps/v1/DaemonSet",
    "apps/v1/Deployment",
    "apps/v1/ReplicaSet",
    "apps/v1/StatefulSet",
    "core/v1/Namespace",
    "core/v1/PersistentVolume",
];

/// The kinds to prune. None without `--prune`.
pub fn kinds(client: &Client) -> Done<Option<Vec<Arc<Kind>>>> {
    let arguments = &client.arguments;
    if !arguments.is_on("prune") {
        return Ok(None);
    }
    let listed = arguments.all("prune-allowlist");
    let words = if listed.is_empty() { &DEFAULT_ALLOWLIST[..] } else { &listed };
    let kinds = words.iter().map(|word| kind_named(client, word)).collect::<Done<_>>()?;
    let complaint = match (arguments.is_on("all"), client.label_selector()) {
        (true, Some(_)) => "cannot set --all and --selector at the same time",
        _ if arguments.is_on("force") => "--force cannot be used with --prune",
        (false, None) => {
            "all resources selected for prune without explicitly passing --all. To prune all resources, pass the --all \
             flag. If you did not mean to prune all resources, specify a label selector"
        }
        _ if arguments.is_on("server-side") => {
            "--prune is in alpha and doesn't currently work on objects created by server-side apply"
        }
        _ => return Ok(Some(kinds)),
    };
    Err(Stop::refused(complaint))
}

fn kind_named(client: &Client, word: &str) -> Done<Arc<Kind>> {
    let [group, version, kind] = word.split('/').collect::<Vec<_>>()[..] else {
        return Err(Stop::refused(format!(
            "invalid GroupVersionKind format: {word}, please follow <group/version/kind>"
        )));
    };
    let api_version = if matches!(group, "core" | "") { version.into() } else { format!("{group}/{version}") };
    let found = client.connection.discovery().identify(&json!({"apiVersion": api_version, "kind": kind}), "");
    let unknown =
        || Stop::refused(format!("no matches for kind {} in version {}", go_quote(kind), go_quote(&api_version)));
    found.map(|identity| identity.kind).ok_or_else(unknown)
}

/// It looks only in the namespaces that the applied objects are in.
pub fn prune(client: &mut Client, kinds: &[Arc<Kind>], applied: &[Arc<Identity>]) -> Done {
    let options = delete::options(client, client.arguments.integer("grace-period").filter(|seconds| *seconds >= 0))?;
    let kept: HashSet<String> = applied.iter().map(|identity| identity.address()).collect();
    let mut namespaces: BTreeSet<&str> = applied.iter().map(|identity| &*identity.namespace).collect();
    namespaces.remove("");
    let mut pruned = Vec::new();
    for namespace in namespaces.into_iter().map(Some).chain([None]) {
        for kind in kinds.iter().filter(|kind| kind.namespaced == namespace.is_some()) {
            let listed = objects_of(client.exchange(&Request::list(kind, namespace, client.selectors())).result?);
            for Accepted { identity, object, .. } in listed {
                if !object.was_applied() || kept.contains(&identity.address()) {
                    continue;
                }
                if !client.is_client_dry_run() {
                    let response = client.exchange(&Request::new(identity.clone(), Verb::Delete(options.clone())));
                    response.result.map_err(|status| Stop::quoting(&while_pruning(kind), &status, ""))?;
                }
                client.confirm(&identity, &object.value(), "pruned")?;
                pruned.push(identity);
            }
        }
    }
    if let Some(advice) = removals::pruned_unmeant(client.connection.server_to_explain(), &pruned) {
        client.reply.advise(advice);
    }
    Ok(())
}

fn while_pruning(kind: &Kind) -> String {
    let scope = if kind.namespaced { "namespaced" } else { "nonNamespaced" };
    let slash = if kind.group().is_empty() { "/" } else { "" };
    format!("error pruning {scope} object {slash}{}, Kind={}: ", kind.api_version, kind.name)
}
