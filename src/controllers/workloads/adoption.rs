//! A controller adopts the orphans that its selector matches, and releases what it no longer matches.

use super::index::{Index, ordinal};
use super::template::JOB_TRACKING;
use super::workload::{controller_of, controller_reference};
use crate::apiserver::edit::Edit;
use crate::apiserver::object::Object;
use crate::apiserver::store::{Key, Store};
use crate::controllers::action::{Action, Actor, Motive, Reason};
use crate::schema::kinds::{JOB, POD, REPLICA_SET};
use crate::server::validation::selector;

/// For a Pod, a ReplicaSet or a ControllerRevision.
pub fn plan(store: &Store, index: &Index, key: Key) -> Option<Action> {
    let object = store.get(key).filter(|_| store.stranded(key).is_none())?;
    let claim = match object.controller() {
        Some(reference) => store.find_uid(&reference.uid).and_then(|(owner, workload)| {
            let actor = claimant(store, owner, key).filter(|_| !selects(store, owner, key))?;
            let release = Edit::DropOwners(vec![workload.uid.clone()]);
            Some(Action::new(key, release, Reason::Workload(actor, owner, Motive::Releases)))
        }),
        None if object.is_terminating() => None,
        None => index.selecting(&store.identity(key).namespace, object.labels()).into_iter().find_map(|owner| {
            let actor = claimant(store, owner, key).filter(|_| selects(store, owner, key))?;
            let adopt = Edit::AddOwner(controller_reference(store.identity(owner), store.get(owner)?));
            Some(Action::new(key, adopt, Reason::Workload(actor, owner, Motive::Adopts)))
        }),
    };
    claim.or_else(|| untrack(store, key, object))
}

/// The controller of `owner`, if it looks at objects such as `dependent`.
fn claimant(store: &Store, owner: Key, dependent: Key) -> Option<Actor> {
    let workload = store.get(owner).filter(|workload| !workload.is_terminating())?;
    let actor = controller_of(&store.identity(owner).kind).filter(|_| workload.body["spec"]["selector"].is_object())?;
    let (kind, object) = (&store.identity(dependent).kind, store.get(dependent)?);
    let looks = match actor {
        Actor::DeploymentController => kind.is(REPLICA_SET),
        Actor::ReplicaSetController => kind.is(POD) && !object.is_terminating() && !object.has_ended(),
        Actor::JobController => kind.is(POD),
        _ => !kind.is(REPLICA_SET),
    };
    looks.then_some(actor)
}

fn selects(store: &Store, owner: Key, dependent: Key) -> bool {
    let (Some(workload), Some(object)) = (store.get(owner), store.get(dependent)) else { return false };
    let (owner, dependent) = (store.identity(owner), store.identity(dependent));
    let needs_ordinal = controller_of(&owner.kind) == Some(Actor::StatefulSetController) && dependent.kind.is(POD);
    selector::matches(&workload.body["spec"]["selector"], object.labels())
        && (!needs_ordinal || ordinal(&owner.name, &dependent.name).is_some())
}

/// The Job controller takes its finalizer off a Pod that no Job is going to count.
fn untrack(store: &Store, key: Key, pod: &Object) -> Option<Action> {
    let job = pod.controller().and_then(|reference| store.find_uid(&reference.uid));
    let job = job.filter(|(job, _)| store.identity(*job).kind.is(JOB));
    let is_awaited = job.is_some_and(|(_, job)| !job.is_ghost() || !pod.is_terminating());
    let reason = Reason::Workload(Actor::JobController, key, Motive::NoJobCounts);
    (pod.lifecycle.has(JOB_TRACKING) && !is_awaited)
        .then(|| Action::new(key, Edit::DropFinalizer(JOB_TRACKING), reason))
}
