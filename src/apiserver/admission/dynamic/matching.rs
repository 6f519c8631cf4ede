//! Whether a policy, a binding or a webhook is for a request: by its rules, and by its two selectors.

use crate::apiserver::admission::plugin::{Attributes, Operation};
use crate::apiserver::edit::Edit;
use crate::apiserver::request::Verb;
use crate::schema::kinds::NAMESPACE;
use crate::schema::version_of;
use crate::server::validation::selector::matches;
use crate::value::{Value, entries_of, items_of, text_of};

const NAME_LABEL: &str = "kubernetes.io/metadata.name";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    No,
    /// It depends on the labels of a Namespace that is not among the objects.
    Unknown,
    Yes,
}

/// Nothing can keep people from changing policies and webhooks themselves.
pub fn is_exempt(attributes: &Attributes) -> bool {
    attributes.identity.kind.group() == "admissionregistration.k8s.io"
}

pub fn operation_name(attributes: &Attributes) -> &'static str {
    match attributes.operation {
        _ if matches!(attributes.request.verb, Verb::Edit(Edit::Bind(_))) => "CREATE",
        Operation::Create => "CREATE",
        Operation::Update => "UPDATE",
        Operation::Delete => "DELETE",
    }
}

/// Empty for the object itself.
pub fn subresource_name(attributes: &Attributes) -> &'static str {
    let subresource = match &attributes.request.verb {
        Verb::Edit(Edit::Bind(_)) => return "binding",
        Verb::Edit(Edit::DropNamespaceFinalizer) | Verb::Finalize(_) => return "finalize",
        Verb::Edit(edit) => edit.subresource(),
        _ => attributes.request.subresource,
    };
    subresource.map_or("", |subresource| subresource.name())
}

/// `holder` has the list of rules under `field`, beside its `matchPolicy`.
pub fn any_rule_matches(holder: &Value, field: &str, attributes: &Attributes) -> bool {
    let is_exact = holder["matchPolicy"] == "Exact";
    items_of(&holder[field]).iter().any(|rule| rule_matches(rule, is_exact, attributes))
}

fn rule_matches(rule: &Value, is_exact: bool, attributes: &Attributes) -> bool {
    let identity = attributes.identity;
    let kind = &identity.kind;
    let lists = |field: &str, wanted: &str| items_of(&rule[field]).iter().any(|item| item == wanted || item == "*");
    let lists_version = |api_version: &str| lists("apiVersions", version_of(api_version));
    let lists_equivalent = || kind.versions.iter().any(|other| other.is_served && lists_version(&other.api_version));
    let names = items_of(&rule["resourceNames"]);
    let scope = if kind.namespaced { "Namespaced" } else { "Cluster" };
    items_of(&rule["resources"]).iter().any(|resource| resource_matches(text_of(resource), attributes))
        && lists("operations", operation_name(attributes))
        && lists("apiGroups", kind.group())
        && (lists_version(attributes.request.api_version()) || !is_exact && lists_equivalent())
        && rule["scope"].as_str().is_none_or(|wanted| wanted == "*" || wanted == scope)
        && (names.is_empty() || names.iter().any(|name| *name == *identity.name))
}

/// `pods`, `pods/status`, `pods/*`, `*/scale` or `*`. The last is for no subresource.
fn resource_matches(pattern: &str, attributes: &Attributes) -> bool {
    let (resource, subresource) = pattern.split_once('/').unwrap_or((pattern, ""));
    (resource == "*" || resource == attributes.identity.kind.plural)
        && (subresource == "*" || subresource == subresource_name(attributes))
}

/// `holder` has a `namespaceSelector` and an `objectSelector`. In a DELETE the object is null.
pub fn selectors_match(holder: &Value, attributes: &Attributes, object: &Value, old: Option<&Value>) -> Match {
    let selects =
        |object: &Value| !object.is_null() && selects(&holder["objectSelector"], &object["metadata"]["labels"]);
    if !selects(object) && !old.is_some_and(selects) {
        return Match::No;
    }
    namespace_matches(&holder["namespaceSelector"], attributes, object)
}

fn namespace_matches(selector: &Value, attributes: &Attributes, object: &Value) -> Match {
    let identity = attributes.identity;
    let is_namespace = identity.kind.is(NAMESPACE);
    if is_namespace && attributes.writes_whole_object() {
        return if selects(selector, &object["metadata"]["labels"]) { Match::Yes } else { Match::No };
    }
    let name = if is_namespace { &identity.name } else { &*identity.namespace };
    let Some((_, namespace)) = attributes.store().find_builtin(NAMESPACE, "", name) else { return Match::Yes };
    if namespace.is_ghost() && !attributes.server.store().is_complete() && reads_other_labels(selector) {
        Match::Unknown
    } else if selects(selector, namespace.labels()) {
        Match::Yes
    } else {
        Match::No
    }
}

/// Here an absent selector selects everything.
fn selects(selector: &Value, labels: &Value) -> bool {
    selector.is_null() || matches(selector, labels)
}

/// Whether it reads any label but the one that every Namespace has.
fn reads_other_labels(selector: &Value) -> bool {
    entries_of(&selector["matchLabels"]).any(|(key, _)| key != NAME_LABEL)
        || items_of(&selector["matchExpressions"]).iter().any(|requirement| requirement["key"] != NAME_LABEL)
}
