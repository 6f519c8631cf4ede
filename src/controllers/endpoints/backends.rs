//! A Service with the Pods that it leads to.

use crate::apiserver::uses::{pod_selector, target_port};
use crate::apiserver::{Identity, Key, Object, Store};
use crate::controllers::cache::Cache;
use crate::controllers::words::Wording;
use crate::report::count;
use crate::value::edit::{copy, empty_map, get, put, set, text_at};
use crate::value::{Value, entries_of, items_of};
use serde_json::json;
use std::collections::BTreeSet;

const HEADLESS: &str = "service.kubernetes.io/headless";
/// The ends of the labels that the controllers set themselves, whatever the Service says.
const OWN_LABELS: [&str; 3] = [HEADLESS, "kubernetes.io/managed-by", "kubernetes.io/service-name"];

pub struct Backends<'a> {
    pub store: &'a Store,
    pub key: Key,
    pub identity: &'a Identity,
    pub service: &'a Object,
    /// Those that have an address and have not ended.
    pods: Vec<&'a Object>,
}

/// The Pods for which the Service's ports lead to the same numbers.
pub struct Group<'a> {
    pub ports: Vec<Value>,
    pub pods: Vec<&'a Object>,
}

impl<'a> Backends<'a> {
    /// None for a Service without a selector.
    pub fn of(store: &'a Store, cache: &Cache, key: Key) -> Option<Self> {
        let identity = store.identity(key);
        if store.stranded(key).is_some() {
            return None;
        }
        let service = store.get(key)?;
        pod_selector(identity, service)?;
        let selected = cache.selections.pods_of(store, key).into_iter().map(|(_, pod)| pod);
        let pods = selected.filter(|pod| !address(pod).is_empty() && !pod.has_ended()).collect();
        Some(Self { store, key, identity, service, pods })
    }

    pub fn groups(&self) -> Vec<Group<'a>> {
        let mut groups: Vec<Group> = Vec::new();
        for pod in &self.pods {
            let service_ports = items_of(get(&self.service.body, "spec.ports")).iter();
            let ports: Vec<Value> = service_ports.filter_map(|port| resolved(port, pod)).collect();
            match groups.iter_mut().find(|group| group.ports == ports) {
                Some(group) => group.pods.push(pod),
                None => groups.push(Group { ports, pods: vec![pod] }),
            }
        }
        groups
    }

    pub fn is_headless(&self) -> bool {
        *get(&self.service.body, "spec.clusterIP") == "None"
    }

    pub fn gets_traffic(&self, pod: &Object) -> bool {
        *get(&self.service.body, "spec.publishNotReadyAddresses") == true || (pod.is_ready() && !pod.is_terminating())
    }

    /// The Service's own, and these.
    pub fn labels_with(&self, more: &[(&str, &str)]) -> Value {
        let own = self.service.labels();
        let mut labels = if own.is_object() { own.clone() } else { empty_map() };
        let headless = self.is_headless().then_some((HEADLESS, ""));
        for (name, value) in more.iter().copied().chain(headless) {
            put(&mut labels, name, value.into());
        }
        labels
    }

    pub fn has_passed_labels_to(&self, list: &Object) -> bool {
        entries_of(self.service.labels())
            .all(|(name, value)| list.labels()[name] == *value || OWN_LABELS.iter().any(|own| name.ends_with(own)))
    }

    /// What both kinds of list say of a Pod, besides its address and its readiness.
    pub fn entry(&self, pod: &Object) -> Value {
        let spec = &pod.body["spec"];
        let name = text_at(&pod.body, "metadata.name");
        let target = json!({"kind": "Pod", "name": name, "namespace": *self.identity.namespace, "uid": *pod.uid});
        let mut entry = json!({"targetRef": target});
        copy(&mut entry, "nodeName", spec);
        if spec["subdomain"] == self.identity.name {
            copy(&mut entry, "hostname", spec);
        }
        entry
    }

    /// The sentence for a write of either list.
    pub fn sentence(&self) -> impl Fn(&Wording) -> String + Copy + use<> {
        let ready = self.pods.iter().filter(|pod| self.gets_traffic(pod)).count();
        move |step| {
            let verb = if step.before().is_none() { "Creates" } else { "Updates" };
            let pods = if ready == 0 { "no ready Pod".into() } else { count(ready, "ready Pod") };
            format!("{verb} {}, because {} selects {pods}.", step.object(), step.owner())
        }
    }
}

pub fn address(pod: &Object) -> &str {
    text_at(&pod.body, "status.podIP")
}

fn resolved(service_port: &Value, pod: &Object) -> Option<Value> {
    let mut port = empty_map();
    for field in ["appProtocol", "name", "protocol"] {
        copy(&mut port, field, service_port);
    }
    set(&mut port, "port", target_port(service_port, &pod.body["spec"])?);
    Some(port)
}

/// Whether two lists hold the same things, in any order. `gist` gives the parts of an item that count.
pub fn are_alike(a: &[Value], b: &[Value], gist: fn(&Value) -> Vec<String>) -> bool {
    let sorted = |items: &[Value]| items.iter().flat_map(gist).collect::<BTreeSet<_>>();
    sorted(a) == sorted(b)
}

/// For [`are_alike`].
pub fn gist_of_ports(list: &Value) -> String {
    let ports = items_of(&list["ports"]).iter().map(|port| format!("{}:{}", text_at(port, "name"), port["port"]));
    Vec::from_iter(ports.collect::<BTreeSet<_>>()).join(",")
}
