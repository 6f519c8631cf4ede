//! A kind with several API versions: what storage makes of a write, and the owners who wrote in another version.

use super::request::Write;
use crate::patch::apply::{FieldChanges, misfits};
use crate::report::Caveat;
use crate::schema::{Definition, Release, Shape, group_of};
use crate::server::answer::{Adjustment, AdjustmentKind, Answer};
use crate::server::cause::Cause;
use crate::server::context::Context;
use crate::server::decode::Decoder;
use crate::server::owners::{Manager, Operation, Owners};
use crate::server::status::Status;
use crate::server::target::Target;
use crate::server::{custom, kinds};
use crate::value::Value;
use crate::value::edit::text_at;

const NEW_OBJECT: &str = "failed to convert new object: ";
const ADDING_BACK: &str =
    "failed to prune fields: failed add back owned items: failed to convert merged object at version ";
const LAST_APPLIED_VERSION: &str = "failed to prune fields: failed to convert merged object to last applied version: ";

/// What a GET makes of a custom resource. The defaults are those of the version that it is stored in, and its
/// definition may have gained defaults or lost fields since.
pub fn read_defined(release: &'static Release, stored: &mut Value, definition: &Definition, stored_as: &str) {
    let target = Target::of(stored, &Context { definition: Some(definition), ..Context::new(release) });
    match definition.other_version(stored_as).and_then(|other| other.root.as_ref()) {
        Some(stored_schema) => {
            custom::drop_unknown(release, stored, stored_schema);
            custom::apply_defaults(stored, stored_schema);
            target.decode(stored, Decoder::Json);
        }
        None => {
            target.decode(stored, Decoder::Json);
            target.apply_defaults(stored);
        }
    }
}

/// A webhook is never called, so the object is taken to be the same in both versions.
pub fn conversion_doubt(from: &str, to: &str) -> Caveat {
    let rule = format!("what the conversion webhook makes of the object between `{from}` and `{to}`");
    Caveat::Doubt { field: "apiVersion".into(), rule }
}

impl Write<'_> {
    /// The answer is read back from storage, which has no room for what the storage version lacks.
    pub fn pass_through_storage(&self, object: &mut Value, answer: &mut Answer) {
        let Some(definition) = self.target.definition else { return };
        let Some(storage) = definition.other_storage() else { return };
        if definition.conversion_webhook.is_some() {
            answer.caveats.push(conversion_doubt(&definition.api_version, &storage.api_version));
        }
        let Some(schema) = &storage.root else { return };
        let dropped = custom::drop_unknown(self.context.release, object, schema);
        answer.adjustments.extend(dropped.into_iter().map(|path| Adjustment { path, kind: AdjustmentKind::NotStored }));
        read_defined(self.context.release, object, definition, &storage.api_version);
    }

    /// To track a custom resource's fields, the server reads it in the version of each owner, and prunes nothing
    /// first. `applier` is the manager of an apply.
    pub fn check_owner_versions(&self, owners: &Owners, new: &Value, applier: Option<&Manager>) -> Result<(), Status> {
        let Some(definition) = self.target.definition else { return Ok(()) };
        let managers = || owners.0.iter().map(|entry| &entry.manager);
        let refuse = |manager: &Manager, message: String| {
            Err(Status::new(500, message, Cause::OwnerVersion(manager.api_version.clone())))
        };
        let misfit = |manager: &Manager, object: &Value| {
            let root: &Value = definition.other_version(&manager.api_version)?.root.as_ref()?;
            let layout = self.context.release.object_layout(Shape::Custom { node: root, root });
            misfits(object, layout).into_iter().next().map(|misfit| misfit.message)
        };
        for manager in managers() {
            let version = &manager.api_version;
            if group_of(version) == self.target.kind.group() && definition.lacks_version(version) {
                return refuse(manager, format!("request to convert CR to an invalid group/version: {version}"));
            }
            if let Some(message) = misfit(manager, self.old) {
                return refuse(manager, message);
            }
        }
        // Only one who has applied before has fields to prune.
        let last_applied = managers().find(|manager| applier.is_some_and(|applier| applier.id() == manager.id()));
        if let Some(manager) = last_applied
            && let Some(message) = misfit(manager, new)
        {
            return refuse(manager, format!("{LAST_APPLIED_VERSION}{message}"));
        }
        for manager in managers() {
            if let Some(message) = misfit(manager, new) {
                let stage = match last_applied {
                    Some(_) => format!("{ADDING_BACK}{}: ", manager.api_version),
                    None => NEW_OBJECT.into(),
                };
                return refuse(manager, format!("{stage}{message}"));
            }
        }
        Ok(())
    }

    /// The same changes, as an owner sees them who wrote in another version of a built-in kind.
    pub fn changes_in_other_version(&self, owners: &Owners, new: &Value) -> Option<FieldChanges> {
        let own_version = text_at(self.old, "apiVersion");
        let mut versions = owners.0.iter().map(|entry| &entry.manager.api_version);
        let version = versions.find(|version| *version != own_version)?;
        let old = kinds::convert(self.old, version)?;
        let new = kinds::convert(new, version)?;
        let mut tracker = self.tracker(Operation::Update, &old);
        tracker.layout = self.context.release.layout_of(&old, None);
        Some(tracker.changes(&old, &new))
    }
}
