//! The ConfigMaps and Secrets without which a kubelet does not start a Pod.

use crate::apiserver::uses::{Purpose, Use};
use crate::apiserver::{Event, Identity, Key, Object, Store};
use crate::controllers::namespace_defaults::is_namespace_default;
use crate::schema::kinds::{CLUSTER_ROLE, CONFIG_MAP, ROLE, SECRET};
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
        None if store.is_known_absent(target) && !may_be_made_by_program(store, target) => {
            (target.label(), format!("{kind} \"{}\" not found", target.name))
        }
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

/// An install often has a Job or an init container create a Secret. No container runs here, but its role gives it away.
fn may_be_made_by_program(store: &Store, missing: &Identity) -> bool {
    let allows_creation = |rule: &&Value| {
        let lists = |field: &str, word: &str| items_of(&rule[field]).iter().any(|item| item == word || item == "*");
        lists("verbs", "create") && lists("resources", &missing.kind.plural)
    };
    let mut roles = store.all_in(ROLE, &missing.namespace).chain(store.all_of(CLUSTER_ROLE));
    let was_never_there = store.place(missing).is_none();
    was_never_there
        && roles.any(|(_, role)| role.is_given() && all_at(&role.body, "rules[]").iter().any(allows_creation))
}

fn volume_with<'a>(pod: &'a Object, reference: &Value) -> &'a str {
    let places = ["configMap", "secret", "projected.sources[].configMap", "projected.sources[].secret"];
    let holds = |volume: &&Value| {
        places.iter().flat_map(|place| all_at(volume, place)).any(|source| ptr::eq(source, reference))
    };
    items_of(get(&pod.body, "spec.volumes")).iter().find(holds).map_or("", |volume| text_of(&volume["name"]))
}
