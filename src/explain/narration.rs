//! What the API server did with the requests of a command, in one sentence. Each controller words its own steps.

use crate::apiserver::{Effect, Object, Verb, Write};
use crate::controllers::words::{holding, listing, lost_owners};
use crate::server::verbs::delete::{DeleteOptions, DeleteStrategy, Policy, effective_policy};

/// `None` for a command that wrote nothing.
pub fn describe_writes(effects: &[Effect]) -> Option<String> {
    match effects {
        [] => None,
        [only] => Some(describe_one(only)),
        several => Some(describe_several(several)),
    }
}

fn describe_several(effects: &[Effect]) -> String {
    let count = |test: fn(&Write) -> bool| effects.iter().filter(|effect| test(&effect.write)).count();
    let removed = count(|write| write.after.is_none());
    let created = count(|write| write.before.is_none());
    let unchanged = count(Write::changes_nothing);
    let changed = effects.len().saturating_sub(removed + created + unchanged);
    let deletes = matches!(effects[0].request.verb, Verb::Delete(_) | Verb::DeleteCollection(..));
    let counts = [
        (removed, "removed"),
        (created, "created"),
        (changed, if deletes { "left Terminating" } else { "changed" }),
        (unchanged, "unchanged"),
    ];
    let parts = counts.iter().filter(|(count, _)| *count > 0).map(|(count, fate)| format!("{count} {fate}"));
    format!("Handles {} objects: {}.", effects.len(), listing(parts))
}

fn describe_one(Effect { request, write }: &Effect) -> String {
    let object = write.identity.label();
    let Some(before) = &write.before else { return format!("Creates {object}.") };
    if let Verb::Delete(options) | Verb::DeleteCollection(_, options) = &request.verb {
        return describe_delete(write, before, options);
    }
    if write.changes_nothing() {
        return format!("Leaves {object} as it is: the request changes nothing.");
    }
    match &write.after {
        None if matches!(request.verb, Verb::Finalize(_)) => {
            format!("Removes {object}, whose finalizers are gone. Whatever is still in it stays in storage.")
        }
        None => format!("Removes {object}, because its last finalizer is gone."),
        Some(after) if after.is_terminating() => {
            format!("{}; it stays, {}.", describe_update(write, before, after), holding(after))
        }
        Some(after) => format!("{}.", describe_update(write, before, after)),
    }
}

fn describe_delete(write: &Write, before: &Object, options: &DeleteOptions) -> String {
    let object = write.identity.label();
    let Some(after) = &write.after else { return describe_removal(&object, before) };
    let held = holding(after);
    if write.changes_nothing() {
        return format!("Changes nothing: {object} is Terminating already, {held}.");
    }
    if before.is_terminating() {
        return format!("Applies this DELETE to {object} anew; it stays, {held}.");
    }
    let strategy = write.identity.strategy;
    let orphans_by_default = options.policy.is_none()
        && strategy == DeleteStrategy::OrphanByDefault
        && effective_policy(strategy, &before.lifecycle, None) == Policy::Orphan;
    if orphans_by_default {
        return format!("Marks {object} as Terminating, {held}: without a policy, this kind defaults to Orphan.");
    }
    format!("Marks {object} as Terminating, {held}.")
}

fn describe_removal(object: &str, before: &Object) -> String {
    if before.lifecycle.in_grace_period() {
        format!("Removes {object}, because its grace period is over.")
    } else if before.lifecycle.finalizers.is_empty() {
        format!("Removes {object} at once, because no finalizer holds it.")
    } else {
        format!("Removes {object}, because Background strips {}.", code_listing(before.lifecycle.finalizers.iter()))
    }
}

fn describe_update(write: &Write, before: &Object, after: &Object) -> String {
    let object = write.identity.label();
    let dropped = finalizers_only_on(before, after);
    if !dropped.is_empty() {
        return format!("Takes {dropped} off {object}");
    }
    let added = finalizers_only_on(after, before);
    if !added.is_empty() {
        return format!("Puts {added} on {object}");
    }
    let lost = lost_owners(write);
    if !lost.is_empty() {
        return format!("Drops the reference from {object} to {lost}");
    }
    let edited = after.owners.iter().enumerate().find(|(index, owner)| before.owners.get(*index) != Some(owner));
    if let Some((_, owner)) = edited {
        let effect = if owner.blocking { "blocks" } else { "does not block" };
        return format!("Stores a reference from {object} to its owner {}, which {effect}", owner.label());
    }
    format!("Stores the change to {object}")
}

fn finalizers_only_on(one: &Object, other: &Object) -> String {
    code_listing(one.lifecycle.finalizers.iter().filter(|name| !other.lifecycle.has(name)))
}

fn code_listing<'a>(names: impl Iterator<Item = &'a String>) -> String {
    listing(names.map(|name| format!("`{name}`")))
}
