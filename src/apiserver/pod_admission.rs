//! The rules that a namespace sets for its Pods. kubedry does not run them, so a write that they bear on is in doubt.

use super::object::Identity;
use super::store::Store;
use crate::report::{Caveat, code};
use crate::schema::kinds::{LIMIT_RANGE, NAMESPACE};
use crate::text::excerpt;
use crate::value::edit::{clear, each, get};
use crate::value::{Value, equal, items_of, text_of};

const CONTAINERS: [&str; 2] = ["initContainers", "containers"];

/// `old` is null for a new object.
pub fn doubts(store: &Store, identity: &Identity, old: &Value, new: &Value) -> Vec<Caveat> {
    let Some(field) = identity.rules().pod_spec else { return Vec::new() };
    let differs = |part: fn(&Value) -> Value| !equal(&part(get(old, field)), &part(get(new, field)));
    let mut rules = Vec::new();
    let range =
        store.all_of(LIMIT_RANGE).map(|(key, _)| store.identity(key)).find(|it| it.namespace == identity.namespace);
    if let Some(range) = range.filter(|_| differs(resources)) {
        rules.push(format!(
            "the LimitRange {}, which may give the Pods defaults or refuse them",
            code(&excerpt(&range.name))
        ));
    }
    let namespace = store.find_builtin(NAMESPACE, "", &identity.namespace);
    let level = namespace.map_or("", |(_, it)| text_of(&it.labels()["pod-security.kubernetes.io/enforce"]));
    if matches!(level, "baseline" | "restricted") && differs(privileges) {
        rules.push(format!("the Pod Security level `{level}` that its namespace enforces, which may refuse the Pods"));
    }
    rules.into_iter().map(|rule| Caveat::Doubt { field: field.into(), rule }).collect()
}

fn resources(spec: &Value) -> Value {
    CONTAINERS.iter().flat_map(|list| items_of(&spec[list])).map(|container| container["resources"].clone()).collect()
}

/// The spec without the fields that are changed every day, and that Pod Security does not read.
fn privileges(spec: &Value) -> Value {
    let mut spec = spec.clone();
    let unread = ["image", "imagePullPolicy", "command", "args", "env", "envFrom", "resources"];
    for list in CONTAINERS {
        each(&mut spec, &format!("{list}[]"), &mut |container| unread.iter().for_each(|field| clear(container, field)));
    }
    spec
}
