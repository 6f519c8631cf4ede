//! What holds for the ways out of any graph, cycles included.

use crate::api::{Cluster, ClusterOptions};
use crate::cluster::tests::properties::{HOLD, for_seeds, random_delete, random_history};
use crate::cluster::tests::{object, play, simulate, text_of_all};
use crate::kubectl::{self, Input};
use crate::scenario::stuck::ways_out;
use crate::value::Value;
use std::cell::Cell;

fn id_of(object: &Value) -> String {
    let text = |value: &Value| value.as_str().map(String::from);
    let namespace = text(&object["metadata"]["namespace"]).map(|name| name + "/").unwrap_or_default();
    format!("{} {namespace}{}", text(&object["kind"]).unwrap(), text(&object["metadata"]["name"]).unwrap())
}

#[test]
fn the_commands_of_why_stuck_remove_the_object() {
    let stuck_count = Cell::new(0);
    for_seeds(150, |rng, objects, seed| {
        let mut cluster =
            Cluster::new(&text_of_all(&objects), ClusterOptions { workloads: false, ..ClusterOptions::default() })
                .unwrap();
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
            assert!(!stuck.ways.is_empty(), "seed {seed}: {id}");
            for command in &stuck.commands {
                assert_eq!(trial.run(command).err(), None, "seed {seed}: {command}");
                trial.settle();
            }
            assert!(trial.objects().iter().all(|left| id_of(left) != id), "seed {seed}: {id} after {stuck:#?}");
        }
    });
    assert!(stuck_count.get() > 150);
}

#[test]
fn a_way_out_removes_the_object_or_says_what_comes_next() {
    let (removing, stopping) = (Cell::new(0), Cell::new(0));
    for_seeds(150, |rng, objects, seed| {
        let mut cluster = simulate(&objects);
        cluster.settle();
        kubectl::run(&mut cluster, &random_delete(rng, &objects), Input::default());
        cluster.settle();
        for (key, _) in cluster.store().objects().filter(|(_, object)| object.is_terminating()) {
            let ways = ways_out(&cluster, key);
            assert!(!ways.is_empty() && ways.is_sorted_by_key(|way| way.risk), "seed {seed}: {ways:#?}");
            assert!(ways[0].commands.iter().all(|line| !line.contains("/finalize ")), "seed {seed}");
            for way in ways {
                let mut trial = cluster.clone();
                way.tried.iter().for_each(|command| play(&mut trial, command));
                assert_eq!(trial.store().get(key).is_some(), way.next.is_some(), "seed {seed}: {way:#?}");
                let counter = if way.next.is_some() { &stopping } else { &removing };
                counter.set(counter.get() + 1);
            }
        }
    });
    assert!(removing.get() > 100 && stopping.get() > 0, "{removing:?} {stopping:?}");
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
