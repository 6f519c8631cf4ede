//! The phrases that the sentences of several controllers share.

use crate::apiserver::{Key, Object, Reference, Store, Write};
use crate::report;
use crate::schema::kinds::{NAMESPACE, is_kind};
use crate::server::verbs::delete::{Policy, namespace_finalizers};
use crate::value::text_of;
use std::collections::HashSet;

/// What the sentence of a step is made from.
pub struct Wording<'a> {
    /// Only the names in it can be relied on: it may be a later state.
    pub store: &'a Store,
    pub write: &'a Write,
    pub(super) owner: Key,
    pub(super) policy: Option<Policy>,
}

impl Wording<'_> {
    /// The object that was written, such as `Pod web-a`.
    pub fn object(&self) -> String {
        self.write.identity.label()
    }

    /// The object on whose behalf it was written.
    pub fn owner(&self) -> String {
        self.store.label(self.owner)
    }

    pub fn before(&self) -> Option<&Object> {
        self.write.before.as_deref()
    }

    pub fn after(&self) -> Option<&Object> {
        self.write.after.as_deref()
    }

    /// The node of the Pod that was written.
    pub fn node(&self) -> &str {
        self.after().or(self.before()).map_or("", Object::node_name)
    }

    pub fn creates(&self, why: &str) -> String {
        format!("Creates {}, because {why}.", self.object())
    }

    pub fn deletes(&self, why: &str) -> String {
        let policy = match self.policy {
            None | Some(Policy::Background) => String::new(),
            Some(policy) => format!(" with {}", policy.name()),
        };
        let fate = match self.after() {
            Some(object) => format!("it is Terminating, {}", holding(object)),
            None => "it is removed".into(),
        };
        format!("Deletes {}{policy}, because {why}; {fate}.", self.object())
    }

    pub fn drops_finalizer(&self, finalizer: &str, why: &str) -> String {
        format!("Takes `{finalizer}` off {}, because {why}; {}.", self.object(), self.stays_or_goes())
    }

    /// What became of an object that was terminating already.
    pub fn stays_or_goes(&self) -> String {
        match self.after() {
            Some(object) => format!("it stays, {}", holding(object)),
            None => "it is removed".into(),
        }
    }
}

/// Empty for no items.
pub fn listing(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    if items.is_empty() { String::new() } else { report::listing(&items) }
}

/// What keeps a terminating object.
pub fn holding(object: &Object) -> String {
    let mut holds: Vec<String> = object.lifecycle.finalizers.iter().map(|name| format!("`{name}`")).collect();
    if is_kind(&object.body, NAMESPACE) {
        holds.extend(namespace_finalizers(&object.body).iter().map(|name| format!("`{}`", text_of(name))));
    }
    if let Some(seconds @ 1..) = object.lifecycle.grace {
        holds.push(format!("its {seconds} s grace period"));
    }
    if holds.is_empty() {
        return "until the next write removes it".into();
    }
    format!("held by {}", report::listing(&holds))
}

/// The owners that a write took away. Empty if it took none.
pub fn lost_owners(write: &Write) -> String {
    let owners_after = write.after.iter().flat_map(|object| object.owners.iter());
    let kept: HashSet<&str> = owners_after.map(|owner| &*owner.uid).collect();
    let owners_before = write.before.iter().flat_map(|object| object.owners.iter());
    listing(owners_before.filter(|owner| !kept.contains(&*owner.uid)).map(Reference::label))
}
