//! Stored links count steps, so the first release's steps stay as they were, in number and in order.

use super::recordings::replay;
use super::*;
use crate::recordings::kept;
use crate::value::{items_of, text_of};
use std::sync::LazyLock;

static SCENARIOS: LazyLock<Vec<Value>> =
    LazyLock::new(|| ["deletion", "deletion-stories", "deletion-random"].map(kept).concat());

/// A case has `commands` for the sample of a shop, or else the name of a recorded scenario.
fn same_steps(case: &Value) -> Vec<String> {
    // Two scenarios share a name.
    let is_meant =
        |it: &&Value| it["name"] == case["name"] && items_of(&it["steps"]).len() + 1 == items_of(&case["steps"]).len();
    let (loaded, commands) = match SCENARIOS.iter().find(is_meant) {
        Some(scenario) => (
            load(&text_of_all(items_of(&scenario["objects"])), MissingOwners::Gone),
            items_of(&scenario["steps"]).iter().map(|step| step["command"].clone()).collect(),
        ),
        None => (load(SHOP, MissingOwners::Present), items_of(&case["commands"]).to_vec()),
    };
    let mut cluster = loaded.unwrap().cluster;
    let play = |command: Option<&Value>| {
        command.map(|command| run(&mut cluster, text_of(command)));
        let steps = std::iter::from_fn(|| cluster.step());
        Value::from_iter(steps.map(|step| format!("{}: {}", step.reason.actor().name(), step.write.identity.id)))
    };
    let steps = Value::from_iter([None].into_iter().chain(commands.iter().map(Some)).map(play));
    Vec::from_iter((steps != case["steps"]).then(|| format!("\n   got {steps}\n  want {}", case["steps"])))
}

#[test]
fn the_steps_of_the_first_release() {
    replay(kept("deletion-steps"), same_steps);
}
