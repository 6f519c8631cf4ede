//! A CronJob that is resumed makes up at once for the last run that it missed.

use crate::apiserver::Write;
use crate::report::Advice;
use crate::schema::kinds::CRON_JOB;
use crate::server::validation::formats::{last_due, time};
use crate::value::edit::{get, text_at};

pub fn of_resumption(write: &Write, now: i64) -> Option<Advice> {
    let before = write.before.as_ref()?;
    let after = write.after.as_ref()?;
    let is_resumed = *get(&before.body, "spec.suspend") == true && *get(&after.body, "spec.suspend") != true;
    if !write.identity.kind.is(CRON_JOB) || !is_resumed {
        return None;
    }
    let times = ["status.lastScheduleTime", "metadata.creationTimestamp"];
    let since = times.iter().find_map(|field| time::seconds(text_at(&after.body, field))).unwrap_or(now);
    let deadline = get(&after.body, "spec.startingDeadlineSeconds").as_i64();
    let earliest = deadline.map_or(since, |seconds| since.max(now.saturating_sub(seconds)));
    let is_in_utc = matches!(text_at(&after.body, "spec.timeZone"), "" | "UTC" | "Etc/UTC");
    let cron_job = write.identity.label();
    if is_in_utc && let Some(missed) = last_due(text_at(&after.body, "spec.schedule"), earliest, now) {
        let message = format!(
            "{cron_job} has missed its run of {}, so it starts a Job at once. A short `startingDeadlineSeconds` \
             prevents that. kubedry does not play that Job.",
            time::text(missed)
        );
        return Some(Advice::warning("cronjob-catches-up", message));
    }
    let period =
        deadline.map_or(format!("since {}", time::text(since)), |seconds| format!("in the last {seconds} seconds"));
    let message = format!("If {cron_job} has missed a run {period}, it starts a Job at once when you resume it.");
    Some(Advice::note("cronjob-catches-up", message))
}
