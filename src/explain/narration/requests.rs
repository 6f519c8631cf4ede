//! The writes that a command makes.

use super::words::{code_listing, holding, listing, lost_references, still};
use crate::cluster::{Effect, Object, Reference, Verb, Write};
use crate::server::verbs::delete::{DeleteOptions, DeleteStrategy, Policy, effective_policy};

/// What the API server did with the requests of one command.
pub fn describe_writes(effects: &[Effect]) -> Option<String> {
    let [only] = effects else {
        let count = |test: fn(&Write) -> bool| effects.iter().filter(|effect| test(&effect.write)).count();
        let (removed, unchanged) = (count(|write| write.after.is_none()), count(Write::changes_nothing));
        let created = count(|write| write.before.is_none());
        let verb = if matches!(effects.first()?.verb, Verb::Delete(_)) { "left Terminating" } else { "changed" };
        let parts = [
            (removed, "removed"),
            (created, "created"),
            (effects.len().saturating_sub(removed + created + unchanged), verb),
            (unchanged, "unchanged"),
        ];
        let parts = parts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}"));
        return Some(format!("Handles {} objects: {}.", effects.len(), listing(parts)));
    };
    let (write, object) = (&only.write, only.write.identity.label());
    let Some(before) = &write.before else { return Some(format!("Creates {object}.")) };
    Some(match (&only.verb, &write.after) {
        (Verb::Delete(options), _) => describe_delete(write, before, options),
        _ if write.changes_nothing() => format!("Leaves {object} as it is: the request changes nothing."),
        (Verb::Finalize(_), None) => {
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
