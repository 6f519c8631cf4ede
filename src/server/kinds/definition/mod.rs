//! A CustomResourceDefinition.

mod lists;
mod rules;
mod schema;
mod structural;
mod versions;

use super::rules::{Deferred, DeleteStrategy, Generation, KindRules, StatusWrites, Versioning};
use super::webhook_client::{check_client, check_review_versions};
use crate::schema::versions::is_established;
use crate::server::validation::formats::Url;
use crate::server::validation::formats::names::{dns_1035_label, subdomain};
use crate::server::validation::metadata::Finalizers;
use crate::server::validation::node::Node;
use crate::value::edit::{each, fill, get, include, set};
use crate::value::{Value, items_of, text_of};

pub const RULES: KindRules = KindRules {
    recreation: |_, _| "Deleting it deletes every object of its kind, so save those before you create it again.",
    generation: Generation::SPEC,
    finalizers: Finalizers::Any,
    versioning: Versioning::Required,
    // The server means to keep the metadata too, and does not.
    status_writes: StatusWrites::AllBut(&["spec"]),
    defaults,
    prepare: |definition, _| {
        if let Some(name) = storage_version(definition).cloned() {
            include(definition, "status.storedVersions", name);
        }
    },
    check,
    check_status: |status| check_names(status.get("acceptedNames")),
    deferred: Deferred::All,
    delete: DeleteStrategy::Definition,
    unchecked: &[rules::UNCHECKED],
    ..KindRules::MODELLED
};

const APPROVAL: &str = "api-approved.kubernetes.io";

fn storage_version(definition: &Value) -> Option<&Value> {
    items_of(get(definition, "spec.versions")).iter().find(|version| version["storage"] == true)?.get("name")
}

fn defaults(definition: &mut Value) {
    each(definition, "spec.names", &mut |names| {
        let kind = text_of(&names["kind"]).to_owned();
        if !kind.is_empty() {
            fill(names, "singular", kind.to_ascii_lowercase());
            fill(names, "listKind", kind + "List");
        }
    });
    if get(definition, "spec.conversion").is_null() {
        set(definition, "spec.conversion.strategy", "None");
    }
    fill(definition, "spec.conversion.webhook.clientConfig.service.port", 443);
    let stored = storage_version(definition).map(|name| vec![name.clone()]);
    fill(definition, "status.storedVersions", stored);
}

fn check(definition: Node) {
    let spec = definition.get("spec");
    let name = definition.get("metadata.name");
    let group = spec.get("group");
    let names = spec.get("names");
    if !definition.is_update()
        && name.is_set()
        && name.text() != format!("{}.{}", names.text_at("plural"), group.text())
    {
        name.invalid("must be spec.names.plural+\".\"+spec.group");
    }
    if let Some(group) = group.require() {
        group.conforms_at_once(subdomain);
        if subdomain(group.text()).is_empty() && !group.text().contains('.') {
            group.invalid("should be a domain with at least one dot");
        }
    }
    spec.get("scope").require_one_of(&["Cluster", "Namespaced"]);
    versions::check(spec);
    names.require_all(&["plural", "singular", "kind", "listKind"]);
    check_names(names);
    check_conversion(spec.get("conversion"));
    if is_established(definition.old()) {
        spec.get("scope").immutable();
        names.get("kind").immutable();
    }
    group.immutable();
    names.get("plural").immutable();
    versions::check_stored(definition.get("status.storedVersions"));
    check_approval(definition.get("metadata.annotations").key(APPROVAL), group.text());
    let keeps_all = spec.get("preserveUnknownFields");
    let strategy = spec.get("conversion.strategy");
    if keeps_all.is_true() && strategy.text() != "None" {
        strategy.invalid("must be None if spec.preserveUnknownFields is true");
    }
    if keeps_all.is_true() && keeps_all.old() != true {
        keeps_all.doubt("whether the schema has defaults, which this forbids");
        keeps_all.invalid(
            "cannot set to true, set x-kubernetes-preserve-unknown-fields to true in spec.versions[*].schema instead",
        );
    }
}

fn check_names(names: Node) {
    let check_word = |word: Node| word.conforms_at_once(dns_1035_label);
    let given = |fields: [&'static str; 2]| {
        fields.map(|field| names.get(field)).into_iter().filter(|name| !name.text().is_empty())
    };
    given(["plural", "singular"]).for_each(check_word);
    for kind in given(["kind", "listKind"]) {
        let complaints = dns_1035_label(&kind.text().to_ascii_lowercase()).join(",");
        if !complaints.is_empty() {
            kind.invalid(&format!("may have mixed case, but should otherwise match: {complaints}"));
        }
    }
    names.each("shortNames", check_word);
    if !names.text_at("kind").is_empty() && names.text_at("kind") == names.text_at("listKind") {
        names.get("listKind").invalid("kind and listKind may not be the same");
    }
    names.each("categories", check_word);
}

fn check_conversion(conversion: Node) {
    let client = conversion.get("webhook.clientConfig").named("webhookClientConfig");
    let versions = conversion.get("webhook.conversionReviewVersions").named("conversionReviewVersions");
    conversion.get("strategy").require_one_of(&["None", "Webhook"]);
    if conversion.text_at("strategy") != "Webhook" {
        for field in [client, versions] {
            field.forbid("should not be set when strategy is not set to Webhook");
        }
        return;
    }
    if client.is_set() {
        check_client(client);
    } else {
        client.required("required when strategy is set to Webhook");
    }
    if client.is_update() && client.has("caBundle") {
        client.get("caBundle").doubt("whether the bundle holds certificates");
    }
    check_review_versions(versions, "");
}

/// A group under `k8s.io` or `kubernetes.io` needs an annotation that says who approved it.
fn check_approval(annotation: Node, group: &str) {
    const MORE: &str = "see https://github.com/kubernetes/enhancements/pull/1111";
    let is_under = |domain| group.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'));
    let is_url = Url::parse_request(annotation.text()).is_ok_and(|url| !url.scheme.is_empty() && !url.host.is_empty());
    let is_new = !annotation.is_update() || annotation.changed();
    if !is_new
        || !(is_under("k8s.io") || is_under("kubernetes.io"))
        || is_url
        || annotation.text().starts_with("unapproved")
    {
        return;
    }
    let rule = format!("protected groups must have approval annotation \"{APPROVAL}\"");
    match annotation.text() {
        "" => annotation.required(&format!("{rule}, {MORE}")),
        _ => annotation.invalid(&format!("{rule} with either a URL or a reason starting with \"unapproved\", {MORE}")),
    }
}
