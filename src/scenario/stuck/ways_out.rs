//! Which ways out there are, and in which order. Each that writes has been played on a copy of the cluster.

use super::collect::collect;
use super::holds::Hold;
use super::remedies::Remedy;
use super::trial::{Reach, Trial, Way, look_at};
use crate::cluster::{Cluster, Key};
use crate::schema::kinds::NAMESPACE;
use crate::server::verbs::delete::namespace_finalizers;

const FINALIZE: &str = "Empty `spec.finalizers` through `/finalize`";
const DELETE_API: &str = "Delete the APIService, if that API is no longer wanted";
const BY_HAND: &str = "Take its finalizers off by hand";

type Opening = (&'static str, Vec<(Key, Remedy)>);

/// The safest first, and `/finalize` last.
pub fn ways_out(cluster: &Cluster, key: Key) -> Vec<Way> {
    let start = Trial::start(cluster, key, Reach::NextLook);
    if start.is_done() {
        return waiting(cluster, key, start);
    }
    let open = |(title, moves): Opening| {
        let mut trial = start.clone();
        trial.apply(moves).then(|| {
            trial.pursue();
            trial.finish(title)
        })
    };
    let found = dead_api_ways(&start).chain(collecting(cluster, key));
    let mut ways: Vec<Way> = Vec::new();
    for way in found.chain(shortcuts(&start, key).into_iter().filter_map(open)).chain(root_cause_way(start.clone())) {
        if ways.iter().all(|other| other.commands != way.commands || other.tried != way.tried) {
            ways.insert(ways.partition_point(|other| other.risk <= way.risk), way);
        }
    }
    let has_spec_finalizers =
        start.cluster.store().get(key).is_some_and(|it| !namespace_finalizers(&it.body).is_empty());
    if cluster.store().identity(key).kind.is(NAMESPACE) && has_spec_finalizers {
        if ways.is_empty() {
            let title = "Get the controller behind its finalizer working, and wait".into();
            ways.push(Way { title, commands: vec![look_at(cluster.store(), key)], ..Way::default() });
        }
        ways.extend(open((FINALIZE, vec![(key, Remedy::Finalize)])));
    }
    if ways.is_empty() { Vec::from_iter(way_to_the_end(cluster, key)) } else { ways }
}

/// The way that removes the root causes, and those that come to light then, until the object is gone.
pub fn way_to_the_end(cluster: &Cluster, key: Key) -> Option<Way> {
    let mut trial = Trial::start(cluster, key, Reach::End);
    let title = title_for(&trial);
    trial.pursue();
    trial.is_done().then(|| trial.finish(title))
}

/// For an object that goes by itself. Whether a node is up, no paste can tell for sure.
fn waiting(cluster: &Cluster, key: Key, trial: Trial) -> Vec<Way> {
    if trial.way.tried.is_empty() {
        return vec![trial.finish("Wait: the controllers remove it by themselves")];
    }
    let title = "Only if a node is down: force the deletion";
    let forcing = way_to_the_end(cluster, key).map(|way| Way { title: title.into(), ..way });
    [trial.finish("Wait: it goes once the containers have stopped")].into_iter().chain(forcing).collect()
}

/// Nothing for a cause that only `/finalize` or a look at more objects can deal with.
fn root_cause_way(mut trial: Trial) -> Option<Way> {
    let (title, looks) = (title_for(&trial), trial.way.commands.len());
    trial.pursue();
    if trial.way.commands.len() > looks {
        return Some(trial.finish(title));
    }
    trial.look();
    (!trial.newly_held().is_empty()).then(|| trial.finish("Wait: the clean-up has not begun yet"))
}

fn title_for(trial: &Trial) -> &'static str {
    let holds = || trial.links.iter().flat_map(|link| &link.holds).filter(|hold| hold.waits_for().is_empty());
    if holds().next().is_some() && holds().all(|hold| matches!(hold, Hold::NodeDown)) {
        return "Force the Pods off the node that is down";
    }
    match trial.links.first().map(|link| &link.holds[..]).unwrap_or_default() {
        [] => "Wait: the controllers remove it by themselves",
        [Hold::Dependents(_), ..] => "Get rid of the dependents that block it",
        [Hold::Users(_), ..] => "Get rid of the Pods that use it",
        [Hold::Pods(_) | Hold::Contents(_) | Hold::Instances(_), ..] => "Get rid of what is left in it",
        [Hold::Apis(_), ..] => DELETE_API,
        [Hold::GracePeriod] => "Force the deletion",
        [Hold::Stranded(_), ..] => "Bring back what was removed by force, then finish",
        [Hold::Forgotten] => "Delete it again",
        [Hold::Unpasted(_) | Hold::NamespaceFinalizer(_), ..] => FINALIZE,
        _ => BY_HAND,
    }
}

fn dead_api_ways<'a>(start: &'a Trial) -> impl Iterator<Item = Way> + 'a {
    let way = |(title, remedy): (&str, Remedy)| {
        let dead = start.links.iter().filter(|link| link.holds.contains(&Hold::Unavailable));
        let mut trial = start.clone();
        let is_mending = remedy == Remedy::MendApi;
        let mut way =
            trial.apply(dead.map(|link| (link.key, remedy.clone())).collect()).then(|| trial.finish(title))?;
        if is_mending {
            let hint = "Its `Available` condition says what is wrong, and `spec.service` names the Service whose Pods \
                        have to run. Once they do, the namespace controller goes on by itself.";
            way.next = Some([hint].into_iter().chain(way.next.as_deref()).collect::<Vec<_>>().join(" "));
        }
        Some(way)
    };
    [("Mend the API behind the APIService", Remedy::MendApi), (DELETE_API, Remedy::DeleteApi)]
        .into_iter()
        .filter_map(way)
}

fn collecting(cluster: &Cluster, key: Key) -> Option<Way> {
    cluster.unpasted(key).map(|_| Way {
        title: "Look at what is left in it".into(),
        commands: collect(cluster, key),
        next: Some("Add the output to the objects, to see what holds each of them and how to free it.".into()),
        ..Way::default()
    })
}

/// The ways that cut the wait short, instead of ending what is waited for.
fn shortcuts(start: &Trial, key: Key) -> Vec<Opening> {
    let mut openings = Vec::new();
    for hold in start.links.first().map(|link| &link.holds[..]).unwrap_or_default() {
        let for_each_awaited = |remedy: Remedy| hold.waits_for().iter().map(|other| (*other, remedy.clone())).collect();
        match hold {
            Hold::Dependents(_) => openings.extend([
                ("Set `blockOwnerDeletion: false` on the dependents", for_each_awaited(Remedy::Unblock(key))),
                ("Delete it again, with Background", vec![(key, Remedy::DeleteAgain)]),
                ("Remove the dependents' references to it", for_each_awaited(Remedy::Disown(key))),
            ]),
            Hold::Users(_) | Hold::Instances(_) => openings.push((BY_HAND, vec![(key, Remedy::DropAllFinalizers)])),
            _ => {}
        }
    }
    openings
}
