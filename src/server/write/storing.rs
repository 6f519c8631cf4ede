//! The second half of every update: from a decoded object to the stored one.

use super::key_order::order_like;
use super::preconditions::RESOURCE_VERSION;
use super::request::Write;
use crate::patch::FieldSet;
use crate::server::answer::{AdjustmentKind, Answer, Stored};
use crate::server::cause::Cause;
use crate::server::lifecycle::Lifecycle;
use crate::server::owners::{MANAGED_FIELDS, Operation, Owners};
use crate::server::status::Status;
use crate::value::edit::{clear, copy, empty_map, get, set, text_at};
use crate::value::{Value, equal, items_of};

/// etcd's default limit.
const MAX_STORED_BYTES: usize = 1536 * 1024;
const CLUSTER_IP: &str = "spec.clusterIP";

impl Write<'_> {
    /// Any write but an apply. An object with no owners on record gets none.
    pub fn update(&self, mut object: Value, answer: &mut Answer) -> Result<Stored, Status> {
        self.adjust(&mut object, AdjustmentKind::ServerOwned, answer, &|object| {
            copy(object, "kind", self.old);
            copy(object, "apiVersion", self.old);
        });
        self.adjust(&mut object, AdjustmentKind::StringData, answer, &self.target.rules.convert);
        let tracker = self.tracker(Operation::Update, self.old);
        let changes = tracker.changes(self.old, &object);
        let mut owners = self.owners(&object, answer).unwrap_or_default();
        // Rather than refuse an update, the server forgets all owners.
        if let Err(status) = self.check_owner_versions(&owners, &object, None) {
            answer.lost_owners = Some(status.message);
            return self.store(object, Owners::default(), answer);
        }
        if !owners.0.is_empty() {
            if let Some(changes) = self.changes_in_other_version(&owners, &object) {
                owners.give_up(&changes);
            }
            tracker.record(&mut owners, changes);
            return self.store(object, owners, answer);
        }
        // kubectl hides `managedFields`, where even a change that the server takes back is recorded. Of the fields
        // that the server puts back, only a headless Service's address is sure to have had an owner.
        let lost_an_owner =
            get(self.old, CLUSTER_IP) == "None" && changes.removed.intersects(&FieldSet::of_field(CLUSTER_IP));
        let mut stored = self.store(object, owners, answer)?;
        if !changes.set.is_empty() || lost_an_owner {
            self.raise_version(&mut stored.object);
        }
        Ok(stored)
    }

    /// A write to the main endpoint may replace `managedFields`. One empty entry removes it, and so does an
    /// empty list, except from a custom resource.
    fn owners(&self, object: &Value, answer: &mut Answer) -> Option<Owners> {
        if self.subresource.is_some() || get(object, MANAGED_FIELDS) == get(self.old, MANAGED_FIELDS) {
            return read_owners(self.old, answer);
        }
        let sent = answer.merged.as_ref().and_then(|merged| get(merged, MANAGED_FIELDS).as_array());
        match sent.map(Vec::as_slice) {
            None => read_owners(self.old, answer),
            Some([]) if self.target.is_custom() => read_owners(self.old, answer),
            Some([]) => None,
            Some([only]) if *only == empty_map() => None,
            Some(_) => read_owners(object, answer).or_else(|| read_owners(self.old, answer)),
        }
    }

    pub fn store(&self, mut object: Value, owners: Owners, answer: &mut Answer) -> Result<Stored, Status> {
        self.check_identity(&object)?;
        self.mutate(&mut object, answer)?;
        self.check_version(&object)?;
        clear(&mut object, MANAGED_FIELDS);
        self.prepare(&mut object, answer);
        copy(&mut object, MANAGED_FIELDS, self.old);
        order_like(&mut object, self.old, self.layout);
        let findings = self.validate(&object);
        let mut object = self.judge(object, findings, answer)?;

        let changed = !equal(&object, self.old) || !self.has_on_record(&owners);
        if changed {
            set(&mut object, MANAGED_FIELDS, owners.to_value());
        }
        let removed = Lifecycle::read(&object["metadata"]).is_over(self.target.rules.delete, &object);
        if changed && !removed {
            self.check_size(&mut object, answer)?;
        }
        if changed || removed || (self.target.rules.has_unstored_default)(self.old) {
            self.raise_version(&mut object);
        }
        Ok(Stored { object, changed, removed })
    }

    /// A newer time on an entry is no reason to write.
    fn has_on_record(&self, owners: &Owners) -> bool {
        items_of(get(self.old, MANAGED_FIELDS)).len() == owners.0.len()
            && Owners::of(self.old).is_ok_and(|recorded| recorded.is_like(owners))
    }

    fn raise_version(&self, object: &mut Value) {
        let stored: u64 = text_at(self.old, RESOURCE_VERSION).parse().unwrap_or(0);
        let next = self.context.resource_version.unwrap_or(stored.saturating_add(1));
        set(object, RESOURCE_VERSION, next.to_string());
    }

    /// Rather than refuse an update, the server stores it without its owners.
    fn check_size(&self, object: &mut Value, answer: &Answer) -> Result<(), Status> {
        // Built-in kinds are stored as protobuf, which is about half as long.
        let limit = if self.target.is_custom() { MAX_STORED_BYTES } else { 2 * MAX_STORED_BYTES };
        let is_too_large = |object: &Value| object.to_string().len() > limit;
        if !is_too_large(object) {
            return Ok(());
        }
        clear(object, MANAGED_FIELDS);
        if answer.applied.is_some() || is_too_large(object) {
            return Err(Status::new(500, "etcdserver: request is too large", Cause::TooLarge));
        }
        Ok(())
    }
}

/// The server passes over a `managedFields` that it cannot read.
fn read_owners(object: &Value, answer: &mut Answer) -> Option<Owners> {
    match Owners::of(object) {
        Ok(owners) => Some(owners),
        Err(why) => {
            answer.unreadable_owners = Some(why);
            None
        }
    }
}
