mod applies;
mod commands;
mod transcripts;

use super::{Input, Reply, run};
use crate::cluster::{Cluster, MissingOwners, load};
use crate::value::{Value, text_of};

fn cluster_of(objects: &str) -> Cluster {
    load(objects, MissingOwners::Gone).unwrap().cluster
}

fn send(cluster: &mut Cluster, line: &str) -> Reply {
    run(cluster, line, Input::default())
}

/// Fails with the first disagreement of each case.
fn replay(cases: Vec<Value>, check: fn(&Value) -> Result<(), String>) {
    let failure = |case: &Value| Some(format!("{}: {}", text_of(&case["name"]), check(case).err()?));
    let failures: Vec<_> = cases.iter().filter_map(failure).collect();
    let shown = failures[..failures.len().min(20)].join("\n");
    assert!(failures.is_empty(), "{shown}\n{} of {} cases fail", failures.len(), cases.len());
}
