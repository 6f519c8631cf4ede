//! What was typed as the patch: one patch, several with `---` between them, or a webhook's response.

use super::admission::response_patch;
use super::attempt::Proposal;
use super::input::read_one;
use super::kustomize;
use crate::report::{Advice, Mode, PatchType, Problem};
use crate::text::{self, Object};
use crate::value::{Value, text_of};
use std::borrow::Cow;
use std::ops::Range;

/// Each patch keeps a copy of the document, so that the steps can be walked.
const MAX_PATCHES: usize = 50;

pub struct Patches<'t> {
    pub(super) text: &'t str,
    /// Never empty.
    pub(super) parts: Vec<Part<'t>>,
}

pub(super) struct Part<'t> {
    pub proposal: Proposal,
    /// Owned if it was decoded from base64.
    pub text: Cow<'t, str>,
    /// In the whole text.
    pub span: Range<usize>,
    pub lines_before: usize,
    pub notes: Vec<Advice>,
}

impl<'t> Patches<'t> {
    /// `options` gives all but the patch itself.
    pub fn read(text: &'t str, options: &Proposal, mode: Mode) -> Result<Self, Problem> {
        text::check_size(text.len()).map_err(|problem| problem.in_input("patch"))?;
        let sections = sections(text);
        if let Some((_, lines_before)) = sections.get(MAX_PATCHES) {
            let message = format!("There are more patches than the limit of {MAX_PATCHES}.");
            return Err(Problem::new(message).at(lines_before + 1, 1).in_input("patch"));
        }
        let (mut parts, is_mixed) = (Vec::new(), sections.len() > 1);
        for (span, lines_before) in sections {
            let shift = |it: Problem| Problem { line: it.line.map(|line| line + lines_before), ..it.in_input("patch") };
            let mut part = Part::read(&text[span.clone()], options, mode).map_err(shift)?;
            // In one file of patches, each tells its type by its form.
            match part.proposal.patch_type {
                _ if is_mixed && part.proposal.patch.is_array() => part.proposal.patch_type = PatchType::Json,
                PatchType::Json if is_mixed => part.proposal.patch_type = PatchType::Strategic,
                _ => {}
            }
            parts.push(Part { span, lines_before, ..part });
        }
        Ok(Self { text, parts })
    }

    pub fn proposals(&self) -> impl Iterator<Item = &Proposal> {
        self.parts.iter().map(|part| &part.proposal)
    }
}

impl<'t> Part<'t> {
    fn read(typed: &'t str, options: &Proposal, mode: Mode) -> Result<Self, Problem> {
        let is_any_value = mode == Mode::Rfc || options.is_manifest();
        let source = read_one("patch", typed, if is_any_value { text::read_value } else { text::read_patch })?;
        let (mut text, mut notes) = (Cow::Borrowed(typed), source.notes);
        let mut proposal = options.with_patch(options.patch_type, source.object.value);
        let patch = &proposal.patch;
        if mode == Mode::Server && (kustomize::is_kustomization(patch) || kustomize::is_patch_entry(patch)) {
            let what = "This is from a `kustomization.yaml`. kustomize reads it, and the API server never sees it.";
            return Err(Problem::new(format!("{what} {}", kustomize::WHAT_TO_DO)).at(1, 1));
        }
        if let Some(decoded) =
            response_patch(patch).filter(|_| mode != Mode::Rfc || options.patch_type != PatchType::Merge)
        {
            let decoded = decoded?;
            let unreadable = |it: Problem| Problem::new(format!("In the decoded patch: {}", it.message)).at(1, 1);
            let patch = read_one("patch", &decoded, text::read_value).map_err(unreadable)?.object.value;
            let message = "This is a webhook's JSON Patch, encoded as base64. It was decoded, and applied as one.";
            notes = vec![Advice::note("webhook-response", message).in_input("patch").at_line(1)];
            (proposal, text) = (options.with_patch(PatchType::Json, patch), decoded.into());
        }
        Ok(Self { proposal, text, span: 0..0, lines_before: 0, notes })
    }
}

/// The parts between `---` lines that hold something, each with the number of lines before it. One part is the whole text.
fn sections(text: &str) -> Vec<(Range<usize>, usize)> {
    let (mut found, mut start, mut has_content) = (Vec::new(), (0, 0), false);
    for (number, (offset, line)) in text::lines_at(text).chain([(text.len(), "---")]).enumerate() {
        let is_filler = |text: &str| text.trim().is_empty() || text.trim_start().starts_with(['#', '`']);
        if line.strip_prefix("---").is_some_and(is_filler) {
            found.extend(std::mem::take(&mut has_content).then_some((start.0..offset, start.1)));
            start = (offset + line.len() + 1, number + 1);
        } else if !has_content {
            has_content = !is_filler(line.trim_start_matches('\u{feff}')) && text::after_prompt(line).is_none();
        }
    }
    if found.len() > 1 { found } else { vec![(0..text.len(), 0)] }
}

/// Whether `patch` has a kind and a name, and they are those of `object`. None if it lacks either.
pub(super) fn names(patch: &Value, object: &Value) -> Option<bool> {
    let (kind, name) = (patch["kind"].as_str()?, patch["metadata"]["name"].as_str()?);
    let [sent, stored] = [patch, object].map(|it| text_of(&it["metadata"]["namespace"]));
    let is_in_namespace = sent.is_empty() || stored.is_empty() || sent == stored;
    Some(object["kind"] == kind && object["metadata"]["name"] == name && is_in_namespace)
}

/// Of several objects, the one that a patch's own `kind` and name choose, as they do in kustomize.
pub fn named_by_patch(objects: &[Object], patch_text: &str) -> Option<usize> {
    if !patch_text.contains("kind") {
        return None;
    }
    let patches = text::read_value(patch_text).ok()?.documents;
    let chosen_by = |patch| objects.iter().position(|object| names(patch, &object.value) == Some(true));
    patches.iter().take(MAX_PATCHES).find_map(chosen_by)
}
