//! The ConfigMaps and Secrets without which a kubelet does not start a Pod.

use crate::apiserver::uses::{Purpose, Use};
use crate::apiserver::{Event, Key, Object, Store};
use crate::controllers::namespace_defaults::is_namespace_default;
use crate::schema::kinds::{CONFIG_MAP, SECRET};
use crate::value::edit::{all_at, get};
use crate::value::{Value, items_of, text_of};
use serde_json::json;
use std::ptr;

/// What a Pod names, and is known not to be there.
pub struct Lack {
    /// As in a sentence: "ConfigMap settings".
    pub what: String,
    /// The `state` of the Pod's containers.
    pub state: Value,
    pub event: Event,
}

pub fn first_lack(store: &Store, key: Key, pod: &Object) -> Option<Lack> {
    store.uses(store.identity(key), pod).iter().find_map(|usage| lack(store, pod, usage))
}

fn lack(store: &Store, pod: &Object, usage: &Use) -> Option<Lack> {
    let target = &usage.target;
    let is_needed = matches!(usage.purpose, Purpose::Mount | Purpose::Environment) && !usage.is_optional();
    if !is_needed || !(target.kind.is(CONFIG_MAP) || target.kind.is(SECRET)) || is_namespace_default(target) {
        return None;
    }
    let is_mount = usage.purpose == Purpose::Mount;
    let kind = target.kind.name.to_lowercase();
    let (what, why) = match store.find_used(usage) {
        None if store.is_known_absent(target) => (target.label(), format!("{kind} \"{}\" not found", target.name)),
        None => return None,
        Some((_, source)) => {
            let key = *usage.keys_missing_from(source).first()?;
            let why = match (is_mount, target.kind.is(SECRET)) {
                (true, true) => format!("references non-existent secret key: {key}"),
                (true, false) => format!("configmap references non-existent config key: {key}"),
                (false, _) => {
                    format!("couldn't find key {key} in {} {}/{}", target.kind.name, target.namespace, target.name)
                }
            };
            (format!("the key `{key}` of {}", target.label()), why)
        }
    };
    if !is_mount {
        let state = json!({"waiting": {"message": why, "reason": "CreateContainerConfigError"}});
        return Some(Lack { what, state, event: Event::warning("Failed", format!("Error: {why}")) });
    }
    let message = format!("MountVolume.SetUp failed for volume \"{}\" : {why}", volume_with(pod, usage.reference));
    Some(Lack {
        what,
        state: json!({"waiting": {"reason": "ContainerCreating"}}),
        event: Event::warning("FailedMount", message),
    })
}

fn volume_with<'a>(pod: &'a Object, reference: &Value) -> &'a str {
    let places = ["configMap", "secret", "projected.sources[].configMap", "projected.sources[].secret"];
    let holds =
        |volume: &&Value| places.iter().flat_map(|place| all_at(volume, place)).any(|it| ptr::eq(it, reference));
    items_of(get(&pod.body, "spec.volumes")).iter().find(holds).map_or("", |volume| text_of(&volume["name"]))
}
