//! Replays what the real workload controllers did. `tests/oracle/suites/workloads.mjs` says what is compared.

use super::recordings::replay;
use super::*;
use crate::apiserver::edit::Edit;
use crate::cluster::{Motive, Object, Options, Reason, Request};
use crate::recordings::{kept, named};
use crate::schema::kinds::POD;
use crate::value::{entries_of, items_of, text_of};

fn sorted(mut words: Vec<String>, joint: &str) -> String {
    words.sort();
    words.join(joint)
}

fn census_line(object: &Object, is_new: bool) -> String {
    let (kind, metadata, spec) = (text_of(&object.body["kind"]), &object.body["metadata"], &object.body["spec"]);
    let (name, labels) = (text_of(&metadata["name"]), object.labels());
    let is_generated = match kind {
        "Pod" => metadata["generateName"].is_string() && labels["statefulset.kubernetes.io/pod-name"].is_null(),
        _ => labels["pod-template-hash"].as_str().is_some_and(|hash| name.ends_with(hash)),
    };
    let chosen = entries_of(labels).filter(|(key, _)| !key.ends_with("-hash") && !key.ends_with("controller-uid"));
    let containers = items_of(&if kind == "Pod" { spec } else { &spec["template"]["spec"] }["containers"]);
    let flag = |is_set: bool| if is_set { "true".into() } else { String::new() };
    let facts = [
        ("replicas", spec["replicas"].as_i64().map(|count| count.to_string()).unwrap_or_default()),
        ("revision", text_of(&object.annotations()["deployment.kubernetes.io/revision"]).into()),
        ("images", containers.iter().map(|container| text_of(&container["image"])).collect::<Vec<_>>().join(",")),
        ("labels", sorted(chosen.map(|(key, value)| format!("{key}={}", text_of(value))).collect(), ",")),
        ("owners", sorted(object.owners.iter().map(|owner| owner.kind().into()).collect(), ",")),
        ("finalizers", object.lifecycle.finalizers.join(",")),
        (
            "ready",
            if kind == "Pod" && !object.is_terminating() { object.is_ready().to_string() } else { String::new() },
        ),
        ("deleting", flag(object.is_terminating())),
        ("new", flag(is_new)),
    ];
    let said = facts.iter().filter(|(_, fact)| !fact.is_empty()).map(|(name, fact)| format!(" {name}:{fact}"));
    format!("{kind} {}{}", if is_generated { "*" } else { name }, said.collect::<String>())
}

fn census(before: &Cluster, after: &Cluster) -> String {
    let counted = after.store().objects().map(|(_, object)| object);
    let counted =
        counted.filter(|it| it.body["metadata"]["namespace"] == "demo" && it.body["kind"] != "ControllerRevision");
    sorted(counted.map(|object| census_line(object, before.store().find_uid(&object.uid).is_none())).collect(), "\n")
}

fn counts(cluster: &Cluster) -> String {
    let Some(workload) = cluster.server.store.get(key_of(cluster, "web")) else { return String::new() };
    let numbers = entries_of(&workload.body["status"])
        .filter(|(key, value)| value.as_i64() > Some(0) && *key != "observedGeneration");
    let conditions =
        workload.conditions().iter().map(|it| format!("{}:{}", text_of(&it["type"]), text_of(&it["status"])));
    sorted(numbers.map(|(key, value)| format!("{key}:{value}")).chain(conditions).collect(), " ")
}

fn end_a_pod(cluster: &mut Cluster, phase: &str) {
    let Some((key, _)) = cluster
        .store()
        .all_of(POD)
        .filter(|(_, pod)| pod.is_ready())
        .min_by_key(|(key, _)| cluster.store().label(*key))
    else {
        return;
    };
    let status = Edit::Status(json!({"phase": phase, "conditions": [{"type": "Ready", "status": "False"}]}));
    cluster.request(&Request::new(cluster.server.store.identity(key).clone(), status.into())).result.unwrap();
}

fn censuses(case: &Value) -> Vec<String> {
    let namespace = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "demo"}});
    let broken_images = items_of(&case["brokenImages"]).iter().map(|image| text_of(image).into()).collect();
    let options = Options { missing_owners: MissingOwners::Gone, workloads: true, broken_images, ..Options::default() };
    let mut cluster = load(&text_of_all(&[&[namespace], items_of(&case["nodes"])].concat()), options).unwrap().cluster;
    let check = |step: &Value| {
        let (before, command) = (cluster.clone(), text_of(&step["command"]));
        let error = match (step["ends"].as_str(), step["stdin"].as_str()) {
            (Some(phase), _) => {
                end_a_pod(&mut cluster, phase);
                None
            }
            (_, Some(stdin)) => run(&mut cluster, &format!("{command} <<'EOF'\n{stdin}\nEOF")).error,
            _ => run(&mut cluster, command).error,
        };
        if error.is_some() != step["error"].is_string() {
            return Some(format!("{command}: got {error:?}, want {}", step["error"]));
        }
        // The recorder does not wait for a Deployment's deadline.
        let mut ahead = cluster.clone();
        while ahead.step().is_some_and(|step| !matches!(step.reason, Reason::Workload(_, _, Motive::Deadline(_)))) {
            cluster.step();
        }
        let lines = items_of(&step["census"]).iter().map(|line| text_of(line).into());
        let wanted = format!("{}\n{}", sorted(lines.collect(), "\n"), text_of(&step["counts"]));
        let got = format!(
            "{}\n{}",
            census(&before, &cluster),
            step.get("counts").map_or(String::new(), |_| counts(&cluster))
        );
        let halt = cluster.halt();
        (got != wanted || halt.is_some()).then(|| format!("{command} {halt:?}\n--- got\n{got}\n--- want\n{wanted}"))
    };
    Vec::from_iter(items_of(&case["steps"]).iter().find_map(check))
}

#[test]
fn random_rollouts() {
    replay(kept("rollouts"), censuses);
}

#[test]
fn reported_stories() {
    replay(kept("rollout-stories"), censuses);
}

#[test]
fn jobs_daemon_sets_and_statuses() {
    replay(kept("workloads"), censuses);
}

#[test]
#[ignore = "replays the file that REPLAY names"]
fn fresh_recording() {
    replay(named(), censuses);
}
