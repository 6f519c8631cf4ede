//! What a pattern sees of the Delete view.

use super::values::{map, without_bookkeeping};
use crate::apiserver::Key;
use crate::page::delete;
use crate::report::{Subresource, distinct};
use crate::scenario::History;
use crate::schema::kinds::POD;
use crate::share::Params;
use crate::value::{Map, Value, edit, items_of};
use std::collections::HashSet;

pub fn deleted(params: &Params) -> Option<Value> {
    let history = History::new(&delete::load(params).ok()?.cluster, &delete::scripts(params));
    let store = history.end();
    let steps = 1..=history.last_step();
    let given: Vec<_> =
        store.objects().filter(|(_, object)| object.is_given()).map(|(key, object)| (key, object.value())).collect();
    let name = |key: Key| store.identity(key).name.as_str();
    let writes = steps.clone().flat_map(|step| history.writes(step));
    let removals =
        writes.filter(|it| it.after.is_none() && it.before.as_ref().is_some_and(|object| !object.is_ghost()));
    let actors = distinct(history.controller_steps(steps).map(|step| step.actor.name.into()));
    let played = || history.commands().iter().map(|command| &command.execution);
    let output = played()
        .flat_map(|it| [it.reply.output.as_str(), it.reply.error.as_ref().map_or("", |it| &it.problem.message), "\n"]);
    let pods = given.iter().filter(|(key, _)| store.identity(*key).kind.is(POD));
    Some(map(vec![
        // Looking, and a slip that changed nothing, do not count against a task.
        ("commands", played().filter(|it| it.reply.wrote()).map(|it| it.typed.as_str()).collect()),
        ("output", output.collect::<String>().into()),
        ("left", given.len().into()),
        ("objects", map(given.iter().map(|(key, object)| (name(*key), standing(object))).collect())),
        ("pods", pods.map(|(key, pod)| running(pod, store.get(*key).is_some_and(|pod| pod.is_ready()))).collect()),
        ("removed", removals.map(|write| name(write.key)).collect()),
        ("actors", actors.into()),
        ("stored", stored(&history)),
    ]))
}

/// By id, each object that was there at the start or that a command wrote, as far as a command decides it.
fn stored(history: &History) -> Value {
    let store = history.end();
    let executions = || history.commands().iter().map(|command| &command.execution);
    let written: HashSet<Key> =
        executions().flat_map(|execution| execution.own_writes()).map(|write| write.key).collect();
    let requests = executions().flat_map(|execution| &execution.reply.writes);
    let status_requests = requests.filter(|request| request.subresource == Some(Subresource::Status));
    let with_own_status: HashSet<&str> = status_requests.map(|request| request.identity.id.as_str()).collect();
    let mut stored = Map::new();
    for (key, object) in store.objects().filter(|(_, object)| !object.is_ghost()) {
        if history.object(key, 0).is_none() && !written.contains(&key) {
            continue;
        }
        let id = &store.identity(key).id;
        let mut value = without_bookkeeping(object.value());
        if !with_own_status.contains(id.as_str()) {
            edit::clear(&mut value, "status");
        }
        stored.insert(id.clone(), value);
    }
    stored.into()
}

fn running(pod: &Value, is_ready: bool) -> Value {
    let metadata = &pod["metadata"];
    map(vec![
        ("name", metadata["name"].clone()),
        ("image", pod["spec"]["containers"][0]["image"].clone()),
        ("ready", is_ready.into()),
        ("owner", metadata["ownerReferences"][0]["name"].clone()),
        ("terminating", metadata.get("deletionTimestamp").is_some().into()),
    ])
}

fn standing(object: &Value) -> Value {
    let (metadata, owners) = (&object["metadata"], items_of(&object["metadata"]["ownerReferences"]));
    map(vec![
        ("terminating", metadata.get("deletionTimestamp").is_some().into()),
        ("finalizers", items_of(&metadata["finalizers"]).into()),
        ("owners", owners.iter().map(|owner| owner["name"].clone()).collect()),
        ("blocks", owners.iter().any(|owner| owner["blockOwnerDeletion"] == true).into()),
        ("replicas", object["spec"]["replicas"].clone()),
        ("ready", object["status"]["readyReplicas"].as_u64().unwrap_or(0).into()),
        ("status", object["status"].clone()),
    ])
}
