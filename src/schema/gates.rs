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
    /// No gate in Kubernetes: a Service's `externalIPs` draws a warning.
    DeprecatedExternalIPs,
    /// No gate in Kubernetes: a Service's `trafficDistribution: PreferClose` draws a warning.
    DeprecatedPreferClose,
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
    /// No gate in Kubernetes: Pod Security allows two more sysctls.
    SafeTcpSysctls,
    /// No gate in Kubernetes: a StatefulSet's fixed fields are refused one by one.
    StatefulSetImmutableFields,
    StrictIPCIDRValidation,
    UserNamespacesPodSecurityStandards,
}

impl Gate {
    pub fn named(name: &str) -> Option<Self> {
        Self::deserialize(StrDeserializer::<serde_json::Error>::new(name)).ok()
    }

    /// Whether what it turns on is held to recordings, which a control plane of the default release made with the gate
    /// on. The rest is read from Kubernetes' source.
    pub fn is_recorded(self) -> bool {
        matches!(
            self,
            Self::ContainerRestartRules
                | Self::DeploymentReplicaSetTerminatingReplicas
                | Self::EnvFiles
                | Self::HostnameOverride
                | Self::HPAConfigurableTolerance
                | Self::HPAScaleToZero
                | Self::ImageVolume
                | Self::KubectlKyaml
                | Self::MaxUnavailableStatefulSet
                | Self::RelaxedServiceNameValidation
                | Self::StrictIPCIDRValidation
                | Self::UserNamespacesPodSecurityStandards
        )
    }
}
