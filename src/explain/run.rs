//! Patches applied to a document in turn.

use super::attempt::{Home, Proposal, Subject};
use super::consequences;
use super::origin::Input;
use super::patches::{Part, Patches, names};
use super::prepared::Prepared;
use super::reasons::Reasons;
use super::review::{Review, review};
use crate::patch::Difference;
use crate::report::{Advice, Fix, PatchType};
use crate::server::Answer;
use crate::value::{Value, text_of};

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
        let all: Vec<_> =
            self.attempts.iter().map(|attempt| Reasons::new(&attempt.answer, &attempt.proposal)).collect();
        move |difference| {
            if all.len() > 1
                && let Some(index) = all.iter().rposition(|reasons| reasons.by_patch(difference).is_some())
            {
                return format!("patch {}: {}", index + 1, all[index].reason(difference));
            }
            all[all.len() - 1].reason(difference)
        }
    }
}

/// What became of one of the patches.
enum Fate<'a> {
    Sent {
        subject: &'a Subject<'a>,
        attempt: &'a Attempt,
    },
    /// It names another object.
    Skipped,
}

impl Prepared<'_> {
    /// `subject` is [`Self::subject`], or that with another shape.
    pub fn run(&self, subject: &Subject, patches: &Patches) -> Run {
        let mut whole = Review::default();
        let mut reruns = 0;
        let attempts = in_turn(subject, patches, &mut |part, fate| {
            let mut own = review_part(patches, part, fate);
            for advice in &mut own.advice {
                if patches.parts.len() > 1
                    && let Some(fix) = advice.fix.take()
                    && reruns < MAX_RERUNS
                {
                    reruns += 1;
                    advice.fix = splice(subject, patches, part, fix);
                }
            }
            whole.include(own);
        });
        if let Some(home) = subject.home.filter(|_| subject.admission.is_none())
            && let Some(Ok(patched)) = attempts.last().map(|last| &last.answer.result)
        {
            match consequences::of_patch(home, subject.document, &patched.object) {
                Ok(advice) => whole.advice.extend(advice),
                Err(caveat) => whole.caveats.push(caveat),
            }
        }
        self.review_document(&attempts[0].answer, &mut whole);
        Run { attempts, review: whole }
    }
}

/// Its lines are those of the whole text.
fn review_part(patches: &Patches, part: &Part, fate: Fate) -> Review {
    let mut own = match fate {
        Fate::Sent { subject, attempt } => {
            let input = Input::new("patch", patches.text_of(part));
            review(subject, &attempt.proposal, &attempt.answer, &input.whole())
        }
        Fate::Skipped => Review { advice: vec![skipped(&part.proposal.patch)], ..Review::default() },
    };
    let is_said = |note: &Advice| own.advice.iter().any(|said| said.rule == note.rule && said.line == note.line);
    let notes: Vec<_> = part.notes.iter().filter(|note| !is_said(note)).cloned().collect();
    own.advice.extend(notes);
    for advice in &mut own.advice {
        let line = if part.decoded.is_some() { 1 } else { advice.line.unwrap_or(1) };
        advice.line = Some(part.section.lines_before + line);
    }
    own
}

/// Among patches for this object, one that names another is passed over.
fn in_turn(first: &Subject, patches: &Patches, observe: &mut dyn FnMut(&Part, Fate)) -> Vec<Attempt> {
    let is_for_another = |part: &Part| names(&part.proposal.patch, first.document) == Some(false);
    let can_choose = !patches.parts.iter().all(is_for_another);
    let mut attempts: Vec<Attempt> = Vec::new();
    for part in &patches.parts {
        if can_choose && is_for_another(part) {
            observe(part, Fate::Skipped);
            continue;
        }
        let mut subject = *first;
        let later_server;
        if let Some(previous) = attempts.last() {
            match &previous.answer.result {
                Ok(stored) if !stored.removed => subject.document = &stored.object,
                _ => break,
            }
            if let Some(home) = first.home
                && first.admission.is_none()
            {
                later_server = home.server_with(subject.document.clone());
                subject.home = Some(Home { server: &later_server, ..home });
            }
        }
        let mut proposal = part.proposal.clone();
        if subject.admission.is_some() {
            proposal.patch_type = PatchType::Json;
        }
        let attempt = Attempt { answer: subject.answer(&proposal), proposal, line: part.section.lines_before + 1 };
        observe(part, Fate::Sent { subject: &subject, attempt: &attempt });
        attempts.push(attempt);
    }
    attempts
}

fn skipped(patch: &Value) -> Advice {
    let kind = text_of(&patch["kind"]);
    let name = text_of(&patch["metadata"]["name"]);
    let message = format!("This patch names another object, {kind} {name}, so it was not applied here.");
    Advice::warning("patch-skipped", message).in_input("patch")
}

/// A fix to one patch as a fix to the whole text, if all of them then apply.
fn splice(subject: &Subject, patches: &Patches, part: &Part, fix: Fix) -> Option<Fix> {
    let span = &part.section.span;
    let patch = [&patches.text[..span.start], fix.patch.trim_end(), "\n", &patches.text[span.end..]].concat();
    // A list tells its own type, so the type of the whole is that of its maps.
    let mut patch_type = fix.patch_type;
    if patch_type == PatchType::Json {
        let mut types = patches.proposals().map(|proposal| proposal.patch_type);
        patch_type = types.find(|own| *own != PatchType::Json).unwrap_or(patch_type);
    }
    let options = Proposal {
        patch_type,
        subresource: fix.subresource,
        field_manager: fix.field_manager.clone(),
        force: fix.force,
        ..Proposal::default()
    };
    let mended = Patches::read(&patch, &options, subject.mode).ok()?;
    if in_turn(subject, &mended, &mut |_, _| {}).iter().any(|attempt| attempt.answer.result.is_err()) {
        return None;
    }
    Some(Fix { patch, patch_type, ..fix })
}
