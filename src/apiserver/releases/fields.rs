//! The fields that a cluster stores only while a gate is on.

use crate::schema::Gate;
use crate::value::edit::{all_at, get};
use crate::value::{Value, text_of};

pub struct GatedField {
    pub gate: Gate,
    /// From the object, or from its Pod spec.
    pub path: &'static str,
}

const fn gated(gate: Gate, path: &'static str) -> GatedField {
    GatedField { gate, path }
}

const IN_POD_SPEC: &[GatedField] = &[
    gated(Gate::ClusterTrustBundleProjection, "volumes[].projected.sources[].clusterTrustBundle"),
    gated(Gate::ContainerRestartRules, "containers[].restartPolicy"),
    gated(Gate::ContainerRestartRules, "containers[].restartPolicyRules"),
    gated(Gate::ContainerRestartRules, "initContainers[].restartPolicyRules"),
    gated(Gate::EnvFiles, "containers[].env[].valueFrom.fileKeyRef"),
    gated(Gate::EnvFiles, "initContainers[].env[].valueFrom.fileKeyRef"),
    gated(Gate::HostnameOverride, "hostnameOverride"),
    gated(Gate::ImageVolume, "volumes[].image"),
    gated(Gate::PodCertificateRequest, "volumes[].projected.sources[].podCertificate"),
];
const IN_POD: &[GatedField] = &[
    gated(Gate::DRAExtendedResource, "status.extendedResourceClaimStatus"),
    gated(Gate::InPlacePodLevelResourcesVerticalScaling, "status.allocatedResources"),
    gated(Gate::InPlacePodLevelResourcesVerticalScaling, "status.resources"),
    gated(Gate::ResourceHealthStatus, "status.containerStatuses[].allocatedResourcesStatus"),
];
const IN_REPLICATED: &[GatedField] =
    &[gated(Gate::DeploymentReplicaSetTerminatingReplicas, "status.terminatingReplicas")];
const IN_STATEFUL_SET: &[GatedField] =
    &[gated(Gate::MaxUnavailableStatefulSet, "spec.updateStrategy.rollingUpdate.maxUnavailable")];
const IN_AUTOSCALER: &[GatedField] = &[
    gated(Gate::HPAConfigurableTolerance, "spec.behavior.scaleDown.tolerance"),
    gated(Gate::HPAConfigurableTolerance, "spec.behavior.scaleUp.tolerance"),
];
const IN_NODE: &[GatedField] = &[gated(Gate::NodeDeclaredFeatures, "status.declaredFeatures")];
const IN_DEFINITION: &[GatedField] = &[
    gated(Gate::CRDObservedGenerationTracking, "status.observedGeneration"),
    gated(Gate::CRDObservedGenerationTracking, "status.conditions[].observedGeneration"),
];

/// Those that an object of a built-in kind has.
pub fn gated_fields(object: &Value) -> impl Iterator<Item = &'static GatedField> {
    let own = match text_of(&object["kind"]) {
        "Pod" => IN_POD,
        "Deployment" | "ReplicaSet" => IN_REPLICATED,
        "StatefulSet" => IN_STATEFUL_SET,
        "HorizontalPodAutoscaler" => IN_AUTOSCALER,
        "Node" => IN_NODE,
        "CustomResourceDefinition" => IN_DEFINITION,
        _ => &[],
    };
    let spec = pod_spec(object);
    let in_spec = IN_POD_SPEC.iter().filter(move |field| !all_at(spec, field.path).is_empty());
    in_spec.chain(own.iter().filter(move |field| !all_at(object, field.path).is_empty()))
}

/// Null for a kind that has none.
pub fn pod_spec(object: &Value) -> &Value {
    let place = match text_of(&object["kind"]) {
        "Pod" => "spec",
        "PodTemplate" => "template.spec",
        "CronJob" => "spec.jobTemplate.spec.template.spec",
        _ => "spec.template.spec",
    };
    get(object, place)
}
