//! A Job.

use super::address::check_domain_prefixed_path;
use super::rules::{Deferred, DeleteStrategy, Generation, KindRules, Selectable};
use super::{job_policy, job_status, workload};
use crate::schema::Gate;
use crate::server::validation::compare::{differences, same};
use crate::server::validation::formats::names::dns_label;
use crate::server::validation::node::Node;
use crate::server::validation::{metadata, pod, selector};
use crate::value::edit::{clear, each, empty_map, fill, get, put_in, text_at};
use crate::value::{Value, entries_of};

pub const RULES: KindRules = KindRules {
    pod_spec: Some(workload::POD_SPEC),
    recreation: |_, _| "Delete the Job and create it again, which runs it again.",
    generation: Generation::SPEC,
    defaults,
    late_defaults: default_labels,
    prepare,
    has_unstored_default,
    check,
    rollout: Some(workload::for_new_pods),
    delete: DeleteStrategy::OrphanByDefault,
    no_policy_warning: Some(
        "child pods are preserved by default when jobs are deleted; set propagationPolicy=Background to remove them \
         or set propagationPolicy=Orphan to suppress this warning",
    ),
    selectable: &[Selectable::text("status.successful").at("status.succeeded").or("0")],
    check_status: job_status::check,
    deferred: Deferred::All,
    unchecked_status: &[job_status::UNCHECKED],
    ..workload::RULES
};

const LABELS: &str = "spec.template.metadata.labels";
const UID_LABEL: &str = "batch.kubernetes.io/controller-uid";
const GENERATED_LABELS: [(&str, &str); 4] = [
    (UID_LABEL, "metadata.uid"),
    ("batch.kubernetes.io/job-name", "metadata.name"),
    ("controller-uid", "metadata.uid"),
    ("job-name", "metadata.name"),
];
/// What may change in the template of a suspended Job that has never started.
const SCHEDULING: [&str; 6] = [
    "metadata.labels",
    "metadata.annotations",
    "spec.nodeSelector",
    "spec.tolerations",
    "spec.schedulingGates",
    "spec.affinity.nodeAffinity",
];
const MAX_INDEXED_PARALLELISM: i64 = 100_000;
/// Of the parallelism and the failed indexes, in a Job with more completions than that.
const MAX_WITH_MANY_COMPLETIONS: i64 = 10_000;

fn default_labels(job: &mut Value) {
    fill(job, "metadata.labels", get(job, LABELS).clone());
}

fn defaults(job: &mut Value) {
    // A new Job's labels wait for the generated ones, which come with the selector.
    if !get(job, "spec.selector").is_null() {
        default_labels(job);
    }
    workload::default_template(job);
    let Some(spec) = job.get_mut("spec") else { return };
    if spec["parallelism"].is_null() {
        fill(spec, "parallelism", 1);
        fill(spec, "completions", 1);
    }
    fill(spec, "backoffLimit", if spec["backoffLimitPerIndex"].is_null() { 6 } else { i32::MAX });
    fill(spec, "manualSelector", false);
    fill(spec, "completionMode", "NonIndexed");
    fill(spec, "suspend", false);
    fill(
        spec,
        "podReplacementPolicy",
        if spec["podFailurePolicy"].is_null() { "TerminatingOrFailed" } else { "Failed" },
    );
    job_policy::defaults(spec);
}

fn prepare(job: &mut Value, old: Option<&Value>) {
    if old.is_some() || get(job, "spec.manualSelector") == true {
        return;
    }
    let places = GENERATED_LABELS.iter().map(|(key, source)| (LABELS, *key, *source));
    for (labels, key, source) in places.chain([("spec.selector.matchLabels", UID_LABEL, "metadata.uid")]) {
        if get(job, labels).get(key).is_none() {
            put_in(job, labels, key, text_at(job, source).into());
        }
    }
}

/// A Job that had no labels shows the generated ones, but stores them only with its first update.
fn has_unstored_default(job: &Value) -> bool {
    let labels = get(job, "metadata.labels");
    let is_untouched = get(job, "metadata.generation") == 1 && job["status"] == empty_map();
    is_untouched && labels == get(job, LABELS) && entries_of(labels).count() == GENERATED_LABELS.len()
}

fn check(job: Node) {
    let spec = job.get("spec");
    let selector = spec.get("selector");
    if selector.is_set() && !spec.get("manualSelector").is_true() {
        check_generated(job);
    }
    check_spec(spec);
    let faults = job.fault_count();
    selector::check_selector(selector);
    if !selector.is_set() {
        selector.required("");
    }
    if job.fault_count() == faults || !selector.is_set() {
        workload::check_selected(spec);
    }
    if job.is_update() {
        check_completions_kept(spec);
        selector.immutable();
        check_template_kept(spec.get("template"));
        for field in ["completionMode", "podFailurePolicy", "backoffLimitPerIndex", "managedBy", "successPolicy"] {
            spec.get(field).immutable();
        }
    } else {
        check_new(job);
    }
    workload::warn_of_name(job, "Pod names and hostnames");
    if !job.is_update() || spec.changed() {
        warn_of_spec(spec);
    }
}

fn check_new(job: Node) {
    let name = job.get("metadata.name");
    let completions = job.get("spec.completions").int();
    let last_host = format!("{}-{}", name.text(), completions.saturating_sub(1));
    if job.text_at("spec.completionMode") == "Indexed" && completions > 0 && !dns_label(&last_host).is_empty() {
        name.invalid(&format!("will not able to create pod with invalid DNS label: {last_host}"));
    }
    // A Job without labels shares those that its template came with.
    let labels = job.get(LABELS);
    if !job.has("metadata.labels") && labels.entries().count() > GENERATED_LABELS.len() {
        metadata::check_labels(job.get("metadata.labels").holding(labels.value));
    }
}

fn check_generated(job: Node) {
    let labels = job.get(LABELS);
    let selector = job.get("spec.selector");
    let mut generated = empty_map();
    for (key, source) in GENERATED_LABELS {
        let expected = job.text_at(source);
        let label = labels.key(key);
        let rule = format!("must be '{expected}'");
        match label.is_set() {
            true if label.text() != expected => label.invalid_as(labels.value.clone(), &rule),
            // An old Job has only the labels without a domain.
            false if !key.contains('/') || !label.old().is_null() => label.required(&rule),
            _ => {}
        }
        put_in(&mut generated, "labels", key, expected.into());
    }
    if !selector::matches(selector.value, &generated["labels"]) {
        selector.invalid("`selector` not auto-generated");
    }
}

/// The rules that hold in a CronJob's template too.
pub fn check_spec(spec: Node) {
    spec.all_non_negative(&[
        "parallelism",
        "completions",
        "activeDeadlineSeconds",
        "backoffLimit",
        "ttlSecondsAfterFinished",
        "backoffLimitPerIndex",
        "maxFailedIndexes",
    ]);
    if spec.has("maxFailedIndexes") && !spec.has("backoffLimitPerIndex") {
        spec.get("backoffLimitPerIndex").required("when maxFailedIndexes is specified");
    }
    spec.with("managedBy", |manager| {
        check_domain_prefixed_path(manager);
        if manager.text().len() > 63 {
            manager.too_long(63);
        }
    });
    check_indexing(spec);
    job_policy::check(spec);
    pod::check_template(spec.get("template"));
    let restart = spec.get("template.spec.restartPolicy");
    match restart.text() {
        "Always" => restart.required("valid values: \"OnFailure\", \"Never\""),
        "OnFailure" if spec.has("podFailurePolicy") => {
            restart.invalid("only \"Never\" is supported when podFailurePolicy is specified");
        }
        _ => restart.one_of(&["OnFailure", "Never"]),
    }
}

fn check_indexing(spec: Node) {
    let mode = spec.get("completionMode");
    let completions = spec.get("completions");
    let most_failed = spec.get("maxFailedIndexes");
    mode.one_of(&["NonIndexed", "Indexed"]);
    if mode.text() != "Indexed" {
        let refuse: fn(Node) = |field| field.invalid("requires indexed completion mode");
        if matches!(mode.text(), "" | "NonIndexed") {
            spec.with("backoffLimitPerIndex", refuse);
            spec.with("maxFailedIndexes", refuse);
        }
        spec.with("successPolicy", refuse);
        return;
    }
    if !completions.is_set() {
        completions.required("when completion mode is Indexed");
    }
    if completions.is_set() && most_failed.int() > completions.int() {
        most_failed.invalid("must be less than or equal to completions");
    }
    let parallelism = spec.get("parallelism");
    let at_most = |field: Node, limit: i64, condition: &str| {
        if field.int() > limit {
            field.invalid(&format!("must be less than or equal to {limit}{condition}"));
        }
    };
    at_most(parallelism, MAX_INDEXED_PARALLELISM, " when completion mode is Indexed");
    at_most(most_failed, MAX_INDEXED_PARALLELISM, "");
    if completions.int() > MAX_INDEXED_PARALLELISM && spec.has("backoffLimitPerIndex") {
        if !most_failed.is_set() {
            most_failed.required("must be specified when completions is above 100000");
        }
        let condition = " when completions are above 100000 and used with backoff limit per index";
        at_most(parallelism, MAX_WITH_MANY_COMPLETIONS, condition);
        at_most(most_failed, MAX_WITH_MANY_COMPLETIONS, condition);
    }
}

fn check_completions_kept(spec: Node) {
    let completions = spec.get("completions");
    if spec.text_at("completionMode") != "Indexed" {
        completions.immutable();
    } else if completions.is_set() && completions.changed() && completions.int() != spec.get("parallelism").int() {
        completions.invalid("can only be modified in tandem with spec.parallelism");
    }
}

fn check_template_kept(template: Node) {
    if !template.changed() {
        return;
    }
    let old_job = template.old_object();
    let is_suspended = get(old_job, "spec.suspend") == true;
    let has_started = !get(old_job, "status.startTime").is_null();
    let has_stopped = job_status::holds(&old_job["status"], "Suspended");
    let is_at_rest = is_suspended && (!has_started || has_stopped) && get(old_job, "status.active").is_null();
    let mut may_move = is_suspended && !has_started;
    if may_move != is_at_rest && template.is_on(Gate::MutableSchedulingDirectivesForSuspendedJobs) {
        may_move = is_at_rest;
    }
    let [mut new, mut old] = [template.value, template.old()].map(|template| {
        let mut template = template.clone();
        if may_move {
            fill(&mut template, "spec.affinity", empty_map());
            for field in SCHEDULING {
                clear(&mut template, field);
            }
        }
        template
    });
    if is_at_rest && !same(&new, &old) && template.is_on(Gate::MutablePodResourcesForSuspendedJobs) {
        for template in [&mut new, &mut old] {
            for list in ["spec.containers[]", "spec.initContainers[]"] {
                each(template, list, &mut |container| clear(container, "resources"));
            }
        }
        return refuse_change(template.get("spec"), &new["spec"], &old["spec"]);
    }
    refuse_change(template, &new, &old);
}

fn refuse_change(blamed: Node, new: &Value, old: &Value) {
    if !same(new, old)
        && let Some(place) = differences(new, old).first()
    {
        blamed.invalid_for(place, "field is immutable");
    }
}

pub fn warn_of_spec(spec: Node) {
    pod::warn_of_template(spec.get("template"));
    if spec.text_at("completionMode") == "Indexed"
        && spec.get("completions").int() > 100_000
        && spec.get("parallelism").int() > 10_000
    {
        spec.warn(
            "In Indexed Jobs with a number of completions higher than 10^5 and a parallelism higher than 10^4, \
             Kubernetes might not be able to track completedIndexes when a big number of indexes fail",
        );
    }
}
