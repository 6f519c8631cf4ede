//! The feature gates that a rule asks about, under Kubernetes' names.

use serde::Deserialize;
use serde::de::value::StrDeserializer;

/// Only those that are off in the default release. `releases.txt` says where each is on: regenerate it for a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Gate {
    ClusterTrustBundleProjection,
    ContainerRestartRules,
    ContainerStopSignals,
    CoordinatedLeaderElection,
    CRDObservedGenerationTracking,
    CrossNamespaceVolumeDataSource,
    DeploymentReplicaSetTerminatingReplicas,
    DRAExtendedResource,
    EnvFiles,
    HostnameOverride,
    HPAConfigurableTolerance,
    HPAScaleToZero,
    ImageVolume,
    InPlacePodLevelResourcesVerticalScaling,
    InPlacePodVerticalScalingInitContainers,
    /// kubectl's `KUBECTL_KYAML`.
    KubectlKyaml,
    MaxUnavailableStatefulSet,
    MutablePodResourcesForSuspendedJobs,
    MutableSchedulingDirectivesForSuspendedJobs,
    NodeDeclaredFeatures,
    PodCertificateRequest,
    /// No gate in Kubernetes: a mutating policy's JSONPatch takes a list of `Object{}` as a value.
    PolicyObjectsInLists,
    RelaxedServiceNameValidation,
    ResourceHealthStatus,
    RestartAllContainersOnContainerExits,
    StrictIPCIDRValidation,
    UserNamespacesPodSecurityStandards,
}

impl Gate {
    pub fn named(name: &str) -> Option<Self> {
        Self::deserialize(StrDeserializer::<serde_json::Error>::new(name)).ok()
    }
}
