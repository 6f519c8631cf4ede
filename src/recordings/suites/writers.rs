//! Two writers that read the same object: the code of each write, and what is stored in the end.

use super::definition_of;
use crate::explain::{Prepared, read_one};
use crate::recordings::compare::{Agreement, same_value, without_picked_values};
use crate::report::{PatchType, Subresource};
use crate::scenario::writers::{Method, race};
use crate::text;
use crate::value::edit::each;
use crate::value::{Value, text_of};
use serde_json::json;

/// The public API has no race, so this suite calls the Two writers view's own.
pub fn check(case: &Value) -> Agreement {
    let method = Method {
        patch_type: PatchType::from_name(text_of(&case["type"])),
        subresource: Subresource::from_name(text_of(&case["subresource"])),
        locks: case["lock"] == true,
        retries: case["retry"] == true,
        forces: case["force"] == true,
    };
    let document = case["document"].to_string();
    let source = read_one("document", &document, text::read).unwrap();
    let prepared = Prepared::new(None, source, None, definition_of(case).as_deref()).unwrap();
    let race = race(&prepared, [&case["a"], &case["b"]], method).unwrap();
    let writes = race.steps.iter().filter(|step| step.body.is_some());
    let codes = writes.map(|write| write.result.as_ref().map_or_else(|problem| problem.code, |_| Some(200)));
    same_value("codes", &codes.collect(), &case["codes"])?;
    let stored = json!(race.steps.last().unwrap().stored);
    same_value("result", &comparable(&stored), &comparable(&case["result"]))
}

fn comparable(object: &Value) -> Value {
    let mut object = without_picked_values(object);
    each(&mut object, "metadata.finalizers", &mut |names| names.as_array_mut().unwrap().sort_by_key(Value::to_string));
    object
}
