//! Which description each kind gets.

use super::related::Related;
use super::sheet::Sheet;
use super::{
    autoscaler, config, events, generic, namespace, network, network_policy, node, pod, rbac, storage, workloads,
};
use crate::apiserver::Identity;
use crate::kubectl::client::Client;
use crate::schema::kinds::Kind;
use crate::value::Value;

const WITHOUT_EVENTS: &[&str] = &[
    "ClusterRole",
    "ClusterRoleBinding",
    "LimitRange",
    "Namespace",
    "NetworkPolicy",
    "ResourceQuota",
    "Role",
    "RoleBinding",
    "Secret",
];

/// kubectl has a form of their own for these, and kubedry gives them the generic one.
const UNMODELLED: &[&str] = &[
    "CSINode",
    "CertificateSigningRequest",
    "FlowSchema",
    "IPAddress",
    "PriorityLevelConfiguration",
    "ServiceCIDR",
    "VolumeAttributesClass",
];

pub fn has_unmodelled_form(kind: &Kind) -> bool {
    UNMODELLED.contains(&built_in_name(kind))
}

/// Empty for a custom kind, whose name may be that of a built-in one.
fn built_in_name(kind: &Kind) -> &str {
    if kind.definition.is_some() { "" } else { &kind.name }
}

pub fn describe(client: &mut Client, identity: &Identity, object: &Value) -> String {
    let kind = built_in_name(&identity.kind);
    let shows_events = !client.arguments.is_off("show-events") && !WITHOUT_EVENTS.contains(&kind);
    let sheet = &mut Sheet::new(client.connection.now());
    let related = &mut Related { client, namespace: &identity.namespace };
    match kind {
        "ClusterRole" | "Role" => rbac::role(sheet, object),
        "ClusterRoleBinding" | "RoleBinding" => rbac::binding(sheet, object),
        "ConfigMap" => config::config_map(sheet, object),
        "CronJob" => workloads::cron_job(sheet, object),
        "DaemonSet" => workloads::daemon_set(sheet, object, related),
        "Deployment" => workloads::deployment(sheet, object, related),
        "EndpointSlice" => network::endpoint_slice(sheet, object),
        "Endpoints" => network::endpoints(sheet, object),
        "HorizontalPodAutoscaler" => autoscaler::autoscaler(sheet, object),
        "Ingress" => network::ingress(sheet, object, related),
        "IngressClass" => network::ingress_class(sheet, object),
        "Job" => workloads::job(sheet, object),
        "LimitRange" => namespace::limit_range(sheet, object),
        "Namespace" => namespace::namespace(sheet, object, related),
        "NetworkPolicy" => network_policy::network_policy(sheet, object),
        "Node" => node::node(sheet, object, related),
        "PersistentVolume" => storage::volume(sheet, object),
        "PersistentVolumeClaim" => storage::claim(sheet, object, related),
        "Pod" => pod::pod(sheet, object),
        "PodDisruptionBudget" => workloads::budget(sheet, object),
        "PriorityClass" => config::priority_class(sheet, object),
        "ReplicaSet" | "ReplicationController" => workloads::replica_set(sheet, object, related),
        "ResourceQuota" => namespace::quota(sheet, object),
        "Secret" => config::secret(sheet, object),
        "Service" => network::service(sheet, object, related),
        "ServiceAccount" => rbac::service_account(sheet, object, related),
        "StatefulSet" => workloads::stateful_set(sheet, object, related),
        "StorageClass" => storage::class(sheet, object),
        _ => generic::any_object(sheet, object),
    }
    if shows_events {
        events::events(sheet, object, related);
    }
    sheet.aligned()
}
