//! Replays what a real control plane did.

use super::*;
use crate::server::verbs::delete::namespace_finalizers;
use crate::value::{Map, equal, items_of, text_of};

fn cases(file: &str) -> Vec<Value> {
    let text =
        std::fs::read_to_string(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recordings").join(file));
    text.unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn replay(file: &str, check: fn(&Value) -> Vec<String>) {
    let cases = cases(file);
    let failures: Vec<_> =
        cases.iter().flat_map(|case| check(case).into_iter().map(|why| format!("{}: {why}", case["name"]))).collect();
    assert!(!cases.is_empty() && failures.is_empty(), "{}", failures.join("\n"));
}

/// What a recording keeps of the objects.
fn lifecycle(simulation: &Cluster) -> Value {
    let entry = |(key, object): (Key, &std::sync::Arc<crate::cluster::Object>)| {
        let identity = simulation.store.identity(key);
        let in_spec = identity.kind.name == "Namespace" && object.is_terminating();
        let fields = [
            ("deleting", object.is_terminating().then_some(true).into()),
            ("finalizers", json!(object.lifecycle.finalizers)),
            ("specFinalizers", if in_spec { json!(namespace_finalizers(&object.body)) } else { Value::Null }),
            ("owners", object.owners.iter().map(|owner| &*owner.uid).collect()),
        ];
        let filled = fields.into_iter().filter(|(_, value)| !value.is_null() && *value != json!([]));
        (identity.id.clone(), filled.map(|(name, value)| (name.to_string(), value)).collect::<Map>().into())
    };
    simulation.store.objects().filter(|(_, object)| !object.is_ghost()).map(entry).collect::<Map>().into()
}

fn end_states(case: &Value) -> Vec<String> {
    let mut simulation = load(&text_of_all(items_of(&case["objects"])), MissingOwners::Gone).unwrap().simulation;
    let mut races = 0;
    let mut compare = |simulation: &mut Cluster, when: &str, wanted: &Value| {
        races += std::iter::from_fn(|| simulation.step()).filter(|step| step.race.is_some()).count();
        let got = lifecycle(simulation);
        (!equal(&got, wanted)).then(|| format!("{when} ({races} steps raced)\n   got {got}\n  want {wanted}"))
    };
    let mut failures = Vec::from_iter(compare(&mut simulation, "at the start", &case["start"]));
    for step in items_of(&case["steps"]) {
        let command = text_of(&step["command"]);
        let error = simulation.run(command).error.map(|problem| problem.message);
        if error.as_deref() != step["error"].as_str() {
            failures.push(format!("{command}: got {error:?}, want {}", step["error"]));
        }
        failures.extend(compare(&mut simulation, command, &step["state"]));
    }
    failures.into_iter().take(1).collect()
}

/// `*` in the pattern stands for any text within a line.
fn matches(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == text };
    text.strip_prefix(start).is_some_and(|text| {
        let line = text.find('\n').unwrap_or(text.len());
        (0..=line).filter_map(|skipped| text.get(skipped..)).any(|text| matches(rest, text))
    })
}

fn with_uids(simulation: &mut Cluster, command: &str) -> String {
    let Some((before, rest)) = command.split_once("uid(") else { return command.into() };
    let (object, after) = rest.split_once(')').unwrap();
    let uid = simulation.run(&format!("kubectl get {object} -n demo -o 'jsonpath={{.metadata.uid}}'")).output;
    format!("{before}{uid}{}", with_uids(simulation, after))
}

fn terminal_output(case: &Value) -> Vec<String> {
    let mut simulation = load("", MissingOwners::Gone).unwrap().simulation;
    let check = |step: &Value| {
        let command = with_uids(&mut simulation, text_of(&step["command"]));
        let reply = simulation.run(&command);
        simulation.settle();
        let printed =
            reply.output + &reply.error.as_ref().map(|error| format!("{}\n", error.message)).unwrap_or_default();
        let wanted = text_of(&step["output"]);
        let agrees = matches(wanted, &printed) && step["ok"] == reply.error.is_none();
        (!agrees).then(|| format!("{command}\n--- got\n{printed}--- want\n{wanted}"))
    };
    items_of(&case["steps"]).iter().filter_map(check).collect()
}

#[test]
fn named_scenarios() {
    replay("deletion.jsonl", end_states);
}

#[test]
fn reported_stories() {
    replay("deletion-stories.jsonl", end_states);
}

#[test]
fn random_graphs() {
    replay("deletion-random.jsonl", end_states);
}

#[test]
fn transcripts() {
    replay("transcripts.jsonl", terminal_output);
}

#[test]
#[ignore = "replays the file that RECORDING names"]
fn fresh_recording() {
    replay(&std::env::var("RECORDING").unwrap(), end_states);
}
