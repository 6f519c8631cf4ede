//! For a write to a workload: what becomes of the Pods that it asks for.

use super::claims::refused_claim;
use super::obstacle::{Obstacle, Trial};
use super::workload::{Plan, Workload};
use crate::apiserver::admission::limit_ranger::defaults::{ANNOTATION, ANNOTATION_PREFIX};
use crate::apiserver::state::ApiServer;
use crate::report::{Caveat, count, digits};
use crate::schema::kinds::{CRON_JOB, JOB};
use crate::server::{Answer, Cause, Forecast};
use crate::value::edit::{get, text_at};
use crate::value::{Path, Value, text_of};

pub fn foretell(server: &ApiServer, workload: Workload, answer: &mut Answer) {
    let plan = workload.plan(server);
    if plan.new == 0 && !(workload.has_new_template() && workload.wanted(server) > 0) {
        return;
    }
    answer.forecasts.extend(refused_claim(server, &workload));
    let Some(of_pod) = workload.try_pod(server) else { return };
    let is_invalid = of_pod.result.as_ref().is_err_and(|status| matches!(status.cause, Cause::Invalid(_)));
    // The document's own faults are told already.
    if is_invalid && !answer.own_faults.is_empty() {
        return;
    }
    let trial = Trial { server, workload, plan };
    if let Some(obstacle) = trial.obstacle_in(&of_pod) {
        return answer.forecasts.push(refused(&trial, &obstacle));
    }
    answer.caveats.extend(of_pod.caveats.iter().filter_map(doubt_of_pods));
    answer.caveats.extend(doubt_of_pace(&trial, &of_pod));
    if let Ok(stored) = &of_pod.result
        && workload.has_new_template()
    {
        answer.forecasts.extend(defaulted(&workload, &stored.object));
    }
}

/// A doubt about the Pod as a whole is admission's. One about a field is raised by the template too.
fn doubt_of_pods(caveat: &Caveat) -> Option<Caveat> {
    match caveat {
        Caveat::Doubt { field, rule } if field.is_empty() => {
            Some(Caveat::Doubt { field: String::new(), rule: format!("for its Pods, {rule}") })
        }
        _ => None,
    }
}

/// A rolling Deployment asks for new Pods before the old ones are gone, so a full quota refuses it at every step.
fn doubt_of_pace(trial: &Trial, of_pod: &Answer) -> Option<Caveat> {
    let Cause::Refused(refusal) = &of_pod.result.as_ref().err()?.cause else { return None };
    let strategy = text_at(trial.workload.object, "spec.strategy.type");
    if !refusal.is_for_room || strategy != "RollingUpdate" {
        return None;
    }
    let rule = format!(
        "how long the rollout takes. {} has room for a new Pod only once an old one is gone, and the controller \
         waits longer after each refusal, up to some 17 minutes",
        refusal.by
    );
    Some(Caveat::Doubt { field: "spec.strategy".into(), rule })
}

fn refused(trial: &Trial, obstacle: &Obstacle) -> Forecast {
    let workload = &trial.workload;
    let pods = match obstacle.fitting {
        0 => "its Pods".into(),
        fitting => format!("{} of its {}", number(trial.plan.new - fitting), count(trial.plan.new as usize, "new Pod")),
    };
    let message = format!(
        "{} is accepted, but {pods} will be refused {}. {}{}",
        workload.identity.label(),
        obstacle.refusal.cause(),
        consequence(trial, obstacle.fitting),
        trial.tried_workaround(obstacle)
    );
    let mend = trial.tried_mend(obstacle);
    let follow_up = mend.as_ref().map(|mend| trial.follow_up(mend)).unwrap_or_default();
    let path = if workload.has_new_template() { workload.template_path() } else { Path::of(&["spec"]) };
    Forecast { is_refusal: true, message, path, mend, follow_up }
}

fn consequence(trial: &Trial, fitting: i64) -> String {
    let Trial { server, workload, plan } = trial;
    let running = workload.before().map_or(0, |before| before.running(server));
    if workload.is(CRON_JOB) {
        return "Its Jobs will be created on schedule, and then wait.".into();
    }
    if plan.old > 0 {
        return stalled_rollout(*plan, fitting);
    }
    if workload.is(JOB) && fitting > 0 {
        return format!("It will run only {} at a time.", number(running + fitting));
    }
    if plan.new == 0 {
        return "Those that run now stay, but none that goes will come back.".into();
    }
    format!("It will stay at {} of {}.", number(running + fitting), count(workload.wanted(server) as usize, "Pod"))
}

fn stalled_rollout(plan: Plan, fitting: i64) -> String {
    let left = plan.old - plan.gone_before(fitting + 1);
    match (left, fitting) {
        (0, 0) => "The rollout deletes the old Pods first, so none will be left running.".into(),
        (_, 0) if left == plan.old => "The rollout will stall, and the old Pods keep running.".into(),
        _ => format!("The rollout will stall with {} old and {} new.", number(left), number(fitting)),
    }
}

fn number(pods: i64) -> String {
    digits(pods.max(0) as usize)
}

/// The amounts that a LimitRange gives the Pods never show in the workload.
fn defaulted(workload: &Workload, pod: &Value) -> Option<Forecast> {
    let what = text_of(&get(pod, "metadata.annotations")[ANNOTATION]).strip_prefix(ANNOTATION_PREFIX)?;
    let message = format!("The LimitRanger plugin will give its Pods the defaults of a LimitRange: {what}.");
    Some(Forecast { message, path: workload.template_path(), ..Forecast::default() })
}
