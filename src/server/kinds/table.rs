//! The one list of the kinds that have rules of their own.
//!
//! The page's first download holds every function that a table in it points to. So `KINDS` is read only while
//! compiling, and the tables that are made from it are each linked only into the code that reads them.

use super::rules::{EndpointChecks, KindRules};
use super::{
    admission_policy, api_service, attributes_class, autoscaler, budget, claim, config, cron_job, csi, daemon_set,
    definition, deployment, device, endpoint_slice, endpoints, event, flow_control, ingress, ingress_class, ip_address,
    job, lease, limit_range, namespace, network_policy, node, pod, priority_class, quota, rbac, replica_set, review,
    runtime_class, service, service_account, signing_request, stateful_set, storage_class, volume, webhooks,
};

struct Entry {
    group: &'static str,
    name: &'static str,
    rules: KindRules,
}

const fn kind(group: &'static str, name: &'static str, rules: KindRules) -> Entry {
    Entry { group, name, rules }
}

const KINDS: &[Entry] = &[
    kind("", "ConfigMap", config::CONFIG_MAP_RULES),
    kind("", "Endpoints", endpoints::RULES),
    kind("", "Event", event::RULES),
    kind("", "LimitRange", limit_range::RULES),
    kind("", "Namespace", namespace::RULES),
    kind("", "Node", node::RULES),
    kind("", "PersistentVolume", volume::RULES),
    kind("", "PersistentVolumeClaim", claim::RULES),
    kind("", "Pod", pod::RULES),
    kind("", "PodTemplate", pod::TEMPLATE_RULES),
    kind("", "ReplicationController", replica_set::CONTROLLER_RULES),
    kind("", "ResourceQuota", quota::RULES),
    kind("", "Secret", config::SECRET_RULES),
    kind("", "Service", service::RULES),
    kind("", "ServiceAccount", service_account::RULES),
    kind("admissionregistration.k8s.io", "MutatingAdmissionPolicy", admission_policy::MUTATING_RULES),
    kind("admissionregistration.k8s.io", "MutatingAdmissionPolicyBinding", admission_policy::MUTATING_BINDING_RULES),
    kind("admissionregistration.k8s.io", "MutatingWebhookConfiguration", webhooks::MUTATING_RULES),
    kind("admissionregistration.k8s.io", "ValidatingAdmissionPolicy", admission_policy::VALIDATING_RULES),
    kind(
        "admissionregistration.k8s.io",
        "ValidatingAdmissionPolicyBinding",
        admission_policy::VALIDATING_BINDING_RULES,
    ),
    kind("admissionregistration.k8s.io", "ValidatingWebhookConfiguration", webhooks::VALIDATING_RULES),
    kind("apiextensions.k8s.io", "CustomResourceDefinition", definition::RULES),
    kind("apiregistration.k8s.io", "APIService", api_service::RULES),
    kind("apps", "DaemonSet", daemon_set::RULES),
    kind("apps", "Deployment", deployment::RULES),
    kind("apps", "ReplicaSet", replica_set::RULES),
    kind("apps", "StatefulSet", stateful_set::RULES),
    kind("authentication.k8s.io", "SelfSubjectReview", review::RULES),
    kind("authentication.k8s.io", "TokenReview", review::RULES),
    kind("authorization.k8s.io", "LocalSubjectAccessReview", review::RULES),
    kind("authorization.k8s.io", "SelfSubjectAccessReview", review::RULES),
    kind("authorization.k8s.io", "SelfSubjectRulesReview", review::RULES),
    kind("authorization.k8s.io", "SubjectAccessReview", review::RULES),
    kind("autoscaling", "HorizontalPodAutoscaler", autoscaler::RULES),
    kind("batch", "CronJob", cron_job::RULES),
    kind("batch", "Job", job::RULES),
    kind("certificates.k8s.io", "CertificateSigningRequest", signing_request::RULES),
    kind("coordination.k8s.io", "Lease", lease::RULES),
    kind("discovery.k8s.io", "EndpointSlice", endpoint_slice::RULES),
    kind("events.k8s.io", "Event", event::GROUPED_RULES),
    kind("flowcontrol.apiserver.k8s.io", "FlowSchema", flow_control::RULES),
    kind("flowcontrol.apiserver.k8s.io", "PriorityLevelConfiguration", flow_control::RULES),
    kind("networking.k8s.io", "IPAddress", ip_address::RULES),
    kind("networking.k8s.io", "Ingress", ingress::RULES),
    kind("networking.k8s.io", "IngressClass", ingress_class::RULES),
    kind("networking.k8s.io", "NetworkPolicy", network_policy::RULES),
    kind("node.k8s.io", "RuntimeClass", runtime_class::RULES),
    kind("policy", "PodDisruptionBudget", budget::RULES),
    kind("rbac.authorization.k8s.io", "ClusterRole", rbac::ROLE_RULES),
    kind("rbac.authorization.k8s.io", "ClusterRoleBinding", rbac::BINDING_RULES),
    kind("rbac.authorization.k8s.io", "Role", rbac::ROLE_RULES),
    kind("rbac.authorization.k8s.io", "RoleBinding", rbac::BINDING_RULES),
    kind("resource.k8s.io", "DeviceClass", device::CLASS_RULES),
    kind("resource.k8s.io", "ResourceClaim", device::CLAIM_RULES),
    kind("resource.k8s.io", "ResourceSlice", device::SLICE_RULES),
    kind("scheduling.k8s.io", "PriorityClass", priority_class::RULES),
    kind("storage.k8s.io", "CSIDriver", csi::DRIVER_RULES),
    kind("storage.k8s.io", "CSINode", csi::NODE_RULES),
    kind("storage.k8s.io", "CSIStorageCapacity", csi::CAPACITY_RULES),
    kind("storage.k8s.io", "StorageClass", storage_class::RULES),
    kind("storage.k8s.io", "VolumeAttachment", csi::ATTACHMENT_RULES),
    kind("storage.k8s.io", "VolumeAttributesClass", attributes_class::RULES),
];

/// An array with one value for each of `KINDS`, in the same order. A `const` has no `map`.
macro_rules! for_each_kind {
    (|$entry:ident| $value:expr) => {{
        let $entry = &KINDS[0];
        let mut values = [$value; KINDS.len()];
        let mut index = 1;
        while index < KINDS.len() {
            let $entry = &KINDS[index];
            values[index] = $value;
            index += 1;
        }
        values
    }};
}

static NAMES: [(&str, &str); KINDS.len()] = for_each_kind!(|entry| (entry.group, entry.name));
static RULES: [KindRules; KINDS.len()] = for_each_kind!(|entry| entry.rules.without_deferred_code());
static CHECKS: [EndpointChecks; KINDS.len()] = for_each_kind!(|entry| entry.rules.checks());

fn position(group: &str, kind: &str) -> Option<usize> {
    NAMES.iter().position(|names| *names == (group, kind))
}

/// A kind that has no line gets the plain rules.
pub fn rules_of(group: &str, kind: &str) -> &'static KindRules {
    position(group, kind).map_or(&KindRules::PLAIN, |index| &RULES[index])
}

/// With the deferred ones.
pub(super) fn all_checks(group: &str, kind: &str) -> EndpointChecks {
    position(group, kind).map_or(KindRules::PLAIN.checks(), |index| CHECKS[index])
}
