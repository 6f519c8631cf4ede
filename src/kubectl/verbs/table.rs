//! The commands that kubedry runs, and how the words of a command line lead to one.

use super::command::Command;
use super::{
    annotate, apply, autoscale, config, cordon, create, delete, describe, diff, discovery, drain, edit, events,
    explain, expose, get, label, last_applied, patch, proxy, replace, rollout, run_pod, scale, set, taint, usage, wait,
};
use crate::kubectl::client::Client;
use crate::kubectl::flags::{self, Arguments};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::report::{Problem, count};
use crate::text::excerpt;

const COMMANDS: &[Command] = &[
    annotate::COMMAND,
    apply::COMMAND,
    autoscale::COMMAND,
    config::CURRENT_CONTEXT,
    config::GET_CONTEXTS,
    config::SET_CONTEXT,
    config::USE_CONTEXT,
    config::VIEW,
    cordon::CORDON,
    cordon::UNCORDON,
    create::binding::CLUSTER_ROLE_BINDING,
    create::binding::ROLE_BINDING,
    create::budget::COMMAND,
    create::config_map::COMMAND,
    create::deployment::COMMAND,
    create::files::COMMAND,
    create::ingress::COMMAND,
    create::job::CRON_JOB,
    create::job::JOB,
    create::namespace::COMMAND,
    create::priority_class::COMMAND,
    create::quota::COMMAND,
    create::role::CLUSTER_ROLE,
    create::role::ROLE,
    create::secret::DOCKER_REGISTRY,
    create::secret::GENERIC,
    create::secret::TLS,
    create::service::CLUSTER_IP,
    create::service::EXTERNAL_NAME,
    create::service::LOAD_BALANCER,
    create::service::NODE_PORT,
    create::service_account::COMMAND,
    create::service_account::TOKEN,
    delete::COMMAND,
    describe::COMMAND,
    diff::COMMAND,
    discovery::API_RESOURCES,
    discovery::API_VERSIONS,
    discovery::CLUSTER_INFO,
    discovery::VERSION,
    drain::COMMAND,
    edit::COMMAND,
    events::COMMAND,
    explain::COMMAND,
    expose::COMMAND,
    get::COMMAND,
    label::COMMAND,
    last_applied::SET,
    last_applied::VIEW,
    patch::COMMAND,
    proxy::COMMAND,
    replace::COMMAND,
    rollout::history::COMMAND,
    rollout::pause::COMMAND,
    rollout::restart::COMMAND,
    rollout::resume::COMMAND,
    rollout::status::COMMAND,
    rollout::undo::COMMAND,
    run_pod::COMMAND,
    scale::COMMAND,
    set::env::COMMAND,
    set::image::COMMAND,
    set::resources::COMMAND,
    set::selector::COMMAND,
    set::service_account::COMMAND,
    set::subject::COMMAND,
    taint::COMMAND,
    wait::COMMAND,
];

pub const MODELLED: &str = "`kubectl --help` lists the commands that kubedry runs.";

/// Each with the name that it stands for.
const ALIASES: &[(&str, &str)] = &[
    ("config use", "config use-context"),
    ("create cj", "create cronjob"),
    ("create cm", "create configmap"),
    ("create deploy", "create deployment"),
    ("create ing", "create ingress"),
    ("create ns", "create namespace"),
    ("create pc", "create priorityclass"),
    ("create pdb", "create poddisruptionbudget"),
    ("create resourcequota", "create quota"),
    ("create sa", "create serviceaccount"),
    ("create svc", "create service"),
    ("set sa", "set serviceaccount"),
];

/// These change no object, and have nothing to show without a running container.
const NEED_CONTAINER: &[&str] = &["attach", "cp", "exec", "logs", "port-forward", "top"];

/// kubectl's commands that never write, modelled or not.
const READERS: &[&str] = &[
    "api-resources",
    "api-versions",
    "apply view-last-applied",
    "attach",
    "auth",
    "cluster-info",
    "completion",
    "config current-context",
    "config get-clusters",
    "config get-contexts",
    "config get-users",
    "config view",
    "cp",
    "create token",
    "describe",
    "diff",
    "events",
    "exec",
    "explain",
    "get",
    "kustomize",
    "logs",
    "plugin",
    "port-forward",
    "proxy",
    "rollout history",
    "rollout status",
    "top",
    "version",
    "wait",
];

/// The longest of kubectl's commands that the words start with, such as `rollout undo`.
fn name_in(words: &[String]) -> String {
    let mut name = String::new();
    for word in flags::command_words(words) {
        let mut longer = if name.is_empty() { word.into() } else { format!("{name} {word}") };
        if let Some((_, full)) = ALIASES.iter().find(|(alias, _)| *alias == longer) {
            longer = full.to_string();
        }
        let as_listed = longer.replace(' ', "/");
        if word.contains(['/', ' ']) || !help::VERBS.split(' ').any(|listed| listed == as_listed) {
            break;
        }
        name = longer;
    }
    name
}

fn command_named(name: &str) -> Option<&'static Command> {
    COMMANDS.iter().find(|command| command.name == name)
}

pub fn command_names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|command| command.name)
}

/// The long flags of the command that the words start with, and those of every command.
pub fn flags_of(words: &[String]) -> impl Iterator<Item = &'static str> + use<> {
    let own = command_named(&name_in(words)).map_or("", |command| command.flags);
    flags::spellings(own).chain(flags::spellings(help::GLOBAL)).map(|(name, _)| name)
}

pub fn only_reads(words: &[String]) -> bool {
    asks_for_help(words) || READERS.contains(&name_in(words).as_str())
}

/// None if the command is not modelled, or its flags cannot be read.
pub fn arguments(words: &[String]) -> Option<Arguments> {
    flags::read(words, command_named(&name_in(words))?.flags).ok()
}

pub fn run(client: &mut Client) -> Done {
    let name = name_in(client.words);
    if let Some(text) = help_for(client.words) {
        client.reply.write(&text);
        return Ok(());
    }
    let command = command_named(&name).ok_or_else(|| unknown_command(&name, client.words))?;
    command.prepare(client)?;
    (command.run)(client)?;
    let warnings = client.reply.warnings.len();
    if warnings > 0 && client.arguments.is_on("warnings-as-errors") {
        return Err(Stop::refused(format!("{} received", count(warnings, "warning"))));
    }
    Ok(())
}

fn asks_for_help(words: &[String]) -> bool {
    words.iter().take_while(|word| *word != "--").any(|word| word == "-h" || word == "--help")
}

/// Some for `--help`, for `help COMMAND`, and for a group of commands that is named alone.
fn help_for(words: &[String]) -> Option<String> {
    let (words, is_asked) = match words {
        [first, rest @ ..] if first == "help" => (rest, true),
        _ => (words, asks_for_help(words)),
    };
    if flags::verb(words) == Some("options") {
        return Some(usage::options());
    }
    let name = name_in(words);
    let command = command_named(&name);
    let has_operands = flags::command_words(words).count() > name.split_whitespace().count();
    let is_wanted = if command.is_some() { is_asked } else { !has_operands };
    if is_wanted { usage::of(&name, command) } else { None }
}

fn unknown_command(name: &str, words: &[String]) -> Stop {
    let unknown = flags::command_words(words).nth(name.split_whitespace().count()).unwrap_or_default();
    match name {
        "" => {
            let message = format!("`{}` is no verb of kubectl's own, and plugins are not modelled.", excerpt(unknown));
            Stop::unmodelled(Problem::new(message)).and(MODELLED)
        }
        "config" | "create secret" | "create service" | "rollout" | "set" => {
            Stop::usage(format!("unknown command \"{unknown}\"\nSee 'kubectl {name} -h' for help and examples"))
        }
        // It would add a container or a Pod.
        "debug" => Stop::unmodelled(Problem::new("No container runs here, so `kubectl debug` is not modelled.")),
        _ if NEED_CONTAINER.contains(&name) => Stop::no_container(&format!("kubectl {name}")),
        _ => Stop::not_modelled(&format!("`kubectl {name}`")).and(MODELLED),
    }
}
