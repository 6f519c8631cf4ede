//! The feature gates that a rule asks about, under Kubernetes' names.

/// Only those that are off by default in some release that kubedry knows. Each release lists the ones it has on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gate {
    ClusterTrustBundleProjection,
    ContainerRestartRules,
    ContainerStopSignals,
    CoordinatedLeaderElection,
    CrossNamespaceVolumeDataSource,
    DeploymentReplicaSetTerminatingReplicas,
    DRAExtendedResource,
    EnvFiles,
    HostnameOverride,
    HPAConfigurableTolerance,
    ImageVolume,
    MaxUnavailableStatefulSet,
    PodCertificateRequest,
    ResourceHealthStatus,
}
