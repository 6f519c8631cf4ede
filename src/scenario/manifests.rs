//! The smallest manifests that a cluster accepts, and that start no workload in it.

use crate::schema::kinds::Kind;
use crate::value::{Map, Value};

/// Each kind's fields besides its metadata. `POD` and `SELECTOR` are filled in.
const FIELDS: [(&str, &str); 17] = [
    ("ConfigMap", ""),
    ("Secret", ""),
    ("ServiceAccount", ""),
    ("Namespace", ""),
    ("Pod", r#""spec":{POD}"#),
    ("Deployment.apps", r#""spec":{"paused":true,"replicas":0,SELECTOR}"#),
    ("ReplicaSet.apps", r#""spec":{"replicas":0,SELECTOR}"#),
    ("StatefulSet.apps", r#""spec":{"replicas":0,SELECTOR}"#),
    (
        "ReplicationController",
        r#""spec":{"replicas":0,"template":{"metadata":{"labels":{"app":"none"}},"spec":{POD}}}"#,
    ),
    ("Job.batch", r#""spec":{JOB}"#),
    ("CronJob.batch", r#""spec":{"schedule":"@daily","suspend":true,"jobTemplate":{"spec":{JOB}}}"#),
    ("Service", r#""spec":{"clusterIP":"None"}"#),
    ("EndpointSlice.discovery.k8s.io", r#""addressType":"IPv4""#),
    ("ControllerRevision.apps", r#""revision":1,"data":{}"#),
    ("ClusterRole.rbac.authorization.k8s.io", ""),
    (
        "PersistentVolumeClaim",
        r#""spec":{"accessModes":["ReadWriteOnce"],"storageClassName":"none",
        "resources":{"requests":{"storage":"1Gi"}}}"#,
    ),
    (
        "PersistentVolume",
        r#""spec":{"accessModes":["ReadWriteOnce"],"storageClassName":"unused","capacity":{"storage":"1Gi"},
        "csi":{"driver":"none.example.com","volumeHandle":"none"}}"#,
    ),
];

const PARTS: [(&str, &str); 3] = [
    (
        "SELECTOR",
        r#""selector":{"matchLabels":{"app":"none"}},"template":{"metadata":{"labels":{"app":"none"}},"spec":{POD}}"#,
    ),
    ("JOB", r#""suspend":true,"template":{"spec":{"restartPolicy":"Never",POD}}"#),
    ("POD", r#""containers":[{"name":"app","image":"registry.k8s.io/pause:3.10"}]"#),
];

/// `None` for a built-in kind that has no entry here.
pub fn minimal(kind: &Kind, metadata: Value) -> Option<Value> {
    let listed = FIELDS.iter().find(|(name, _)| *name == kind.qualified).map(|(_, fields)| *fields);
    let fields = listed.or(kind.definition.as_ref().map(|_| ""))?;
    let fields = PARTS.iter().fold(fields.to_string(), |text, (name, part)| text.replace(name, part));
    let head =
        [("apiVersion", kind.api_version.as_str().into()), ("kind", kind.name.as_str().into()), ("metadata", metadata)];
    let mut manifest: Map = head.into_iter().map(|(key, value)| (key.into(), value)).collect();
    manifest.extend(serde_json::from_str::<Value>(&format!("{{{fields}}}")).ok()?.as_object()?.clone());
    Some(manifest.into())
}
