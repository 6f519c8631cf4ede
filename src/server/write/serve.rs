//! The start of every write to a stored object: reading that object, and finding the endpoint.

use super::decoding::as_fault;
use super::request::{Handler, Write};
use super::scale;
use crate::report::{Subresource, distinct};
use crate::schema::Definition;
use crate::server::answer::Answer;
use crate::server::context::Context;
use crate::server::decode::Decoder;
use crate::server::owners::{Operation, Owners, implied_schema, layout_of};
use crate::server::target::Target;
use crate::server::validation::Fault;
use crate::value::Value;

pub fn serve(stored: &Value, subresource: Option<Subresource>, context: &Context, handle: Handler) -> Answer {
    let target = Target::of(stored, context);
    let mut old = stored.clone();
    let mut answer = Answer::new(Value::Null);
    answer.own_faults = read_stored(&target, &mut old);
    answer.caveats = target.validator().caveats(subresource);

    let implied = implied_schema(context.release, &old, target.definition);
    let layout = layout_of(context.release, &old, target.definition, implied.as_ref());
    let write = Write { target: &target, layout, old: &old, subresource, context };
    answer.result = target.find_endpoint(&old, subresource).and_then(|()| {
        answer.warnings.extend(target.deprecation());
        match subresource {
            Some(Subresource::Scale) => scale::write(&write, &mut answer, handle),
            _ => handle(&write, &mut answer),
        }
    });
    answer.warnings = distinct(answer.warnings.into_iter());
    answer.before = old.into();
    answer
}

/// Decodes and defaults the stored object, and returns the faults that it has by itself.
fn read_stored(target: &Target, stored: &mut Value) -> Vec<Fault> {
    let mut mismatches = target.decode(stored, Decoder::Json).mismatches;
    // A custom resource is read with the defaults of the version that it is stored in, and it has those already.
    if target.definition.and_then(Definition::other_storage).is_none_or(|storage| storage.root.is_none()) {
        target.apply_defaults(stored);
    }
    (target.rules.convert)(stored);
    if !mismatches.is_empty() {
        // A default may have copied a wrong value to another field.
        mismatches = target.decode(stored, Decoder::Json).mismatches;
    }
    let mut faults: Vec<_> = mismatches.iter().map(|mismatch| as_fault(mismatch, stored)).collect();
    faults.extend(target.validator().own_faults(stored));
    faults
}

/// The `managedFields` after an edit that is known to be valid, and so skips the other stages. None if they stay.
pub fn record_update(old: &Value, new: &Value, subresource: Option<Subresource>, context: &Context) -> Option<Value> {
    let mut owners = Owners::of(old).ok()?;
    if owners.0.is_empty() {
        return None;
    }
    let target = Target::of(old, context);
    let implied = implied_schema(context.release, old, target.definition);
    let layout = layout_of(context.release, old, target.definition, implied.as_ref());
    let write = Write { target: &target, layout, old, subresource, context };
    let tracker = write.tracker(Operation::Update, old);
    let changes = tracker.changes(old, new);
    if changes.set.is_empty() && changes.removed.is_empty() {
        return None;
    }
    tracker.record(&mut owners, changes);
    Some(owners.to_value())
}
