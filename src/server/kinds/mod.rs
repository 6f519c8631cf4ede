//! What each kind adds to the handling of a request. A new kind is one file and one line of `KINDS`.

mod address;
mod admission_policy;
mod api_service;
mod attributes_class;
mod autoscaler;
mod budget;
mod cells;
mod claim;
mod columns;
mod config;
mod cron_job;
mod csi;
mod custom_resource;
mod daemon_set;
mod definition;
mod deployment;
mod device;
mod endpoint_slice;
mod endpoints;
mod event;
mod flow_control;
mod ingress;
mod ingress_class;
mod ip_address;
mod job;
mod job_policy;
mod job_status;
mod kind;
mod lease;
mod limit_range;
mod namespace;
mod network_policy;
mod node;
mod on_demand;
mod pod;
mod priority_class;
mod quota;
mod rbac;
mod replica_set;
mod rules;
mod runtime_class;
mod service;
mod service_account;
mod signing_request;
mod stateful_set;
mod storage_class;
mod volume;
mod webhook_client;
mod webhooks;
mod workload;

pub use cells::{Row, age, listed};
pub use columns::columns;
pub use kind::{DeleteStrategy, Endpoint, Generation, IsTaken, Kind, Rollout, StatusWrites, Versioning};
#[cfg(any(feature = "ui", test))]
pub use on_demand::{CHECKS, Checks, LOADED_CHECKS};
pub use rules::Rules;
pub type KindRules = Kind;

use crate::schema::Release;
use crate::value::Value;
use crate::value::edit::get;

pub const CUSTOM: &Kind = &custom_resource::RULES;

/// By group, then by kind.
const KINDS: &[(&str, &[(&str, &Kind)])] = &[
    (
        "",
        &[
            ("ConfigMap", &config::CONFIG_MAP_RULES),
            ("Endpoints", &endpoints::RULES),
            ("Event", &event::RULES),
            ("LimitRange", &limit_range::RULES),
            ("Namespace", &namespace::RULES),
            ("Node", &node::RULES),
            ("PersistentVolume", &volume::RULES),
            ("PersistentVolumeClaim", &claim::RULES),
            ("Pod", &pod::RULES),
            ("PodTemplate", &pod::TEMPLATE_RULES),
            ("ReplicationController", &replica_set::CONTROLLER_RULES),
            ("ResourceQuota", &quota::RULES),
            ("Secret", &config::SECRET_RULES),
            ("Service", &service::RULES),
            ("ServiceAccount", &service_account::RULES),
        ],
    ),
    (
        "admissionregistration.k8s.io",
        &[
            ("MutatingWebhookConfiguration", &webhooks::MUTATING_RULES),
            ("ValidatingAdmissionPolicy", &admission_policy::RULES),
            ("ValidatingAdmissionPolicyBinding", &admission_policy::RULES),
            ("ValidatingWebhookConfiguration", &webhooks::VALIDATING_RULES),
        ],
    ),
    ("apiextensions.k8s.io", &[("CustomResourceDefinition", &definition::RULES)]),
    ("apiregistration.k8s.io", &[("APIService", &api_service::RULES)]),
    (
        "apps",
        &[
            ("DaemonSet", &daemon_set::RULES),
            ("Deployment", &deployment::RULES),
            ("ReplicaSet", &replica_set::RULES),
            ("StatefulSet", &stateful_set::RULES),
        ],
    ),
    ("autoscaling", &[("HorizontalPodAutoscaler", &autoscaler::RULES)]),
    ("batch", &[("CronJob", &cron_job::RULES), ("Job", &job::RULES)]),
    ("certificates.k8s.io", &[("CertificateSigningRequest", &signing_request::RULES)]),
    ("coordination.k8s.io", &[("Lease", &lease::RULES)]),
    ("discovery.k8s.io", &[("EndpointSlice", &endpoint_slice::RULES)]),
    ("events.k8s.io", &[("Event", &event::GROUPED_RULES)]),
    (
        "flowcontrol.apiserver.k8s.io",
        &[("FlowSchema", &flow_control::RULES), ("PriorityLevelConfiguration", &flow_control::RULES)],
    ),
    (
        "networking.k8s.io",
        &[
            ("IPAddress", &ip_address::RULES),
            ("Ingress", &ingress::RULES),
            ("IngressClass", &ingress_class::RULES),
            ("NetworkPolicy", &network_policy::RULES),
        ],
    ),
    ("node.k8s.io", &[("RuntimeClass", &runtime_class::RULES)]),
    ("policy", &[("PodDisruptionBudget", &budget::RULES)]),
    (
        "rbac.authorization.k8s.io",
        &[
            ("ClusterRole", &rbac::ROLE_RULES),
            ("ClusterRoleBinding", &rbac::BINDING_RULES),
            ("Role", &rbac::ROLE_RULES),
            ("RoleBinding", &rbac::BINDING_RULES),
        ],
    ),
    (
        "resource.k8s.io",
        &[
            ("DeviceClass", &device::CLASS_RULES),
            ("ResourceClaim", &device::CLAIM_RULES),
            ("ResourceSlice", &device::SLICE_RULES),
        ],
    ),
    ("scheduling.k8s.io", &[("PriorityClass", &priority_class::RULES)]),
    (
        "storage.k8s.io",
        &[
            ("CSIDriver", &csi::DRIVER_RULES),
            ("CSINode", &csi::NODE_RULES),
            ("CSIStorageCapacity", &csi::CAPACITY_RULES),
            ("StorageClass", &storage_class::RULES),
            ("VolumeAttachment", &csi::ATTACHMENT_RULES),
            ("VolumeAttributesClass", &attributes_class::RULES),
        ],
    ),
];

/// A kind that has no line gets the plain rules.
pub fn rules_of(group: &str, kind: &str) -> &'static Kind {
    let kinds = KINDS.iter().find(|(known, _)| *known == group).map_or(&[][..], |(_, kinds)| kinds);
    kinds.iter().find(|(known, _)| *known == kind).map_or(&Kind::PLAIN, |(_, rules)| rules)
}

/// What a change to an object does to its Pods. `None` for a kind that has none.
pub fn rollout_of(release: &Release, before: &Value, after: &Value) -> Option<Rollout> {
    let kind = release.kind_of(after)?;
    rules_of(kind.group(), &kind.name).rollout.map(|rollout| rollout(before, after))
}

pub fn rolls_pods(before: &Value, after: &Value) -> Option<Rollout> {
    rollout_of(Release::default_release(), before, after)
}

/// What `--field-selector` compares. `None` if the kind cannot be selected by that label.
pub fn selectable_field(group: &str, kind: &str, label: &str, object: &Value) -> Option<String> {
    let selectable = rules_of(group, kind).selectable.iter().find(|selectable| selectable.label == label)?;
    Some(match get(object, selectable.field) {
        Value::Null => selectable.when_absent.into(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    })
}
