//! A Namespace's Pod Security labels have to be valid. kubedry does not run the levels, so a write that one bears on
//! is in doubt.

use super::plugin::{Attributes, Plugin, Review};
use crate::apiserver::request::User;
use crate::report::Caveat;
use crate::schema::kinds::NAMESPACE;
use crate::server::Status;
use crate::server::validation::node::{self, Node};
use crate::value::edit::{clear, each, get};
use crate::value::{Value, equal, text_of};

pub struct PodSecurity;

impl Plugin for PodSecurity {
    fn name(&self) -> &'static str {
        "PodSecurity"
    }

    fn handles(&self, attributes: &Attributes) -> bool {
        let identity = attributes.identity;
        let has_pods = identity.rules().pod_spec.is_some();
        attributes.request.user == User::Person
            && attributes.writes_whole_object()
            && (identity.kind.is(NAMESPACE) || has_pods && level(attributes).is_some())
    }

    fn validate(&self, object: &Value, review: &mut Review) -> Result<(), Status> {
        let Some(field) = review.attributes.identity.rules().pod_spec else { return validate_labels(object, review) };
        let Some(level) = level(&review.attributes) else { return Ok(()) };
        let old = review.old.unwrap_or(&Value::Null);
        if !equal(&privileges(get(old, field)), &privileges(get(object, field))) {
            let rule =
                format!("the Pod Security level `{level}` that its namespace enforces, which may refuse the Pods");
            review.answer.caveats.push(Caveat::Doubt { field: field.into(), rule });
        }
        Ok(())
    }
}

/// The level that the object's namespace enforces, unless that allows everything.
fn level<'a>(attributes: &Attributes<'a>) -> Option<&'a str> {
    let (_, namespace) = attributes.store().find_builtin(NAMESPACE, "", &attributes.identity.namespace)?;
    let level = text_of(&namespace.labels()["pod-security.kubernetes.io/enforce"]);
    matches!(level, "baseline" | "restricted").then_some(level)
}

/// The spec without the fields that are changed every day, and that Pod Security does not read.
fn privileges(spec: &Value) -> Value {
    const UNREAD: [&str; 7] = ["image", "imagePullPolicy", "command", "args", "env", "envFrom", "resources"];
    let mut spec = spec.clone();
    for containers in ["initContainers[]", "containers[]"] {
        each(&mut spec, containers, &mut |container| UNREAD.iter().for_each(|field| clear(container, field)));
    }
    spec
}

/// An update may keep the faults that the labels had.
fn validate_labels(namespace: &Value, review: &Review) -> Result<(), Status> {
    let release = review.attributes.server.release();
    let faults_of = |namespace| node::review(release, namespace, None, &check_labels).faults;
    let faults = faults_of(namespace);
    if faults.is_empty() || review.old.is_some_and(|old| faults_of(old) == faults) {
        return Ok(());
    }
    Err(Status::invalid("", "Namespace", &review.attributes.identity.name, faults))
}

fn check_labels(namespace: Node) {
    let labels = namespace.get("metadata.labels");
    for mode in ["enforce", "audit", "warn"] {
        let level_key = format!("pod-security.kubernetes.io/{mode}");
        let level = labels.key(&level_key);
        if level.is_set() && !matches!(level.text(), "privileged" | "baseline" | "restricted") {
            level.invalid("must be one of privileged, baseline, restricted");
        }
        let version_key = format!("{level_key}-version");
        let version = labels.key(&version_key);
        if version.is_set() && !is_version(version.text()) {
            version.invalid("must be \"latest\" or \"v1.x\"");
        }
    }
}

fn is_version(text: &str) -> bool {
    let is_number = |minor: &str| minor.parse::<u64>().is_ok_and(|number| number.to_string() == minor);
    text == "latest" || text.strip_prefix("v1.").is_some_and(is_number)
}
