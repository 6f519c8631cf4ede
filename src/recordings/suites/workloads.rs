//! What the workload controllers make of each command. `tests/oracle/suites/workloads.mjs` takes the same census.

use super::{cluster_of, demo_namespace, error_of, run_step, without_workloads};
use crate::api::{Cluster, ClusterOptions};
use crate::recordings::compare::{Agreement, each_step, same, same_text, sorted, texts};
use crate::value::edit::{get, text_at};
use crate::value::{Value, entries_of, items_of, text_of};
use serde_json::json;

const COUNTED_KINDS: [&str; 7] =
    ["Pod", "PersistentVolumeClaim", "Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "Job"];

pub fn check(case: &Value) -> Agreement {
    let options =
        ClusterOptions { workloads: true, broken_images: texts(&case["brokenImages"]), ..without_workloads() };
    let nodes = items_of(&case["nodes"]).iter().map(Value::to_string);
    let mut cluster = cluster_of([demo_namespace()].into_iter().chain(nodes), options);
    each_step(case, |step| {
        let before = counted(&cluster);
        match step["ends"].as_str() {
            Some(phase) => end_a_pod(&mut cluster, phase),
            None => same("error", error_of(&run_step(&mut cluster, step)), step["error"].as_str())?,
        }
        settle_until_a_deadline(&mut cluster);
        same("halt", cluster.halt(), None)?;
        let after = counted(&cluster);
        let census = sorted(after.iter().map(|object| census_line(object, &before)));
        same_text("census", &census.join("\n"), &sorted(texts(&step["census"])).join("\n"))?;
        match step["counts"].as_str() {
            Some(want) => same_text("status", &counts(&after), want),
            None => Ok(()),
        }
    })
}

fn counted(cluster: &Cluster) -> Vec<Value> {
    let mut objects = cluster.objects();
    objects.retain(|object| COUNTED_KINDS.contains(&text_of(&object["kind"])));
    objects
}

fn conditions(object: &Value) -> &[Value] {
    items_of(get(object, "status.conditions"))
}

fn is_ready(pod: &Value) -> bool {
    conditions(pod).iter().any(|condition| condition["type"] == "Ready" && condition["status"] == "True")
}

/// The recorder ends the first Pod that is ready.
fn end_a_pod(cluster: &mut Cluster, phase: &str) {
    let objects = cluster.objects();
    let ready = objects.iter().filter(|object| object["kind"] == "Pod" && is_ready(object));
    let Some(name) = ready.map(|pod| text_at(pod, "metadata.name")).min() else { return };
    let patch = json!({"status": {"phase": phase, "conditions": [{"type": "Ready", "status": "False"}]}});
    cluster.run(&format!("kubectl patch pod {name} -n demo --subresource=status --type=merge -p '{patch}'")).unwrap();
}

/// The recorder does not wait for a Deployment's `progressDeadlineSeconds`.
fn settle_until_a_deadline(cluster: &mut Cluster) {
    let is_overdue = |condition: &Value| condition["reason"] == "ProgressDeadlineExceeded";
    let mut ahead = cluster.clone();
    while let Some(step) = ahead.step() {
        if step.object.starts_with("Deployment ") && ahead.objects().iter().flat_map(conditions).any(is_overdue) {
            return;
        }
        cluster.step();
    }
    *cluster = ahead;
}

fn has_generated_name(object: &Value) -> bool {
    let metadata = &object["metadata"];
    if object["kind"] == "Pod" {
        return metadata["generateName"].is_string()
            && metadata["labels"]["statefulset.kubernetes.io/pod-name"].is_null();
    }
    metadata["labels"]["pod-template-hash"].as_str().is_some_and(|hash| text_of(&metadata["name"]).ends_with(hash))
}

/// One object, free of generated names.
fn census_line(object: &Value, before: &[Value]) -> String {
    let metadata = &object["metadata"];
    let is_pod = object["kind"] == "Pod";
    let is_deleting = metadata["deletionTimestamp"].is_string();
    let containers = get(object, if is_pod { "spec.containers" } else { "spec.template.spec.containers" });
    let images: Vec<_> = items_of(containers).iter().map(|container| text_of(&container["image"])).collect();
    let labels = entries_of(&metadata["labels"])
        .filter(|(key, _)| !key.ends_with("-hash") && !key.ends_with("controller-uid"))
        .map(|(key, value)| format!("{key}={}", text_of(value)));
    let owners = items_of(&metadata["ownerReferences"]).iter().map(|owner| text_of(&owner["kind"]));

    let name = if has_generated_name(object) { "*" } else { text_of(&metadata["name"]) };
    let mut line = format!("{} {name}", text_of(&object["kind"]));
    let mut add = |fact: &str, value: &str| {
        if !value.is_empty() {
            line += &format!(" {fact}:{value}");
        }
    };
    if let Some(replicas) = object["spec"]["replicas"].as_i64() {
        add("replicas", &replicas.to_string());
    }
    add("revision", text_of(&metadata["annotations"]["deployment.kubernetes.io/revision"]));
    add("images", &images.join(","));
    add("labels", &sorted(labels).join(","));
    add("owners", &sorted(owners).join(","));
    add("finalizers", &texts(&metadata["finalizers"]).join(","));
    if is_deleting {
        add("deleting", "true");
    } else if is_pod {
        add("ready", &is_ready(object).to_string());
    }
    if before.iter().all(|old| old["metadata"]["uid"] != metadata["uid"]) {
        add("new", "true");
    }
    line
}

/// The numbers and conditions in the status of the workload that the case made.
fn counts(objects: &[Value]) -> String {
    let Some(workload) = objects.iter().find(|object| object["metadata"]["name"] == "web") else {
        return String::new();
    };
    let numbers = entries_of(&workload["status"])
        .filter(|(key, value)| value.as_i64() > Some(0) && *key != "observedGeneration")
        .map(|(key, value)| format!("{key}:{value}"));
    let conditions = conditions(workload)
        .iter()
        .map(|condition| format!("{}:{}", text_of(&condition["type"]), text_of(&condition["status"])));
    sorted(numbers.chain(conditions)).join(" ")
}
