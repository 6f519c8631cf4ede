//! Replays what real Kubernetes answered to patches, through the public API.
#![allow(clippy::unwrap_used, clippy::panic)]

use kubedry::{CreateRequest, Failure, Format, Mode, PatchRequest, Patched, apply_patch, create_patch};
use serde_json::{Value, from_str, from_value};

#[allow(dead_code)]
#[path = "../src/recordings.rs"]
mod recordings;
use recordings::kept as cases;
use serde_json as value;

fn request(case: &Value, mode: Mode) -> PatchRequest {
    let mut request = PatchRequest::new(case["document"].to_string(), case["patch"].to_string());
    request.patch_type = from_value(case["type"].clone()).unwrap();
    request.subresource = from_value(case["subresource"].clone()).unwrap();
    (request.mode, request.output) = (Some(mode), Some(Format::Json));
    request
}

fn advice_of(answer: Result<Patched, Failure>) -> Vec<kubedry::Advice> {
    answer.map_or_else(|failure| failure.advice, |patched| patched.advice)
}

#[test]
fn local_mode_answers_as_kubectl_does() {
    for case in ["strategic", "json", "merge"].into_iter().flat_map(cases) {
        let (name, expect) = (&case["name"], &case["expect"]);
        match (apply_patch(&request(&case, Mode::Local)), expect["error"].as_str()) {
            (Ok(patched), None) => assert_eq!(from_str::<Value>(&patched.text).unwrap(), expect["result"], "{name}"),
            // kubectl rewords this one refusal; the library's words are kept.
            (Err(_), Some(error)) if error.starts_with("Object to be patched") => {}
            (Err(failure), Some(error)) => assert_eq!(failure.error.message.trim(), error, "{name}"),
            (answer, _) => panic!("{name}: got {answer:?}, want {expect}"),
        }
    }
}

#[test]
fn created_patches_are_client_gos() {
    for case in cases("creation") {
        let patch_type = from_value(case["type"].clone()).unwrap();
        let request = CreateRequest::new(case["original"].to_string(), case["modified"].to_string(), patch_type);
        let patch: Value = from_str(&create_patch(&request).unwrap().text).unwrap();
        assert_eq!(patch, case["expect"]["patch"], "{}", case["name"]);
    }
}

#[test]
fn every_reported_mistake_gets_advice_and_nearly_every_one_a_fix() {
    let mut unfixed = Vec::new();
    for case in cases("stories") {
        let advice = advice_of(apply_patch(&request(&case, Mode::Server)));
        assert!(advice.first().is_some_and(|advice| advice.line.is_some()), "{}", case["name"]);
        if advice.iter().all(|advice| advice.fix.is_none()) {
            unfixed.push(case["name"].clone());
        }
    }
    assert_eq!(unfixed, ["namespace-spec-finalizers-ignored"]);
}

#[test]
fn every_fix_applies_and_every_change_has_a_reason_of_its_own() {
    for case in ["stories", "stories-kinds", "server", "everyday"].into_iter().flat_map(cases) {
        let mut request = request(&case, Mode::Server);
        let answer = apply_patch(&request);
        let changes = answer.as_ref().map_or(&[][..], |patched| &patched.changes);
        assert!(changes.iter().all(|change| change.reason != "follows from the patch"), "{}", case["name"]);
        for fix in advice_of(answer).into_iter().filter_map(|advice| advice.fix) {
            (request.patch, request.patch_type, request.subresource) = (fix.patch, fix.patch_type, fix.subresource);
            (request.field_manager, request.force) = (fix.field_manager, fix.force);
            assert!(apply_patch(&request).is_ok(), "{}: {}", case["name"], request.patch);
        }
    }
}
