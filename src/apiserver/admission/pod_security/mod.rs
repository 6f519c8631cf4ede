//! Pod Security: a Namespace's labels choose a standard, which refuses Pods, and only warns of workloads.

mod capabilities;
mod check;
mod host;
mod labels;
mod privileges;
mod profiles;
mod standards;
mod volumes;

use super::plugin::{Attributes, Plugin, Review};
use super::pods::{all_containers, template_field};
use crate::apiserver::request::User;
use crate::report::Subresource;
use crate::schema::kinds::{NAMESPACE, POD};
use crate::server::validation::gates::AskedGate;
use crate::server::validation::node;
use crate::server::{Mend, Refusal, Status, Workaround};
use crate::value::edit::get;
use crate::value::{Path, Value, go_quote};
use check::Violation;
use labels::{ENFORCE, Level, Standard};
use serde_json::json;
use standards::violations;
use std::collections::BTreeMap;

pub struct PodSecurity;

impl Plugin for PodSecurity {
    fn name(&self) -> &'static str {
        "PodSecurity"
    }

    fn handles(&self, attributes: &Attributes) -> bool {
        let identity = attributes.identity;
        let adds_containers = attributes.request.subresource == Some(Subresource::EphemeralContainers);
        if !attributes.writes_whole_object() && !adds_containers {
            return false;
        }
        if identity.kind.is(NAMESPACE) {
            return true;
        }
        // Nobody reads the warnings that a controller gets.
        let matters = identity.kind.is(POD) || attributes.request.user == User::Person;
        matters && template_field(identity).is_some() && {
            let labels = namespace_labels(attributes);
            Standard::enforced(labels).level.max(Standard::warned_of(labels).level) > Level::Privileged
        }
    }

    fn validate(&self, object: &Value, review: &mut Review) -> Result<(), Status> {
        let attributes = review.attributes;
        let Some(field) = template_field(attributes.identity) else { return validate_namespace(object, review) };
        let template = get(object, field);
        let labels = namespace_labels(&attributes);
        for gate in standards::gates_at_stake(&template["spec"]) {
            review.answer.asked_gates.push(AskedGate { gate, path: Path::root() });
        }
        if attributes.identity.kind.is(POD) {
            if review.old.is_some_and(|old| images(old) == images(object)) {
                return Ok(());
            }
            enforce(&attributes, Standard::enforced(labels), object)?;
        }
        let standard = Standard::warned_of(labels);
        let found = violations(attributes.server.release(), standard, template);
        if !found.is_empty() {
            review.answer.warnings.push(format!("would violate PodSecurity \"{standard}\": {}", in_detail(&found)));
        }
        Ok(())
    }
}

fn namespace_labels<'a>(attributes: &Attributes<'a>) -> &'a Value {
    let namespace = attributes.store().find_builtin(NAMESPACE, "", &attributes.identity.namespace);
    namespace.map_or(&Value::Null, |(_, namespace)| namespace.labels())
}

/// A Pod that exists is looked at again only when these change.
fn images(pod: &Value) -> Vec<&Value> {
    all_containers(&pod["spec"]).into_iter().map(|container| &container.value["image"]).collect()
}

fn enforce(attributes: &Attributes, standard: Standard, pod: &Value) -> Result<(), Status> {
    let release = attributes.server.release();
    let found = violations(release, standard, pod);
    if found.is_empty() {
        return Ok(());
    }
    let namespace = &attributes.identity.namespace;
    let rule = format!("violates PodSecurity \"{standard}\": {}", in_detail(&found));
    let mut refusal = Refusal::new(format!("the Pod Security label of Namespace {namespace}"), rule);
    if found.iter().all(|violation| !violation.mend.is_empty()) {
        let fields = found.into_iter().flat_map(|violation| violation.mend).collect();
        refusal.mend = Some(Mend { label: "Restrict the securityContext, if the images can run so".into(), fields });
        return Err(attributes.refuse(refusal));
    }
    let is_baseline = violations(release, Standard { level: Level::Baseline, ..standard }, pod).is_empty();
    let level = if is_baseline { Level::Baseline } else { Level::Privileged };
    refusal.workaround = Some(Workaround {
        purpose: "If the Pods need that, lower the level for the whole Namespace",
        kind: NAMESPACE,
        name: namespace.to_string(),
        patch: Some(json!({"metadata": {"labels": {ENFORCE: level.name()}}})),
    });
    Err(attributes.refuse(refusal))
}

fn in_detail(violations: &[Violation]) -> String {
    let parts = violations.iter().map(|violation| format!("{} ({})", violation.reason, violation.detail));
    parts.collect::<Vec<_>>().join(", ")
}

/// An update may keep the faults that the labels had.
fn validate_namespace(namespace: &Value, review: &mut Review) -> Result<(), Status> {
    let attributes = review.attributes;
    let faults_of = |namespace| node::review(attributes.server.release(), namespace, None, &labels::check).faults;
    let faults = faults_of(namespace);
    if !faults.is_empty() && review.old.is_none_or(|old| faults_of(old) != faults) {
        return Err(Status::invalid("", "Namespace", &attributes.identity.name, faults));
    }
    let Some(old) = review.old else { return Ok(()) };
    let before = Standard::enforced(get(old, "metadata.labels"));
    let after = Standard::enforced(get(namespace, "metadata.labels"));
    let may_be_stricter = after.level > before.level || after.minor != before.minor;
    if may_be_stricter && after.level > Level::Privileged {
        review.answer.warnings.extend(warn_of_existing_pods(&attributes, after));
    }
    Ok(())
}

/// One warning stands for all the Pods that fail for the same reasons.
fn warn_of_existing_pods(attributes: &Attributes, standard: Standard) -> Vec<String> {
    let store = attributes.store();
    let namespace = &attributes.identity.name;
    let mut pods_by_reasons: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for (key, pod) in store.all_in(POD, namespace).filter(|(_, pod)| !pod.is_ghost()) {
        let found = violations(store.release(), standard, &pod.body);
        let reasons: Vec<_> = found.iter().map(|violation| violation.reason).collect();
        if !reasons.is_empty() {
            pods_by_reasons.entry(reasons.join(", ")).or_default().push(&store.identity(key).name);
        }
    }
    let mut warnings = Vec::new();
    for (reasons, pods) in pods_by_reasons {
        let first = pods.iter().min().copied().unwrap_or_default();
        warnings.push(match pods.len() - 1 {
            0 => format!("{first}: {reasons}"),
            others => format!("{first} (and {others} other {}): {reasons}", check::plural("pod", others)),
        });
    }
    warnings.sort();
    if !warnings.is_empty() {
        let namespace = go_quote(namespace);
        let opening =
            format!("existing pods in namespace {namespace} violate the new PodSecurity enforce level \"{standard}\"");
        warnings.insert(0, opening);
    }
    warnings
}
