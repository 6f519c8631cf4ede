//! What each built-in kind adds to the pipeline. A new kind is one file and one line of `KINDS`.

mod address;
mod autoscaler;
mod budget;
mod claim;
mod cluster;
mod config;
mod cron_job;
mod daemon_set;
mod deployment;
mod ingress;
mod job;
mod job_policy;
mod job_status;
mod others;
mod pod;
mod rbac;
mod replica_set;

mod service;
mod stateful_set;
mod storage;
mod workload;

pub use claim::{check_claim_spec, warn_of_fractional_storage};

use super::validation::formats::{Format, names};
use super::validation::node::Node;
use crate::value::Value;

const KINDS: &[(&str, &Kind)] = &[
    ("Pod", &pod::RULES),
    ("PodTemplate", &pod::TEMPLATE_RULES),
    ("Deployment", &deployment::RULES),
    ("ReplicaSet", &replica_set::RULES),
    ("ReplicationController", &replica_set::CONTROLLER_RULES),
    ("StatefulSet", &stateful_set::RULES),
    ("DaemonSet", &daemon_set::RULES),
    ("Job", &job::RULES),
    ("CronJob", &cron_job::RULES),
    ("Service", &service::RULES),
    ("ConfigMap", &config::CONFIG_MAP_RULES),
    ("Secret", &config::SECRET_RULES),
    ("Namespace", &cluster::NAMESPACE_RULES),
    ("Node", &cluster::NODE_RULES),
    ("PersistentVolumeClaim", &claim::RULES),
    ("PersistentVolume", &storage::VOLUME_RULES),
    ("StorageClass", &storage::CLASS_RULES),
    ("Ingress", &ingress::RULES),
    ("HorizontalPodAutoscaler", &autoscaler::RULES),
    ("PodDisruptionBudget", &budget::RULES),
    ("Role", &rbac::ROLE_RULES),
    ("ClusterRole", &rbac::ROLE_RULES),
    ("RoleBinding", &rbac::BINDING_RULES),
    ("ClusterRoleBinding", &rbac::BINDING_RULES),
    ("ServiceAccount", &others::SERVICE_ACCOUNT),
    ("Endpoints", &others::ENDPOINTS),
    ("EndpointSlice", &others::ENDPOINT_SLICE),
    ("NetworkPolicy", &others::NETWORK_POLICY),
    ("PriorityClass", &others::PRIORITY_CLASS),
    ("CustomResourceDefinition", &others::DEFINITION),
    ("MutatingWebhookConfiguration", &others::WEBHOOKS),
    ("ValidatingWebhookConfiguration", &others::WEBHOOKS),
    ("ValidatingAdmissionPolicy", &others::LIBRARY_WITH_SPEC),
    ("ValidatingAdmissionPolicyBinding", &others::LIBRARY_WITH_SPEC),
    ("IngressClass", &others::INGRESS_CLASS),
    ("LimitRange", &others::LIMIT_RANGE),
    ("ResourceClaim", &others::RESOURCE_CLAIM),
    ("VolumeAttributesClass", &others::ATTRIBUTES_CLASS),
    ("FlowSchema", &others::WITH_SPEC),
    ("PriorityLevelConfiguration", &others::WITH_SPEC),
    ("DeviceClass", &others::WITH_SPEC),
    ("ResourceSlice", &others::WITH_SPEC),
    ("APIService", &others::LIBRARY),
    ("Lease", &others::LIBRARY),
    ("RuntimeClass", &others::LIBRARY),
    ("CSIDriver", &others::CSI_DRIVER),
    ("CSINode", &others::LOCKED),
    ("CSIStorageCapacity", &others::LOCKED),
    ("VolumeAttachment", &others::LOCKED),
    ("Event", &others::LOOSELY_NAMED),
    ("IPAddress", &others::LOOSELY_NAMED),
    ("CertificateSigningRequest", &others::LOOSELY_NAMED),
];

pub struct Kind {
    pub name: Format,
    pub generation: Generation,
    pub finalizers: Finalizers,
    pub versioning: Versioning,
    pub status_writes: StatusWrites,
    /// Runs whenever the server reads an object, stored ones included.
    pub defaults: fn(&mut Value),
    /// Moves a write-only field to where it is stored.
    pub convert: fn(&mut Value),
    /// What the server itself sets, keeps or clears. The second argument is the stored object of an update.
    pub prepare: fn(&mut Value, Option<&Value>),
    pub prepare_status: fn(&mut Value, &Value),
    /// Whether storage still lacks a default that the object shows, so that even a no-op is written.
    pub has_unstored_default: fn(&Value) -> bool,
    /// Validation and warnings, given the whole object.
    pub check: fn(Node),
    /// The same for the status endpoint, given `status`.
    pub check_status: fn(Node),
    /// A warning that comes with every answer.
    pub deprecation: Option<&'static str>,
    /// The kind's rules that we do not have.
    pub unchecked: &'static [&'static str],
    pub unchecked_status: &'static [&'static str],
}

/// What raises `metadata.generation`.
#[derive(Clone, Copy)]
pub enum Generation {
    None,
    Follows(&'static [&'static str]),
    /// A new object has no generation yet.
    FollowsFromZero(&'static [&'static str]),
    /// Any change outside `metadata`.
    FollowsContent,
}

impl Generation {
    const SPEC: Self = Self::Follows(&["spec"]);

    pub fn starts_at_one(self) -> bool {
        matches!(self, Self::Follows(_) | Self::FollowsContent)
    }
}

/// Whether a finalizer's name needs a domain.
#[derive(Clone, Copy)]
pub enum Finalizers {
    Qualified,
    PreferQualified,
    Any,
}

/// Whether an update must carry a `resourceVersion`.
#[derive(Clone, Copy, PartialEq)]
pub enum Versioning {
    Optional,
    Required,
}

/// What the status endpoint stores. For most kinds that includes labels and annotations.
#[derive(Clone, Copy)]
pub enum StatusWrites {
    AllBut(&'static [&'static str]),
    OnlyStatus,
}

impl Kind {
    pub const PLAIN: Self = Self {
        name: names::subdomain,
        generation: Generation::None,
        finalizers: Finalizers::Qualified,
        versioning: Versioning::Optional,
        status_writes: StatusWrites::AllBut(&["spec"]),
        defaults: |_| {},
        convert: |_| {},
        prepare: |_, _| {},
        prepare_status: |_, _| {},
        has_unstored_default: |_| false,
        check: |_| {},
        check_status: |_| {},
        deprecation: None,
        unchecked: &["this kind's own defaults, validation and immutable fields"],
        unchecked_status: &["this kind's own rules for `status`"],
    };
}

/// `kind` is a built-in one.
pub fn rules_of(kind: &str) -> &'static Kind {
    KINDS.iter().find(|(known, _)| *known == kind).map_or(&Kind::PLAIN, |(_, rules)| rules)
}
