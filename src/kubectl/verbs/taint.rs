//! `kubectl taint`

use super::command::Command;
use crate::apiserver::Identity;
use crate::explain::drains;
use crate::kubectl::client::{Client, Unnamed};
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::schema::kinds::NODE;
use crate::server::validation::formats::names;
use crate::value::edit::{clear, set};
use crate::value::{Value, go_quote, items_of};
use serde_json::json;
use std::sync::Arc;

pub const COMMAND: Command =
    Command { name: "taint", flags: help::TAINT, not_modelled: &[], field_manager: Some("kubectl-taint"), run };

const EFFECTS: [&str; 3] = ["NoSchedule", "PreferNoSchedule", "NoExecute"];

struct Taint<'a> {
    key: &'a str,
    value: &'a str,
    /// Empty for a removal that takes every effect.
    effect: &'a str,
}

#[derive(Default)]
struct Changes<'a> {
    added: Vec<Taint<'a>>,
    removed: Vec<Taint<'a>>,
}

fn run(client: &mut Client) -> Done {
    let is_taint = |word: &String| word.contains(['=', ':']) || word.ends_with('-');
    let first_taint = client.operands.iter().position(is_taint).unwrap_or(client.operands.len());
    let words = client.operands.split_off(first_taint);
    if let Some(word) = words.iter().find(|word| !is_taint(word)) {
        return Err(Stop::usage(format!("all resources must be specified before taint changes: {word}")));
    }
    let Some(kind_word) = client.operands.first().map(|word| word.to_lowercase()) else {
        return Err(Stop::usage("one or more resources must be specified as <resource> <name>"));
    };
    if words.is_empty() {
        return Err(Stop::usage("at least one taint update is required"));
    }
    let changes = Changes::read(&words)
        .map_err(|why| Stop::refused(format!("{why}\nSee 'kubectl taint -h' for help and examples")))?;
    if !client.kinds_named(&kind_word)?.iter().all(|kind| kind.is(NODE)) {
        return Err(Stop::refused(format!("invalid resource type {kind_word}, only node types are supported")));
    }
    changes.check()?;
    match (client.arguments.is_on("all"), client.label_selector()) {
        (true, Some(_)) => return Err(Stop::usage("setting 'all' parameter with a non empty selector is prohibited")),
        (false, None) if client.operands.len() < 2 => {
            return Err(Stop::usage("at least one resource name must be specified since 'all' parameter is not set"));
        }
        (false, None) => {}
        _ => client.operands.truncate(1),
    }
    client.each_object(Unnamed::Refused, &mut |client, identity, node| taint(client, identity, &node, &changes))?;
    Ok(())
}

fn taint(client: &mut Client, identity: &Arc<Identity>, node: &Value, changes: &Changes) -> Done {
    let old = items_of(&node["spec"]["taints"]);
    let overwrites = client.arguments.is_on("overwrite");
    let present = changes.added.iter().filter(|taint| old.iter().any(|other| taint.is(other)));
    let present: Vec<&str> = present.map(|taint| taint.key).collect();
    if !overwrites && !present.is_empty() {
        return Err(Stop::refused(format!(
            "node {} already has {} taint(s) with same effect(s) and --overwrite is false",
            identity.name,
            present.join(",")
        )));
    }
    let kept = old.iter().filter(|other| !changes.added.iter().any(|taint| taint.is(other))).cloned();
    let mut taints: Vec<Value> = changes.added.iter().map(Taint::to_value).chain(kept).collect();
    for removed in &changes.removed {
        if !taints.iter().any(|other| removed.is(other)) {
            let colon = if removed.effect.is_empty() { "" } else { ":" };
            let named = format!("{}{colon}{}", removed.key, removed.effect);
            return Err(Stop::refused(format!("taint {} not found", go_quote(&named))));
        }
        taints.retain(|other| !removed.is(other));
    }
    let mut edited = node.clone();
    if taints.is_empty() {
        clear(&mut edited, "spec.taints");
    } else {
        set(&mut edited, "spec.taints", taints);
    }
    let result = client.send_edit(identity, node, edited, "")?;
    if let Some(advice) = drains::evicted_later(client.connection.server_to_explain(), &identity.name) {
        client.reply.advise(advice);
    }
    let done = match (changes.added.is_empty(), changes.removed.is_empty()) {
        _ if overwrites => "modified",
        (false, false) => "modified",
        (false, true) => "tainted",
        (true, _) => "untainted",
    };
    client.print_object(identity, result.as_ref().unwrap_or(node), done)
}

impl<'a> Changes<'a> {
    fn read(words: &'a [String]) -> Result<Self, String> {
        let mut changes = Self::default();
        for word in words {
            if let Some(text) = word.strip_suffix('-') {
                changes.removed.push(Taint::read(text)?);
                continue;
            }
            let taint = Taint::read(word)?;
            if taint.effect.is_empty() {
                return Err(format!("invalid taint spec: {word}"));
            }
            if changes.added.iter().any(|other| other.is(&taint.to_value())) {
                let Taint { key, value, effect } = taint;
                return Err(format!(
                    "duplicated taints with the same key and effect: {{{key} {value} {effect} <nil>}}"
                ));
            }
            changes.added.push(taint);
        }
        Ok(changes)
    }

    fn check(&self) -> Done {
        let both = self.removed.iter().filter(|removed| self.added.iter().any(|added| removed.is(&added.to_value())));
        let both: Vec<String> = both.map(|taint| format!("{}={}", taint.key, taint.effect)).collect();
        if both.is_empty() {
            return Ok(());
        }
        let opening = "can not both modify and remove the following taint(s) in the same command";
        Err(Stop::usage(format!("{opening}: {}", both.join(", "))))
    }
}

impl<'a> Taint<'a> {
    fn read(text: &'a str) -> Result<Self, String> {
        let invalid = format!("invalid taint spec: {text}");
        let taint = match text.split(':').collect::<Vec<_>>()[..] {
            [key] => Self { key, value: "", effect: "" },
            [_, effect] if !EFFECTS.contains(&effect) => {
                return Err(format!("invalid taint effect: {effect}, unsupported taint effect"));
            }
            [pair, effect] if pair.matches('=').count() < 2 => {
                let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
                Self { key, value, effect }
            }
            _ => return Err(invalid),
        };
        match [names::label_value(taint.value), names::qualified_name(taint.key)]
            .iter()
            .find(|faults| !faults.is_empty())
        {
            Some(faults) => Err(format!("{invalid}, {}", faults.join("; "))),
            None => Ok(taint),
        }
    }

    fn is(&self, other: &Value) -> bool {
        other["key"] == self.key && (self.effect.is_empty() || other["effect"] == self.effect)
    }

    fn to_value(&self) -> Value {
        let mut taint = json!({"effect": self.effect, "key": self.key});
        if !self.value.is_empty() {
            set(&mut taint, "value", self.value);
        }
        taint
    }
}
