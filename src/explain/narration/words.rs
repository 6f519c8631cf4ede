//! The phrases that several kinds of step share.

use crate::cluster::{Object, Reference, Write};
use crate::report;
use crate::schema::kinds::{NAMESPACE, is_kind};
use crate::server::verbs::delete::namespace_finalizers;
use crate::value::text_of;
use std::collections::HashSet;

/// Empty for no items.
pub fn listing(items: impl Iterator<Item = String>) -> String {
    let items = Vec::from_iter(items);
    if items.is_empty() { String::new() } else { report::listing(&items) }
}

pub fn code_listing<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    listing(names.into_iter().map(|name| format!("`{name}`")))
}

/// What became of an object that was sent a DELETE.
pub fn fate(after: Option<&Object>) -> String {
    after.map_or("it is removed".into(), |object| format!("it is Terminating, {}", holding(object)))
}

/// What became of a terminating object that lost a finalizer.
pub fn still(after: Option<&Object>) -> String {
    after.map_or("it is removed".into(), |object| format!("it stays, {}", holding(object)))
}

pub fn holding(object: &Object) -> String {
    let in_spec = if is_kind(&object.body, NAMESPACE) { namespace_finalizers(&object.body) } else { &[] };
    let names = object.lifecycle.finalizers.iter().map(String::as_str).chain(in_spec.iter().map(text_of));
    let finalizers = names.map(|name| format!("`{name}`"));
    let grace =
        object.lifecycle.grace.filter(|seconds| *seconds > 0).map(|seconds| format!("its {seconds} s grace period"));
    match listing(finalizers.chain(grace)) {
        holds if holds.is_empty() => "until the next write removes it".into(),
        holds => format!("held by {holds}"),
    }
}

pub fn lost_references(write: &Write) -> impl Iterator<Item = &Reference> {
    let kept: HashSet<&str> =
        write.after.iter().flat_map(|after| after.owners.iter()).map(|owner| &*owner.uid).collect();
    write.before.iter().flat_map(|before| before.owners.iter()).filter(move |owner| !kept.contains(&*owner.uid))
}
