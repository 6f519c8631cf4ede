//! What the controllers leave of a set of objects, at the start and after each command.

use super::{cluster_of, error_of, run_step, without_workloads};
use crate::api::Cluster;
use crate::recordings::compare::{Agreement, each_step, same, same_value};
use crate::value::edit::{empty_map, put};
use crate::value::{Value, items_of, text_of};

pub fn check(case: &Value) -> Agreement {
    let mut cluster = cluster_of(items_of(&case["objects"]).iter().map(Value::to_string), without_workloads());
    cluster.settle();
    same_value("start", &state(&cluster), &case["start"])?;
    each_step(case, |step| {
        same("error", error_of(&run_step(&mut cluster, step)), step["error"].as_str())?;
        cluster.settle();
        same_value("state", &state(&cluster), &step["state"])
    })
}

fn state(cluster: &Cluster) -> Value {
    cluster.objects().iter().map(|object| (id_of(object), lifecycle(object))).collect()
}

fn id_of(object: &Value) -> String {
    let kind = text_of(&object["kind"]);
    let name = text_of(&object["metadata"]["name"]);
    match object["metadata"]["namespace"].as_str() {
        Some(namespace) => format!("{kind} {namespace}/{name}"),
        None => format!("{kind} {name}"),
    }
}

/// What a recording keeps of an object.
fn lifecycle(object: &Value) -> Value {
    let metadata = &object["metadata"];
    let owners = items_of(&metadata["ownerReferences"]).iter().map(|owner| owner["uid"].clone());
    let mut lists = vec![("finalizers", metadata["finalizers"].clone()), ("owners", owners.collect())];
    let mut facts = empty_map();
    if metadata["deletionTimestamp"].is_string() {
        put(&mut facts, "deleting", true.into());
        if object["kind"] == "Namespace" {
            lists.push(("specFinalizers", object["spec"]["finalizers"].clone()));
        }
    }
    for (name, list) in lists {
        if !items_of(&list).is_empty() {
            put(&mut facts, name, list);
        }
    }
    facts
}
