//! A CronJob.

use super::rules::{Deferred, Generation, KindRules, Rollout};
use super::{job, job_policy, workload};
use crate::server::validation::formats::schedule;
use crate::server::validation::node::Node;
use crate::server::validation::pod;
use crate::value::Value;
use crate::value::edit::{each, fill};

const ZONE_IN_SCHEDULE: &str = "whether its time zone exists";
const ZONE_EXISTS: &str = "whether a `timeZone` of the form Region/City exists";

pub const RULES: KindRules = KindRules {
    pod_spec: Some(POD_SPEC),
    generation: Generation::SPEC,
    defaults,
    gated_defaults: |cron_job, release| pod::default_gated_spec(cron_job, release, POD_SPEC),
    drop_gated: |cron_job, old, release| pod::drop_gated_spec(cron_job, old, release, POD_SPEC),
    check,
    rollout: Some(rollout),
    unchecked: &[pod::UNCHECKED, ZONE_EXISTS],
    deferred: Deferred::All,
    ..workload::RULES
};

const POD_SPEC: &str = "spec.jobTemplate.spec.template.spec";
/// The controller adds 11 characters to name a Job.
const MAX_NAME_LENGTH: usize = 52;
const REGIONS: &str = "Africa America Antarctica Arctic Asia Atlantic Australia Brazil Canada Chile Etc Europe Indian \
                       Mexico Pacific US";
const COMMON_ZONES: &str = "Etc/UTC America/Chicago America/Denver America/Los_Angeles America/New_York America/Sao_Paulo \
    America/Toronto Asia/Hong_Kong Asia/Kolkata Asia/Seoul Asia/Shanghai Asia/Singapore Asia/Taipei Asia/Tokyo \
    Australia/Sydney Europe/Amsterdam Europe/Berlin Europe/London Europe/Madrid Europe/Moscow Europe/Paris";
const PLAIN_ZONES: &str = "CET CST6CDT Cuba EET EST EST5EDT Egypt Eire Factory GB GB-Eire GMT GMT+0 GMT-0 GMT0 Greenwich \
    HST Hongkong Iceland Iran Israel Jamaica Japan Kwajalein Libya MET MST MST7MDT NZ NZ-CHAT Navajo PRC PST8PDT \
    Poland Portugal ROC ROK Singapore Turkey UCT UTC Universal W-SU WET Zulu";

fn defaults(cron_job: &mut Value) {
    fill(cron_job, "spec.concurrencyPolicy", "Allow");
    fill(cron_job, "spec.suspend", false);
    each(cron_job, POD_SPEC, &mut pod::default_spec);
    each(cron_job, "spec.jobTemplate.spec", &mut job_policy::defaults);
    fill(cron_job, "spec.successfulJobsHistoryLimit", 3);
    fill(cron_job, "spec.failedJobsHistoryLimit", 1);
}

fn check(cron_job: Node) {
    let spec = cron_job.get("spec");
    let name = cron_job.get("metadata.name");
    let job = spec.get("jobTemplate.spec");
    check_schedule(spec);
    spec.get("startingDeadlineSeconds").non_negative();
    if !spec.is_update() || spec.get("timeZone").changed() {
        spec.with("timeZone", check_time_zone);
    }
    spec.get("concurrencyPolicy").one_of(&["Allow", "Forbid", "Replace"]);
    job::check_spec(job);
    job.with("selector", |selector| selector.invalid("`selector` will be auto-generated"));
    if job.get("manualSelector").is_true() {
        job.get("manualSelector").unsupported(&["nil", "false"]);
    }
    spec.all_non_negative(&["successfulJobsHistoryLimit", "failedJobsHistoryLimit"]);
    if !cron_job.is_update() && name.text().len() > MAX_NAME_LENGTH {
        name.invalid(&format!("must be no more than {MAX_NAME_LENGTH} characters"));
    }
    workload::warn_of_name(cron_job, "Pod names and hostnames");
    if !spec.is_update() || spec.changed() {
        job::warn_of_spec(job);
    }
}

fn check_schedule(spec: Node) {
    let text = spec.get("schedule");
    text.require_format(schedule);
    if !text.text().contains("TZ") {
        return;
    }
    text.doubt(ZONE_IN_SCHEDULE);
    if !text.old().as_str().is_some_and(|old| old.contains("TZ")) {
        text.invalid("cannot use TZ or CRON_TZ in schedule, use timeZone field instead");
    } else if spec.has("timeZone") {
        text.invalid("cannot use both timeZone field and TZ or CRON_TZ in schedule");
    }
    text.warn_plainly(
        "cannot use TZ or CRON_TZ in spec.schedule, use timeZone instead, see \
         https://kubernetes.io/docs/concepts/workloads/controllers/cron-jobs/ for more details",
    );
}

fn check_time_zone(zone: Node) {
    let is_among = |words: &str, word: &str| words.split(' ').any(|known| known == word);
    let is_known = match zone.text().split_once('/') {
        Some((region, city)) => {
            is_among(REGIONS, region) && city.starts_with(char::is_uppercase) && !city.contains(' ')
        }
        None => is_among(PLAIN_ZONES, zone.text()),
    };
    if zone.text().is_empty() {
        zone.invalid("timeZone must be nil or non-empty string");
    } else if zone.text().eq_ignore_ascii_case("Local") {
        zone.invalid("timeZone must be an explicit time zone as defined in https://www.iana.org/time-zones");
    } else if !is_known {
        zone.invalid(&format!("unknown time zone {}", zone.text()));
    } else if zone.text().contains('/') && !is_among(COMMON_ZONES, zone.text()) {
        zone.doubt(ZONE_EXISTS);
    }
}

fn rollout(before: &Value, after: &Value) -> Rollout {
    if workload::has_new_template(&before["spec"]["jobTemplate"], &after["spec"]["jobTemplate"]) {
        Rollout::NextJob
    } else {
        Rollout::Untouched
    }
}
