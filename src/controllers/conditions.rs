//! An object's `status.conditions`, as controllers keep them.

use crate::apiserver::Object;
use crate::apiserver::edit::Edit;
use crate::server::validation::formats::time;
use crate::value::edit::put_in_order;
use crate::value::{Map, Value, text_of};
use serde_json::json;

/// The condition of a ReplicaSet whose Pods are refused. Its Deployment copies it.
pub const FAILURE: &str = "ReplicaFailure";

pub struct Conditions {
    pub list: Vec<Value>,
    now: i64,
    /// A second time, which every change sets: its field and its value.
    stamp: Option<(&'static str, Value)>,
}

impl Conditions {
    pub fn of(object: &Object, now: i64) -> Self {
        Self { list: object.conditions().to_vec(), now, stamp: None }
    }

    pub fn stamping(self, field: &'static str) -> Self {
        Self { stamp: Some((field, time::text(self.now).into())), ..self }
    }

    /// A Pod's have a `lastProbeTime` that nobody fills in.
    pub fn of_pod(pod: &Object, now: i64) -> Self {
        Self { stamp: Some(("lastProbeTime", Value::Null)), ..Self::of(pod, now) }
    }

    pub fn reason(&self, name: &str) -> &str {
        let found = self.list.iter().find(|condition| condition["type"] == name);
        found.map_or("", |condition| text_of(&condition["reason"]))
    }

    /// A condition that has this status and reason already stays as it is.
    pub fn set(&mut self, name: &str, status: &str, reason: &str, message: &str) {
        let position = self.list.iter().position(|condition| condition["type"] == name);
        let old = position.map_or(&Value::Null, |position| &self.list[position]);
        let keeps_status = old["status"] == status;
        if keeps_status && text_of(&old["reason"]) == reason {
            return;
        }
        let now = time::text(self.now);
        let since = if keeps_status { text_of(&old["lastTransitionTime"]) } else { &now };
        let mut new = condition(name, status, reason, message, since);
        if let Some((field, value)) = &self.stamp
            && let Some(fields) = new.as_object_mut()
        {
            put_in_order(fields, field, Some(value.clone()));
        }
        match position {
            Some(position) => self.list[position] = new,
            None => self.list.push(new),
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.list.retain(|condition| condition["type"] != name);
    }

    /// The write that stores them.
    pub fn into_edit(self) -> Edit {
        Edit::Status(json!({"conditions": self.list}))
    }
}

/// With its keys in kubectl's order.
pub fn condition(name: &str, status: &str, reason: &str, message: &str, since: &str) -> Value {
    let fields =
        [("lastTransitionTime", since), ("message", message), ("reason", reason), ("status", status), ("type", name)];
    let filled = fields.into_iter().filter(|(_, text)| !text.is_empty());
    filled.map(|(key, text)| (key.into(), text.into())).collect::<Map>().into()
}
