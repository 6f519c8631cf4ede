//! Which ways out there are, and in which order. Each that writes has been played on a copy of the cluster.

use super::collect::collect;
use super::guards::Guard;
use super::holds::Hold;
use super::remedies::{Move, Remedy};
use super::trial::{Reach, Trial, Way, look_at};
use crate::apiserver::Key;
use crate::cluster::Cluster;
use crate::scenario::lines::Operation;
use crate::schema::kinds::NAMESPACE;
use crate::server::verbs::delete::namespace_finalizers;

const FINALIZE: &str = "Empty `spec.finalizers` through `/finalize`";
const DELETE_API: &str = "Delete the APIService, if that API is no longer wanted";
const BY_HAND: &str = "Take its finalizers off by hand";

/// The first moves of a way that cuts the wait short, instead of ending what is waited for.
struct Shortcut {
    title: &'static str,
    moves: Vec<Move>,
}

/// The safest first, and `/finalize` last.
pub fn ways_out(cluster: &Cluster, key: Key) -> Vec<Way> {
    let start = Trial::start(cluster, key, Reach::NextLook);
    if start.is_done() {
        return waiting(cluster, key, start);
    }
    let mut candidates = Vec::new();
    candidates.extend(mending_dead_apis(&start));
    candidates.extend(on_dead_apis(&start, DELETE_API, Remedy::DeleteApi));
    candidates.extend(mending_webhook(&start));
    candidates.extend(deleting_webhooks(&start));
    candidates.extend(collecting(cluster, key));
    candidates.extend(shortcuts(&start, key).into_iter().filter_map(|shortcut| follow(&start, shortcut)));
    candidates.extend(root_cause_way(start.clone()));
    let mut ways: Vec<Way> = Vec::new();
    for way in candidates {
        if ways.iter().all(|other| other.commands != way.commands || other.tried != way.tried) {
            ways.insert(ways.partition_point(|other| other.risk <= way.risk), way);
        }
    }
    let has_spec_finalizers =
        start.cluster.store().get(key).is_some_and(|object| !namespace_finalizers(&object.body).is_empty());
    if cluster.store().identity(key).kind.is(NAMESPACE) && has_spec_finalizers {
        if ways.is_empty() {
            let title = "Get the controller behind its finalizer working, and wait".into();
            ways.push(Way { title, commands: vec![look_at(cluster.store(), key)], ..Way::default() });
        }
        ways.extend(follow(&start, Shortcut { title: FINALIZE, moves: vec![Remedy::Finalize.on(key)] }));
    }
    if ways.is_empty() { Vec::from_iter(way_to_the_end(cluster, key)) } else { ways }
}

/// None if the shortcut's moves write nothing.
fn follow(start: &Trial, shortcut: Shortcut) -> Option<Way> {
    let mut trial = start.clone();
    if !trial.apply(shortcut.moves) {
        return None;
    }
    trial.pursue();
    Some(trial.finish(shortcut.title))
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
    let mut ways = vec![trial.finish("Wait: it goes once the containers have stopped")];
    if let Some(way) = way_to_the_end(cluster, key) {
        ways.push(Way { title: "Only if a node is down: force the deletion".into(), ..way });
    }
    ways
}

/// Nothing for a cause that only `/finalize` or a look at more objects can deal with.
fn root_cause_way(mut trial: Trial) -> Option<Way> {
    let title = title_for(&trial);
    let looks = trial.way.commands.len();
    trial.pursue();
    if trial.way.commands.len() > looks {
        return Some(trial.finish(title));
    }
    trial.look();
    if trial.newly_held().is_empty() {
        return None;
    }
    Some(trial.finish("Wait: the clean-up has not begun yet"))
}

fn title_for(trial: &Trial) -> &'static str {
    let holds = || trial.links.iter().flat_map(|link| &link.holds).filter(|hold| hold.waits_for().is_empty());
    if holds().next().is_some() && holds().all(|hold| matches!(hold, Hold::NodeDown)) {
        return "Force the Pods off the node that is down";
    }
    if guards(trial).next().is_some() {
        return "Let writes get past the webhook, then finish";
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

fn on_dead_apis(start: &Trial, title: &str, remedy: Remedy) -> Option<Way> {
    let dead = start.links.iter().filter(|link| link.holds.contains(&Hold::Unavailable));
    let mut trial = start.clone();
    if !trial.apply(dead.map(|link| remedy.clone().on(link.key)).collect()) {
        return None;
    }
    Some(trial.finish(title))
}

fn mending_dead_apis(start: &Trial) -> Option<Way> {
    let way = on_dead_apis(start, "Mend the API behind the APIService", Remedy::MendApi)?;
    let hint = "Its `Available` condition says what is wrong, and `spec.service` names the Service whose Pods have to \
                run. Once they do, the namespace controller goes on by itself.";
    let next = match &way.next {
        Some(then) => format!("{hint} {then}"),
        None => hint.into(),
    };
    Some(Way { next: Some(next), ..way })
}

fn guards<'a>(trial: &'a Trial) -> impl Iterator<Item = &'a Guard> {
    trial.links.iter().flat_map(|link| &link.holds).filter_map(|hold| match hold {
        Hold::Webhook(guard) => Some(guard),
        _ => None,
    })
}

fn mending_webhook(start: &Trial) -> Option<Way> {
    let guard = guards(start).next()?;
    let next = format!(
        "Install again what served the Service {}. It is often the operator that also takes the finalizers off, and \
         then nothing is skipped.",
        guard.service
    );
    Some(Way {
        title: "Bring the webhook back".into(),
        commands: vec![Operation::get().line(start.cluster.store(), &[guard.configuration]) + " -o yaml"],
        next: Some(next),
        ..Way::default()
    })
}

fn deleting_webhooks(start: &Trial) -> Option<Way> {
    let moves = guards(start).map(|guard| Remedy::DeleteWebhooks.on(guard.configuration)).collect();
    follow(start, Shortcut { title: "Delete the webhook's configuration, if it is a leftover, then finish", moves })
}

fn collecting(cluster: &Cluster, key: Key) -> Option<Way> {
    cluster.unpasted(key).map(|_| Way {
        title: "Look at what is left in it".into(),
        commands: collect(cluster, key),
        next: Some("Add the output to the objects, to see what holds each of them and how to free it.".into()),
        ..Way::default()
    })
}

fn shortcuts(start: &Trial, key: Key) -> Vec<Shortcut> {
    let Some(link) = start.links.first() else { return Vec::new() };
    let mut shortcuts = Vec::new();
    for hold in &link.holds {
        match hold {
            Hold::Dependents(dependents) => {
                let on_each = |remedy: Remedy| dependents.iter().map(|other| remedy.clone().on(*other)).collect();
                shortcuts.extend([
                    Shortcut {
                        title: "Set `blockOwnerDeletion: false` on the dependents",
                        moves: on_each(Remedy::Unblock(key)),
                    },
                    Shortcut { title: "Delete it again, with Background", moves: vec![Remedy::DeleteAgain.on(key)] },
                    Shortcut { title: "Remove the dependents' references to it", moves: on_each(Remedy::Disown(key)) },
                ]);
            }
            Hold::Users(_) | Hold::Instances(_) => {
                shortcuts.push(Shortcut { title: BY_HAND, moves: vec![Remedy::DropAllFinalizers.on(key)] });
            }
            _ => {}
        }
    }
    shortcuts
}
