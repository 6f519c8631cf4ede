//! What each kind adds to the handling of a request. A new kind is one file and one line in `table.rs`.

mod address;
mod admission_match;
mod admission_policy;
mod api_service;
mod attributes_class;
mod autoscaler;
mod budget;
mod claim;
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
mod review;
mod rules;
mod runtime_class;
mod service;
mod service_account;
mod signing_request;
mod stateful_set;
mod storage_class;
mod table;
mod validator;
mod volume;
mod webhook_client;
mod webhooks;
mod workload;

pub use on_demand::convert;
#[cfg(any(feature = "ui", test))]
pub use on_demand::{CHECKS, Checks, LOADED_CHECKS};
pub use pod::quality_of_service;
pub use rules::{DeleteStrategy, Endpoint, Generation, IsTaken, KindRules, Rollout, StatusWrites, Versioning};
pub use table::rules_of;
pub use validator::Validator;

use crate::schema::Release;
use crate::value::Value;
use crate::value::edit::get;

pub const CUSTOM: &KindRules = &custom_resource::RULES;

/// What a change to an object does to its Pods. `None` for a kind that has none.
pub fn rollout_of(release: &Release, before: &Value, after: &Value) -> Option<Rollout> {
    let kind = release.kind_of(after)?;
    rules_of(kind.group(), &kind.name).rollout.map(|rollout| rollout(before, after))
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
