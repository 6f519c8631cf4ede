//! What was typed as the patch: one patch, several with `---` between them, or a webhook's response.

use super::admission::response_patch;
use super::attempt::Proposal;
use super::input::read_one;
use super::kustomize;
use crate::report::{Advice, Mode, PatchType, Problem};
use crate::text::{self, Object};
use crate::value::{Value, text_of};
use std::ops::Range;

/// Each patch keeps a copy of the document, so that the steps can be walked.
const MAX_PATCHES: usize = 50;

pub struct Patches<'t> {
    pub(super) text: &'t str,
    /// Never empty.
    pub(super) parts: Vec<Part>,
}

pub(super) struct Part {
    pub proposal: Proposal,
    pub section: Section,
    /// The patch's text, if it was typed as base64.
    pub decoded: Option<String>,
    pub notes: Vec<Advice>,
}

/// Where one patch stands in the whole text.
pub(super) struct Section {
    pub span: Range<usize>,
    pub lines_before: usize,
}

impl<'t> Patches<'t> {
    /// `options` gives all but the patch itself.
    pub fn read(text: &'t str, options: &Proposal, mode: Mode) -> Result<Self, Problem> {
        text::check_size(text.len()).map_err(|problem| problem.in_input("patch"))?;
        let sections = sections(text);
        if let Some(extra) = sections.get(MAX_PATCHES) {
            let message = format!("There are more patches than the limit of {MAX_PATCHES}.");
            return Err(Problem::new(message).at(extra.lines_before + 1, 1).in_input("patch"));
        }
        let has_several = sections.len() > 1;
        let mut parts = Vec::new();
        for section in sections {
            let lines_before = section.lines_before;
            let mut part = Part::read(text, section, options, mode).map_err(|problem| Problem {
                line: problem.line.map(|line| line + lines_before),
                ..problem.in_input("patch")
            })?;
            if has_several {
                part.proposal.patch_type = type_by_form(&part.proposal);
            }
            parts.push(part);
        }
        Ok(Self { text, parts })
    }

    pub fn proposals(&self) -> impl Iterator<Item = &Proposal> {
        self.parts.iter().map(|part| &part.proposal)
    }

    pub(super) fn text_of<'a>(&'a self, part: &'a Part) -> &'a str {
        part.decoded.as_deref().unwrap_or(&self.text[part.section.span.clone()])
    }
}

/// In one file of patches, a list is a JSON Patch and a map is not, whichever type was chosen.
fn type_by_form(proposal: &Proposal) -> PatchType {
    if proposal.patch.is_array() {
        PatchType::Json
    } else if proposal.patch_type == PatchType::Json {
        PatchType::Strategic
    } else {
        proposal.patch_type
    }
}

impl Part {
    fn read(whole: &str, section: Section, options: &Proposal, mode: Mode) -> Result<Self, Problem> {
        let takes_any_value = mode == Mode::Rfc || options.is_manifest();
        let read = if takes_any_value { text::read_value } else { text::read_patch };
        let source = read_one("patch", &whole[section.span.clone()], read)?;
        let patch = source.object.value;
        if mode == Mode::Server && (kustomize::is_kustomization(&patch) || kustomize::is_patch_entry(&patch)) {
            let what = "This is from a `kustomization.yaml`. kustomize reads it, and the API server never sees it.";
            return Err(Problem::new(format!("{what} {}", kustomize::WHAT_TO_DO)).at(1, 1));
        }
        // By RFC 7386 any value is a merge patch, so none is taken for a webhook's response.
        let is_rfc_merge = mode == Mode::Rfc && options.patch_type == PatchType::Merge;
        if !is_rfc_merge && let Some(decoded) = response_patch(&patch)? {
            return Self::of_webhook(decoded, section, options);
        }
        let proposal = options.with_patch(options.patch_type, patch);
        Ok(Self { proposal, section, decoded: None, notes: source.notes })
    }

    fn of_webhook(decoded: String, section: Section, options: &Proposal) -> Result<Self, Problem> {
        let source = read_one("patch", &decoded, text::read_value)
            .map_err(|problem| Problem::new(format!("In the decoded patch: {}", problem.message)).at(1, 1))?;
        let proposal = options.with_patch(PatchType::Json, source.object.value);
        let message = "This is a webhook's JSON Patch, encoded as base64. It was decoded, and applied as one.";
        let notes = vec![Advice::note("webhook-response", message).in_input("patch").at_line(1)];
        Ok(Self { proposal, section, decoded: Some(decoded), notes })
    }
}

/// The parts between `---` lines that hold something. With only one such part, it is the whole text.
fn sections(text: &str) -> Vec<Section> {
    let is_filler = |line: &str| line.trim().is_empty() || line.trim_start().starts_with(['#', '`']);
    let mut found = Vec::new();
    let mut start = 0;
    let mut lines_before = 0;
    let mut has_content = false;
    for (number, (offset, line)) in text::lines_at(text).chain([(text.len(), "---")]).enumerate() {
        if line.strip_prefix("---").is_some_and(is_filler) {
            if has_content {
                found.push(Section { span: start..offset, lines_before });
            }
            start = offset + line.len() + 1;
            lines_before = number + 1;
            has_content = false;
        } else if !has_content {
            has_content = !is_filler(line.trim_start_matches('\u{feff}')) && text::after_prompt(line).is_none();
        }
    }
    if found.len() > 1 { found } else { vec![Section { span: 0..text.len(), lines_before: 0 }] }
}

/// Whether `patch` has a kind and a name, and they are those of `object`. None if it lacks either.
pub fn names(patch: &Value, object: &Value) -> Option<bool> {
    let kind = patch["kind"].as_str()?;
    let name = patch["metadata"]["name"].as_str()?;
    let sent = text_of(&patch["metadata"]["namespace"]);
    let stored = text_of(&object["metadata"]["namespace"]);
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
