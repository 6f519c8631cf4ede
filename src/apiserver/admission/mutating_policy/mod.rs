//! A MutatingAdmissionPolicy: CEL expressions that each give a patch, wherever a binding says.

mod apply_configuration;
mod json_patch;
mod pass;
mod patching;

use super::dynamic::{PolicyKinds, any_policy_for, invocations};
use super::plugin::{Attributes, Operation, Plugin, Review};
use super::pods::has_generated_name;
use crate::apiserver::request::User;
use crate::report::{PatchType, code, distinct, listing};
use crate::schema::kinds::{MUTATING_POLICY, MUTATING_POLICY_BINDING};
use crate::server::{AdjustmentKind, Answer, Cause, Context, Mutation, MutationEffect, Status, read_mutated};
use crate::text::excerpt;
use crate::value::edit::{clear, fill, text_at};
use crate::value::{Value, equal};
use pass::{Pass, Run, runs_of};

const KINDS: PolicyKinds = PolicyKinds { policy: MUTATING_POLICY, binding: MUTATING_POLICY_BINDING };

pub struct MutatingAdmissionPolicy;

impl Plugin for MutatingAdmissionPolicy {
    fn name(&self) -> &'static str {
        "MutatingAdmissionPolicy"
    }

    fn handles(&self, attributes: &Attributes) -> bool {
        attributes.operation != Operation::Delete
            && !attributes.request.verb.is_edit()
            && any_policy_for(&KINDS, attributes)
    }

    fn mutate(&self, object: &mut Value, review: &mut Review) -> Result<(), Status> {
        let attributes = review.attributes;
        let invocations = invocations(&KINDS, &attributes, object, review.old);
        let runs = runs_of(&invocations);
        let mut sent = object.clone();
        // Policies see what the earlier plugins set as the API shows it: `serviceAccountName` with its older twin.
        read_mutated(&mut sent, PatchType::Json, &Context::new(attributes.server.release())).ok();
        let is_unnamed =
            has_generated_name(&attributes, object) && sent["metadata"]["name"] == attributes.identity.name;
        if is_unnamed {
            clear(&mut sent, "metadata.name");
        }
        let reinvoked = review.reinvocation.has_begun.then(|| review.reinvocation.runs.clone());
        let is_first = reinvoked.is_none();
        let mut pass = Pass::new(attributes, review.old, sent.clone(), reinvoked);
        pass.run_all(&runs);

        let verdict = pass.verdict();
        for doubt in pass.doubts {
            review.doubt(doubt);
        }
        if attributes.request.user == User::Person {
            if is_first && order_matters(&runs, &sent, review) {
                review.doubt(order_doubt(&runs));
            }
            keep(pass.mutations, review.answer);
        }
        verdict?;
        if is_first {
            review.reinvocation.is_wanted = pass.has_patched;
            review.reinvocation.runs = pass.reinvocable;
        }
        *object = pass.object;
        if is_unnamed {
            fill(object, "metadata.name", attributes.identity.name.as_str());
        }
        check_namespace(object, &attributes)
    }
}

fn keep(mutations: Vec<Mutation>, answer: &mut Answer) {
    for mutation in mutations {
        if let MutationEffect::Applied(after) = &mutation.effect {
            answer.note_changes(&mutation.before, after, AdjustmentKind::Mutated(answer.mutations.len()));
        }
        answer.mutations.push(mutation);
    }
}

/// The server goes through its policies, bindings and parameters in the order of Go's maps.
fn order_matters(runs: &[Run], object: &Value, review: &Review) -> bool {
    if runs.len() < 2 {
        return false;
    }
    let outcome_of = |runs: &[Run]| {
        let mut first = Pass::new(review.attributes, review.old, object.clone(), None);
        first.run_all(runs);
        first.verdict().ok()?;
        let mut second = Pass::new(review.attributes, review.old, first.object, Some(first.reinvocable));
        second.run_all(runs);
        second.verdict().ok()?;
        Some(second.object)
    };
    let reversed: Vec<_> = runs.iter().rev().copied().collect();
    match (outcome_of(runs), outcome_of(&reversed)) {
        (Some(one), Some(other)) => !equal(&one, &other),
        (one, other) => one.is_some() != other.is_some(),
    }
}

fn order_doubt(runs: &[Run]) -> String {
    let names = distinct(runs.iter().map(|run| code(&excerpt(run.invocation.policy_name()))));
    format!(
        "the order of the mutations by {}, which changes the result: a cluster runs policies, bindings and parameters \
         in no fixed order, and kubedry runs them by name",
        listing(&names)
    )
}

fn check_namespace(object: &Value, attributes: &Attributes) -> Result<(), Status> {
    let identity = attributes.identity;
    let namespace = text_at(object, "metadata.namespace");
    if !identity.kind.namespaced || namespace.is_empty() || namespace == &*identity.namespace {
        return Ok(());
    }
    let message = "the namespace of the provided object does not match the namespace sent on the request";
    Err(Status::new(400, message, Cause::Identity))
}
