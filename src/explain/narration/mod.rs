//! Each write in one plain sentence, whose subject is the actor.

mod requests;
mod words;
mod workloads;

pub use crate::cluster::references::describe_obstacle;
pub use requests::describe_writes;
pub use workloads::describe_halt;

use crate::cluster::controllers::{CLAIM_PROTECTION, VOLUME_PROTECTION};
use crate::cluster::references::{Absence, describe_absence};
use crate::cluster::{Race, Reason, Reference, Step, Store, Write};
use crate::server::verbs::delete::{FOREGROUND, ORPHAN, Policy};
use words::{fate, listing, lost_references, still};

/// `store` is any state of the simulation from the step on.
pub fn describe_step(store: &Store, step: &Step) -> String {
    let Write { identity, before, after, .. } = &step.write;
    let (object, label) = (identity.label(), |key| store.label(key));
    let references = before.as_ref().map_or(&[][..], |object| &object.owners);
    let deletes = |why: String| {
        let policy =
            step.policy.filter(|policy| *policy != Policy::Background).map(|policy| format!(" with {}", policy.name()));
        format!("Deletes {object}{}, {why}; {}.", policy.unwrap_or_default(), fate(after.as_deref()))
    };
    let releases = |finalizer: &str, why: &str| {
        format!("Takes `{finalizer}` off {object}, because {why}; {}.", still(after.as_deref()))
    };
    match step.reason {
        Reason::Ownerless(absence) => deletes(ownerless(store, references, absence)),
        Reason::OwnerWaits(owner) => deletes(format!("because its owner {} is in Foreground deletion", label(owner))),
        Reason::OtherOwnerRemains(keeper) => {
            let lost = lost_references(&step.write).map(Reference::label);
            format!(
                "Keeps {object}, because {} still owns it, and drops its reference to {}.",
                label(keeper),
                listing(lost)
            )
        }
        Reason::NothingBlocks => releases(FOREGROUND, "no dependent blocks it"),
        Reason::CycleGuard(dependent) => format!(
            "Makes the references of {object} non-blocking, because its dependent {} is in a Foreground deletion too \
             and they might form a cycle.",
            label(dependent)
        ),
        Reason::OwnerOrphans(owner) => {
            format!("Orphans {object}: it loses its reference to {}, and stays.", label(owner))
        }
        Reason::AllOrphaned => releases(ORPHAN, "no dependent refers to it any more"),
        Reason::PodsGoFirst => {
            deletes(format!("because namespace {} is terminating and Pods go first", identity.namespace))
        }
        Reason::NamespaceEmpties => deletes(format!("because namespace {} is terminating", identity.namespace)),
        Reason::PodsRemain => format!(
            "Waits for the Pods in {object} and deletes nothing else, though its conditions say that all is gone."
        ),
        Reason::ContentRemains => format!("Lists what is left in {object} in its conditions, and waits."),
        Reason::ContentGone => format!("Notes in the conditions of {object} that all its content is gone."),
        Reason::DiscoveryFails => format!(
            "Notes in the conditions of {object} that an API does not answer, and waits: it cannot tell what is left."
        ),
        Reason::ServiceGone => deletes("because the Service of that name was removed".into()),
        Reason::Workload(_, workload, motive) => workloads::describe(store, &step.write, workload, motive),
        Reason::NamespaceEmpty => releases("kubernetes", "it is empty"),
        Reason::ClaimUnused => releases(CLAIM_PROTECTION, "no Pod on a node uses it"),
        Reason::VolumeUnbound => releases(VOLUME_PROTECTION, "it is not bound"),
        Reason::ClaimUnprotected => format!("Puts `{CLAIM_PROTECTION}` on {object}, as on every live claim."),
        Reason::VolumeUnprotected => format!("Puts `{VOLUME_PROTECTION}` on {object}, as on every live volume."),
        Reason::CleanupStarts => format!("Notes on {object} that the deletion of its instances is in progress."),
        Reason::DefinitionGoes => deletes("because its definition is being deleted".into()),
        Reason::InstancesGone => releases(crate::server::verbs::delete::CRD_CLEANUP, "it has no instances left"),
    }
}

fn ownerless(store: &Store, references: &[Reference], absence: Absence) -> String {
    let owners = listing(references.iter().map(Reference::label));
    match (references.len(), absence) {
        (1, Absence::Gone) => format!("because its owner {owners} is gone"),
        (1, _) => format!("because its owner {owners} counts as gone: {}", describe_absence(store, absence)),
        _ => format!("because its owners {owners} are gone"),
    }
}

pub fn describe_race(race: Race) -> &'static str {
    match race {
        Race::NonBlockingReference => {
            "A real cluster may differ: this reference does not block, so the owner can win the race and stop waiting."
        }
        Race::SeveralOwners => {
            "A real cluster may differ: its owners race to go, and it can lose a reference to one before it is deleted."
        }
        Race::NotRun => {
            "A real cluster may differ: kubedry does not act on this Job's deadline, time to live, or failure and \
             success policies."
        }
        Race::CycleGuard => {
            "A real cluster may differ: the collector's next look at this object races with its owner's removal."
        }
        Race::CollectorFinalizerStripped => {
            "A real cluster may differ: this DELETE races with the collector, whose finalizer it strips."
        }
    }
}
