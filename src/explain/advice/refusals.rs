//! The causes behind a refusal of the request as a whole.

use super::case::Case;
use super::commands::not_served;
use super::finding::Finding;
use crate::explain::attempt::is_kubernetes_object;
use crate::explain::kustomize;
use crate::explain::words::shown;
use crate::patch::ErrorKind;
use crate::report::{Mode, PatchType};
use crate::server::Cause;
use crate::text::is_list;
use crate::value::{Path, Value};

pub fn wrong_patch_type(case: &Case) -> Vec<Finding> {
    let patch = &case.proposal.patch;
    let is_operation = |value: &Value| value["op"].is_string() && value["path"].is_string();
    let finding = |message: &str| {
        Finding::warning("wrong-patch-type", message.into(), &Path::root()).error_if(case.answer.result.is_err())
    };
    let is_misshapen = match case.answer.cause() {
        Some(Cause::Patch(error)) => error.kind == ErrorKind::WrongShape,
        cause => matches!(cause, Some(Cause::WrongShape)),
    };
    let found = if is_operation(patch) && case.before().get("op").is_none() {
        finding("This is one JSON Patch operation. A JSON Patch is a list, even of one, and needs `--type=json`.")
            .remedy("Wrap it in a list", case.with_patch(PatchType::Json, vec![patch.clone()].into()))
    } else if is_operation(&patch[0]) && !case.is(PatchType::Json) {
        finding("This list of operations is a JSON Patch, so it needs `--type=json`.")
            .remedy("Use a JSON Patch", case.with_type(PatchType::Json))
    } else if is_misshapen && patch.is_object() && case.is(PatchType::Json) {
        let as_strategic = if has_merge_rules(case) { case.with_type(PatchType::Strategic) } else { None };
        finding("A JSON Patch is a list of operations. This text is a partial object, which the other two types take.")
            .remedy("Use a strategic patch", as_strategic)
            .remedy("Use a merge patch", case.with_type(PatchType::Merge))
    } else if is_misshapen && case.manifest().is_none() {
        finding(match case.proposal.patch_type {
            PatchType::Json => "A JSON Patch is a list of maps, each with `op` and `path`.",
            _ => "This type of patch is a partial object: a map with the fields to change.",
        })
    } else if matches!(case.answer.cause(), Some(Cause::UnsupportedType)) && is_list(case.before()) {
        finding("The document is a List. Give the patch the `kind` and `metadata.name` of one of its items.")
    } else if matches!(case.answer.cause(), Some(Cause::UnsupportedType)) && case.is(PatchType::Strategic) {
        finding(if is_kubernetes_object(case.before()) && case.subject.mode != Mode::Rfc {
            "A strategic patch, kubectl's default, needs merge rules that are compiled in, so custom resources \
                 refuse it. Pass `--type=merge` or `--type=json`."
        } else {
            "A strategic patch takes its merge rules from the kind's schema. A merge patch needs none."
        })
        .remedy("Use a merge patch", case.with_type(PatchType::Merge))
    } else {
        return Vec::new();
    };
    vec![found]
}

fn has_merge_rules(case: &Case) -> bool {
    case.subject.mode != Mode::Rfc && case.subject.shape.struct_name().is_some()
}

pub fn refused_request(case: &Case) -> Vec<Finding> {
    let version = Path::of(&["metadata", "resourceVersion"]);
    let is_unnamed = |file: &Value| !is_kubernetes_object(file) || file["metadata"]["name"].is_null();
    let found = match case.answer.cause() {
        Some(Cause::Conflict) => {
            let stored = shown(version.get(case.before()).unwrap_or(&Value::Null));
            let message = format!(
                "A `resourceVersion` in a request is a lock, and the object is now at {stored}. Read the object \
                 again and redo the edit, or leave the field out to write regardless."
            );
            let source = case.source_of(&version);
            let remedy = if case.manifest().is_some() { case.without(&source) } else { None };
            Finding::error("stale-version", message, &source).at(version).remedy("Leave the version out", remedy)
        }
        Some(Cause::NoSubresource) => {
            let message = format!(
                "{} has no {} subresource.",
                case.kind(),
                case.proposal.subresource.map_or("such", |subresource| subresource.name())
            );
            let main = case.resent(&|proposal| proposal.subresource = None);
            Finding::error("no-subresource", message, &Path::root()).remedy("Send it to the main endpoint", main)
        }
        Some(Cause::NotServed) => {
            let message = not_served(case.subject.release, case.kind(), &case.subject.document["apiVersion"]);
            Finding::error("not-served", message, &Path::root())
        }
        Some(Cause::Identity) if case.manifest().is_some_and(is_unnamed) => {
            let message = "An apply sends a manifest, so it needs `apiVersion`, `kind` and `metadata.name`.".into();
            Finding::error("identity", message, &Path::root())
                .remedy("Add them", case.setting(&Path::root(), case.as_manifest()))
        }
        Some(Cause::Identity) => {
            let message = "The name, namespace, kind and version say which object this is, so no patch can change \
                           them. Create a new object instead.";
            Finding::error("identity", message.into(), &Path::root())
        }
        Some(Cause::ManagedFieldsSent) => {
            let source = Path::of(&["metadata", "managedFields"]);
            let message = "The file has `managedFields`, which only the server may write in an apply.".into();
            Finding::error("managed-fields", message, &source).remedy("Leave them out", case.without(&source))
        }
        _ => {
            let Some(why) = &case.answer.unreadable_owners else { return Vec::new() };
            let is_cause = matches!(case.answer.cause(), Some(Cause::UnreadableOwners));
            let fate = if is_cause { "nothing can be applied" } else { "the server passes over it" };
            let message = format!("`managedFields` is malformed, so {fate}: {why}");
            Finding::warning("managed-fields", message, &Path::root()).error_if(is_cause)
        }
    };
    vec![found]
}

/// What only kustomize understands.
pub fn kustomize_patch(case: &Case) -> Vec<Finding> {
    let patch = &case.proposal.patch;
    let name = Path::of(&["metadata", "name"]);
    let has_other_name = name.get(patch).is_some_and(|sent| Some(sent) != name.get(case.before()));
    let is_stand_in =
        has_other_name && patch["kind"].is_string() && !is_list(case.before()) && case.manifest().is_none();
    let finding = |what: &str, source: &Path| {
        let message = format!("{what} {}", kustomize::WHAT_TO_DO);
        Finding::warning("kustomize", message, source).error_if(case.answer.result.is_err())
    };
    if patch["$patch"] == "delete" && case.before()["kind"].is_string() {
        let what = "A top-level `$patch: delete` is how kustomize drops an object from its output. No patch deletes an \
                    object in a cluster: that takes `kubectl delete`.";
        vec![finding(what, &Path::of(&["$patch"]))]
    } else if is_stand_in && case.subject.mode != Mode::Rfc {
        let what = "This patch names another object than the document. kustomize ignores a stand-in name when a \
                    `target` chooses the object, but to Kubernetes it is a change of name.";
        vec![finding(what, &name).remedy("Leave the name out", case.without(&name))]
    } else {
        Vec::new()
    }
}
