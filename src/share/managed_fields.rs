//! `managedFields` is often half of an object's text, and seldom matters to whoever opens a link.

use super::Params;
use crate::text;
use crate::value::Value;

/// None if no object has any, or if a patch or command speaks of them.
pub fn without_managed_fields(params: &Params) -> Option<Params> {
    if params.get_all("patch").chain(params.get_all("command")).any(|text| text.contains("managedFields")) {
        return None;
    }
    let shorter = params.rewritten(&mut |_, text| shortened(text));
    (shorter != *params).then_some(shorter)
}

fn shortened(text: &str) -> Option<String> {
    if !text.contains("managedFields") {
        return None;
    }
    let mut reading = text::read_outputs(text).ok()?;
    if !drop_from(&mut reading.documents) {
        return None;
    }
    text::write_all(&reading.documents, reading.format).ok()
}

/// From objects, and from the items of Lists. Tells whether there were any.
fn drop_from(objects: &mut [Value]) -> bool {
    let mut dropped = false;
    for object in objects {
        if let Some(Value::Object(metadata)) = object.get_mut("metadata") {
            dropped |= metadata.shift_remove("managedFields").is_some();
        }
        if text::is_list(object)
            && let Some(Value::Array(items)) = object.get_mut("items")
        {
            dropped |= drop_from(items);
        }
    }
    dropped
}
