//! Each write in one plain sentence, whose subject is the actor.

use crate::cluster::controllers::{CLAIM_PROTECTION, Race, Reason, VOLUME_PROTECTION};
use crate::cluster::object::{Object, Reference};
use crate::cluster::references::{Absence, Obstacle};
use crate::cluster::simulation::Step;
use crate::cluster::store::{Store, Write};
use crate::kubectl::verbs::{Effect, Request};
use crate::server::verbs::delete::{
    DeleteOptions, DeleteStrategy, FOREGROUND, ORPHAN, Policy, effective_policy, namespace_finalizers,
};
use crate::value::text_of;
use std::collections::HashSet;

const NAMED_IN_A_LIST: usize = 3;

/// `a`, `a and b`, `a, b and c`, `a, b, c and 9 more`.
pub fn listing(items: impl IntoIterator<Item = String>) -> String {
    let mut items = items.into_iter();
    let mut named: Vec<_> = items.by_ref().take(NAMED_IN_A_LIST).collect();
    named.extend(Some(items.count()).filter(|more| *more > 0).map(|more| format!("{more} more")));
    match named.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => named.concat(),
    }
}

pub fn code_listing<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    listing(names.into_iter().map(|name| format!("`{name}`")))
}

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

pub fn describe_absence(store: &Store, absence: Absence) -> String {
    match absence {
        Absence::Gone => "it is gone".into(),
        Absence::StaleUid(_) => "the uid is stale, since the object of that name has another one".into(),
        Absence::OtherName(holder) => format!("the uid is that of {}", store.label(holder)),
        Absence::OtherNamespace(holder) => format!(
            "it is in another namespace, {} (the Event `OwnerRefInvalidNamespace` reports this)",
            store.identity(holder).namespace
        ),
    }
}

pub fn describe_obstacle(reference: &Reference, obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::UnservedKind => {
            format!("{} in `{}` is an unknown kind in this cluster", reference.kind(), reference.api_version())
        }
        Obstacle::NamespacedOwner => "a cluster-scoped object cannot have a namespaced owner".into(),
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
        Race::CycleGuard => {
            "A real cluster may differ: the collector's next look at this object races with its owner's removal."
        }
        Race::CollectorFinalizerStripped => {
            "A real cluster may differ: this DELETE races with the collector, whose finalizer it strips."
        }
    }
}

/// What became of an object that was sent a DELETE.
fn fate(after: Option<&Object>) -> String {
    after.map_or("it is removed".into(), |object| format!("it is Terminating, {}", holding(object)))
}

/// What became of a terminating object that lost a finalizer.
fn still(after: Option<&Object>) -> String {
    after.map_or("it is removed".into(), |object| format!("it stays, {}", holding(object)))
}

fn holding(object: &Object) -> String {
    let in_spec = if object.body["kind"] == "Namespace" { namespace_finalizers(&object.body) } else { &[] };
    let names = object.lifecycle.finalizers.iter().map(String::as_str).chain(in_spec.iter().map(text_of));
    let finalizers = names.map(|name| format!("`{name}`"));
    let grace =
        object.lifecycle.grace.filter(|seconds| *seconds > 0).map(|seconds| format!("its {seconds} s grace period"));
    match listing(finalizers.chain(grace)) {
        holds if holds.is_empty() => "until the next write removes it".into(),
        holds => format!("held by {holds}"),
    }
}

fn lost_references(write: &Write) -> impl Iterator<Item = &Reference> {
    let kept: HashSet<&str> =
        write.after.iter().flat_map(|after| after.owners.iter()).map(|owner| &*owner.uid).collect();
    write.before.iter().flat_map(|before| before.owners.iter()).filter(move |owner| !kept.contains(&*owner.uid))
}

/// What the API server did with the requests of one command.
pub fn describe_effects(effects: &[Effect]) -> Option<String> {
    let [only] = effects else {
        let count = |test: fn(&Write) -> bool| effects.iter().filter(|effect| test(&effect.write)).count();
        let (removed, unchanged) = (count(|write| write.after.is_none()), count(Write::changes_nothing));
        let verb = match effects.first()?.request {
            Request::Delete(_) => "left Terminating",
            Request::Create => "created",
            Request::Patch(_) | Request::Finalize => "changed",
        };
        let parts = [(removed, "removed"), (effects.len() - removed - unchanged, verb), (unchanged, "unchanged")];
        let parts = parts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}"));
        return Some(format!("Handles {} objects: {}.", effects.len(), listing(parts)));
    };
    let (write, object) = (&only.write, only.write.identity.label());
    let Some(before) = &write.before else { return Some(format!("Creates {object}.")) };
    Some(match (&only.request, &write.after) {
        (Request::Delete(options), _) => describe_delete(write, before, options),
        _ if write.changes_nothing() => format!("Leaves {object} as it is: the request changes nothing."),
        (Request::Finalize, None) => {
            format!("Removes {object}, whose finalizers are gone. Whatever is still in it stays in storage.")
        }
        (_, None) => format!("Removes {object}, because its last finalizer is gone."),
        (_, Some(after)) if after.is_terminating() => {
            format!("{}; {}.", describe_update(write, before, after), still(Some(after)))
        }
        (_, Some(after)) => format!("{}.", describe_update(write, before, after)),
    })
}

fn describe_delete(write: &Write, before: &Object, options: &DeleteOptions) -> String {
    let (object, strategy) = (write.identity.label(), write.identity.strategy);
    let policy = effective_policy(strategy, &before.lifecycle, options.policy);
    match &write.after {
        None if before.lifecycle.in_grace_period() => format!("Removes {object}, because its grace period is over."),
        None if before.lifecycle.finalizers.is_empty() => {
            format!("Removes {object} at once, because no finalizer holds it.")
        }
        None => format!("Removes {object}, because Background strips {}.", code_listing(&before.lifecycle.finalizers)),
        Some(after) if write.changes_nothing() => {
            format!("Changes nothing: {object} is Terminating already, {}.", holding(after))
        }
        Some(after) if before.is_terminating() => {
            format!("Applies this DELETE to {object} anew; {}.", still(Some(after)))
        }
        Some(after)
            if options.policy.is_none() && strategy == DeleteStrategy::OrphanByDefault && policy == Policy::Orphan =>
        {
            format!(
                "Marks {object} as Terminating, {}: without a policy, this kind defaults to Orphan.",
                holding(after)
            )
        }
        Some(after) => format!("Marks {object} as Terminating, {}.", holding(after)),
    }
}

fn describe_update(write: &Write, before: &Object, after: &Object) -> String {
    let object = write.identity.label();
    let only_in =
        |a: &Object, b: &Object| code_listing(a.lifecycle.finalizers.iter().filter(|name| !b.lifecycle.has(name)));
    let (dropped, added, lost) =
        (only_in(before, after), only_in(after, before), listing(lost_references(write).map(Reference::label)));
    let edited = after.owners.iter().enumerate().find(|(index, owner)| before.owners.get(*index) != Some(owner));
    match edited {
        _ if !dropped.is_empty() => format!("Takes {dropped} off {object}"),
        _ if !added.is_empty() => format!("Puts {added} on {object}"),
        _ if !lost.is_empty() => format!("Drops the reference from {object} to {lost}"),
        Some((_, owner)) => {
            let effect = if owner.blocking { "blocks" } else { "does not block" };
            format!("Stores a reference from {object} to its owner {}, which {effect}", owner.label())
        }
        None => format!("Stores the change to {object}"),
    }
}
