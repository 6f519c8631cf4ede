//! `managedFields` is often half of an object's text, and seldom matters to whoever opens a link.

use super::Params;
use crate::text;
use crate::value::Value;

/// None if no object has any, or if a patch or command speaks of them.
pub fn without_managed_fields(params: &Params) -> Option<Params> {
    if params.get_all("patch").chain(params.get_all("command")).any(|text| text.contains("managedFields")) {
        return None;
    }
    let mut dropped = false;
    let shorter = params.rewritten(&mut |_, text| {
        let mut reading = text.contains("managedFields").then(|| text::read_outputs(text).ok())??;
        let count: usize = reading.documents.iter_mut().map(drop_from).sum();
        dropped |= count > 0;
        (count > 0).then(|| text::write_all(&reading.documents, reading.format).ok())?
    });
    dropped.then_some(shorter)
}

/// From an object, or from the items of a List. Returns how many had any.
fn drop_from(object: &mut Value) -> usize {
    let own =
        object.get_mut("metadata").and_then(Value::as_object_mut).and_then(|map| map.shift_remove("managedFields"));
    let is_list = text::is_list(object);
    let items = object.get_mut("items").filter(|_| is_list).and_then(Value::as_array_mut).into_iter().flatten();
    usize::from(own.is_some()) + items.map(drop_from).sum::<usize>()
}
