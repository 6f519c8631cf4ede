//! An object's `status.conditions`, as controllers keep them.

use crate::apiserver::object::Object;
use crate::server::validation::formats::time;
use crate::value::edit::put_in_order;
use crate::value::{Map, Value, text_of};

pub struct Conditions {
    pub list: Vec<Value>,
    now: i64,
    stamp: Option<&'static str>,
}

impl Conditions {
    pub fn of(object: &Object, now: i64) -> Self {
        Self { list: object.conditions().to_vec(), now, stamp: None }
    }

    /// For a kind whose conditions have a second time, which every change sets.
    pub fn stamping(self, field: &'static str) -> Self {
        Self { stamp: Some(field), ..self }
    }

    pub fn reason(&self, name: &str) -> &str {
        self.list.iter().find(|old| old["type"] == name).map_or("", |old| text_of(&old["reason"]))
    }

    /// A condition that has this status and reason already stays as it is.
    pub fn set(&mut self, name: &str, status: &str, reason: &str, message: &str) {
        let position = self.list.iter().position(|old| old["type"] == name);
        let same_status = position.map(|position| &self.list[position]).filter(|old| old["status"] == status);
        if same_status.is_some_and(|old| text_of(&old["reason"]) == reason) {
            return;
        }
        let now = time::text(self.now);
        let since = same_status.map_or(now.as_str(), |old| text_of(&old["lastTransitionTime"]));
        let mut new = condition(name, status, reason, message, since);
        if let Some((field, fields)) = self.stamp.zip(new.as_object_mut()) {
            put_in_order(fields, field, Some(now.into()));
        }
        match position {
            Some(position) => self.list[position] = new,
            None => self.list.push(new),
        }
    }
}

/// With its keys in kubectl's order.
pub fn condition(name: &str, status: &str, reason: &str, message: &str, since: &str) -> Value {
    let fields =
        [("lastTransitionTime", since), ("message", message), ("reason", reason), ("status", status), ("type", name)];
    let filled = fields.into_iter().filter(|(_, text)| !text.is_empty());
    filled.map(|(key, text)| (key.into(), text.into())).collect::<Map>().into()
}
