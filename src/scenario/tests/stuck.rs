//! The explanations: races, forecasts, chains and ways out.

use crate::cluster::Simulation;
use crate::cluster::controllers::Race;
use crate::cluster::tests::*;
use crate::scenario::forecasts;
use crate::scenario::stuck::{chain, describe_link, root_cause_way, ways_out};
use crate::value::Value;

const BACKUP: &[&str] = &["example.com/backup"];

fn blocked_owner() -> Simulation {
    let mut simulation = simulate(&[
        object("ConfigMap/a", &[], &[]),
        object("ConfigMap/b", &["ConfigMap/a"], &[]),
        object("Secret/c", &["ConfigMap/b"], BACKUP),
    ]);
    play(&mut simulation, "kubectl delete cm a --cascade=foreground");
    simulation
}

#[test]
fn the_chain_ends_at_the_root_cause() {
    let simulation = blocked_owner();
    let links = chain(&simulation, key_of(&simulation, "a"));
    assert_eq!(links.iter().map(|link| link.is_root_cause(false)).collect::<Vec<_>>(), [false, false, true]);
    assert!(describe_link(&simulation.store, &links[2], false).contains("the controller behind example.com"));
}

#[test]
fn a_blocked_owner_has_four_ways_out_the_safest_first() {
    let simulation = blocked_owner();
    let ways = ways_out(&simulation, key_of(&simulation, "a"));
    let markers = ["blockOwnerDeletion", "kubectl delete configmap a", "ownerReferences/0\"", "example.com/backup"];
    assert_eq!(ways.len(), markers.len());
    for (way, marker) in ways.iter().zip(markers) {
        assert!(way.commands[0].contains(marker), "{marker}: {way:?}");
    }
    assert_eq!((ways[0].leaves.len(), ways[3].leaves.len()), (2, 0));
    assert!(ways[3].skipped[0].contains("`example.com/backup` on Secret c"));
}

#[test]
fn a_namespace_is_freed_at_its_contents_before_by_force() {
    let mut simulation = simulate(&[object("Widget/w", &[], BACKUP)]);
    play(&mut simulation, "kubectl delete ns demo");
    let key = key_of(&simulation, "demo");
    assert!(root_cause_way(&simulation, key).unwrap().commands[0].starts_with("kubectl patch widget w -n demo"));
    let last = ways_out(&simulation, key).pop().unwrap();
    assert!(last.commands[0].contains("/finalize") && last.leaves == [key_of(&simulation, "w")]);
}

#[test]
fn forecasts_tell_the_policies_apart() {
    let simulation = simulate(&[
        object("ConfigMap/a", &[], &[]),
        object("Secret/b", &["ConfigMap/a"], BACKUP),
        object("Secret/unrelated", &[], &[]),
    ]);
    let counts =
        forecasts(&simulation, key_of(&simulation, "a")).map(|f| (f.removed.len(), f.left.len(), f.hanging.len()));
    assert_eq!(counts, [(1, 0, 1), (0, 0, 2), (1, 1, 0)]);
}

#[test]
fn steps_that_race_say_so() {
    let races = |objects: &[Value]| {
        let mut simulation = simulate(objects);
        simulation.run("kubectl delete cm a --cascade=foreground");
        std::iter::from_fn(|| simulation.step()).filter_map(|step| step.race).collect::<Vec<_>>()
    };
    let [a, b] = [object("ConfigMap/a", &[], &[]), object("ConfigMap/b", &["ConfigMap/a"], &[])];
    assert_eq!(races(&[a.clone(), b.clone()]), []);
    let unblocked = [object("ConfigMap/a", &[], BACKUP), object("Secret/b", &["ConfigMap/a?"], &[])];
    assert_eq!(races(&unblocked), [Race::NonBlockingReference]);
    assert_eq!(
        races(&[a, b.clone(), object("Secret/c", &["ConfigMap/a", "ConfigMap/b"], BACKUP)])[0],
        Race::SeveralOwners
    );
    assert_eq!(races(&[object("ConfigMap/a", &["ConfigMap/b"], &[]), b]), [Race::CycleGuard]);
}
