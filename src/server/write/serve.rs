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
use crate::value::Value;

pub fn serve(stored: &Value, subresource: Option<Subresource>, context: &Context, handle: Handler) -> Answer {
    let target = Target::of(stored, context);
    let mut old = stored.clone();
    let mut mismatches = target.decode(&mut old, Decoder::Json).mismatches;
    target.apply_defaults(&mut old);
    (target.rules.convert)(&mut old);
    if !mismatches.is_empty() {
        // A default may have copied a wrong value to another field.
        mismatches = target.decode(&mut old, Decoder::Json).mismatches;
    }
    let mut answer = Answer::new(Value::Null);
    answer.own_faults = mismatches.into_iter().map(|mismatch| as_fault(mismatch, &old)).collect();
    answer.own_faults.extend(target.checks().own_faults(&old));
    answer.caveats = target.checks().caveats(subresource);
    let implied = implied_schema(&old, target.definition);
    let layout = layout_of(&old, target.definition, implied.as_ref());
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

/// What a GET makes of a custom resource: its definition may have gained defaults or lost fields since it was stored.
pub fn read_custom(stored: &mut Value, definition: &Definition) {
    let target = Target::of(stored, &Context { definition: Some(definition), ..Context::default() });
    target.decode(stored, Decoder::Json);
    target.apply_defaults(stored);
}

/// The `managedFields` after an edit that is known to be valid, and so skips the other stages. None if they stay.
pub fn record_update(old: &Value, new: &Value, subresource: Option<Subresource>, context: &Context) -> Option<Value> {
    let mut owners = Owners::of(old).ok().filter(|owners| !owners.0.is_empty())?;
    let target = Target::of(old, context);
    let implied = implied_schema(old, target.definition);
    let layout = layout_of(old, target.definition, implied.as_ref());
    let tracker = Write { target: &target, layout, old, subresource, context }.tracker(Operation::Update, old);
    let changes = tracker.changes(old, new);
    (!changes.set.is_empty() || !changes.removed.is_empty()).then(|| {
        tracker.record(&mut owners, changes);
        owners.to_value()
    })
}
