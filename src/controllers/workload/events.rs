//! The Events with which the workload controllers report the Pods and claims that they create and delete.

use crate::apiserver::{Event, Identity};
use crate::controllers::action::Action;
use crate::schema::kinds::{POD, STATEFUL_SET};

pub fn of_pod_creation(action: Action, owner: &Identity, pod_name: &str) -> Action {
    let (success, failure) = if owner.kind.is(STATEFUL_SET) {
        let deed = format!("create Pod {pod_name} in StatefulSet {}", owner.name);
        (format!("{deed} successful"), format!("{deed} failed error: "))
    } else {
        (format!("Created pod: {pod_name}"), "Error creating: ".into())
    };
    action
        .with_event(Event::normal("SuccessfulCreate", success))
        .with_refusal_event(Event::warning("FailedCreate", failure))
}

pub fn of_claim_creation(action: Action, set: &Identity, claim_name: &str, pod_name: &str) -> Action {
    let place = format!("Pod {pod_name} in StatefulSet {}", set.name);
    action
        .with_event(Event::normal("SuccessfulCreate", format!("create Claim {claim_name} {place} success")))
        .with_refusal_event(Event::warning(
            "FailedCreate",
            format!("create Claim {claim_name} for {place} failed error: "),
        ))
}

pub fn of_deletion(action: Action, owner: &Identity, deleted: &Identity) -> Action {
    if !deleted.kind.is(POD) {
        return action;
    }
    let message = if owner.kind.is(STATEFUL_SET) {
        format!("delete Pod {} in StatefulSet {} successful", deleted.name, owner.name)
    } else {
        format!("Deleted pod: {}", deleted.name)
    };
    action.with_event(Event::normal("SuccessfulDelete", message))
}
