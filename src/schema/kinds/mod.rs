//! The kinds that a cluster knows, and the words by which kubectl finds them.

mod kind;
mod known;

pub use kind::{Kind, Version};
pub use known::Kinds;

use super::api_version::group_of;
use crate::value::{Value, text_of};

pub const DEFINITION: (&str, &str) = ("apiextensions.k8s.io", "CustomResourceDefinition");
pub const NAMESPACE: (&str, &str) = ("", "Namespace");
pub const EVENT: (&str, &str) = ("", "Event");
pub const POD: (&str, &str) = ("", "Pod");
pub const SECRET: (&str, &str) = ("", "Secret");
pub const CLAIM: (&str, &str) = ("", "PersistentVolumeClaim");
pub const VOLUME: (&str, &str) = ("", "PersistentVolume");
pub const STORAGE_CLASS: (&str, &str) = ("storage.k8s.io", "StorageClass");
pub const LIMIT_RANGE: (&str, &str) = ("", "LimitRange");
pub const SERVICE_ACCOUNT: (&str, &str) = ("", "ServiceAccount");
pub const CONFIG_MAP: (&str, &str) = ("", "ConfigMap");
pub const RESOURCE_QUOTA: (&str, &str) = ("", "ResourceQuota");
pub const PRIORITY_CLASS: (&str, &str) = ("scheduling.k8s.io", "PriorityClass");
pub const RUNTIME_CLASS: (&str, &str) = ("node.k8s.io", "RuntimeClass");
pub const INGRESS: (&str, &str) = ("networking.k8s.io", "Ingress");
pub const INGRESS_CLASS: (&str, &str) = ("networking.k8s.io", "IngressClass");
pub const CRON_JOB: (&str, &str) = ("batch", "CronJob");
pub const NODE: (&str, &str) = ("", "Node");
pub const SERVICE: (&str, &str) = ("", "Service");
pub const ENDPOINTS: (&str, &str) = ("", "Endpoints");
pub const ENDPOINT_SLICE: (&str, &str) = ("discovery.k8s.io", "EndpointSlice");
pub const BUDGET: (&str, &str) = ("policy", "PodDisruptionBudget");
pub const MUTATING_POLICY: (&str, &str) = ("admissionregistration.k8s.io", "MutatingAdmissionPolicy");
pub const MUTATING_POLICY_BINDING: (&str, &str) = ("admissionregistration.k8s.io", "MutatingAdmissionPolicyBinding");
pub const MUTATING_WEBHOOKS: (&str, &str) = ("admissionregistration.k8s.io", "MutatingWebhookConfiguration");
pub const VALIDATING_WEBHOOKS: (&str, &str) = ("admissionregistration.k8s.io", "ValidatingWebhookConfiguration");
pub const API_SERVICE: (&str, &str) = ("apiregistration.k8s.io", "APIService");
pub const DEPLOYMENT: (&str, &str) = ("apps", "Deployment");
pub const REPLICA_SET: (&str, &str) = ("apps", "ReplicaSet");
pub const STATEFUL_SET: (&str, &str) = ("apps", "StatefulSet");
pub const DAEMON_SET: (&str, &str) = ("apps", "DaemonSet");
pub const REVISION: (&str, &str) = ("apps", "ControllerRevision");
pub const AUTOSCALER: (&str, &str) = ("autoscaling", "HorizontalPodAutoscaler");
pub const ROLE: (&str, &str) = ("rbac.authorization.k8s.io", "Role");
pub const CLUSTER_ROLE: (&str, &str) = ("rbac.authorization.k8s.io", "ClusterRole");
pub const JOB: (&str, &str) = ("batch", "Job");

/// By group too: custom kinds are also called Secret and Namespace.
pub fn is_kind(object: &Value, (group, name): (&str, &str)) -> bool {
    object["kind"] == name && group_of(text_of(&object["apiVersion"])) == group
}
