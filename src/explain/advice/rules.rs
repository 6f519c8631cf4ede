//! Which rules there are, and in what order they speak.

use super::case::Case;
use super::finding::Finding;
use super::{admitted, twins, typing, unknown_fields, versions, wrong_types};
use super::{applying, conflicts, directives, entries, ignored, losses, no_change, operations, refusals, shifts};

type Rule = fn(&Case) -> Vec<Finding>;

/// A rule here explains everything else that is amiss, so the first that finds something stands alone.
const ROOT_CAUSES: &[Rule] = &[
    typing::shell_quotes,
    typing::full_width_characters,
    refusals::wrong_patch_type,
    refusals::kustomize_patch,
    operations::no_leading_slash,
    directives::in_merge_patch,
    conflicts::refused,
    versions::refused,
];

const RULES: &[Rule] = &[
    operations::failed_operation,
    shifts::shifted_indexes,
    directives::failed_merge,
    wrong_types::wrong_type,
    refusals::refused_request,
    admitted::refused,
    admitted::forecasts,
    admitted::ignored_failures,
    entries::partial_identity,
    entries::unmatched_name,
    entries::several_deleted,
    entries::appended_twin,
    entries::variable_before_its_reference,
    losses::replaced_whole,
    losses::finalizers_removed,
    versions::stored_version_forgotten,
    versions::lost_in_conversion,
    unknown_fields::unknown_field,
    unknown_fields::lookalike_key,
    ignored::wrong_endpoint,
    ignored::overruled,
    ignored::idle_instruction,
    ignored::null_in_string_data,
    ignored::overwritten_by_controller,
    wrong_types::accidental_base64,
    wrong_types::thousandths_of_bytes,
    conflicts::forced,
    twins::entries_with_one_key,
    applying::replicas_set_back,
    applying::removed,
    applying::kept,
    admitted::added,
];

pub fn examine(case: &Case) -> Vec<Finding> {
    let root_cause = ROOT_CAUSES.iter().map(|rule| rule(case)).find(|found| !found.is_empty());
    let mut findings = root_cause.unwrap_or_else(|| RULES.iter().flat_map(|rule| rule(case)).collect());
    if findings.is_empty() {
        findings = no_change::no_change(case);
    }
    findings.dedup_by(|a, b| a.advice.message == b.advice.message);
    findings
}
