//! A mutation of the type `JSONPatch`.

use super::patching::{NESTED_LITERAL, Patching, Trouble, check_type_names, find_part, type_of};
use crate::patch::{self, Dialect, ErrorKind};
use crate::report::PatchType;
use crate::schema::Gate;
use crate::server::MutationEffect;
use crate::server::custom::LITERAL_KEY;
use crate::value::edit::fill;
use crate::value::{Value, items_of};

const CRASH: &str = "the API server panics, and closes the connection without an answer";
const OBJECT_IN_LIST: &str = "Up to Kubernetes 1.36, a `value` that is a list or a map may not have an `Object` inside. \
    Add an empty list first and then each item by itself, or write the items as plain maps.";
const NO_CRASH: &str = "a `value` has an `Object` inside a list or a map. Kubernetes 1.34 panics on that, and that this \
    release does not is only read from its source";
const UNDECODABLE: &str = "The patched object does not fit its kind, and `failurePolicy` does not cover that.";

pub fn apply(patching: &mut Patching) -> Result<MutationEffect, Trouble> {
    let operations = items_of(patching.result);
    if !patching.result.is_array() || operations.iter().any(|operation| type_of(operation) != Some("JSONPatch")) {
        return Err(Trouble::Unknown("its result is not a list of `JSONPatch`".into()));
    }
    for operation in operations {
        check_operation(operation, patching)?;
    }
    let sent = items_of(&patching.patch).iter().map(as_sent).collect();
    match patch::apply(PatchType::Json, patching.object, &sent, Dialect::Kubernetes, patching.layout()).result {
        Ok(patched) if ["apiVersion", "kind"].iter().any(|field| patched[field] != patching.object[field]) => {
            Err(Trouble::Unknown("it changes the object's kind".into()))
        }
        Ok(patched) => match patching.read(patched, PatchType::Json) {
            Ok(object) => Ok(MutationEffect::Applied(object)),
            Err(why) => Err(Trouble::breakdown(why, UNDECODABLE)),
        },
        Err(error) => match error.kind {
            ErrorKind::TestFailed { .. } => Ok(MutationEffect::TestFailed),
            ErrorKind::Crash => Err(Trouble::breakdown(CRASH.into(), "")),
            ErrorKind::Limit => Err(Trouble::Unknown("its patch makes more than kubedry allows".into())),
            _ => Err(Trouble::failed(format!("JSON Patch: {error}"), "")),
        },
    }
}

/// Go writes `op` and `path` even when they were not set.
fn as_sent(operation: &Value) -> Value {
    let mut operation = operation.clone();
    fill(&mut operation, "op", "");
    fill(&mut operation, "path", "");
    operation
}

fn check_operation(operation: &Value, patching: &mut Patching) -> Result<(), Trouble> {
    if ["op", "path", "from"].iter().filter_map(|member| operation.get(member)).any(|member| !member.is_string()) {
        return Err(Trouble::Unknown("its `op`, `path` or `from` is not text".into()));
    }
    let value = &operation["value"];
    if type_of(value).is_some() {
        check_type_names(value)?;
    } else if find_part(value, |part| type_of(part).is_some()).is_none() {
        return Ok(());
    } else if patching.release.is_on(Gate::PolicyObjectsInLists) {
        patching.unmeasured = Some(NO_CRASH);
    } else {
        return Err(Trouble::breakdown(CRASH.into(), OBJECT_IN_LIST));
    }
    let (go_type, hint) = match find_part(value, |part| part.is_null() || part.get(LITERAL_KEY).is_some()) {
        None => return Ok(()),
        Some(Value::Null) => ("structpb.NullValue", "A field of an `Object` cannot be null. Leave it out."),
        Some(part) if part[LITERAL_KEY].is_array() => ("[]ref.Val", NESTED_LITERAL),
        Some(_) => ("map[ref.Val]ref.Val", NESTED_LITERAL),
    };
    let message = "JSONPath valueExpression evaluated to a type that could not marshal to JSON";
    Err(Trouble::failed(format!("{message}: proto: invalid type: {go_type}"), hint))
}
