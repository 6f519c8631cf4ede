//! The indexes of an indexed Job.

use crate::controllers::template::{JOB_INDEX, set_label};
use crate::controllers::workload::Workload;
use crate::value::edit::{each, include, put_in, set};
use crate::value::{Value, text_of};
use serde_json::json;
use std::collections::BTreeSet;

/// The API allows an indexed Job no more Pods at once.
const MOST_INDEXES: usize = 100_000;

pub fn is_indexed(job: &Workload) -> bool {
    job.spec["completionMode"] == "Indexed"
}

pub fn pod(job: &Workload, index: i64) -> Value {
    let hostname = format!("{}-{index}", job.identity().name);
    let prefix = format!("{hostname}-");
    let name = job.pod_names(prefix.clone()).next().unwrap_or_default();
    let mut pod = job.pod(&job.spec["template"], &name);
    set(&mut pod, "metadata.generateName", prefix);
    set(&mut pod, "spec.hostname", hostname);
    set_label(&mut pod, JOB_INDEX, &index.to_string());
    put_in(&mut pod, "metadata.annotations", JOB_INDEX, index.to_string().into());
    let source = json!({"fieldRef": {"fieldPath": format!("metadata.labels['{JOB_INDEX}']")}});
    for containers in ["spec.initContainers[]", "spec.containers[]"] {
        each(&mut pod, containers, &mut |container| {
            include(container, "env", json!({"name": "JOB_COMPLETION_INDEX", "valueFrom": source}));
        });
    }
    pod
}

/// From `0-2,5`.
pub fn completed(job: &Workload) -> BTreeSet<i64> {
    let interval = |text: &str| {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        Some(first.parse::<i64>().ok()?..=last.parse().ok()?)
    };
    text_of(&job.status["completedIndexes"]).split(',').filter_map(interval).flatten().take(MOST_INDEXES).collect()
}

/// As `0-2,5`. `None` for no indexes.
pub fn intervals(indexes: &BTreeSet<i64>) -> Option<String> {
    let indexes: Vec<i64> = indexes.iter().copied().collect();
    let mut parts = Vec::new();
    for run in indexes.chunk_by(|a, b| b - a == 1) {
        match run {
            [first, _, .., last] => parts.push(format!("{first}-{last}")),
            _ => parts.extend(run.iter().map(i64::to_string)),
        }
    }
    if parts.is_empty() { None } else { Some(parts.join(",")) }
}
