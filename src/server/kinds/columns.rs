//! The columns of `kubectl get`. They have a table of their own, so that a page that only patches does not carry them.

use super::cells::Row;
use super::{
    claim, config, cron_job, daemon_set, deployment, job_status, namespace, pod, replica_set, service, stateful_set,
    volume,
};
use crate::value::Value;

/// The cells between the name and the age, if they are known for the kind. `now` is in seconds since 1970.
pub fn columns(group: &str, kind: &str, object: &Value, now: i64) -> Option<Row> {
    Some(match (group, kind) {
        ("", "ConfigMap") => config::config_map_columns(object),
        ("", "Namespace") => namespace::columns(object),
        ("", "PersistentVolume") => volume::columns(object),
        ("", "PersistentVolumeClaim") => claim::columns(object),
        ("", "Pod") => pod::columns(object),
        ("", "ReplicationController") | ("apps", "ReplicaSet") => replica_set::columns(object),
        ("", "Secret") => config::secret_columns(object),
        ("", "Service") => service::columns(object),
        ("apps", "DaemonSet") => daemon_set::columns(object),
        ("apps", "Deployment") => deployment::columns(object),
        ("apps", "StatefulSet") => stateful_set::columns(object),
        ("batch", "CronJob") => cron_job::columns(object, now),
        ("batch", "Job") => job_status::columns(object, now),
        _ => return None,
    })
}
