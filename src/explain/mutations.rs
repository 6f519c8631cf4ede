//! A document on its way through the mutating policies, and the advice on the patches that they make.

use super::attempt::{Admission, Home, Proposal, Subject, Verb};
use super::origin::Input;
use super::prepared::Prepared;
use super::review::{Review, review};
use super::run::{Attempt, Run};
use crate::report::{Advice, Caveat, Mode, PatchType, Severity};
use crate::schema::kinds::MUTATING_POLICY_BINDING;
use crate::server::{Answer, Cause, Mutation, MutationEffect};
use crate::value::Value;
use crate::value::edit::{clear, copy, text_at};

/// These are about the whole request, and the whole request's review has them.
const SAID_OF_REQUEST: [&str; 4] = ["admission-added", "admission-refused", "pods-defaulted", "pods-refused"];

impl Prepared<'_> {
    /// A manifest is sent as a CREATE and a stored object as an UPDATE, unless only the other meets a policy.
    pub fn admit(&self) -> Run {
        let subject = self.subject();
        if subject.admission.is_some() {
            return self.send_whole(&subject, Proposal::new(PatchType::Json, Value::Array(Vec::new())));
        }
        let is_manifest = text_at(&self.typed, "metadata.resourceVersion").is_empty();
        let send = |is_creation: bool| if is_creation { self.create(&subject) } else { self.update(&subject) };
        let meets_policy = |run: &Run| !run.last().answer.mutations.is_empty();
        let usual = send(is_manifest);
        if meets_policy(&usual) {
            return usual;
        }
        let other = send(!is_manifest);
        if meets_policy(&other) { other } else { usual }
    }

    /// It is compared with what would be stored without the policies.
    fn create(&self, subject: &Subject) -> Run {
        let mut manifest = Value::clone(&self.typed);
        clear(&mut manifest, "metadata.resourceVersion");
        let proposal = Proposal::manifest(Verb::Create, manifest.clone());
        let unmutated = without_policies(subject, |subject| subject.answer(&proposal).outcome().cloned());
        let mut run = self.send_whole(subject, proposal);
        run.attempts[0].answer.before = unmutated.unwrap_or(manifest).into();
        let message = "The document is created, and “Before” is what a cluster without the policy would store.";
        run.review.caveats.push(Caveat::Assumed(message.into()));
        run
    }

    fn update(&self, subject: &Subject) -> Run {
        let mut run = self.send_whole(subject, Proposal::manifest(Verb::Replace, subject.document.clone()));
        let message = "The document is sent as an UPDATE that changes nothing, so `oldObject` is the same as `object`. \
                       To try a change, paste the policy beside the document, and type a patch.";
        run.review.advice.push(Advice::note("policy-on-update", message));
        run
    }

    fn send_whole(&self, subject: &Subject, proposal: Proposal) -> Run {
        let mut answer = subject.answer(&proposal);
        let mut review = review_untyped(subject, &proposal, &answer);
        review.advice.retain(|advice| advice.rule != "no-change");
        review.advice.extend(self.source.notes.iter().cloned());
        if matches!(answer.cause(), Some(Cause::Refused(_))) {
            answer.rejected = None;
        }
        Run { attempts: vec![Attempt { proposal, answer, line: 1 }], review }
    }
}

/// What would be said of the mutation's patch if somebody had typed it. No fix comes with it, since that would have to
/// be written in CEL.
pub fn review_mutation(subject: &Subject, mutation: &Mutation) -> Vec<Advice> {
    let Some((patch_type, patch)) = &mutation.patch else { return Vec::new() };
    if mutation.before["kind"] != subject.document["kind"] {
        return Vec::new();
    }
    let is_failed = mutation.failure().is_some();
    let mut advice = without_policies(subject, |subject| {
        let on_server = Subject { document: &mutation.before, admission: None, ..*subject };
        let (subject, proposal) = match patch_type {
            PatchType::Json => {
                let as_webhook = Subject { admission: Some(&Admission::Create), ..on_server };
                (as_webhook, Proposal::new(PatchType::Json, patch.clone()))
            }
            _ if is_failed => (on_server, as_apply(patch, &mutation.before)),
            // It merges lists by key as this does, and no server refuses it for changing a stored object.
            _ => (Subject { mode: Mode::Local, ..on_server }, Proposal::new(PatchType::Strategic, patch.clone())),
        };
        let answer = subject.answer(&proposal);
        let has_same_fault =
            matches!(answer.cause(), Some(Cause::Patch(_) | Cause::Unappliable(_) | Cause::WrongType { .. }));
        if is_failed && !has_same_fault && *patch_type != PatchType::Json {
            return Vec::new();
        }
        let mut advice = review_untyped(&subject, &proposal, &answer).advice;
        // A later mutation may mend what validation would refuse now.
        advice.retain(|advice| has_same_fault || advice.severity != Severity::Error);
        advice
    });
    advice.retain(|advice| !SAID_OF_REQUEST.contains(&advice.rule.as_str()));
    let stops_request = mutation.failure().is_some_and(|failure| !failure.is_ignored);
    for advice in &mut advice {
        if stops_request && advice.rule == "unknown-field" {
            advice.severity = Severity::Error;
        } else if matches!(mutation.effect, MutationEffect::TestFailed) {
            advice.severity = Severity::Note;
        } else if !stops_request {
            advice.severity = advice.severity.min(Severity::Warning);
        }
    }
    advice
}

fn as_apply(configuration: &Value, object: &Value) -> Proposal {
    let mut manifest = configuration.clone();
    for field in ["apiVersion", "kind", "metadata.name"] {
        copy(&mut manifest, field, object);
    }
    Proposal { force: true, ..Proposal::new(PatchType::Apply, manifest) }
}

fn review_untyped(subject: &Subject, proposal: &Proposal, answer: &Answer) -> Review {
    review(subject, proposal, answer, &Input::new("patch", "").whole())
}

fn without_policies<T>(subject: &Subject, work: impl FnOnce(&Subject) -> T) -> T {
    let Some(home) = subject.home else { return work(subject) };
    let mut server = home.server.clone();
    for (key, _) in home.server.store().all_of(MUTATING_POLICY_BINDING) {
        server.store.put(key, None);
    }
    work(&Subject { home: Some(Home { server: &server, ..home }), ..*subject })
}
