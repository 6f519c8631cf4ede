//! The smallest manifests that a cluster accepts, and that start no workload in it.

use crate::schema::kinds::Kind;
use crate::value::Value;
use serde_json::json;

/// `None` for a built-in kind that has no such manifest here.
pub fn minimal(kind: &Kind, metadata: Value) -> Option<Value> {
    let mut manifest = json!({"apiVersion": kind.api_version, "kind": kind.name, "metadata": metadata});
    if kind.definition.is_none() {
        let Value::Object(fields) = required_fields(&kind.qualified)? else { return None };
        manifest.as_object_mut()?.extend(fields);
    }
    Some(manifest)
}

fn required_fields(qualified_kind: &str) -> Option<Value> {
    let containers = json!([{"name": "app", "image": "registry.k8s.io/pause:3.10"}]);
    let selector = json!({"matchLabels": {"app": "none"}});
    let template = json!({"metadata": {"labels": {"app": "none"}}, "spec": {"containers": containers}});
    let job = json!({"suspend": true, "template": {"spec": {"restartPolicy": "Never", "containers": containers}}});
    Some(match qualified_kind {
        "ConfigMap" | "Secret" | "ServiceAccount" | "Namespace" | "ClusterRole.rbac.authorization.k8s.io" => json!({}),
        "Pod" => json!({"spec": {"containers": containers}}),
        "Deployment.apps" => {
            json!({"spec": {"paused": true, "replicas": 0, "selector": selector, "template": template}})
        }
        "ReplicaSet.apps" | "StatefulSet.apps" => {
            json!({"spec": {"replicas": 0, "selector": selector, "template": template}})
        }
        "ReplicationController" => json!({"spec": {"replicas": 0, "template": template}}),
        "Job.batch" => json!({"spec": job}),
        "CronJob.batch" => json!({"spec": {"schedule": "@daily", "suspend": true, "jobTemplate": {"spec": job}}}),
        "Service" => json!({"spec": {"clusterIP": "None"}}),
        "EndpointSlice.discovery.k8s.io" => json!({"addressType": "IPv4"}),
        "ControllerRevision.apps" => json!({"revision": 1, "data": {}}),
        "PersistentVolumeClaim" => json!({"spec": {
            "accessModes": ["ReadWriteOnce"],
            "storageClassName": "none",
            "resources": {"requests": {"storage": "1Gi"}},
        }}),
        "PersistentVolume" => json!({"spec": {
            "accessModes": ["ReadWriteOnce"],
            "storageClassName": "unused",
            "capacity": {"storage": "1Gi"},
            "csi": {"driver": "none.example.com", "volumeHandle": "none"},
        }}),
        _ => return None,
    })
}
