//! The controllers: clients of the API server that watch its writes, and plan their own.
//!
//! To add one, implement [`Controller`] in a file of its own, and put it in [`all`].

mod action;
mod autoscaler;
pub mod cache;
pub mod collector;
mod conditions;
mod controller;
pub mod daemon_set;
mod definition_names;
mod definitions;
pub mod deployment;
pub mod disruption;
pub mod effort;
pub mod endpoints;
mod informer;
pub mod job;
mod job_expiry;
pub mod kubelet;
mod manager;
pub mod namespace_defaults;
mod namespaces;
mod pod_collector;
mod protection;
mod queue;
mod quota;
mod remains;
pub mod replica_set;
mod role_aggregation;
pub mod scheduler;
mod service_endpoints;
pub mod stateful_set;
pub mod taints;
pub mod template;
pub mod volumes;
pub mod words;
pub mod workload;

pub use crate::apiserver::edit::NAMESPACE_FINALIZER;
pub use action::{Action, Actor, Step};
pub use conditions::FAILURE;
pub use controller::Controller;
pub use deployment::DEPLOYMENT_CONTROLLER;
pub use kubelet::KUBELET;
pub use manager::Manager;
pub use protection::{CLAIM_PROTECTION, VOLUME_PROTECTION, users_of_claim};
pub use service_endpoints::API_SERVER;

/// Every controller. One gets a turn only while all those above it are idle.
pub fn all() -> Vec<Box<dyn Controller>> {
    vec![
        Box::new(service_endpoints::ServiceEndpoints),
        Box::new(collector::Collector::default()),
        Box::new(protection::ClaimProtection),
        Box::new(protection::VolumeProtection),
        Box::new(definition_names::DefinitionNames),
        Box::new(definitions::DefinitionCleanup::default()),
        Box::new(namespaces::NamespaceController::default()),
        Box::new(namespace_defaults::Publisher(&namespace_defaults::ACCOUNT)),
        Box::new(namespace_defaults::Publisher(&namespace_defaults::ROOT_CERTIFICATE)),
        Box::new(role_aggregation::RoleAggregation::default()),
        Box::new(informer::Informer),
        Box::new(replica_set::ReplicaSetController::default()),
        Box::new(deployment::DeploymentController::default()),
        Box::new(stateful_set::StatefulSetController::default()),
        Box::new(daemon_set::DaemonSetController::default()),
        Box::new(job::JobController::default()),
        Box::new(autoscaler::Autoscaler),
        Box::new(job_expiry::JobExpiry),
        Box::new(taints::CordonTaint),
        Box::new(taints::TaintEviction::default()),
        Box::new(volumes::EphemeralClaims),
        Box::new(volumes::Binder::default()),
        Box::new(volumes::Provisioner),
        Box::new(disruption::DisruptionController::default()),
        Box::new(endpoints::Lister(&endpoints::OF_ENDPOINTS)),
        Box::new(endpoints::Lister(&endpoints::OF_SLICES)),
        Box::new(scheduler::Scheduler::default()),
        Box::new(pod_collector::PodCollector),
        Box::new(kubelet::Kubelet::default()),
        Box::new(quota::QuotaController),
    ]
}

/// The list with "workload controllers off".
pub fn without_workloads() -> Vec<Box<dyn Controller>> {
    let mut controllers = all();
    controllers.retain(|controller| !controller.actor().is_workload);
    controllers
}
