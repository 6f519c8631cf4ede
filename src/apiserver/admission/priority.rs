//! A new Pod gets the priority of its class, or of the default one. Only one class is the default.

use super::lookup::{Lookup, look_up, settled_by};
use super::plugin::{Attributes, Operation, Plugin, Review};
use super::pods::refuse_unnamed;
use crate::apiserver::store::Store;
use crate::report::Caveat;
use crate::schema::kinds::{POD, PRIORITY_CLASS};
use crate::server::{Mend, Refusal, Status};
use crate::value::edit::{get, set, text_at};
use crate::value::{Path, Value, go_format};
use serde_json::json;

const PREEMPTS: &str = "PreemptLowerPriority";

pub struct Priority;

impl Plugin for Priority {
    fn name(&self) -> &'static str {
        "Priority"
    }

    fn handles(&self, attributes: &Attributes) -> bool {
        attributes.creates(POD) || attributes.identity.kind.is(PRIORITY_CLASS)
    }

    fn mutate(&self, pod: &mut Value, review: &mut Review) -> Result<(), Status> {
        let attributes = &review.attributes;
        if !attributes.creates(POD) {
            return Ok(());
        }
        let Some(class) = class_of(pod, attributes)? else { return Ok(()) };
        let name = get(&class, "metadata.name");
        let value = class["value"].as_i64().unwrap_or(0);
        let policy = class["preemptionPolicy"].as_str().unwrap_or(PREEMPTS);
        let computed = [
            ("spec.priority", "integer value of priority", Value::from(value)),
            ("spec.preemptionPolicy", "string value of PreemptionPolicy", Value::from(policy)),
        ];
        for (field, words, value) in computed {
            let own = get(pod, field);
            if !own.is_null() && *own != value {
                let rule = format!(
                    "the {words} ({}) must not be provided in pod spec; priority admission controller computed {} \
                     from the given PriorityClass name",
                    go_format(own),
                    go_format(&value)
                );
                return Err(refuse_unnamed(attributes, pod, Refusal::new("the Priority plugin".into(), rule)));
            }
            set(pod, field, value);
        }
        set(pod, "spec.priorityClassName", name.clone());
        Ok(())
    }

    fn validate(&self, class: &Value, review: &mut Review) -> Result<(), Status> {
        let attributes = review.attributes;
        let name = &attributes.identity.name;
        if !attributes.identity.kind.is(PRIORITY_CLASS) {
            return Ok(());
        }
        if attributes.operation == Operation::Delete && system_priority(name).is_some() {
            return Err(attributes.forbid("this is a system priority class and cannot be deleted"));
        }
        if class["globalDefault"] != true {
            return Ok(());
        }
        if let Some(default) = global_default(attributes.store()) {
            let other = text_at(default, "metadata.name");
            if other != name || attributes.operation == Operation::Create {
                let rule = format!("PriorityClass {other} is already marked as default. Only one default can exist");
                return Err(attributes.refuse(Refusal::new(format!("PriorityClass {other}"), rule)));
            }
        } else if !attributes.server.store().is_complete() && review.old.is_none_or(|old| old["globalDefault"] != true)
        {
            let settled = settled_by("kubectl get priorityclasses");
            let rule = format!("whether another PriorityClass is the default already, {settled}");
            review.answer.caveats.push(Caveat::Doubt { field: "globalDefault".into(), rule });
        }
        Ok(())
    }
}

/// Every cluster has these two classes.
pub fn system_priority(name: &str) -> Option<i64> {
    match name {
        "system-cluster-critical" => Some(2_000_000_000),
        "system-node-critical" => Some(2_000_001_000),
        _ => None,
    }
}

/// Null for a Pod that has no class. None if its class is not among the objects.
fn class_of(pod: &Value, attributes: &Attributes) -> Result<Option<Value>, Status> {
    let name = text_at(pod, "spec.priorityClassName");
    if name.is_empty() {
        return Ok(Some(global_default(attributes.store()).cloned().unwrap_or_default()));
    }
    if let Some(value) = system_priority(name) {
        return Ok(Some(json!({"metadata": {"name": name}, "value": value})));
    }
    match look_up(attributes, PRIORITY_CLASS, name) {
        Lookup::Found(class) => Ok(Some(class.clone())),
        Lookup::Unpasted => Ok(None),
        Lookup::Absent => Err(refuse_unnamed(attributes, pod, missing(attributes.store(), name))),
    }
}

fn missing(store: &Store, name: &str) -> Refusal {
    let rule = format!("no PriorityClass with name {name} was found");
    let mut names = store.all_of(PRIORITY_CLASS).map(|(key, _)| &store.identity(key).name);
    let mend = names.find(|other| strsim::osa_distance(other, name) <= name.len() / 4).map(|meant| Mend {
        label: format!("Use “{meant}”"),
        fields: vec![(Path::of(&["spec", "priorityClassName"]), meant.as_str().into())],
    });
    Refusal { mend, ..Refusal::for_lack_of(&format!("PriorityClass {name}"), rule) }
}

/// Of several, the lowest.
fn global_default(store: &Store) -> Option<&Value> {
    let classes = store.all_of(PRIORITY_CLASS).map(|(_, class)| &*class.body);
    classes.filter(|class| class["globalDefault"] == true).min_by_key(|class| class["value"].as_i64())
}
