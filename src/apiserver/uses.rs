//! The one table of the ways in which an object names another, besides as its owner.

use super::object::{Identity, Object};
use super::store::{Key, Store};
use crate::schema::kinds::{
    API_SERVICE, AUTOSCALER, BUDGET, CLAIM, CONFIG_MAP, DEFINITION, DEPLOYMENT, INGRESS, Kind, MUTATING_WEBHOOKS,
    PRIORITY_CLASS, REPLICA_SET, RUNTIME_CLASS, SECRET, SERVICE, SERVICE_ACCOUNT, STATEFUL_SET, VALIDATING_WEBHOOKS,
    VOLUME,
};
use crate::value::edit::{all_at, get};
use crate::value::{Value, entries_of, text_of};
use serde_json::json;

type KindName = (&'static str, &'static str);

/// What the object that is named is needed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Mount,
    Environment,
    Pull,
    Account,
    /// A PriorityClass or a RuntimeClass.
    Class,
    Backend,
    Certificate,
    Webhook,
    Conversion,
    AggregatedApi,
    ScaleTarget,
    Storage,
}

/// Where the reference stands, its field that holds the name, the kind that it names, and what for.
type Row = (&'static str, &'static str, KindName, Purpose);

/// The reference says which kind.
const ANY_KIND: KindName = ("", "");

const IN_POD_SPEC: &[Row] = &[
    ("volumes[].configMap", "name", CONFIG_MAP, Purpose::Mount),
    ("volumes[].secret", "secretName", SECRET, Purpose::Mount),
    ("volumes[].projected.sources[].configMap", "name", CONFIG_MAP, Purpose::Mount),
    ("volumes[].projected.sources[].secret", "name", SECRET, Purpose::Mount),
    ("volumes[].persistentVolumeClaim", "claimName", CLAIM, Purpose::Mount),
    ("initContainers[].envFrom[].configMapRef", "name", CONFIG_MAP, Purpose::Environment),
    ("initContainers[].envFrom[].secretRef", "name", SECRET, Purpose::Environment),
    ("initContainers[].env[].valueFrom.configMapKeyRef", "name", CONFIG_MAP, Purpose::Environment),
    ("initContainers[].env[].valueFrom.secretKeyRef", "name", SECRET, Purpose::Environment),
    ("containers[].envFrom[].configMapRef", "name", CONFIG_MAP, Purpose::Environment),
    ("containers[].envFrom[].secretRef", "name", SECRET, Purpose::Environment),
    ("containers[].env[].valueFrom.configMapKeyRef", "name", CONFIG_MAP, Purpose::Environment),
    ("containers[].env[].valueFrom.secretKeyRef", "name", SECRET, Purpose::Environment),
    ("imagePullSecrets[]", "name", SECRET, Purpose::Pull),
    ("", "serviceAccountName", SERVICE_ACCOUNT, Purpose::Account),
    ("", "priorityClassName", PRIORITY_CLASS, Purpose::Class),
    ("", "runtimeClassName", RUNTIME_CLASS, Purpose::Class),
];

const IN_OTHER_KINDS: &[(KindName, Row)] = &[
    (INGRESS, ("spec.defaultBackend.service", "name", SERVICE, Purpose::Backend)),
    (INGRESS, ("spec.rules[].http.paths[].backend.service", "name", SERVICE, Purpose::Backend)),
    (INGRESS, ("spec.tls[]", "secretName", SECRET, Purpose::Certificate)),
    (MUTATING_WEBHOOKS, ("webhooks[].clientConfig.service", "name", SERVICE, Purpose::Webhook)),
    (VALIDATING_WEBHOOKS, ("webhooks[].clientConfig.service", "name", SERVICE, Purpose::Webhook)),
    (DEFINITION, ("spec.conversion.webhook.clientConfig.service", "name", SERVICE, Purpose::Conversion)),
    (API_SERVICE, ("spec.service", "name", SERVICE, Purpose::AggregatedApi)),
    (AUTOSCALER, ("spec.scaleTargetRef", "name", ANY_KIND, Purpose::ScaleTarget)),
    (CLAIM, ("spec", "volumeName", VOLUME, Purpose::Storage)),
];

/// One object's mention of another, which need not exist.
pub struct Use<'a> {
    pub target: Identity,
    pub purpose: Purpose,
    /// The map that holds the name, with such neighbours as `key`, `port` and `optional`.
    pub reference: &'a Value,
}

impl Use<'_> {
    pub fn is_optional(&self) -> bool {
        self.reference["optional"] == true
    }

    /// The keys of a ConfigMap or a Secret that it asks for by name, and that `source` lacks.
    pub fn keys_missing_from(&self, source: &Object) -> Vec<&str> {
        let asked = [all_at(self.reference, "key"), all_at(self.reference, "items[].key")].concat();
        let has = |key: &str| ["data", "binaryData"].iter().any(|section| source.body[section].get(key).is_some());
        asked.into_iter().map(text_of).filter(|key| !has(key)).collect()
    }
}

impl Store {
    /// What an object names. It may be any version of what is stored as `user`.
    pub fn uses<'a>(&self, user: &Identity, object: &'a Object) -> Vec<Use<'a>> {
        let mut uses = Vec::new();
        let mut add = |root: &'a Value, &(place, field, kind, purpose): &Row| {
            for reference in all_at(root, place) {
                let kind = if kind == ANY_KIND { self.kinds.of(reference) } else { self.kinds.find(kind) };
                let name = text_of(&reference[field]);
                let namespace = reference["namespace"].as_str().unwrap_or(&user.namespace);
                if let Some(kind) = kind
                    && !name.is_empty()
                    && !is_system_class(kind, name)
                {
                    uses.push(Use { target: Identity::new(kind, namespace, name), purpose, reference });
                }
            }
        };
        if let Some(pod_spec) = user.rules().pod_spec {
            for row in IN_POD_SPEC {
                add(get(&object.body, pod_spec), row);
            }
        }
        for (_, row) in IN_OTHER_KINDS.iter().filter(|(kind, _)| user.kind.is(*kind)) {
            add(&object.body, row);
        }
        uses
    }

    /// The object that a use names, unless that is missing or only taken to exist.
    pub fn find_used(&self, usage: &Use) -> Option<(Key, &Object)> {
        let key = self.place(&usage.target)?;
        Some((key, self.get(key).filter(|object| !object.is_ghost())?))
    }
}

/// Every cluster has these, whatever was pasted, and they cannot be deleted.
fn is_system_class(kind: &Kind, name: &str) -> bool {
    kind.is(PRIORITY_CLASS) && name.starts_with("system-")
}

/// The fields of a Pod spec whose names admission looks up, with the kinds that they name.
pub fn looked_up_by_admission() -> impl Iterator<Item = (&'static str, KindName)> {
    let rows = IN_POD_SPEC.iter().filter(|(_, _, _, purpose)| matches!(purpose, Purpose::Account | Purpose::Class));
    rows.map(|&(_, field, kind, _)| (field, kind))
}

/// Whether the table has a way to name an object of this kind.
pub fn can_be_used(kind: &Kind) -> bool {
    let mut rows = IN_POD_SPEC.iter().chain(IN_OTHER_KINDS.iter().map(|(_, row)| row));
    rows.any(|(_, _, named, _)| kind.is(*named))
        || [DEPLOYMENT, REPLICA_SET, STATEFUL_SET].iter().any(|scaled| kind.is(*scaled))
}

/// The label selector by which a Service or a disruption budget chooses its Pods. None if it chooses none.
pub fn pod_selector(identity: &Identity, object: &Object) -> Option<Value> {
    let spec = &object.body["spec"];
    let selector = &spec["selector"];
    if identity.kind.is(BUDGET) {
        return selector.is_object().then(|| selector.clone());
    }
    let selects = identity.kind.is(SERVICE) && spec["type"] != "ExternalName" && entries_of(selector).next().is_some();
    selects.then(|| json!({"matchLabels": selector}))
}

/// The number of the Pod's port that a Service's port leads to. None if it has no port of that name.
pub fn target_port(service_port: &Value, pod_spec: &Value) -> Option<i64> {
    let target = &service_port["targetPort"];
    if !target.is_string() {
        return target.as_i64().or(service_port["port"].as_i64());
    }
    let protocol = |port: &Value| port["protocol"].as_str().unwrap_or("TCP").to_string();
    let sidecars = all_at(pod_spec, "initContainers[]").into_iter().filter(|it| it["restartPolicy"] == "Always");
    let mut ports = all_at(pod_spec, "containers[]").into_iter().chain(sidecars).flat_map(|it| all_at(it, "ports[]"));
    ports.find(|port| port["name"] == *target && protocol(port) == protocol(service_port))?["containerPort"].as_i64()
}
