//! Printing what kubectl holds in its Go types, whose JSON has its keys in Go's order.

use super::layout::Layout;
use super::state::Client;
use crate::apiserver::Identity;
use crate::kubectl::stop::Done;
use crate::report::Format;
use crate::schema::kinds::Kind;
use crate::schema::{Release, Shape};
use crate::value::edit::each;
use crate::value::{Map, Value};
use serde_json::json;

impl Client<'_> {
    /// As [`Self::confirm`], for a verb that works on Go types.
    pub fn confirm_typed(&mut self, identity: &Identity, object: &Value, done: &str) -> Done {
        let layout = self.layout()?;
        if !matches!(layout, Layout::Document(Format::Json) | Layout::Kyaml) {
            return self.confirm(identity, object, done);
        }
        let mut printed = self.as_printed(object.clone());
        put_in_go_order(&mut printed, self.connection.discovery().release().shape_of(object, None));
        self.print_document(&layout, &printed)
    }
}

/// The API server writes a built-in object, and each in a list, from the same types.
pub(super) fn as_served(mut answer: Value, kind: &Kind, release: &'static Release) -> Value {
    if kind.definition.is_some() || answer["kind"] == "Status" {
        return answer;
    }
    let shape = release.shape_of(&json!({"apiVersion": kind.api_version, "kind": kind.name}), None);
    match &mut answer {
        object if object["kind"] == kind.name => {
            for (name, member) in object.as_object_mut().into_iter().flatten() {
                put_in_go_order(member, shape.member(name).unwrap_or_default().shape);
            }
        }
        list => each(list, "items[]", &mut |item| put_in_go_order(item, shape)),
    }
    answer
}

fn put_in_go_order(value: &mut Value, shape: Shape) {
    match value {
        Value::Array(items) => {
            for item in items {
                put_in_go_order(item, shape.item());
            }
        }
        Value::Object(map) => {
            let mut ordered: Map =
                shape.field_names().into_iter().filter_map(|name| map.shift_remove_entry(name)).collect();
            ordered.append(map);
            for (name, member) in &mut ordered {
                put_in_go_order(member, shape.member(name).unwrap_or_default().shape);
            }
            *map = ordered;
        }
        _ => {}
    }
}
