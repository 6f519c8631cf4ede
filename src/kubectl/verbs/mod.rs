//! One file for each verb: flags in, requests out, text printed.

mod apply;
mod create;
mod delete;
mod diff;
mod get;
mod label;
mod patch;
mod raw;
mod replace;
mod rollout;
mod scale;
mod server_side;
mod set;
mod wait;

pub use diff::unified_diff;
pub use raw::curl;

use super::client::{Client, KUSTOMIZE};
use super::stop::{Done, Stop};
use super::{flags, help, patch_flags};
use crate::report::{Caveat, Problem};
use crate::server::FieldValidation;
use crate::text::excerpt;

pub const MODELLED: &str = "kubedry runs `kubectl delete`, `apply`, `create`, `replace`, `patch`, `diff`, `get`, \
    `scale`, `label`, `annotate`, `set image`, `set env`, `rollout` and `wait`, and a DELETE through `curl`.";

/// A verb's words, its flags, the field manager of its writes, the flags that only it does not model, and its work.
struct Verb(&'static str, &'static str, &'static str, &'static str, fn(&mut Client) -> Done);

const VERBS: [Verb; 22] = [
    Verb("annotate", help::ANNOTATE, "kubectl-annotate", "list local resource-version", label::annotate),
    Verb("apply", help::APPLY, "", "openapi-patch overwrite", apply::run),
    Verb("create", help::CREATE, "kubectl-create", "edit raw", create::from_files),
    Verb("create/configmap", help::CREATE_CONFIGMAP, "kubectl-create", "", create::config_map),
    Verb("create/namespace", help::CREATE_NAMESPACE, "kubectl-create", "", create::namespace),
    Verb("create/secret/generic", help::CREATE_SECRET_GENERIC, "kubectl-create", "", create::secret),
    Verb("delete", help::DELETE, "", "", delete::run),
    Verb("diff", help::DIFF, "", "", diff::run),
    Verb("get", help::GET, "", "label-columns output-watch-events raw server-print sort-by watch-only", get::run),
    Verb("label", help::LABEL, "kubectl-label", "list local resource-version", label::label),
    Verb("patch", help::PATCH, "kubectl-patch", "", patch::run),
    Verb("replace", help::REPLACE, "kubectl-replace", "", replace::run),
    Verb("rollout/history", help::ROLLOUT_HISTORY, "", "output revision", rollout::history),
    Verb("rollout/pause", help::ROLLOUT_PAUSE, "kubectl-rollout", "", rollout::pause),
    Verb("rollout/restart", help::ROLLOUT_RESTART, "kubectl-rollout", "", rollout::restart),
    Verb("rollout/resume", help::ROLLOUT_RESUME, "kubectl-rollout", "", rollout::resume),
    Verb("rollout/status", help::ROLLOUT_STATUS, "", "revision", rollout::status),
    Verb("rollout/undo", help::ROLLOUT_UNDO, "kubectl", "", rollout::undo),
    Verb("scale", help::SCALE, "kubectl", "resource-version", scale::run),
    Verb("set/env", help::SET_ENV, "kubectl-set", "list local resolve", set::env),
    Verb("set/image", help::SET_IMAGE, "kubectl-set", "local", set::image),
    Verb("wait", help::WAIT, "", "local", wait::run),
];

/// The flags that no verb models.
const NOT_MODELLED: &str = "append-hash from-env-file kustomize prune prune-allowlist template";
/// The switches that are on unless they are turned off.
const ON_BY_DEFAULT: [&str; 3] = ["openapi-patch", "overwrite", "server-print"];
const ALIASES: [(&str, &str); 2] = [("create/cm", "create/configmap"), ("create/ns", "create/namespace")];
const READERS: &str = "api-resources api-versions auth cluster-info completion describe diff events explain get \
    kustomize logs plugin port-forward proxy top version wait apply/view-last-applied rollout/history rollout/status";

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The longest of kubectl's commands that the words start with, such as `rollout/undo`.
fn command_of(words: &[String]) -> String {
    let mut command = String::new();
    for word in flags::command_words(words) {
        let longer = if command.is_empty() { word.into() } else { format!("{command}/{word}") };
        let longer = ALIASES.iter().find(|(alias, _)| *alias == longer).map_or(longer, |(_, name)| (*name).into());
        if !is_among(help::VERBS, &longer) || word.contains('/') {
            break;
        }
        command = longer;
    }
    command
}

pub fn only_reads(words: &[String]) -> bool {
    is_among(READERS, &command_of(words))
}

/// None if the verb is not modelled, or its flags cannot be read.
pub fn arguments(words: &[String]) -> Option<flags::Arguments> {
    let command = command_of(words);
    flags::read(words, VERBS.iter().find(|verb| verb.0 == command)?.1).ok()
}

pub fn run(client: &mut Client) -> Done {
    let command = command_of(client.words);
    let Some(Verb(_, table, manager, not_modelled, work)) = VERBS.iter().find(|verb| verb.0 == command) else {
        return Err(unknown_verb(&command, client.words));
    };
    let spoken = command.replace('/', " ");
    if client.words.iter().any(|word| matches!(word.as_str(), "-h" | "--help")) {
        return Err(Stop::not_modelled("kubectl's help").and(MODELLED));
    }
    client.arguments = flags::read(client.words, table)
        .map_err(|problem| Stop::usage(format!("{}\nSee 'kubectl {spoken} --help' for usage.", problem.message)))?;
    for (flag, value) in client.arguments.given() {
        let is_default = value == if ON_BY_DEFAULT.contains(&flag) { "true" } else { "false" };
        if !is_default && (is_among(not_modelled, flag) || is_among(NOT_MODELLED, flag)) {
            let stop = Stop::not_modelled(&format!("`kubectl {spoken} --{flag}`"));
            return Err(if flag == "kustomize" { stop.and(KUSTOMIZE) } else { stop });
        }
    }
    for (flag, value) in
        client.arguments.given().filter(|(flag, _)| is_among("cluster context kubeconfig server", flag))
    {
        let assumed = format!("`--{flag} {}` is taken to lead to these objects.", excerpt(value));
        client.reply.add_caveat(Caveat::Assumed(assumed));
    }
    client.operands = client.arguments.operands.iter().skip(command.split('/').count()).cloned().collect();
    client.manager = client.arguments.text("field-manager").unwrap_or(manager).into();
    client.dry_run = flags::dry_run(&client.arguments).map_err(Stop::misused)?;
    client.force = client.arguments.is_on("force-conflicts");
    client.subresource = patch_flags::subresource(&client.arguments).map_err(Stop::unmodelled)?;
    if is_among(table, "validate=strict") {
        client.validation = validation(client.arguments.get("validate").unwrap_or("strict"))?;
    }
    if !matches!(command.as_str(), "delete" | "get") && !client.layout()?.suits_any_verb() {
        return Err(Stop::usage(format!("`kubectl {spoken}` prints no table, so it takes no such `-o`.")));
    }
    work(client)?;
    match client.reply.warnings.len() {
        count @ 1.. if client.arguments.is_on("warnings-as-errors") => {
            Err(Stop::refused(format!("{count} warning{} received", if count == 1 { "" } else { "s" })))
        }
        _ => Ok(()),
    }
}

fn validation(word: &str) -> Done<FieldValidation> {
    match (word, flags::boolean(word)) {
        ("strict", _) | (_, Some(true)) => Ok(FieldValidation::Strict),
        ("ignore", _) | (_, Some(false)) => Ok(FieldValidation::Ignore),
        ("warn", _) => Ok(FieldValidation::Warn),
        _ => Err(Stop::usage(format!(
            r#"invalid - validate option "{word}"; must be one of: strict (or true), warn, ignore (or false)"#
        ))),
    }
}

fn unknown_verb(command: &str, words: &[String]) -> Stop {
    let second = flags::command_words(words).nth(1).unwrap_or_default();
    match (command, flags::verb(words)) {
        (_, None) => Problem::new(format!("The command has no verb. {MODELLED}")).into(),
        ("", Some(verb)) => {
            let message = format!("`{}` is no verb of kubectl's own, and plugins are not modelled.", excerpt(verb));
            Stop::unmodelled(Problem::new(message)).and(MODELLED)
        }
        ("rollout" | "set", _) if second != "sa" => {
            Stop::usage(format!("unknown command \"{second}\"\nSee 'kubectl {command} -h' for help and examples"))
        }
        _ => Stop::not_modelled(&format!("`kubectl {}`", command.replace('/', " "))).and(MODELLED),
    }
}
