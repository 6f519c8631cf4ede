//! The commands that kubedry runs, and how the words of a command line lead to one.

use super::command::Command;
use super::{annotate, apply, create, delete, diff, get, label, patch, replace, rollout, scale, set, wait};
use crate::kubectl::client::Client;
use crate::kubectl::flags::{self, Arguments};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::report::{Problem, count};
use crate::text::excerpt;

const COMMANDS: &[Command] = &[
    annotate::COMMAND,
    apply::COMMAND,
    create::config_map::COMMAND,
    create::files::COMMAND,
    create::namespace::COMMAND,
    create::secret::COMMAND,
    delete::COMMAND,
    diff::COMMAND,
    get::COMMAND,
    label::COMMAND,
    patch::COMMAND,
    replace::COMMAND,
    rollout::history::COMMAND,
    rollout::pause::COMMAND,
    rollout::restart::COMMAND,
    rollout::resume::COMMAND,
    rollout::status::COMMAND,
    rollout::undo::COMMAND,
    scale::COMMAND,
    set::env::COMMAND,
    set::image::COMMAND,
    wait::COMMAND,
];

pub const MODELLED: &str = "kubedry runs `kubectl delete`, `apply`, `create`, `replace`, `patch`, `diff`, `get`, \
    `scale`, `label`, `annotate`, `set image`, `set env`, `rollout` and `wait`, and `curl` to the API server.";

/// kubectl's commands that never write, modelled or not.
const READERS: &[&str] = &[
    "api-resources",
    "api-versions",
    "apply view-last-applied",
    "auth",
    "cluster-info",
    "completion",
    "describe",
    "diff",
    "events",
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
        let longer = match (name.as_str(), word) {
            ("", _) => word.to_string(),
            ("create", "cm") => "create configmap".into(),
            ("create", "ns") => "create namespace".into(),
            ("set", "sa") => "set serviceaccount".into(),
            _ => format!("{name} {word}"),
        };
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

pub fn only_reads(words: &[String]) -> bool {
    READERS.contains(&name_in(words).as_str())
}

/// None if the command is not modelled, or its flags cannot be read.
pub fn arguments(words: &[String]) -> Option<Arguments> {
    flags::read(words, command_named(&name_in(words))?.flags).ok()
}

pub fn run(client: &mut Client) -> Done {
    let name = name_in(client.words);
    let command = command_named(&name).ok_or_else(|| unknown_command(&name, client.words))?;
    if client.words.iter().any(|word| word == "-h" || word == "--help") {
        return Err(Stop::not_modelled("kubectl's help").and(MODELLED));
    }
    command.prepare(client)?;
    (command.run)(client)?;
    let warnings = client.reply.warnings.len();
    if warnings > 0 && client.arguments.is_on("warnings-as-errors") {
        return Err(Stop::refused(format!("{} received", count(warnings, "warning"))));
    }
    Ok(())
}

fn unknown_command(name: &str, words: &[String]) -> Stop {
    let Some(verb) = flags::verb(words) else {
        return Problem::new(format!("The command has no verb. {MODELLED}")).into();
    };
    match name {
        "" => {
            let message = format!("`{}` is no verb of kubectl's own, and plugins are not modelled.", excerpt(verb));
            Stop::unmodelled(Problem::new(message)).and(MODELLED)
        }
        "rollout" | "set" => {
            let second = flags::command_words(words).nth(1).unwrap_or_default();
            Stop::usage(format!("unknown command \"{second}\"\nSee 'kubectl {name} -h' for help and examples"))
        }
        _ => Stop::not_modelled(&format!("`kubectl {name}`")).and(MODELLED),
    }
}
