//! What holds for any graph, cycles included.

use super::*;
use fastrand::Rng;

pub const HOLD: &str = "example.com/hold";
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

pub fn random_delete(rng: &mut Rng, objects: &[Value]) -> String {
    let target = &objects[rng.usize(..objects.len())];
    let kind = target["kind"].as_str().unwrap();
    let name = target["metadata"]["name"].as_str().unwrap();
    match rng.u8(..12) {
        0 => "kubectl delete crd widgets.example.com".into(),
        _ => format!(
            "kubectl delete {kind} {name} --cascade={}",
            ["background", "foreground", "foreground", "orphan"][rng.usize(..4)]
        ),
    }
}

/// Deletions, and now and then a removal by force. Some commands cut in before the controllers are done.
pub fn random_history(rng: &mut Rng, objects: &[Value], mut run: impl FnMut(&str, usize)) {
    for _ in 0..rng.usize(1..5) {
        let command = match rng.u8(..12) {
            0 => "kubectl replace --raw /api/v1/namespaces/demo/finalize -f emptied.json".into(),
            1 => r#"kubectl patch crd widgets.example.com --type=merge -p '{"metadata":{"finalizers":null}}'"#.into(),
            _ => random_delete(rng, objects),
        };
        run(&command, if rng.u8(..4) == 0 { rng.usize(..3) } else { usize::MAX });
    }
}

pub fn for_seeds(count: u64, check: impl Fn(&mut Rng, Vec<Value>, u64)) {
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
            let [first, second] = twins.each_mut().map(|cluster| {
                run(cluster, command);
                let taken: Vec<_> = std::iter::from_fn(|| cluster.step()).take(steps.min(500)).collect();
                taken.iter().map(|step| step.sentence(cluster.store())).collect::<Vec<_>>()
            });
            assert!(first.len() < 500 && first == second, "seed {seed}: {command}");
        });
    });
}

#[test]
fn orphan_starts_no_dependents_deletion() {
    for_seeds(300, |rng, objects, seed| {
        let mut cluster = simulate(&objects);
        cluster.settle();
        let before = names(&cluster);
        let target = format!("o{}", rng.usize(..objects.len() - 1));
        let kind = &cluster.store().identity(key_of(&cluster, &target)).kind.plural;
        let command = format!("kubectl delete {kind} {target} --cascade=orphan");
        play(&mut cluster, &command);
        for name in before.iter().filter(|name| **name != target) {
            let object = cluster.store().get(key_of(&cluster, name));
            assert!(object.is_some_and(|object| !object.is_terminating()), "seed {seed}: {name}");
        }
    });
}

#[test]
fn nothing_with_a_custom_finalizer_is_removed() {
    for_seeds(300, |rng, objects, seed| {
        let mut cluster = simulate(&objects);
        let held =
            |cluster: &Cluster| cluster.store().objects().filter(|(_, object)| object.lifecycle.has(HOLD)).count();
        let before = held(&cluster);
        for _ in 0..4 {
            run(&mut cluster, &random_delete(rng, &objects));
            cluster.settle();
        }
        assert_eq!(held(&cluster), before, "seed {seed}");
    });
}
