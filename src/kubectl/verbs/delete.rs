//! `kubectl delete`

use super::raw;
use crate::cluster::{Identity, Verb};
use crate::kubectl::client::{Client, Unnamed, slashed};
use crate::kubectl::flags::{self, Arguments};
use crate::kubectl::stop::{Done, Stop};
use crate::report::Advice;
use crate::server::verbs::delete::{DeleteOptions, Policy};
use crate::value::go_quote;

const FORCE_WARNING: &str = "Immediate deletion does not wait for confirmation that the running resource has been \
                             terminated. The resource may continue to run on the cluster indefinitely.";

pub fn run(client: &mut Client) -> Done {
    if client.arguments.get("raw").is_some() {
        return raw::delete(client);
    }
    let options = options_with(client, grace(&client.arguments)?)?;
    let output = client.arguments.get("output").unwrap_or_default();
    if !matches!(output, "" | "name") {
        return Err(Stop::usage(format!("unexpected -o output mode: {output}. We only support '-o name'")));
    }
    let selected = select(client)?;
    if options.grace == Some(0) {
        client.reply.warn(FORCE_WARNING);
    }
    if selected.is_empty() && !client.has_failed() {
        client.reply.print("No resources found");
    }
    if client.arguments.text("namespace").is_some() && selected.iter().any(|(identity, _)| !identity.kind.namespaced) {
        client.reply.warn("deleting cluster-scoped resources, not scoped to the provided namespace");
    }
    client.each(selected, &mut |client, (identity, context)| delete(client, &identity, &context, &options));
    client.reply.waits = client.dry_run.is_none() && client.arguments.get("wait") != Some("false");
    advise_on_waiting(client, &options);
    advise_on_leftovers(client)
}

/// Each object, with the start of kubectl's error about it.
fn select(client: &mut Client) -> Done<Vec<(Identity, String)>> {
    if !client.has_files() || !client.operands.is_empty() {
        return Ok(client.select(Unnamed::Refused)?.into_iter().map(|identity| (identity, String::new())).collect());
    }
    Ok(client
        .manifests()?
        .into_iter()
        .map(|manifest| (manifest.identity.clone(), manifest.during("deleting")))
        .collect())
}

fn delete(client: &mut Client, identity: &Identity, context: &str, options: &DeleteOptions) -> Done {
    if identity.name.is_empty() {
        return Err(Stop::refused(format!("{context}resource name may not be empty")));
    }
    if !client.sends_nothing()
        && let Err(refusal) = client.request(identity, Verb::Delete(options.clone())).result
    {
        if refusal.code == 404 && client.arguments.is_on("ignore-not-found") {
            return Ok(());
        }
        if let Some(policy) = policy_named(&identity.name).filter(|_| refusal.code == 404).map(Policy::cascade) {
            let message = format!(
                "`--cascade` needs its `=`. kubectl took `{policy}` for a name and deleted with Background. \
                 Write `--cascade={policy}`."
            );
            client.reply.advise(Advice::error("cascade-without-equals", message));
        }
        return Err(Stop::server_during(context, &refusal));
    }
    let line = match client.arguments.text("output") {
        Some(_) => slashed(identity),
        None => confirmation(identity, if options.grace == Some(0) { "force " } else { "" }) + client.dry_run_suffix(),
    };
    client.reply.print(&line);
    Ok(())
}

pub fn confirmation(Identity { kind, namespace, name, .. }: &Identity, manner: &str) -> String {
    let place = if kind.namespaced { format!(" from {namespace} namespace") } else { String::new() };
    format!("{} {} {manner}deleted{place}", kind.singular(), go_quote(name))
}

fn policy_named(word: &str) -> Option<Policy> {
    Policy::ALL.into_iter().find(|policy| policy.cascade() == word)
}

/// kubectl always sends a policy.
pub fn options_with(client: &mut Client, grace: Option<i64>) -> Done<DeleteOptions> {
    let word = client.arguments.get("cascade").unwrap_or("background");
    let policy = match flags::boolean(word) {
        Some(cascades) => {
            let policy = if cascades { Policy::Background } else { Policy::Orphan };
            client.reply.print_to_stderr(&format!(
                "warning: --cascade={word} is deprecated (boolean value) and can be replaced with --cascade={}.",
                policy.cascade()
            ));
            policy
        }
        None => policy_named(word).ok_or_else(|| {
            Stop::usage(format!(r#"invalid cascade value ({word}). Must be "background", "foreground", or "orphan""#))
        })?,
    };
    Ok(DeleteOptions { grace, dry_run: client.dry_run.is_some(), ..DeleteOptions::with_policy(Some(policy)) })
}

/// Only `--force` gets a grace period of 0 past kubectl.
fn grace(arguments: &Arguments) -> Done<Option<i64>> {
    let given = arguments.integer("grace-period").unwrap_or(-1);
    if arguments.is_on("now") && given != -1 {
        return Err(Stop::usage("--now and --grace-period cannot be specified together"));
    }
    match (if arguments.is_on("now") { 1 } else { given }, arguments.is_on("force")) {
        (1.., true) => Err(Stop::usage("--force and --grace-period greater than 0 cannot be specified together")),
        (_, true) => Ok(Some(0)),
        (..=-1, false) => Ok(None),
        (seconds, false) => Ok(Some(seconds.max(1))),
    }
}

fn advise_on_waiting(client: &mut Client, options: &DeleteOptions) {
    let stays = client.reply.effects.iter().any(|effect| effect.write.after.is_some());
    if stays && options.grace == Some(0) {
        let message = "`--force` skips a Pod's grace period, but never a finalizer.";
        client.reply.advise(Advice::note("force-keeps-finalizers", message));
    } else if stays && client.reply.waits {
        let message = "\"Deleted\" means that the request was accepted. kubectl now waits until the object is removed.";
        client.reply.advise(Advice::note("delete-waits", message));
    }
}

/// `all` is a category of a few kinds. What has an owner is left out here, since it goes or stays with that.
fn advise_on_leftovers(client: &mut Client) -> Done {
    const GO_BY_THEMSELVES: [&str; 2] = ["Endpoints", "Event"];
    let words = client.operands.first().map_or("", String::as_str);
    if !words.split(',').any(|word| word == "all") || client.arguments.text("field-selector").is_some() {
        return Ok(());
    }
    let covered = words.split(',').flat_map(|word| client.cluster.store().kinds.named(word)).collect::<Vec<_>>();
    let mut left = Vec::new();
    for kind in client.cluster.store().kinds.iter().filter(|kind| kind.namespaced && !covered.contains(kind)) {
        let is_left = |identity: &&Identity| {
            client.cluster.get(identity).is_ok_and(|(_, object)| !object.is_ghost() && object.owners.is_empty())
        };
        let count = client.list(kind)?.iter().filter(is_left).count();
        if count > 0 && !GO_BY_THEMSELVES.contains(&kind.name.as_str()) {
            left.push(format!("{} ({count})", kind.name));
        }
    }
    if !left.is_empty() {
        let message = format!("`all` is only a few kinds, mostly workloads. It leaves these: {}.", left.join(", "));
        client.reply.advise(Advice::warning("all-leaves-kinds", message));
    }
    Ok(())
}
