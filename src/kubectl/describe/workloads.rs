//! The kinds that make Pods, and the budget that guards them.

use super::pod::template;
use super::related::Related;
use super::sheet::{ANNOTATIONS, LABELS, NAME, NAMESPACE, Sheet, controller_of};
use crate::apiserver::display::{age, fill, is_set, storage_class, values_at};
use crate::schema::kinds::{POD, REPLICA_SET};
use crate::server::selector_text;
use crate::server::validation::formats::time;
use crate::value::edit::clear;
use crate::value::{Value, equal, items_of, text_of};

const CREATED: &str = "CreationTimestamp:\t{metadata.creationTimestamp:time}\n";
const SELECTOR: &str = "Selector:\t{spec.selector:selector|<none>}\n";

pub fn deployment(sheet: &mut Sheet, deployment: &Value, related: &mut Related) {
    sheet.fill_all(deployment, &[NAME, NAMESPACE, CREATED, LABELS, ANNOTATIONS, SELECTOR]);
    sheet.fill(
        deployment,
        "Replicas:\t{spec.replicas|0} desired | {status.updatedReplicas|0} updated | {status.replicas|0} total | \
         {status.availableReplicas|0} available | {status.unavailableReplicas|0} unavailable\n\
         StrategyType:\t{spec.strategy.type}\n\
         MinReadySeconds:\t{spec.minReadySeconds|0}\n",
    );
    sheet.fill(
        &deployment["spec"]["strategy"]["rollingUpdate"],
        "RollingUpdateStrategy:\t{maxUnavailable?} max unavailable, {maxSurge} max surge\n",
    );
    template(sheet, &deployment["spec"]["template"]);
    conditions(sheet, deployment);
    let mut sets = dependents(deployment, REPLICA_SET, related);
    if sets.is_empty() {
        return;
    }
    let new = sets.iter().position(|set| has_template_of(set, deployment)).map(|position| sets.remove(position));
    sheet.line(&format!("OldReplicaSets:\t{}", replica_sets(&sets)));
    sheet.line(&format!("NewReplicaSet:\t{}", replica_sets(new.as_slice())));
}

fn has_template_of(set: &Value, deployment: &Value) -> bool {
    let without_hash = |workload: &Value| {
        let mut template = workload["spec"]["template"].clone();
        clear(&mut template, "metadata.labels.pod-template-hash");
        clear(&mut template, "metadata.creationTimestamp");
        template
    };
    equal(&without_hash(set), &without_hash(deployment))
}

fn replica_sets(sets: &[Value]) -> String {
    let counted =
        |set: &Value| fill("{metadata.name} ({status.replicas|0}/{spec.replicas|0} replicas created)", set, 0);
    if sets.is_empty() { "<none>".into() } else { sets.iter().map(counted).collect::<Vec<_>>().join(", ") }
}

fn dependents(owner: &Value, kind: (&str, &str), related: &mut Related) -> Vec<Value> {
    let mut found = related.labelled(kind, selector_text(&owner["spec"]["selector"]));
    found
        .retain(|object| controller_of(object).is_some_and(|controller| controller["uid"] == owner["metadata"]["uid"]));
    found
}

fn conditions(sheet: &mut Sheet, workload: &Value) {
    let heading = "Conditions:\n  Type\tStatus\tReason\n  ----\t------\t------\n";
    sheet.section(heading, &workload["status"]["conditions"], "  {type} \t{status}\t{reason}\n");
}

fn pods_and_template(sheet: &mut Sheet, workload: &Value, related: &mut Related) {
    let pods = dependents(workload, POD, related);
    let [running, waiting, succeeded, failed] = ["Running", "Pending", "Succeeded", "Failed"]
        .map(|phase| pods.iter().filter(|pod| pod["status"]["phase"] == phase).count());
    sheet.line(&format!(
        "Pods Status:\t{running} Running / {waiting} Waiting / {succeeded} Succeeded / {failed} Failed"
    ));
    template(sheet, &workload["spec"]["template"]);
}

pub fn replica_set(sheet: &mut Sheet, set: &Value, related: &mut Related) {
    sheet.fill_all(set, &[NAME, NAMESPACE, SELECTOR, LABELS, ANNOTATIONS]);
    sheet.controller(set);
    sheet.fill(set, "Replicas:\t{status.replicas|0} current / {spec.replicas|0} desired\n");
    pods_and_template(sheet, set, related);
    conditions(sheet, set);
}

pub fn stateful_set(sheet: &mut Sheet, set: &Value, related: &mut Related) {
    sheet.fill_all(set, &[NAME, NAMESPACE, CREATED, SELECTOR, LABELS, ANNOTATIONS]);
    sheet.fill(set, "Replicas:\t{spec.replicas|0} desired | {status.replicas|0} total\n");
    sheet.fill(
        &set["spec"]["updateStrategy"],
        "Update Strategy:\t{type}\n  Partition:\t{rollingUpdate.partition?}\n  MaxUnavailable:\t{rollingUpdate.maxUnavailable?}\n",
    );
    pods_and_template(sheet, set, related);
    let claims = &set["spec"]["volumeClaimTemplates"];
    sheet.line(if is_set(claims) { "Volume Claims:" } else { "Volume Claims:\t<none>" });
    for claim in items_of(claims) {
        sheet.fill_all(claim, &["  ", NAME]);
        sheet.line(&format!("  StorageClass:\t{}", storage_class(claim)));
        let form = [
            "  Labels:\t{metadata.labels:labels|<none>}\n",
            "  Annotations:\t{metadata.annotations:labels|<none>}\n",
            "  Capacity:\t{spec.resources.requests.storage|<default>}\n",
            "  Access Modes:\t{spec.accessModes:go|[]}\n",
        ];
        sheet.fill_all(claim, &form);
    }
}

pub fn daemon_set(sheet: &mut Sheet, set: &Value, related: &mut Related) {
    let node_selector = "Node-Selector:\t{spec.template.spec.nodeSelector:pairs|<none>}\n";
    sheet.fill_all(set, &[NAME, NAMESPACE, SELECTOR, node_selector, LABELS, ANNOTATIONS]);
    sheet.fill(
        &set["status"],
        "Desired Number of Nodes Scheduled: {desiredNumberScheduled|0}\n\
         Current Number of Nodes Scheduled: {currentNumberScheduled|0}\n\
         Number of Nodes Scheduled with Up-to-date Pods: {updatedNumberScheduled|0}\n\
         Number of Nodes Scheduled with Available Pods: {numberAvailable|0}\n\
         Number of Nodes Misscheduled: {numberMisscheduled|0}\n",
    );
    pods_and_template(sheet, set, related);
}

pub fn job(sheet: &mut Sheet, job: &Value) {
    let spec = &job["spec"];
    let status = &job["status"];
    sheet.fill_all(job, &[NAME, NAMESPACE, SELECTOR, LABELS, ANNOTATIONS]);
    sheet.controller(job);
    sheet.fill(
        spec,
        "Parallelism:\t{parallelism?}\n\
         Completions:\t{completions|<unset>}\n\
         Completion Mode:\t{completionMode?}\n\
         Suspend:\t{suspend?}\n\
         Backoff Limit:\t{backoffLimit?}\n\
         TTL Seconds After Finished:\t{ttlSecondsAfterFinished?}\n",
    );
    sheet.fill(status, "Start Time:\t{startTime:time?}\nCompleted At:\t{completionTime:time?}\n");
    if let Some(duration) =
        time::seconds(text_of(&status["completionTime"])).and_then(|end| age(&status["startTime"], end))
    {
        sheet.line(&format!("Duration:\t{duration}"));
    }
    sheet.fill(spec, "Active Deadline Seconds:\t{activeDeadlineSeconds?}s\n");
    sheet.fill(status, "Pods Statuses:\t{active|0} Active");
    sheet.fill(status, " ({ready?} Ready)");
    sheet.fill(status, " / {succeeded|0} Succeeded / {failed|0} Failed\n");
    if spec["completionMode"] == "Indexed" {
        sheet.fill(status, "Completed Indexes:\t{completedIndexes|<none>}\n");
    }
    template(sheet, &spec["template"]);
}

pub fn cron_job(sheet: &mut Sheet, cron_job: &Value) {
    let job = &cron_job["spec"]["jobTemplate"]["spec"];
    sheet.metadata(cron_job);
    sheet.fill(
        &cron_job["spec"],
        "Schedule:\t{schedule}\n\
         Concurrency Policy:\t{concurrencyPolicy}\n\
         Suspend:\t{suspend:title|<unset>}\n\
         Successful Job History Limit:\t{successfulJobsHistoryLimit|<unset>}\n\
         Failed Job History Limit:\t{failedJobsHistoryLimit|<unset>}\n\
         Starting Deadline Seconds:\t{startingDeadlineSeconds:seconds|<unset>}\n",
    );
    sheet.fill(
        job,
        "Selector:\t{selector:selector|<unset>}\n\
         Parallelism:\t{parallelism|<unset>}\n\
         Completions:\t{completions|<unset>}\n\
         Active Deadline Seconds:\t{activeDeadlineSeconds?}s\n",
    );
    template(sheet, &job["template"]);
    sheet.fill(cron_job, "Last Schedule Time:\t{status.lastScheduleTime:time|<unset>}\n");
    let active = Value::from_iter(values_at(cron_job, "status.active[].name").into_iter().cloned());
    sheet.fill(&active, "Active Jobs:\t{:spaced|<none>}\n");
}

pub fn budget(sheet: &mut Sheet, budget: &Value) {
    let form = [
        NAME,
        NAMESPACE,
        "Min available:\t{spec.minAvailable?}\n",
        "Max unavailable:\t{spec.maxUnavailable?}\n",
        if budget["spec"]["selector"].is_null() { "Selector:\t<unset>\n" } else { SELECTOR },
        "Status:\n",
        "    Allowed disruptions:\t{status.disruptionsAllowed|0}\n",
        "    Current:\t{status.currentHealthy|0}\n",
        "    Desired:\t{status.desiredHealthy|0}\n",
        "    Total:\t{status.expectedPods|0}\n",
    ];
    sheet.fill_all(budget, &form);
}
