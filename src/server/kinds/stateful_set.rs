//! A StatefulSet.

use super::rules::{Deferred, Generation, KindRules};
use super::{claim, workload};
use crate::schema::{Gate, Release};
use crate::server::validation::claim::{check_claim_spec, warn_of_fractional_storage};
use crate::server::validation::formats::names::dns_label;
use crate::server::validation::gates::drop_gated_field;
use crate::server::validation::node::Node;
use crate::server::validation::{pod, selector};
use crate::value::edit::{clear, each, empty_map, fill, get, put, set};
use crate::value::{Value, items_of, text_of};
use std::collections::HashSet;

pub const RULES: KindRules = KindRules {
    pod_spec: Some(workload::POD_SPEC),
    recreation: |_, field| match field {
        "volumeClaimTemplates" => {
            "Change each existing claim yourself. Then run {orphan}, which leaves the Pods and claims alone, and \
             create it again."
        }
        _ => workload::RECREATION,
    },
    name: dns_label,
    generation: Generation::SPEC,
    defaults,
    gated_defaults,
    drop_gated,
    check,
    rollout: Some(workload::by_update_strategy),
    check_status,
    deferred: Deferred::All,
    ..workload::RULES
};

const FIXED: [&str; 4] = ["selector", "volumeClaimTemplates", "serviceName", "podManagementPolicy"];
const MAX_UNAVAILABLE: &str = "spec.updateStrategy.rollingUpdate.maxUnavailable";

fn defaults(object: &mut Value) {
    let Some(spec) = object.get_mut("spec") else { return };
    fill(spec, "replicas", 1);
    each(spec, "template.spec", &mut pod::default_spec);
    each(spec, "volumeClaimTemplates[]", &mut |template| {
        set(template, "kind", "PersistentVolumeClaim");
        set(template, "apiVersion", "v1");
        claim::defaults(template);
    });
    fill(spec, "podManagementPolicy", "OrderedReady");
    each(spec, "updateStrategy", &mut |strategy| {
        if strategy["type"].is_null() {
            fill(strategy, "type", "RollingUpdate");
            fill(strategy, "rollingUpdate", empty_map());
        }
        if strategy["type"] == "RollingUpdate" {
            fill(strategy, "rollingUpdate.partition", 0);
        }
    });
    fill(spec, "revisionHistoryLimit", 10);
    fill(spec, "persistentVolumeClaimRetentionPolicy", empty_map());
    fill(spec, "persistentVolumeClaimRetentionPolicy.whenDeleted", "Retain");
    fill(spec, "persistentVolumeClaimRetentionPolicy.whenScaled", "Retain");
}

fn gated_defaults(object: &mut Value, release: &Release) {
    pod::default_gated_spec(object, release, workload::POD_SPEC);
    if release.is_on(Gate::MaxUnavailableStatefulSet) && get(object, "spec.updateStrategy.type") == "RollingUpdate" {
        fill(object, MAX_UNAVAILABLE, 1);
    }
}

fn drop_gated(object: &mut Value, old: &Value, release: &Release) {
    workload::drop_gated_template(object, old, release);
    if !release.is_on(Gate::MaxUnavailableStatefulSet) {
        drop_gated_field(object, old, MAX_UNAVAILABLE);
    }
}

fn check(object: Node) {
    let spec = object.get("spec");
    let policy = spec.get("podManagementPolicy");
    if !matches!(policy.text(), "OrderedReady" | "Parallel") {
        policy.invalid("must be 'OrderedReady' or 'Parallel'");
    }
    check_strategy(spec.get("updateStrategy"));
    for moment in ["whenDeleted", "whenScaled"] {
        spec.get("persistentVolumeClaimRetentionPolicy").get(moment).one_of(&["Retain", "Delete"]);
    }
    spec.all_non_negative(&["replicas", "minReadySeconds", "ordinals.start"]);
    if !object.is_update() {
        spec.each("volumeClaimTemplates", |template| check_claim_spec(template.get("spec")));
        if !spec.text_at("serviceName").is_empty() {
            spec.get("serviceName").conforms(dns_label);
        }
    }
    check_template(spec);
    check_fixed_fields(spec);
    workload::warn_of_template(spec);
    spec.each("volumeClaimTemplates", |template| {
        warn_of_fractional_storage(template.get("spec").unnamed());
    });
    let limit = spec.get("revisionHistoryLimit");
    if limit.int() < 0 {
        limit.warn("a negative value retains all historical revisions; a value >= 0 is recommended");
    }
}

fn check_fixed_fields(spec: Node) {
    if !FIXED.iter().any(|field| spec.get(field).changed()) {
        return;
    }
    if !spec.is_on(Gate::StatefulSetImmutableFields) {
        return spec.forbidden(
            "updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', 'updateStrategy', \
             'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden",
        );
    }
    for field in FIXED {
        spec.get(field).immutable();
    }
}

fn check_template(spec: Node) {
    let selector = spec.get("selector");
    if workload::check_selector(selector, "statefulset") {
        if !selector::is_empty(selector.value) {
            workload::check_selected(spec);
        }
        pod::check_template(spec.get("template").holding(&as_pods_get_it(spec.value)));
    } else {
        selector.invalid("");
    }
    workload::check_endless(spec, "StatefulSet");
}

/// The controller names the host itself, and makes each claim a volume, in place of any volume of that name.
fn as_pods_get_it(spec: &Value) -> Value {
    let claims = items_of(&spec["volumeClaimTemplates"]).iter().map(|claim| text_of(&claim["metadata"]["name"]));
    let mut names = HashSet::new();
    let mut volumes: Vec<_> = claims.filter(|name| names.insert(*name)).map(claim_volume).collect();
    let own = items_of(get(spec, "template.spec.volumes")).iter();
    volumes.extend(own.filter(|volume| !names.contains(text_of(&volume["name"]))).cloned());
    let mut template = spec["template"].clone();
    set(&mut template, "spec.volumes", volumes);
    clear(&mut template, "spec.hostname");
    clear(&mut template, "spec.subdomain");
    template
}

fn claim_volume(name: &str) -> Value {
    let mut volume = empty_map();
    put(&mut volume, "name", name.into());
    set(&mut volume, "persistentVolumeClaim.claimName", name);
    volume
}

fn check_strategy(strategy: Node) {
    let rolling = strategy.get("rollingUpdate");
    match strategy.text_at("type") {
        "OnDelete" if rolling.is_set() => rolling.invalid("only allowed for updateStrategy 'RollingUpdate'"),
        "OnDelete" => {}
        "RollingUpdate" => {
            rolling.get("partition").non_negative();
            rolling.with("maxUnavailable", |share| {
                if workload::check_share(share) == 0 {
                    share.invalid("cannot be 0");
                }
                workload::at_most_all(share);
            });
        }
        _ => strategy.invalid("must be 'RollingUpdate' or 'OnDelete'"),
    }
}

fn check_status(status: Node) {
    workload::check_counts(
        status,
        &[
            ("readyReplicas", "replicas", "status.replicas"),
            ("currentReplicas", "replicas", "status.replicas"),
            ("updatedReplicas", "replicas", "status.replicas"),
            ("availableReplicas", "replicas", "status.replicas"),
            ("availableReplicas", "readyReplicas", "status.readyReplicas"),
        ],
    );
}
