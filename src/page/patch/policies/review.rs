//! What there is to say about the pasted policies, each time at its line.

use super::pasted::{API_VERSION, Line, Pasted, Policies};
use crate::apiserver::ApiServer;
use crate::explain::{Prepared, Run, Subject, review_mutation};
use crate::report::{Advice, code};
use crate::schema::Release;
use crate::schema::kinds::MUTATING_POLICY;
use crate::server::{AdjustmentKind, Answer, Mutation, Status};
use crate::share::Params;
use crate::text::excerpt;
use crate::value::edit::set;
use crate::value::{Path, text_of};

/// Each review sends its patch several times.
const MAX_REVIEWED: usize = 20;

pub fn run(policies: &Policies, prepared: &Prepared, params: &Params, patched: Option<Run>) -> Run {
    let mut run = patched.unwrap_or_else(|| prepared.admit());
    let subject = prepared.subject();
    let Some(attempt) = run.attempts.last_mut() else { return run };
    let answer = &mut attempt.answer;
    let advice = &mut run.review.advice;
    locate_findings(advice, answer, &|mutation| policies.line_of(params, mutation));
    for mutation in answer.mutations.iter().take(MAX_REVIEWED) {
        for own in review_mutation(&subject, mutation) {
            if advice.iter().all(|said| said.message != own.message) {
                advice.push(at(own, policies.line_of(params, mutation)));
            }
        }
    }
    let mut first_refusal = None;
    for pasted in &policies.pasted {
        let mut say = |own: Advice, field: &Path| advice.push(at(own, Some(pasted.line_of(params, field))));
        let refusal = check(pasted, prepared.release, &mut say);
        first_refusal = first_refusal.or(refusal);
        if pasted.is_policy() {
            tell_of_binding(pasted, &subject, answer, &mut say);
        }
    }
    if policies.is_the_patch
        && let Some(status) = first_refusal
    {
        answer.result = Err(status);
        answer.rejected = None;
    }
    run
}

fn at(advice: Advice, line: Option<Line>) -> Advice {
    match line {
        Some((input, line)) => advice.in_input(input).at_line(line),
        None => advice,
    }
}

/// Points the advice on the whole request at the mutations that it is about.
fn locate_findings(advice: &mut [Advice], answer: &Answer, line_of: &dyn Fn(&Mutation) -> Option<Line>) {
    let failed = |is_ignored: bool| {
        answer
            .mutations
            .iter()
            .filter(move |mutation| mutation.failure().is_some_and(|own| own.is_ignored == is_ignored))
    };
    let mut ignored = failed(true);
    for advice in advice {
        let mutation = match advice.rule.as_str() {
            "admission-refused" => failed(false).next(),
            "policy-failure-ignored" => ignored.next(),
            _ if advice.line.is_none() => advice.path.as_deref().and_then(|pointer| last_to_set(answer, pointer)),
            _ => None,
        };
        *advice = at(advice.clone(), mutation.and_then(line_of));
    }
}

fn last_to_set<'a>(answer: &'a Answer, pointer: &str) -> Option<&'a Mutation> {
    answer.adjustments.iter().rev().find_map(|adjustment| {
        let AdjustmentKind::Mutated(index) = adjustment.kind else { return None };
        let changed = adjustment.path.pointer();
        (pointer.starts_with(&changed) || changed.starts_with(pointer)).then(|| &answer.mutations[index])
    })
}

/// Creates the policy or the binding as a cluster would, and gives the refusal.
fn check(pasted: &Pasted, release: &'static Release, say: &mut dyn FnMut(Advice, &Path)) -> Option<Status> {
    let serves = |release: &&'static Release| release.kinds().iter().any(|kind| kind.is(MUTATING_POLICY));
    let serving = [release].into_iter().chain(Release::all()).find(serves)?;
    let mut object = pasted.object.value.clone();
    let label = format!("{} {}", text_of(&object["kind"]), excerpt(pasted.name()));
    if pasted.is_policy() && (!serves(&release) || object["apiVersion"] != API_VERSION) {
        let message = format!(
            "Kubernetes serves mutating policies by default from {} on, and only as `{API_VERSION}`. Here {label} is \
             taken to be served as it is.",
            serving.version
        );
        say(Advice::note("policy-not-served", message), &Path::of(&["apiVersion"]));
    }
    set(&mut object, "apiVersion", API_VERSION);
    let mut server = ApiServer::empty(serving);
    let identity = server.make_place(&object, None);
    let answer = server.create_unadmitted(&object, &identity, None);
    for unknown in answer.adjustments.iter().filter(|adjustment| adjustment.kind == AdjustmentKind::UnknownField) {
        let message = format!("{label} has no field {}, so that does nothing.", code(&unknown.path.to_string()));
        say(Advice::warning("policy-unknown-field", message), &unknown.path);
    }
    for fault in answer.faults().iter().take(MAX_REVIEWED) {
        let message =
            format!("A cluster refuses {label} itself, for {}. It is tried all the same.", code(&fault.field));
        say(Advice::error("policy-invalid", message), &fault.path);
    }
    answer.result.err()
}

fn tell_of_binding(policy: &Pasted, subject: &Subject, answer: &Answer, say: &mut dyn FnMut(Advice, &Path)) {
    let name = code(&excerpt(policy.name()));
    let first_run = answer.mutations.iter().find(|mutation| mutation.policy == policy.name());
    if policy.is_unbound {
        let params = first_run.and_then(|mutation| mutation.params.as_deref());
        let with = params.map_or(String::new(), |params| format!(", with {} as its `params`", code(&excerpt(params))));
        let message = format!(
            "The policy {name} has no binding, so it is tried as if it were bound{with}. On a cluster it does nothing \
             until a MutatingAdmissionPolicyBinding names it."
        );
        say(Advice::note("policy-unbound", message), &Path::of(&["metadata", "name"]));
    }
    let has_reached_policies = answer.outcome().is_some() || !answer.mutations.is_empty();
    if first_run.is_none()
        && has_reached_policies
        && let Some(home) = subject.home
    {
        let message = format!(
            "The policy {name} does not run. The request is for `{}` in `{}`: compare the policy's rules and \
             selectors, and its binding's `matchResources` and `paramRef`.",
            home.identity.kind.plural,
            text_of(&subject.document["apiVersion"])
        );
        say(Advice::warning("policy-not-matched", message), &Path::of(&["spec", "matchConstraints"]));
    }
}
