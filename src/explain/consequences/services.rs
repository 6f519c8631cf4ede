//! A Service that led to Pods, and leads to none now, or not on one of its ports.

use super::aftermath::{MOST_FOR_ONE_RULE, Scene, Side};
use super::used::needed_by;
use crate::apiserver::uses::{pod_selector, target_port};
use crate::apiserver::{Key, Object};
use crate::controllers::cache::LabelIndex;
use crate::report::{Advice, code, listing};
use crate::schema::kinds::{JOB, POD, SERVICE};
use crate::server::validation::selector;
use crate::value::edit::{all_at, get};
use crate::value::{Value, entries_of, text_of};
use std::collections::HashSet;

/// A Pod, or a workload that wants some.
#[derive(Clone, Copy)]
struct Backend<'a> {
    key: Key,
    /// The Pod, or the template.
    pod: &'a Value,
    is_managed: bool,
}

/// Those of some namespaces, on one side of the writes.
struct Backends {
    side: Side,
    index: LabelIndex,
}

pub fn advice(scene: &Scene) -> Vec<Advice> {
    let store = scene.store;
    let touched = scene.touched().filter(|(key, before)| may_cut_a_service_off(scene, *key, before));
    let namespaces: HashSet<&str> = touched.map(|(key, _)| &*store.identity(key).namespace).collect();
    let services = store.all_of(SERVICE).map(|(key, _)| key);
    let services: Vec<Key> = services.filter(|key| namespaces.contains(&*store.identity(*key).namespace)).collect();
    if services.is_empty() {
        return Vec::new();
    }
    let [before, after] = [Side::Before, Side::After].map(|side| Backends::of(scene, &namespaces, side));
    let advice = services.into_iter().filter_map(|key| examine(scene, key, &before, &after));
    advice.take(MOST_FOR_ONE_RULE).collect()
}

fn may_cut_a_service_off(scene: &Scene, key: Key, before: &Object) -> bool {
    if scene.store.identity(key).kind.is(SERVICE) {
        return scene.live(key, Side::After).is_some_and(|after| after.body["spec"] != before.body["spec"]);
    }
    let Some(was) = backend(scene, key, Side::Before) else { return false };
    let Some(now) = backend(scene, key, Side::After) else { return true };
    ["metadata.labels", "spec.containers"].iter().any(|field| get(now.pod, field) != get(was.pod, field))
}

fn backend<'a>(scene: &Scene<'a>, key: Key, side: Side) -> Option<Backend<'a>> {
    let identity = scene.store.identity(key);
    let object = scene.live(key, side)?;
    let pod = match identity.rules().pod_spec? {
        _ if identity.kind.is(POD) && !object.has_ended() => &*object.body,
        "spec.template.spec" if !identity.kind.is(JOB) && *get(&object.body, "spec.replicas") != 0 => {
            get(&object.body, "spec.template")
        }
        _ => return None,
    };
    let is_managed = scene.is_managed(object, side);
    // Without controllers, the Pods that a workload would replace are still there.
    (scene.has_workloads || !is_managed).then_some(Backend { key, pod, is_managed })
}

impl Backends {
    fn of(scene: &Scene, namespaces: &HashSet<&str>, side: Side) -> Self {
        let mut index = LabelIndex::default();
        for key in scene.store.keys() {
            let namespace = &*scene.store.identity(key).namespace;
            if namespaces.contains(namespace)
                && let Some(backend) = backend(scene, key, side)
            {
                index.insert(key, namespace, backend.labels());
            }
        }
        Self { side, index }
    }

    fn selected_by<'a>(&self, scene: &Scene<'a>, namespace: &str, selector: &Value) -> Vec<Backend<'a>> {
        let candidates = self.index.candidates(namespace, selector).filter_map(|key| backend(scene, key, self.side));
        candidates.filter(|backend| selector::matches(selector, backend.labels())).collect()
    }
}

impl<'a> Backend<'a> {
    fn labels(&self) -> &'a Value {
        get(self.pod, "metadata.labels")
    }
}

fn examine(scene: &Scene, key: Key, before: &Backends, after: &Backends) -> Option<Advice> {
    let identity = scene.store.identity(key);
    let old = scene.live(key, Side::Before)?;
    let new = scene.live(key, Side::After)?;
    let old_selector = pod_selector(identity, old)?;
    let new_selector = pod_selector(identity, new)?;
    let was_reached = before.selected_by(scene, &identity.namespace, &old_selector);
    let is_reached = after.selected_by(scene, &identity.namespace, &new_selector);
    let service = identity.label();
    if was_reached.is_empty() {
        return None;
    }
    if is_reached.is_empty() {
        let why = why_unreached(scene, &was_reached, &old_selector["matchLabels"], &new_selector["matchLabels"]);
        let message = format!(
            "{service} loses all its Pods, so its clients get no answer. It led to {}. {why}{}",
            names(scene, &was_reached),
            needed_by(scene, key)
        );
        return Some(Advice::warning("service-loses-pods", message));
    }
    let worked = |port: &Value| {
        let old_ports = all_at(&old.body, "spec.ports[]");
        old_ports.iter().any(|earlier| earlier["port"] == port["port"] && leads_anywhere(earlier, &was_reached))
    };
    let port = all_at(&new.body, "spec.ports[]")
        .into_iter()
        .find(|port| !leads_anywhere(port, &is_reached) && worked(port))?;
    let message = format!(
        "Port {} of {service} leads nowhere now. It goes to the container port named {}, and there is none in {}.{}",
        port["port"],
        code(text_of(&port["targetPort"])),
        names(scene, &is_reached),
        needed_by(scene, key)
    );
    Some(Advice::warning("service-loses-port", message))
}

fn leads_anywhere(port: &Value, backends: &[Backend]) -> bool {
    backends.iter().any(|backend| target_port(port, &backend.pod["spec"]).is_some())
}

fn names(scene: &Scene, backends: &[Backend]) -> String {
    let has_unmanaged = backends.iter().any(|backend| !backend.is_managed);
    let named = backends.iter().filter(|backend| !backend.is_managed || !has_unmanaged);
    listing(&Vec::from_iter(named.map(|backend| scene.store.label(backend.key))))
}

fn why_unreached(scene: &Scene, former: &[Backend], old_selector: &Value, new_selector: &Value) -> String {
    let pair = |(name, value): (&String, &Value)| code(&format!("{name}={}", text_of(value)));
    let Some(now) = former.iter().find_map(|was| backend(scene, was.key, Side::After)) else {
        return "No Pod with its labels is left.".into();
    };
    let lacking: Vec<String> =
        entries_of(new_selector).filter(|(name, value)| now.labels()[name] != **value).map(pair).collect();
    let mut why = format!("Its selector asks for {}, which those Pods lack.", listing(&lacking));
    let only_grew =
        old_selector != new_selector && entries_of(old_selector).all(|(name, value)| new_selector[name] == *value);
    if only_grew {
        why += " A patch merges into a selector, and a Pod needs every label of it. To replace one, set it to `null`.";
    }
    why
}
