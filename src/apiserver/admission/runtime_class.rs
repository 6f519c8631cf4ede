//! A new Pod gets the overhead, the node selector and the tolerations of its RuntimeClass, which has to exist.

use super::lookup::{Lookup, look_up};
use super::plugin::{Attributes, Plugin, Review};
use super::pods::{amounts_of, refuse_unnamed};
use crate::schema::kinds::{POD, RUNTIME_CLASS};
use crate::server::{Cause, Refusal, Status};
use crate::value::edit::{fill, get, include, put_in, text_at};
use crate::value::{Value, entries_of, go_quote, items_of, text_of};

const OVERHEAD_DIFFERS: &str = "pod rejected: Pod's Overhead doesn't match RuntimeClass's defined Overhead";
const OVERHEAD_UNDEFINED: &str = "pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead";

pub struct RuntimeClass;

impl Plugin for RuntimeClass {
    fn name(&self) -> &'static str {
        "RuntimeClass"
    }

    fn handles(&self, attributes: &Attributes) -> bool {
        attributes.creates(POD)
    }

    fn mutate(&self, pod: &mut Value, review: &mut Review) -> Result<(), Status> {
        let Some(name) = get(pod, "spec.runtimeClassName").as_str().map(String::from) else { return Ok(()) };
        if name.is_empty() {
            let refusal = Refusal::new("the RuntimeClass plugin".into(), "`runtimeClassName` may not be empty".into());
            return Err(Status::new(500, "resource name may not be empty", Cause::Refused(Box::new(refusal))));
        }
        let refusal = match look_up(&review.attributes, RUNTIME_CLASS, &name) {
            Lookup::Unpasted => return Ok(()),
            Lookup::Found(class) => match take_on(pod, class) {
                Ok(()) => return Ok(()),
                Err(rule) => Refusal::new(format!("RuntimeClass {name}"), rule),
            },
            Lookup::Absent => {
                let rule = format!("pod rejected: RuntimeClass {} not found", go_quote(&name));
                Refusal::for_lack_of(&format!("RuntimeClass {name}"), rule)
            }
        };
        Err(refuse_unnamed(&review.attributes, pod, refusal))
    }

    fn validate(&self, pod: &Value, review: &mut Review) -> Result<(), Status> {
        if get(pod, "spec.overhead").is_null() {
            return Ok(());
        }
        let name = text_at(pod, "spec.runtimeClassName");
        let is_defined = match look_up(&review.attributes, RUNTIME_CLASS, name) {
            Lookup::Found(class) => !class["overhead"].is_null(),
            _ => !name.is_empty(),
        };
        if is_defined {
            return Ok(());
        }
        Err(review.attributes.refuse(Refusal::new("the RuntimeClass plugin".into(), OVERHEAD_UNDEFINED.into())))
    }
}

fn take_on(pod: &mut Value, class: &Value) -> Result<(), String> {
    let overhead = get(class, "overhead.podFixed");
    fill(pod, "spec.overhead", overhead.clone());
    let sizes = |map| amounts_of(map).into_iter().map(|(name, amount)| (name, amount.nanos));
    if !overhead.is_null() && !sizes(overhead).eq(sizes(get(pod, "spec.overhead"))) {
        return Err(OVERHEAD_DIFFERS.into());
    }
    for (key, value) in entries_of(get(class, "scheduling.nodeSelector")) {
        if let Some(own) = get(pod, "spec.nodeSelector").get(key)
            && own != value
        {
            return Err(format!(
                "conflict: runtimeClass.scheduling.nodeSelector[{key}] = {}; pod.spec.nodeSelector[{key}] = {}",
                text_of(value),
                text_of(own)
            ));
        }
        put_in(pod, "spec.nodeSelector", key, value.clone());
    }
    for toleration in items_of(get(class, "scheduling.tolerations")) {
        include(pod, "spec.tolerations", toleration.clone());
    }
    Ok(())
}
