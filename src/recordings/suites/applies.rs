//! kubectl's applies and other writes: all that each prints, and the whole objects with their `managedFields`.

use super::{cluster_of, definition_of, demo_namespace, error_of, run_step, without_workloads};
use crate::api::Cluster;
use crate::recordings::compare::{Agreement, each_step, in_any_order, same, same_text, same_value};
use crate::recordings::compare::{texts, without_picked_values};
use crate::value::edit::{empty_map, put, text_at};
use crate::value::{Value, entries_of};

pub fn check(case: &Value) -> Agreement {
    let mut cluster = cluster_of([demo_namespace()].into_iter().chain(definition_of(case)), without_workloads());
    let mut want = empty_map();
    each_step(case, |step| {
        let answer = run_step(&mut cluster, step);
        cluster.settle();
        same("error", error_of(&answer).map(as_recorded).map(in_any_order), step["error"].as_str().map(in_any_order))?;
        if let Ok(printed) = answer
            && let Some(output) = step["output"].as_str()
        {
            same_text("output", printed.stdout.trim(), output)?;
            same("warnings", printed.warnings, texts(&step["warnings"]))?;
        }
        for (id, object) in entries_of(&step["changed"]) {
            put(&mut want, id, without_picked_values(object));
        }
        same_value("objects", &objects_in_demo(&cluster), &want)
    })
}

/// These recordings lack the fixed paragraph that kubectl adds to a conflict. `commands/apply` has it.
fn as_recorded(error: &str) -> &str {
    error.split_once("\nPlease review the fields above").map_or(error, |(conflicts, _)| conflicts)
}

fn objects_in_demo(cluster: &Cluster) -> Value {
    let mut objects = empty_map();
    for object in cluster.objects() {
        if text_at(&object, "metadata.namespace") == "demo" {
            let id = format!("{} {}", text_at(&object, "kind"), text_at(&object, "metadata.name"));
            put(&mut objects, &id, without_picked_values(&object));
        }
    }
    objects
}
