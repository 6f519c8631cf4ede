//! `--help`, in kubedry's words.

use super::command::Command;
use crate::kubectl::client::aligned;
use crate::kubectl::{flags, help};

struct Usage {
    name: &'static str,
    operands: &'static str,
    summary: &'static str,
}

fn usages() -> impl Iterator<Item = Usage> {
    include_str!("usage.txt").lines().filter_map(|line| {
        let (name, rest) = line.split_once("; ")?;
        let (operands, summary) = rest.split_once("; ")?;
        Some(Usage { name, operands, summary })
    })
}

/// The help of a command, of a group such as `set`, or of kubectl itself for an empty name. None if there is none.
pub fn of(name: &str, command: Option<&Command>) -> Option<String> {
    let mut text = if name.is_empty() {
        "kubedry answers these commands as kubectl would, from a cluster that it models.\n".to_string()
    } else {
        let Usage { operands, summary, .. } = usages().find(|usage| usage.name == name)?;
        format!("{summary}\n\nUsage:\n  {}\n", format!("kubectl {name} {operands}").trim_end())
    };
    let mut subcommands = Vec::new();
    for usage in usages() {
        let (parent, word) = usage.name.rsplit_once(' ').unwrap_or(("", usage.name));
        if parent == name {
            subcommands.push(vec![format!("  {word}"), usage.summary.into()]);
        }
    }
    if !subcommands.is_empty() {
        text += &format!("\nCommands:\n{}", aligned(subcommands));
    }
    if let Some(command) = command {
        text += &flag_list("\nFlags:", command.flags, &|flag| command.models(flag));
    }
    Some(text + "\n`kubectl options` lists the flags that every command takes.\n")
}

/// `kubectl options`
pub fn options() -> String {
    flag_list("Every command takes these flags:", help::GLOBAL, &|_| true)
}

fn flag_list(heading: &str, table: &'static str, is_modelled: &dyn Fn(&str) -> bool) -> String {
    let mut lines = String::new();
    for (name, spelling) in flags::spellings(table) {
        lines.extend(["  ", &spelling, if is_modelled(name) { "\n" } else { " (not modelled)\n" }]);
    }
    if lines.is_empty() { lines } else { format!("{heading}\n{lines}") }
}
