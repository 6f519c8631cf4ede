//! `kubectl delete`

use super::command::Command;
use crate::apiserver::{Identity, Request, Verb};
use crate::explain::{commands, removals};
use crate::kubectl::client::{Client, Unnamed, slashed};
use crate::kubectl::flags::{self, Arguments};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::report::{Advice, Caveat};
use crate::server::Reason;
use crate::server::verbs::delete::{DeleteOptions, Policy};
use crate::value::go_quote;
use std::sync::Arc;

pub const COMMAND: Command =
    Command { name: "delete", flags: help::DELETE, not_modelled: &[], field_manager: None, run };

const FORCE_WARNING: &str = "Immediate deletion does not wait for confirmation that the running resource has been \
                             terminated. The resource may continue to run on the cluster indefinitely.";

struct Deletion {
    identity: Arc<Identity>,
    /// The start of kubectl's error about it.
    context: String,
}

fn run(client: &mut Client) -> Done {
    if client.arguments.get("raw").is_some() {
        return client.run_raw("DELETE");
    }
    let options = options(client, grace(&client.arguments)?)?;
    let output = client.arguments.get("output").unwrap_or_default();
    if !matches!(output, "" | "name") {
        return Err(Stop::usage(format!("unexpected -o output mode: {output}. We only support '-o name'")));
    }
    let deletions = select(client)?;
    if options.grace == Some(0) {
        client.reply.warn(FORCE_WARNING);
    }
    if client.arguments.is_on("interactive") && !is_confirmed(client, &deletions) {
        client.reply.print("deletion is cancelled");
        return Ok(());
    }
    if deletions.is_empty() && !client.has_failed() {
        client.reply.print("No resources found");
    }
    let has_cluster_scoped = deletions.iter().any(|deletion| !deletion.identity.kind.namespaced);
    if has_cluster_scoped && client.arguments.text("namespace").is_some() {
        client.reply.warn("deleting cluster-scoped resources, not scoped to the provided namespace");
    }
    if client.has_files() {
        let in_files: Vec<_> = deletions.iter().map(|deletion| deletion.identity.clone()).collect();
        for advice in removals::beyond_files(client.connection.server_to_explain(), &in_files) {
            client.reply.advise(advice);
        }
    }
    client.each(deletions.iter().collect(), &mut |client, deletion| delete(client, deletion, &options));
    client.reply.waits = client.options.dry_run.is_none() && !client.arguments.is_off("wait");
    if client.reply.waits && !client.has_failed() {
        // kubectl looks whether each is gone, and would then watch those that are not.
        for deletion in deletions {
            client.exchange(&Request::new(deletion.identity, Verb::Get));
        }
    }
    advise_on_waiting(client, &options);
    advise_on_leftovers(client);
    Ok(())
}

fn select(client: &mut Client) -> Done<Vec<Deletion>> {
    let mut deletions = Vec::new();
    if client.has_files() && client.operands.is_empty() {
        for manifest in client.manifests()? {
            deletions.push(Deletion { context: manifest.during("deleting"), identity: manifest.identity });
        }
    } else {
        for selected in client.select(Unnamed::Refused)? {
            deletions.push(Deletion { identity: selected.identity().clone(), context: String::new() });
        }
    }
    Ok(deletions)
}

/// Asks the question of `-i`. The answer is the first line of the standard input.
fn is_confirmed(client: &mut Client, deletions: &[Deletion]) -> bool {
    client.reply.print(&format!("You are about to delete the following {} resource(s):", deletions.len()));
    for deletion in deletions {
        client.reply.print(&slashed(&deletion.identity));
    }
    client.reply.write("Do you want to continue? (y/N): ");
    let Some(answers) = client.input.stdin else {
        let assumed = "Nobody answers the question of `-i`, which counts as no. Write `echo y | kubectl delete -i …`.";
        client.reply.add_caveat(Caveat::Assumed(assumed.into()));
        return false;
    };
    answers.lines().next().is_some_and(|answer| answer.trim().eq_ignore_ascii_case("y"))
}

fn delete(client: &mut Client, deletion: &Deletion, options: &DeleteOptions) -> Done {
    let Deletion { identity, context } = deletion;
    if identity.name.is_empty() {
        return Err(Stop::refused(format!("{context}resource name may not be empty")));
    }
    if !client.is_client_dry_run()
        && let Err(status) = client.exchange(&Request::new(identity.clone(), Verb::Delete(options.clone()))).result
    {
        if status.reason == Reason::NotFound {
            if client.arguments.is_on("ignore-not-found") {
                return Ok(());
            }
            client.explain_absence(identity, &status);
            advise_on_cascade(client, &identity.name);
        }
        return Err(Stop::server_during(context, &status));
    }
    if client.arguments.text("output").is_some() {
        client.reply.print(&slashed(identity));
    } else {
        let done = if options.grace == Some(0) { "force deleted" } else { "deleted" };
        let line = confirmation(identity, done) + client.dry_run_suffix();
        client.reply.print(&line);
    }
    Ok(())
}

/// `pod "web" deleted from shop namespace`
pub fn confirmation(identity: &Identity, done: &str) -> String {
    let line = format!("{} {} {done}", identity.kind.singular(), go_quote(&identity.name));
    if identity.kind.namespaced { format!("{line} from {} namespace", identity.namespace) } else { line }
}

/// kubectl always sends a policy.
pub fn options(client: &mut Client, grace: Option<i64>) -> Done<DeleteOptions> {
    let policy = policy(client)?;
    Ok(DeleteOptions { grace, dry_run: client.options.dry_run.is_some(), ..DeleteOptions::with_policy(Some(policy)) })
}

fn policy(client: &mut Client) -> Done<Policy> {
    let word = client.arguments.get("cascade").unwrap_or("background");
    if let Some(cascades) = flags::boolean(word) {
        let policy = if cascades { Policy::Background } else { Policy::Orphan };
        client.reply.print_to_stderr(&format!(
            "warning: --cascade={word} is deprecated (boolean value) and can be replaced with --cascade={}.",
            policy.cascade()
        ));
        return Ok(policy);
    }
    policy_named(word).ok_or_else(|| {
        Stop::usage(format!(r#"invalid cascade value ({word}). Must be "background", "foreground", or "orphan""#))
    })
}

fn policy_named(word: &str) -> Option<Policy> {
    Policy::ALL.into_iter().find(|policy| policy.cascade() == word)
}

/// Only `--force` gets a grace period of 0 past kubectl.
fn grace(arguments: &Arguments) -> Done<Option<i64>> {
    let mut seconds = arguments.integer("grace-period").unwrap_or(-1);
    if arguments.is_on("now") {
        if seconds != -1 {
            return Err(Stop::usage("--now and --grace-period cannot be specified together"));
        }
        seconds = 1;
    }
    if arguments.is_on("force") {
        if seconds > 0 {
            return Err(Stop::usage("--force and --grace-period greater than 0 cannot be specified together"));
        }
        return Ok(Some(0));
    }
    Ok(if seconds < 0 { None } else { Some(seconds.max(1)) })
}

fn advise_on_cascade(client: &mut Client, missing_name: &str) {
    if policy_named(missing_name).is_some() {
        let message = format!(
            "`--cascade` needs its `=`. kubectl took `{missing_name}` for a name and deleted with Background. \
             Write `--cascade={missing_name}`."
        );
        client.reply.advise(Advice::error("cascade-without-equals", message));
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

/// `all` is a category of a few kinds.
fn advise_on_leftovers(client: &mut Client) {
    let Some(kind_words) = client.operands.first() else { return };
    let selectors = client.selectors();
    if !kind_words.split(',').any(|word| word == "all") || !selectors.fields.is_empty() {
        return;
    }
    let covered: Vec<_> = kind_words.split(',').flat_map(|word| client.connection.discovery().named(word)).collect();
    let namespace = if client.arguments.is_on("all-namespaces") { None } else { Some(client.namespace()) };
    if let Some(advice) = commands::left_by_all(client.connection.server_to_explain(), &covered, namespace, &selectors)
    {
        client.reply.advise(advice);
    }
}
