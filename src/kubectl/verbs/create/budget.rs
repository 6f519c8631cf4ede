//! `kubectl create poddisruptionbudget`

use crate::apiserver::selector::LabelSelector;
use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::kubectl::verbs::generator;
use serde_json::json;

pub const COMMAND: Command = Command {
    name: "create poddisruptionbudget",
    flags: help::CREATE_PODDISRUPTIONBUDGET,
    not_modelled: &[],
    field_manager: Some("kubectl-create"),
    run,
};

fn run(client: &mut Client) -> Done {
    let name = generator::name(client)?;
    let flags = &client.arguments;
    let selector = flags.text("selector").ok_or_else(|| Stop::usage("a selector must be specified"))?;
    let (flag, field, amount) = match (flags.text("min-available"), flags.text("max-unavailable")) {
        (Some(amount), None) => ("min-available", "minAvailable", amount),
        (None, Some(amount)) => ("max-unavailable", "maxUnavailable", amount),
        (None, None) => return Err(Stop::usage("one of min-available or max-unavailable must be specified")),
        (Some(_), Some(_)) => return Err(Stop::usage("min-available and max-unavailable cannot be both specified")),
    };
    let digits = amount.strip_suffix('%').unwrap_or(amount);
    if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return Err(Stop::usage(format!("invalid format specified for {flag}")));
    }
    let selector = LabelSelector::written(selector).map_err(Stop::usage)?;
    let budget = json!({
        "apiVersion": "policy/v1",
        "kind": "PodDisruptionBudget",
        "metadata": {"name": name},
        "spec": {field: generator::int_or_string(amount), "selector": selector},
    });
    generator::create(client, budget, Some("failed to create poddisruptionbudgets: "))
}
