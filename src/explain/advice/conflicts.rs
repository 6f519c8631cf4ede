//! A server-side apply that sends another value for a field which someone else holds.

use super::case::{Case, MAX_JUDGED};
use super::finding::Finding;
use super::remedies::take;
use crate::explain::words::brief;
use crate::report::{code, distinct, listing};
use crate::server::{Cause, Conflict, Manager, Operation};
use crate::value::{Path, Value, sort_by};

/// "`helm`, through an apply"
pub fn describe_manager(manager: &Manager) -> String {
    let write = match (manager.subresource.as_deref(), manager.operation) {
        (Some(subresource), _) => format!("a write to the {subresource} subresource"),
        (_, Operation::Apply) => "an apply".into(),
        _ => "a create, update or patch".into(),
    };
    format!("{} (through {write})", code(&manager.name))
}

fn conflicts<'a>(case: &Case<'a>) -> &'a [Conflict] {
    case.answer.applied.as_ref().map_or(&[], |applied| &applied.conflicts)
}

fn distinct_listing(conflicts: &[Conflict], word: fn(&Conflict) -> String) -> String {
    listing(&distinct(conflicts.iter().map(word)))
}

fn field_name(conflict: &Conflict) -> String {
    code(conflict.field.trim_start_matches('.'))
}

pub fn refused(case: &Case) -> Vec<Finding> {
    let all = conflicts(case);
    if !matches!(case.answer.cause(), Some(Cause::FieldConflicts)) {
        return Vec::new();
    }
    let Some(first) = all.first() else { return Vec::new() };
    let source = first.sent.clone().unwrap_or_default();
    let others = distinct_listing(all, |conflict| code(&conflict.manager.name));
    let fields = if all.iter().all(|other| other.field == first.field) { "the field" } else { "the fields" };
    let is_whole =
        |conflict: &Conflict| live_value(case, conflict).is_some_and(|live| live.is_array() || live.is_object());
    let whole =
        if all.iter().any(is_whole) { " An atomic list or map is replaced whole, with its entries." } else { "" };
    let force = format!(
        "Force the apply (`--force-conflicts`), and your value is stored. {others} loses {fields}; if it writes again, an \
         update takes {fields} back, and an apply conflicts.{whole}"
    );
    let leave = format!("Or leave {fields} out of the file. The stored value stays, and so does its owner, {others}.");
    let share = format!(
        "Or send the stored value. You then share {fields} with {others}, and the next apply with another value conflicts, \
         whoever sends it."
    );
    vec![
        Finding::error("apply-conflict", describe(case, all), &source).at(first.live.clone()),
        Finding::note("conflict-force", force, &source)
            .remedy("Force it", case.resent(&|proposal| proposal.force = true)),
        Finding::note("conflict-leave-out", leave, &source)
            .remedy("Leave it out", case.edited(&Path::root(), &|file| leave_out(file, all))),
        Finding::note("conflict-share", share, &source)
            .remedy("Send the stored value", case.edited(&Path::root(), &|file| agree(case, file, all))),
    ]
}

fn live_value<'a>(case: &Case<'a>, conflict: &Conflict) -> Option<&'a Value> {
    conflict.live.as_ref()?.get(case.before())
}

fn describe(case: &Case, all: &[Conflict]) -> String {
    let describe_one = |conflict: &Conflict| {
        let sent = conflict.sent.as_ref().and_then(|path| path.get(&case.proposal.patch));
        let values = live_value(case, conflict)
            .zip(sent)
            .map(|(live, sent)| format!(" It is {}, and the file says {}.", brief(live), brief(sent)));
        format!(
            "{} is held by {}.{}",
            field_name(conflict),
            describe_manager(&conflict.manager),
            values.unwrap_or_default()
        )
    };
    let mut message = match all {
        [only] => describe_one(only),
        _ => {
            let managers = distinct(all.iter().take(MAX_JUDGED).map(|conflict| describe_manager(&conflict.manager)));
            let holds = |manager: &String| {
                let held = all.iter().filter(|conflict| describe_manager(&conflict.manager) == *manager);
                format!("{manager} holds {}", listing(&held.map(field_name).collect::<Vec<_>>()))
            };
            format!(
                "{}. The file has other values there.",
                managers.iter().take(3).map(holds).collect::<Vec<_>>().join("; ")
            )
        }
    };
    let is_named = |name: &str| all.iter().any(|conflict| conflict.manager.name == name);
    if is_named(case.manager()) {
        message += " That is your own name: a manager's updates and its applies count as two owners.";
    } else if is_named("before-first-apply") {
        message += " That name stands for whoever wrote the object while it had no `managedFields`.";
        if case.answer.applied.as_ref().is_some_and(|applied| applied.first) {
            message += " kubectl hides those, so a cluster may know other owners, and answer otherwise. Paste the object \
                        as `kubectl get -o yaml --show-managed-fields` prints it.";
        }
    }
    message
}

fn leave_out(file: &mut Value, all: &[Conflict]) -> Option<()> {
    let mut paths: Vec<_> = all.iter().filter_map(|conflict| conflict.sent.as_ref()).collect();
    // From the back, so that an index still means its entry.
    sort_by(&mut paths, |a, b| b.0.len().cmp(&a.0.len()).then_with(|| b.pointer().cmp(&a.pointer())));
    paths.dedup();
    for path in paths {
        take(file, path);
    }
    Some(())
}

fn agree(case: &Case, file: &mut Value, all: &[Conflict]) -> Option<()> {
    all.iter().try_for_each(|conflict| conflict.sent.as_ref()?.put(file, live_value(case, conflict)?.clone()))
}

pub fn forced(case: &Case) -> Vec<Finding> {
    let all = conflicts(case);
    if case.answer.result.is_err() {
        return Vec::new();
    }
    let Some(first) = all.first() else { return Vec::new() };
    let fields = distinct_listing(all, field_name);
    let others = distinct_listing(all, |conflict| describe_manager(&conflict.manager));
    let message = format!("The apply takes {fields} away from {others}.");
    vec![Finding::note("apply-took-over", message, &first.sent.clone().unwrap_or_default()).at(first.live.clone())]
}
