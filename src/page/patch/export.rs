//! The patch on show, or the one that takes it back, as a command or as code.

use super::aim::{Aim, Destination};
use super::facts::{copy_bookkeeping, own_changes};
use super::trial::{Trial, with_trial};
use crate::explain::{Attempt, Proposal, Subject, Verb, describe_place};
use crate::kubectl::{self, ExportRequest, Language, has_variables};
use crate::patch::{self, CLIENT_SIDE_MANAGER, ClientApply, Guards};
use crate::report::{Advice, Mode, PatchType, Problem, Subresource, code, listing};
use crate::share::Params;

#[derive(Debug)]
pub struct Exported {
    pub text: String,
    /// Where it does not do what the page shows.
    pub advice: Vec<Advice>,
}

/// `aim` counts only where the pasted command and the document are about different objects.
pub fn export(params: &Params, language: Language, is_reversed: bool, aim: Option<Aim>) -> Result<Exported, Problem> {
    with_trial(params, |trial| {
        if trial.subject().admission.is_some() {
            return Err(Problem::new("A webhook's patch goes into its response. No command sends it."));
        }
        let destination = Destination::of(trial, aim)?;
        let is_from_document = is_reversed || (trial.request.options.is_client_side && !language.is_kubectl());
        if destination.is_elsewhere && is_from_document {
            return Err(Problem::new("This patch is worked out from the document, so it fits no other object."));
        }
        let mut advice = trial.command_notes();
        advice.retain(|advice| advice.rule != "shell-quoting");
        if aim == Some(Aim::Document) {
            advice.retain(|advice| advice.rule != "command-other-object");
        }
        let proposals = if is_reversed { vec![reversed(trial, &mut advice)?] } else { sent(trial, language)? };
        let write = |proposal| written(trial, &destination, proposal, language);
        let text = proposals.iter().map(write).collect::<Result<Vec<_>, _>>()?.join("\n");
        if trial.prepared.mode != Mode::Server && !trial.request.options.scope.is_local() {
            let message = "This goes to a cluster, which checks more than the mode on show does.";
            advice.push(Advice::warning("copy-scope", message));
        }
        if !is_reversed {
            advice.extend(refusal(trial));
            advice.extend(other_hand_over(trial, language));
        }
        advice.extend(unfilled_variables(trial, &destination, language, &text));
        Ok(Exported { text, advice })
    })
}

/// What the patch does to the document, without the server's bookkeeping. Empty if it is refused.
pub fn diff(params: &Params) -> Result<String, Problem> {
    with_trial(params, |trial| {
        let run = trial.run()?;
        let Some(after) = run.last().answer.object() else { return Ok(String::new()) };
        let mut before = run.before().clone();
        copy_bookkeeping(after, &mut before);
        Ok(kubectl::unified_diff(&before, after))
    })
}

fn refusal(trial: &Trial) -> Option<Advice> {
    let run = trial.run().ok()?;
    run.last().answer.result.as_ref().err()?;
    Some(Advice::warning(
        "copy-refused",
        "This is refused for the document, as the result shows. Mend it before you send it.",
    ))
}

/// Only kubectl takes over from client-side apply, and it always does, whichever of the two answers is on show.
fn other_hand_over(trial: &Trial, language: Language) -> Option<Advice> {
    if trial.request.options.hands_over == language.is_kubectl() {
        return None;
    }
    let first_request = trial.send(&trial.patches().ok()?).ok()?;
    if !trial.leaves_client_side_fields(&first_request) {
        return None;
    }
    let message = if language.is_kubectl() {
        "kubectl goes further than the answer on show: it takes over from client-side apply, and applies again. That \
         removes or resets the fields that the file leaves out. Tick “As kubectl” to see it."
    } else {
        "This sends only kubectl's first request. It does not take over from client-side apply, so the fields that \
         the file leaves out stay. Clear “As kubectl” to see its answer."
    };
    Some(Advice::warning("hand-over", message))
}

/// The command's variables and substitutions that this form holds as plain text.
fn unfilled_variables(trial: &Trial, destination: &Destination, language: Language, text: &str) -> Option<Advice> {
    let is_code = !language.is_kubectl() && language != Language::Curl;
    let scope = destination.scope.flags().map(|(_, value)| value);
    let words = scope.chain(destination.typed_name.as_deref());
    let mut unfilled: Vec<_> =
        words.filter(|word| word.contains("$(") || (is_code && has_variables(word))).map(code).collect();
    let variables = &trial.request.options.variables;
    let typed = trial.request.command().map_or(variables, |command| &command.patch_variables);
    for word in typed {
        if text.contains(word) && (is_code || !variables.contains(word)) {
            unfilled.push(code(word));
        }
    }
    if unfilled.is_empty() {
        return None;
    }
    let message = format!("Nothing fills in {} here. Put in the value before you send this.", listing(&unfilled));
    Some(Advice::warning("copy-variable", message))
}

/// Client-side apply is kubectl's own. For any other client, it is the patch that kubectl works out.
fn sent(trial: &Trial, language: Language) -> Result<Vec<Proposal>, Problem> {
    let patches = trial.patches()?;
    let run = trial.prepared.run(&trial.subject(), &patches);
    if run.last().answer.result.is_err() && run.attempts.len() < patches.proposals().count() {
        return Err(Problem::new("One of the patches is refused, so those after it are not tried. Mend it first."));
    }
    if language.is_kubectl() {
        return Ok(run.attempts.into_iter().map(|attempt| attempt.proposal).collect());
    }
    run.attempts.into_iter().map(|attempt| as_one_request(trial, attempt)).collect()
}

fn as_one_request(trial: &Trial, Attempt { proposal, answer, .. }: Attempt) -> Result<Proposal, Problem> {
    if proposal.verb != Verb::ClientApply {
        return Ok(proposal);
    }
    let ClientApply { patch_type, patch, .. } =
        ClientApply::against(trial.prepared.release, &answer.before, &proposal.patch)
            .map_err(|_| Problem::new("kubectl cannot work out a patch from this file."))?;
    let field_manager = proposal.field_manager.or(Some(CLIENT_SIDE_MANAGER.into()));
    Ok(Proposal { field_manager, ..Proposal::new(patch_type, patch) })
}

fn written(
    trial: &Trial,
    destination: &Destination,
    proposal: &Proposal,
    language: Language,
) -> Result<String, Problem> {
    let request = ExportRequest {
        definition: trial.prepared.definition.as_ref(),
        is_client_side: proposal.verb == Verb::ClientApply,
        subresource: proposal.subresource,
        field_manager: proposal.field_manager.as_deref(),
        force: proposal.force,
        typed_name: destination.typed_name.as_deref(),
        patch_variables: &trial.request.options.variables,
        ..ExportRequest::new(
            trial.prepared.release,
            &destination.document,
            proposal.patch_type,
            &proposal.patch,
            &destination.scope,
        )
    };
    kubectl::export(request, language)
}

/// Of the types, the first that gives the document back when it is tried on the result. Failing that, the nearest.
fn reversed(trial: &Trial, advice: &mut Vec<Advice>) -> Result<Proposal, Problem> {
    let run = trial.run()?;
    let last = run.last();
    if last.answer.removed() {
        return Err(Problem::new("The object is removed, and no patch brings it back."));
    }
    let Some(after) = last.answer.object() else {
        return Err(Problem::new("The request is refused, so there is nothing to take back."));
    };
    let subject = Subject { document: after, ..trial.subject() };
    let mut wanted = run.before().clone();
    copy_bookkeeping(after, &mut wanted);
    if own_changes(&subject, after, &wanted).is_empty() {
        return Err(Problem::new("No value changes, so there is nothing to take back."));
    }
    let subresource = last.proposal.subresource.filter(|subresource| *subresource != Subresource::Scale);
    let mut nearest = None;
    for patch_type in [last.proposal.patch_type, PatchType::Strategic, PatchType::Json] {
        if patch_type == PatchType::Apply {
            continue;
        }
        let Ok(patch) = patch::create(patch_type, after, &wanted, subject.shape, Guards::Test) else { continue };
        let proposal = Proposal { subresource, ..Proposal::new(patch_type, patch) };
        let miss = match subject.answer(&proposal).result {
            Ok(stored) => match own_changes(&subject, &stored.object, &wanted).first() {
                None => return Ok(proposal),
                Some(miss) => {
                    format!("This does not take everything back: {} stays changed.", describe_place(&miss.place))
                }
            },
            Err(refusal) => format!("The change cannot be taken back. This patch is refused: {}", refusal.message),
        };
        nearest = Some((proposal, miss));
    }
    let (proposal, miss) = nearest.ok_or_else(|| Problem::new("No patch takes this change back."))?;
    advice.push(Advice::warning("undo-incomplete", miss));
    Ok(proposal)
}
