//! Patches applied to a document in turn.

use super::attempt::{Proposal, Subject};
use super::origin::Input;
use super::patches::{Part, Patches, names};
use super::prepared::Prepared;
use super::reasons::Reasons;
use super::review::{Review, review};
use crate::patch::Difference;
use crate::report::{Advice, Fix, PatchType};
use crate::server::Answer;
use crate::value::{Value, text_of};
use std::borrow::Cow;

/// Trying a fix to one of several patches takes a run of them all.
const MAX_RERUNS: usize = 2;

pub struct Attempt {
    pub proposal: Proposal,
    pub answer: Answer,
    /// Where the patch starts in the text, from 1.
    pub line: usize,
}

pub struct Run {
    /// Never empty. They end with the first that is refused, or that removes the object.
    pub attempts: Vec<Attempt>,
    /// On the patches first, then on how the texts were read, then on the document by itself.
    pub review: Review,
}

impl Run {
    /// The document as the first patch meets it.
    pub fn before(&self) -> &Value {
        &self.attempts[0].answer.before
    }

    pub fn last(&self) -> &Attempt {
        &self.attempts[self.attempts.len() - 1]
    }

    /// Tells why each difference between the document and the last result came about.
    pub fn reasons(&self) -> impl Fn(&Difference) -> String {
        let all: Vec<_> = self.attempts.iter().map(|it| Reasons::new(&it.answer, &it.proposal)).collect();
        move |difference| match all.iter().rposition(|it| all.len() > 1 && it.by_patch(difference).is_some()) {
            Some(index) => format!("patch {}: {}", index + 1, all[index].reason(difference)),
            None => all[all.len() - 1].reason(difference),
        }
    }
}

impl Prepared<'_> {
    /// `subject` is [`Self::subject`], or that with another shape.
    pub fn run(&self, subject: &Subject, patches: &Patches) -> Run {
        let (mut whole, mut reruns) = (Review::default(), 0..MAX_RERUNS);
        let attempts = in_turn(subject, patches, &mut |part, attempt| {
            let mut own = match attempt {
                Some((subject, it)) => {
                    review(subject, &it.proposal, &it.answer, &Input::new("patch", &part.text).whole())
                }
                None => Review { advice: vec![skipped(&part.proposal.patch)], ..Review::default() },
            };
            let is_new = |note: &&Advice| own.advice.iter().all(|it| (&it.rule, it.line) != (&note.rule, note.line));
            let notes: Vec<_> = part.notes.iter().filter(is_new).cloned().collect();
            for mut advice in own.advice.drain(..).chain(notes) {
                let line = advice.line.filter(|_| matches!(part.text, Cow::Borrowed(_)));
                advice.line = Some(line.unwrap_or(1) + part.lines_before);
                if patches.parts.len() > 1 {
                    advice.fix =
                        advice.fix.and_then(|fix| reruns.next().and_then(|_| splice(subject, patches, part, fix)));
                }
                whole.advice.push(advice);
            }
            whole.include(own);
        });
        self.review_document(&attempts[0].answer, &mut whole);
        Run { attempts, review: whole }
    }
}

type Observer<'a> = &'a mut dyn FnMut(&Part, Option<(&Subject, &Attempt)>);

/// Among patches for this object, one that names another is passed over.
fn in_turn(subject: &Subject, patches: &Patches, observe: Observer) -> Vec<Attempt> {
    let is_for_another = |part: &Part| names(&part.proposal.patch, subject.document) == Some(false);
    let can_choose = !patches.parts.iter().all(is_for_another);
    let mut attempts: Vec<Attempt> = Vec::new();
    for part in &patches.parts {
        if can_choose && is_for_another(part) {
            observe(part, None);
            continue;
        }
        let document = match attempts.last().map(|it| &it.answer.result) {
            None => subject.document,
            Some(Ok(stored)) if !stored.removed => &stored.object,
            Some(_) => break,
        };
        let (subject, mut proposal) = (Subject { document, ..*subject }, part.proposal.clone());
        if subject.admission.is_some() {
            proposal.patch_type = PatchType::Json;
        }
        let attempt = Attempt { answer: subject.answer(&proposal), proposal, line: part.lines_before + 1 };
        observe(part, Some((&subject, &attempt)));
        attempts.push(attempt);
    }
    attempts
}

fn skipped(patch: &Value) -> Advice {
    let (kind, name) = (text_of(&patch["kind"]), text_of(&patch["metadata"]["name"]));
    let message = format!("This patch names another object, {kind} {name}, so it was not applied here.");
    Advice::warning("patch-skipped", message).in_input("patch")
}

/// A fix to one patch as a fix to the whole text, if all of them then apply.
fn splice(subject: &Subject, patches: &Patches, part: &Part, fix: Fix) -> Option<Fix> {
    let patch = [&patches.text[..part.span.start], fix.patch.trim_end(), "\n", &patches.text[part.span.end..]].concat();
    let of_the_maps = patches.proposals().map(|it| it.patch_type).find(|it| *it != PatchType::Json);
    let patch_type = of_the_maps.filter(|_| fix.patch_type == PatchType::Json).unwrap_or(fix.patch_type);
    let (subresource, field_manager) = (fix.subresource, fix.field_manager.clone());
    let options = Proposal { patch_type, subresource, field_manager, force: fix.force, ..Proposal::default() };
    let attempts = in_turn(subject, &Patches::read(&patch, &options, subject.mode).ok()?, &mut |_, _| {});
    attempts.iter().all(|it| it.answer.result.is_ok()).then_some(Fix { patch, patch_type, ..fix })
}
