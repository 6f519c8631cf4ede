//! Replays what a real control plane did.

use super::*;
use crate::recordings::{kept, named};
use crate::server::verbs::delete::namespace_finalizers;
use crate::value::{Map, equal, items_of, text_of};

pub fn replay(cases: Vec<Value>, check: fn(&Value) -> Vec<String>) {
    let failures: Vec<_> =
        cases.iter().flat_map(|case| check(case).into_iter().map(|why| format!("{}: {why}", case["name"]))).collect();
    assert!(failures.is_empty(), "{} failures in {} cases\n{}", failures.len(), cases.len(), failures.join("\n"));
}

/// What a recording keeps of the objects.
fn lifecycle(cluster: &Cluster) -> Value {
    let entry = |(key, object): (Key, &std::sync::Arc<crate::cluster::Object>)| {
        let identity = cluster.server.store.identity(key);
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
    cluster.server.store.objects().filter(|(_, object)| !object.is_ghost()).map(entry).collect::<Map>().into()
}

fn end_states(case: &Value) -> Vec<String> {
    let mut cluster = load(&text_of_all(items_of(&case["objects"])), MissingOwners::Gone).unwrap().cluster;
    let mut races = 0;
    let mut compare = |cluster: &mut Cluster, when: &str, wanted: &Value| {
        races += std::iter::from_fn(|| cluster.step()).filter(|step| step.race.is_some()).count();
        let got = lifecycle(cluster);
        (!equal(&got, wanted)).then(|| format!("{when} ({races} steps raced)\n   got {got}\n  want {wanted}"))
    };
    let mut failures = Vec::from_iter(compare(&mut cluster, "at the start", &case["start"]));
    for step in items_of(&case["steps"]) {
        let command = text_of(&step["command"]);
        let error = run(&mut cluster, command).error.map(|error| error.problem.message);
        if error.as_deref() != step["error"].as_str() {
            failures.push(format!("{command}: got {error:?}, want {}", step["error"]));
        }
        failures.extend(compare(&mut cluster, command, &step["state"]));
    }
    failures.into_iter().take(1).collect()
}

#[test]
fn named_scenarios() {
    replay(kept("deletion"), end_states);
}

#[test]
fn reported_stories() {
    replay(kept("deletion-stories"), end_states);
}

#[test]
fn particular_kinds() {
    replay(kept("deletion-kinds"), end_states);
}

#[test]
fn random_graphs() {
    replay(kept("deletion-random"), end_states);
}

#[test]
#[ignore = "replays the file that REPLAY names"]
fn fresh_recording() {
    replay(named(), end_states);
}
