//! The causes behind a refusal of the request as a whole, or of the patched object.

use super::MAX_PER_RULE;
use super::case::{Case, Finding};
use crate::explain::attempt::{Proposal, is_kubernetes_object};
use crate::explain::words::{code, shown};
use crate::patch::{ErrorKind, differences};
use crate::report::{Mode, PatchType};
use crate::schema::{self, KUBERNETES_VERSION};
use crate::server::{Cause, Fault, FaultKind};
use crate::value::{Path, Value, entries_of, text_of};

pub fn wrong_patch_type(case: &Case) -> Vec<Finding> {
    let patch = &case.proposal.patch;
    let is_operation = |value: &Value| value["op"].is_string() && value["path"].is_string();
    let finding = |message: &str| Finding::new(message, &Path::root());
    let is_misshapen = match case.attempt.cause() {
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
        finding("A JSON Patch is a list of operations. This text is a partial object, which the other two types take.")
            .remedy("Use a strategic patch", case.with_type(PatchType::Strategic).filter(|_| has_merge_rules(case)))
            .remedy("Use a merge patch", case.with_type(PatchType::Merge))
    } else if is_misshapen {
        finding(match case.proposal.patch_type {
            PatchType::Json => "A JSON Patch is a list of maps, each with `op` and `path`.",
            _ => "This type of patch is a partial object: a map with the fields to change.",
        })
    } else if matches!(case.attempt.cause(), Some(Cause::UnsupportedType)) {
        finding(match is_kubernetes_object(case.before()) && case.subject.mode != Mode::Rfc {
            true => {
                "A strategic patch, kubectl's default, needs merge rules that are compiled in, so custom resources \
                 refuse it. Pass `--type=merge` or `--type=json`."
            }
            false => "A strategic patch takes its merge rules from the kind's schema. A merge patch needs none.",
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
    let found = match case.attempt.cause() {
        Some(Cause::Conflict) => {
            let stored = shown(version.get(case.before()).unwrap_or(&Value::Null));
            let message = format!(
                "A `resourceVersion` in a patch is a lock, and the object is now at {stored}. Read the object again and \
                 redo the edit, or leave the field out to write whatever has happened since."
            );
            Finding::new(message, &case.source_of(&version)).at(version)
        }
        Some(Cause::NoSubresource) => {
            let message = format!("{} has no status subresource.", text_of(&case.before()["kind"]));
            let main = Proposal { subresource: None, ..case.proposal.clone() };
            Finding::new(message, &Path::root()).remedy("Send it to the main endpoint", Some(main))
        }
        Some(Cause::NotServed) => {
            let (kind, version) = (text_of(&case.before()["kind"]), shown(&case.before()["apiVersion"]));
            let served = schema::resources().iter().find(|it| it.served && it.kind.eq_ignore_ascii_case(kind));
            let instead = served.map(|it| format!(" It has {} in `{}`.", it.kind, it.api_version)).unwrap_or_default();
            let message =
                format!("Kubernetes {KUBERNETES_VERSION} does not serve {kind} in {version} by default.{instead}");
            Finding::new(message, &Path::root())
        }
        Some(Cause::Identity) => Finding::new(
            "The name, namespace, kind and version say which object this is, so no patch can change them. Create a new \
             object instead.",
            &Path::root(),
        ),
        _ => return Vec::new(),
    };
    vec![found]
}

/// The words in which validation says that two fields exclude each other.
const EXCLUSIONS: [&str; 6] = [
    "more than 1",
    "more than one",
    "may not be specified when",
    "only allowed for",
    "may not be used when",
    "must be empty when",
];

pub fn old_alternative(case: &Case) -> Vec<Finding> {
    let excludes = |fault: &&Fault| EXCLUSIONS.iter().any(|words| fault.detail.contains(words));
    case.attempt.faults().iter().filter(excludes).filter_map(|fault| leftover(case, fault)).take(MAX_PER_RULE).collect()
}

fn leftover(case: &Case, fault: &Fault) -> Option<Finding> {
    let merged = case.attempt.merged()?;
    let is_unsent = |path: &Path| {
        let source = case.source_of(path);
        let is_mere_neighbour = case.is(PatchType::Json) && source.0.len() < 2;
        path.get(merged).is_some() && (is_mere_neighbour || source.get(&case.proposal.patch).is_none())
    };
    let parent = fault.path.parent()?;
    let quoted = fault.detail.split('`').nth(1).map(|name| parent.key(name));
    let blocks_in = |map: &Path| -> Vec<Path> {
        let fields = entries_of(map.get(merged).unwrap_or(&Value::Null));
        fields.filter(|(_, value)| value.is_object()).map(|(name, _)| map.key(name)).take(MAX_PER_RULE).collect()
    };
    let inside = if fault.detail.contains("more than one") { blocks_in(&fault.path) } else { Vec::new() };
    let candidates = inside.into_iter().chain([fault.path.clone()]).chain(quoted).chain(blocks_in(&parent));
    let old = candidates.into_iter().find(is_unsent)?;
    let name = old.field()?;
    let message = format!(
        "The old {} stays beside what the patch sets, since a patch keeps what it does not mention, and the two may \
         not stand together. Remove it in the same patch.",
        code(name),
    );
    let finding = Finding::new(message, &case.source_of(&old));
    Some(finding.remedy(format!("Remove “{name}” too"), case.removing(&old)).at(old.clone()))
}

pub fn wrong_letter_case(case: &Case) -> Vec<Finding> {
    let judge = |fault: &Fault| {
        let sent = fault.value.as_ref()?.as_str().filter(|_| fault.kind == FaultKind::Unsupported)?;
        let meant = crate::explain::words::nearest(sent, fault.detail.split('"').skip(1).step_by(2))?;
        let source = case.source_of(&fault.path);
        let message = format!("{} must be spelled exactly. Did you mean {}?", code(fault.path.field()?), code(meant));
        let remedy = case.setting(&source, meant.into());
        Some(Finding::new(message, &source).at(fault.path.clone()).remedy(format!("Use “{meant}”"), remedy))
    };
    case.attempt.faults().iter().filter_map(judge).take(MAX_PER_RULE).collect()
}

/// Points at the line behind each fault, with what is known of its sort.
pub fn blamed_fields(case: &Case) -> Vec<Finding> {
    let judge = |fault: &Fault| {
        let field = code(&fault.field);
        let says = |words: &str| fault.detail.contains(words);
        let message = if says("pod updates may not") {
            "Little of a running Pod's spec can change. Patch the template of its owner, or create the Pod again."
                .into()
        } else if says("no new finalizers") {
            "Once deletion has begun, finalizers can only be removed. Add one before the object is deleted.".into()
        } else if says("immutable") || says("may not change") || says("are forbidden") {
            format!(
                "This change to {field} is not possible on an existing object: it must be deleted and created again."
            )
        } else if fault.kind == FaultKind::NotFound {
            format!("{field} refers to something that the patched object does not define. Add that in the same patch.")
        } else if fault.kind == FaultKind::Required && was_taken(case, &fault.path) {
            format!("The patch takes away {field}, which is required.")
        } else if fault.kind == FaultKind::Required {
            format!("After the patch, {field} is required and has no value.")
        } else {
            format!("The server refuses {field} as this patch leaves it.")
        };
        Finding::new(message, &case.source_of(&fault.path)).at(fault.path.clone())
    };
    case.attempt.faults().iter().take(MAX_PER_RULE).map(judge).collect()
}

fn was_taken(case: &Case, path: &Path) -> bool {
    let differences = case.attempt.merged().map(|merged| differences(case.before(), merged, case.subject.shape));
    differences.iter().flatten().any(|it| it.new.is_none() && it.new_path.starts_with(path))
}
