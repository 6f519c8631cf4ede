//! What kubedry says beside its answer, tried on the recorded patches.

use super::kept;
use super::suites::patch_request;
use crate::api::{Patched, apply_patch};
use crate::report::{Advice, Failure, Mode};
use crate::value::text_of;

fn advice_of(answer: Result<Patched, Failure>) -> Vec<Advice> {
    answer.map_or_else(|failure| failure.advice, |patched| patched.advice)
}

/// A case with a `lesson` retells a mistake that people have reported.
#[test]
fn every_reported_mistake_gets_advice_and_most_get_a_fix() {
    let mut unfixed = Vec::new();
    for case in kept("server").iter().filter(|case| case["lesson"].is_string()) {
        let advice = advice_of(apply_patch(&patch_request(case, Mode::Server)));
        assert!(advice.first().is_some_and(|advice| advice.line.is_some()), "{}", case["name"]);
        if advice.iter().all(|advice| advice.fix.is_none()) {
            unfixed.push(case["name"].clone());
        }
    }
    let beyond_a_patch = [
        "stored-version-cannot-be-dropped",
        "stored-versions-need-status-subresource",
        "namespace-spec-finalizers-ignored",
        "volume-affinity-is-fixed",
        "aggregated-role-forgets-rule",
        "role-ref-is-fixed",
        "claim-template-is-fixed",
        "storage-class-parameters-are-fixed",
    ];
    assert_eq!(unfixed, beyond_a_patch);
}

#[test]
fn every_fix_applies_and_every_change_has_a_reason_of_its_own() {
    let mut faults = Vec::new();
    for case in kept("server") {
        let mut request = patch_request(&case, Mode::Server);
        let answer = apply_patch(&request);
        for change in answer.iter().flat_map(|patched| &patched.changes) {
            if change.reason == "follows from the patch" {
                faults.push(format!("{}: {} has no reason", case["name"], change.path));
            }
        }
        for fix in advice_of(answer).into_iter().filter_map(|advice| advice.fix) {
            request.patch = fix.patch;
            request.patch_type = fix.patch_type;
            request.subresource = fix.subresource;
            request.field_manager = fix.field_manager;
            request.force = fix.force;
            if let Err(failure) = apply_patch(&request) {
                faults.push(format!("{}: the fix {} is refused: {failure}", case["name"], request.patch));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn everyday_edits_and_rules_that_ran_raise_no_doubt() {
    let mut accepted = 0;
    for case in kept("server") {
        let name = text_of(&case["name"]);
        if (name.starts_with("everyday-") || case["schema"] == "databases.json")
            && let Ok(patched) = apply_patch(&patch_request(&case, Mode::Server))
        {
            // An account or a class that the patch brings in may not exist.
            let is_for_new_name = |doubt: &String| {
                let fields = ["serviceAccountName", "priorityClassName", "runtimeClassName"];
                fields.iter().any(|field| doubt.contains(field) && case["patch"].to_string().contains(field))
            };
            assert!(patched.doubts.iter().all(is_for_new_name), "{name}: {:?}", patched.doubts);
            accepted += 1;
        }
    }
    assert!(accepted > 200, "only {accepted} were accepted");
}
