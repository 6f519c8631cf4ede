//! Which columns each built-in kind has.

use super::column::{AGE, CREATED_AT, Column, NAME};
use super::{access, cluster, network, pod, storage, workloads};

/// Of a custom kind whose definition names no columns.
pub const CUSTOM: &[Column] = &[NAME, AGE];

pub fn columns_of(kind: &str) -> &'static [Column] {
    match kind {
        "APIService" => cluster::API_SERVICE,
        "CSIDriver" => storage::CSI_DRIVER,
        "CSINode" => storage::CSI_NODE,
        "CertificateSigningRequest" => cluster::SIGNING_REQUEST,
        "ClusterRoleBinding" | "RoleBinding" => access::BINDING,
        "ConfigMap" => cluster::CONFIG_MAP,
        "ControllerRevision" => workloads::REVISION,
        "CronJob" => workloads::CRON_JOB,
        "DaemonSet" => workloads::DAEMON_SET,
        "Deployment" => workloads::DEPLOYMENT,
        "DeviceClass" | "ResourceClaimTemplate" => CUSTOM,
        "EndpointSlice" => network::ENDPOINT_SLICE,
        "Endpoints" => network::ENDPOINTS,
        "Event" => cluster::EVENT,
        "FlowSchema" => cluster::FLOW_SCHEMA,
        "HorizontalPodAutoscaler" => workloads::AUTOSCALER,
        "IPAddress" => network::IP_ADDRESS,
        "Ingress" => network::INGRESS,
        "IngressClass" => network::INGRESS_CLASS,
        "Job" => workloads::JOB,
        "Lease" => cluster::LEASE,
        "MutatingAdmissionPolicy" => access::MUTATING_POLICY,
        "MutatingAdmissionPolicyBinding" | "ValidatingAdmissionPolicyBinding" => access::POLICY_BINDING,
        "MutatingWebhookConfiguration" | "ValidatingWebhookConfiguration" => access::WEBHOOKS,
        "Namespace" => cluster::NAMESPACE,
        "NetworkPolicy" => network::NETWORK_POLICY,
        "Node" => cluster::NODE,
        "PersistentVolume" => storage::VOLUME,
        "PersistentVolumeClaim" => storage::CLAIM,
        "Pod" => pod::POD,
        "PodDisruptionBudget" => workloads::BUDGET,
        "PodTemplate" => workloads::POD_TEMPLATE,
        "PriorityClass" => cluster::PRIORITY_CLASS,
        "PriorityLevelConfiguration" => cluster::PRIORITY_LEVEL,
        "ReplicaSet" | "ReplicationController" => workloads::REPLICA_SET,
        "ResourceClaim" => cluster::RESOURCE_CLAIM,
        "ResourceQuota" => cluster::QUOTA,
        "ResourceSlice" => cluster::RESOURCE_SLICE,
        "RuntimeClass" => cluster::RUNTIME_CLASS,
        "Scale" => workloads::SCALE,
        "Secret" => cluster::SECRET,
        "Service" => network::SERVICE,
        "ServiceAccount" => access::SERVICE_ACCOUNT,
        "ServiceCIDR" => network::SERVICE_CIDR,
        "StatefulSet" => workloads::STATEFUL_SET,
        "StorageClass" => storage::STORAGE_CLASS,
        "ValidatingAdmissionPolicy" => access::VALIDATING_POLICY,
        "VolumeAttachment" => storage::ATTACHMENT,
        "VolumeAttributesClass" => storage::ATTRIBUTES_CLASS,
        _ => &[NAME, CREATED_AT],
    }
}
