//! Kinds of which we know how the server treats their metadata, and at most a few defaults.

use super::{Finalizers, Generation, Kind, StatusWrites, Versioning};
use crate::server::validation::formats::names::path_segment;
use crate::value::edit::{each, empty_map, fill, get, include, put_in, set};
use crate::value::{Value, entries_of, text_of};

const PARTLY: &[&str] = &["most of this kind's own validation"];
const METADATA_AND_SPEC: StatusWrites = StatusWrites::AllBut(&[
    "spec",
    "metadata.labels",
    "metadata.annotations",
    "metadata.finalizers",
    "metadata.ownerReferences",
]);

pub const WITH_SPEC: Kind = Kind { generation: Generation::SPEC, status_writes: METADATA_AND_SPEC, ..Kind::PLAIN };
pub const LOCKED: Kind = Kind { versioning: Versioning::Required, status_writes: METADATA_AND_SPEC, ..Kind::PLAIN };
pub const LOOSELY_NAMED: Kind = Kind { name: path_segment, ..Kind::PLAIN };
/// These are validated by the generic library, which lets a finalizer go without a domain.
pub const LIBRARY: Kind = Kind { finalizers: Finalizers::Any, ..LOCKED };
pub const LIBRARY_WITH_SPEC: Kind = Kind { generation: Generation::SPEC, ..LIBRARY };
pub const WEBHOOKS: Kind =
    Kind { generation: Generation::Follows(&["webhooks"]), defaults: default_webhooks, unchecked: PARTLY, ..LIBRARY };
pub const SERVICE_ACCOUNT: Kind = Kind {
    prepare: |account, _| {
        each(account, "secrets[]", &mut |secret| {
            secret.as_object_mut().into_iter().for_each(|reference| reference.retain(|field, _| field == "name"));
        })
    },
    unchecked: &[],
    ..Kind::PLAIN
};
pub const RESOURCE_CLAIM: Kind = Kind { status_writes: METADATA_AND_SPEC, ..Kind::PLAIN };
pub const INGRESS_CLASS: Kind =
    Kind { defaults: |class| fill(class, "spec.parameters.scope", "Cluster"), unchecked: PARTLY, ..WITH_SPEC };

pub const CSI_DRIVER: Kind = Kind {
    generation: Generation::FollowsFromZero(&["spec"]),
    defaults: |driver| {
        fill(driver, "spec.attachRequired", true);
        for field in ["spec.podInfoOnMount", "spec.storageCapacity", "spec.requiresRepublish", "spec.seLinuxMount"] {
            fill(driver, field, false);
        }
        fill(driver, "spec.volumeLifecycleModes", &["Persistent"][..]);
        fill(driver, "spec.fsGroupPolicy", "ReadWriteOnceWithFSType");
    },
    unchecked: PARTLY,
    ..LOCKED
};

pub const ATTRIBUTES_CLASS: Kind = Kind {
    prepare: |class, old| {
        if old.is_none() {
            include(class, "metadata.finalizers", "kubernetes.io/vac-protection".into());
        }
    },
    ..Kind::PLAIN
};

pub const LIMIT_RANGE: Kind =
    Kind { defaults: |range| each(range, "spec.limits[]", &mut default_limit), unchecked: PARTLY, ..Kind::PLAIN };

pub const ENDPOINTS: Kind = Kind {
    defaults: |endpoints| fill(endpoints, "subsets[].ports[].protocol", "TCP"),
    deprecation: Some("v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice"),
    unchecked: PARTLY,
    ..Kind::PLAIN
};

pub const ENDPOINT_SLICE: Kind = Kind {
    generation: Generation::Follows(&["addressType", "endpoints", "ports", "metadata.labels"]),
    defaults: |slice| {
        fill(slice, "ports[].name", "");
        fill(slice, "ports[].protocol", "TCP");
    },
    check: |slice| slice.get("addressType").immutable(),
    unchecked: PARTLY,
    ..Kind::PLAIN
};

pub const NETWORK_POLICY: Kind = Kind {
    defaults: |policy| {
        fill(policy, "spec.ingress[].ports[].protocol", "TCP");
        fill(policy, "spec.egress[].ports[].protocol", "TCP");
        let types = if get(policy, "spec.egress").is_null() { &["Ingress"][..] } else { &["Ingress", "Egress"] };
        fill(policy, "spec.policyTypes", types);
    },
    unchecked: PARTLY,
    ..WITH_SPEC
};

pub const PRIORITY_CLASS: Kind = Kind {
    generation: Generation::Follows(&[]),
    defaults: |class| fill(class, "preemptionPolicy", "PreemptLowerPriority"),
    check: |class| {
        if class.get("value").changed() {
            class.get("value").forbidden("may not be changed in an update.");
        }
        class.get("preemptionPolicy").immutable();
    },
    unchecked: PARTLY,
    ..Kind::PLAIN
};

pub const DEFINITION: Kind = Kind { defaults: default_definition, unchecked: PARTLY, ..LIBRARY_WITH_SPEC };

fn default_definition(definition: &mut Value) {
    each(definition, "spec.names", &mut |names| {
        let kind = text_of(&names["kind"]).to_owned();
        fill(names, "singular", kind.to_lowercase());
        fill(names, "listKind", kind + "List");
    });
    if get(definition, "spec.conversion").is_null() {
        set(definition, "spec.conversion.strategy", "None");
    }
}

fn default_webhooks(configuration: &mut Value) {
    let is_mutating = configuration["kind"] == "MutatingWebhookConfiguration";
    each(configuration, "webhooks[]", &mut |webhook| {
        fill(webhook, "clientConfig.service.port", 443);
        fill(webhook, "rules[].scope", "*");
        fill(webhook, "failurePolicy", "Fail");
        fill(webhook, "matchPolicy", "Equivalent");
        fill(webhook, "namespaceSelector", empty_map());
        fill(webhook, "objectSelector", empty_map());
        fill(webhook, "timeoutSeconds", 10);
        fill(webhook, "reinvocationPolicy", is_mutating.then_some("Never"));
    });
}

/// A container's default limit is its maximum, and its default request that limit or else its minimum.
fn default_limit(limit: &mut Value) {
    if limit["type"] != "Container" {
        return;
    }
    for (source, target) in [("max", "default"), ("default", "defaultRequest"), ("min", "defaultRequest")] {
        for (name, amount) in entries_of(&limit[source].clone()) {
            if limit[target][name].is_null() {
                put_in(limit, target, name, amount.clone());
            }
        }
    }
}
