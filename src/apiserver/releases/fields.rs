//! The fields that a cluster stores only while a gate is on.

use crate::schema::Gate;
use crate::value::edit::{all_at, get};
use crate::value::{Value, text_of};

struct GatedField {
    gate: Gate,
    /// From the object, or from its Pod spec.
    path: &'static str,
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

/// Those that an object of a built-in kind has: each one's gate, and its path with `[]` for the items of a list.
pub fn gated_fields(object: &Value) -> Vec<(Gate, String)> {
    let own = match text_of(&object["kind"]) {
        "Pod" => IN_POD,
        "Deployment" | "ReplicaSet" => IN_REPLICATED,
        "StatefulSet" => IN_STATEFUL_SET,
        "HorizontalPodAutoscaler" => IN_AUTOSCALER,
        "Node" => IN_NODE,
        "CustomResourceDefinition" => IN_DEFINITION,
        _ => &[],
    };
    let place = match text_of(&object["kind"]) {
        "Pod" => "spec",
        "PodTemplate" => "template.spec",
        "CronJob" => "spec.jobTemplate.spec.template.spec",
        _ => "spec.template.spec",
    };
    let spec = get(object, place);
    let mut found = Vec::new();
    if spec.is_object() {
        for field in IN_POD_SPEC.iter().filter(|field| !all_at(spec, field.path).is_empty()) {
            found.push((field.gate, format!("{place}.{}", field.path)));
        }
    }
    for field in own.iter().filter(|field| !all_at(object, field.path).is_empty()) {
        found.push((field.gate, field.path.into()));
    }
    found
}
