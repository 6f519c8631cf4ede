//! What holds for any graph, cycles included.

use super::*;
use crate::explain::narration::describe_step;
use crate::scenario::lines::Order;
use crate::scenario::stuck::ways_out;
use crate::server::verbs::delete::Policy;
use crate::{Cluster, ClusterOptions};
use fastrand::Rng;

const HOLD: &str = "example.com/hold";
const KINDS: [&str; 6] = ["ConfigMap", "ConfigMap", "Secret", "Widget", "Pod", "PersistentVolumeClaim"];

fn random_graph(rng: &mut Rng) -> Vec<Value> {
    let ids: Vec<_> =
        (0..rng.usize(2..9)).map(|index| format!("{}/o{index}", KINDS[rng.usize(..KINDS.len())])).collect();
    let member = |id: &String| {
        let count = rng.usize(..3);
        let chosen = rng.choose_multiple(&ids, count);
        let owners: Vec<_> =
            chosen.iter().map(|owner| format!("{owner}{}", if rng.u8(..4) == 0 { "?" } else { "" })).collect();
        let finalizers =
            [&[][..], &[], &[], &[HOLD], &[HOLD, "example.com/other"], &["orphan"], &["foregroundDeletion", HOLD]];
        let mut value = object(id, &owners.iter().map(String::as_str).collect::<Vec<_>>(), finalizers[rng.usize(..7)]);
        if value["kind"] == "Pod" && rng.bool() {
            let volume =
                json!({"name": "v", "persistentVolumeClaim": {"claimName": format!("o{}", rng.usize(..ids.len()))}});
            value["spec"] = json!({"nodeName": "node-1", "volumes": [volume]});
        }
        if rng.u8(..20) == 0 {
            let unserved =
                json!({"apiVersion": "extensions/v1beta1", "kind": "Deployment", "name": "old", "uid": "old"});
            value["metadata"]["ownerReferences"].as_array_mut().unwrap().push(unserved);
        }
        value
    };
    let mut objects: Vec<_> = ids.iter().map(member).collect();
    objects.push(json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "demo"}}));
    objects
}

fn random_delete(rng: &mut Rng, objects: &[Value]) -> String {
    let target = &objects[rng.usize(..objects.len())];
    let (kind, name) = (target["kind"].as_str().unwrap(), target["metadata"]["name"].as_str().unwrap());
    match rng.u8(..12) {
        0 => "kubectl delete crd widgets.example.com".into(),
        _ => format!(
            "kubectl delete {kind} {name} --cascade={}",
            ["background", "foreground", "foreground", "orphan"][rng.usize(..4)]
        ),
    }
}

/// Deletions, and now and then a removal by force. Some commands cut in before the controllers are done.
fn random_history(rng: &mut Rng, objects: &[Value], mut run: impl FnMut(&str, usize)) {
    for _ in 0..rng.usize(1..5) {
        let command = match rng.u8(..12) {
            0 => "kubectl replace --raw /api/v1/namespaces/demo/finalize -f emptied.json".into(),
            1 => r#"kubectl patch crd widgets.example.com --type=merge -p '{"metadata":{"finalizers":null}}'"#.into(),
            _ => random_delete(rng, objects),
        };
        run(&command, if rng.u8(..4) == 0 { rng.usize(..3) } else { usize::MAX });
    }
}

fn for_seeds(count: u64, check: impl Fn(&mut Rng, Vec<Value>, u64)) {
    for seed in 0..count {
        let mut rng = Rng::with_seed(seed);
        let objects = random_graph(&mut rng);
        check(&mut rng, objects, seed);
    }
}

#[test]
fn settling_ends_and_repeats_itself() {
    for_seeds(300, |rng, objects, seed| {
        let mut twins = [simulate(&objects), simulate(&objects)];
        random_history(rng, &objects, |command, steps| {
            let [first, second] = twins.each_mut().map(|simulation| {
                simulation.run(command);
                let taken: Vec<_> = std::iter::from_fn(|| simulation.step()).take(steps.min(500)).collect();
                taken.iter().map(|step| describe_step(&simulation.store, step)).collect::<Vec<_>>()
            });
            assert!(first.len() < 500 && first == second, "seed {seed}: {command}");
        });
    });
}

#[test]
fn orphan_starts_no_dependents_deletion() {
    for_seeds(300, |rng, objects, seed| {
        let mut simulation = simulate(&objects);
        simulation.settle();
        let before = names(&simulation);
        let target = format!("o{}", rng.usize(..objects.len() - 1));
        let command = Order::delete(Some(Policy::Orphan)).line(&simulation.store, &[key_of(&simulation, &target)]);
        play(&mut simulation, &command);
        for name in before.iter().filter(|name| **name != target) {
            let object = simulation.store.get(key_of(&simulation, name));
            assert!(object.is_some_and(|object| !object.is_terminating()), "seed {seed}: {name}");
        }
    });
}

#[test]
fn nothing_with_a_custom_finalizer_is_removed() {
    for_seeds(300, |rng, objects, seed| {
        let mut simulation = simulate(&objects);
        let held = |simulation: &Simulation| {
            simulation.store.objects().filter(|(_, object)| object.lifecycle.has(HOLD)).count()
        };
        let before = held(&simulation);
        for _ in 0..4 {
            simulation.run(&random_delete(rng, &objects));
            simulation.settle();
        }
        assert_eq!(held(&simulation), before, "seed {seed}");
    });
}

fn id_of(object: &Value) -> String {
    let text = |value: &Value| value.as_str().map(String::from);
    let namespace = text(&object["metadata"]["namespace"]).map(|name| name + "/").unwrap_or_default();
    format!("{} {namespace}{}", text(&object["kind"]).unwrap(), text(&object["metadata"]["name"]).unwrap())
}

#[test]
fn the_commands_of_why_stuck_remove_the_object() {
    let stuck_count = std::cell::Cell::new(0);
    for_seeds(400, |rng, objects, seed| {
        let mut cluster = Cluster::new(&text_of_all(&objects), ClusterOptions::default()).unwrap();
        random_history(rng, &objects, |command, steps| {
            let _ = cluster.run(command);
            std::iter::from_fn(|| cluster.step()).take(steps).count();
        });
        for object in cluster.objects() {
            let (id, mut trial) = (id_of(&object), cluster.clone());
            let stuck = cluster.why_stuck(&id);
            assert_eq!(stuck.is_some(), object["metadata"]["deletionTimestamp"].is_string(), "seed {seed}: {id}");
            let Some(stuck) = stuck else { continue };
            stuck_count.set(stuck_count.get() + 1);
            for command in &stuck.commands {
                assert_eq!(trial.run(command).err(), None, "seed {seed}: {command}");
                trial.settle();
            }
            assert!(trial.objects().iter().all(|left| id_of(left) != id), "seed {seed}: {id} after {stuck:#?}");
        }
    });
    assert!(stuck_count.get() > 400);
}

#[test]
fn every_way_out_removes_the_object() {
    for_seeds(150, |rng, objects, seed| {
        let mut simulation = simulate(&objects);
        play(&mut simulation, "kubectl get all");
        simulation.run(&random_delete(rng, &objects));
        simulation.settle();
        for (key, _) in simulation.store.objects().filter(|(_, object)| object.is_terminating()) {
            let ways = ways_out(&simulation, key);
            assert!(!ways.is_empty() && ways.is_sorted_by_key(|way| way.risk), "seed {seed}");
            for way in ways {
                let mut trial = simulation.clone();
                way.commands.iter().for_each(|command| play(&mut trial, command));
                assert!(trial.store.get(key).is_none(), "seed {seed}: {way:#?}");
            }
        }
    });
}

#[test]
fn a_deep_chain_needs_no_deep_stack() {
    let link = |index: usize| {
        let owner = format!("ConfigMap/o{}", index.saturating_sub(1));
        object(&format!("ConfigMap/o{index}"), &[owner.as_str()][..index.min(1)], &[HOLD][..usize::from(index == 2999)])
    };
    let text = text_of_all(&(0..3000).map(link).collect::<Vec<_>>());
    let small_stack = std::thread::Builder::new().stack_size(128 * 1024);
    let work = move || {
        let mut cluster = Cluster::new(&text, ClusterOptions::default()).unwrap();
        cluster.run("kubectl delete cm o0 --cascade=foreground").unwrap();
        assert_eq!(cluster.settle(), 2999);
        let stuck = cluster.why_stuck("ConfigMap demo/o0").unwrap();
        (stuck.chain.len(), stuck.commands.len())
    };
    assert_eq!(small_stack.spawn(work).unwrap().join().unwrap(), (3000, 1));
}
