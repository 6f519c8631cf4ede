//! Environment variables, and the references to a Pod's own fields that volumes share with them.

use super::each_container;
use crate::schema::Gate;
use crate::server::validation::formats::Quantity;
use crate::server::validation::formats::names::{
    completed, config_key, dns_label, no_backsteps, qualified_name, subdomain, variable_name,
};
use crate::server::validation::node::Node;
use crate::value::items_of;

const VARIABLE_FIELDS: [&str; 9] = [
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
    "spec.nodeName",
    "spec.serviceAccountName",
    "status.hostIP",
    "status.hostIPs",
    "status.podIP",
    "status.podIPs",
];
pub const VOLUME_FIELDS: [&str; 5] =
    ["metadata.annotations", "metadata.labels", "metadata.name", "metadata.namespace", "metadata.uid"];
/// Known to the server, and offered to neither variables nor volumes.
const OTHER_FIELDS: [&str; 3] = ["spec.restartPolicy", "spec.schedulerName", "status.phase"];
const RESOURCE_FIELDS: [&str; 6] = [
    "limits.cpu",
    "limits.ephemeral-storage",
    "limits.memory",
    "requests.cpu",
    "requests.ephemeral-storage",
    "requests.memory",
];
const BYTE_DIVISORS: &str = "1, 1k, 1M, 1G, 1T, 1P, 1E, 1Ki, 1Mi, 1Gi, 1Ti, 1Pi, 1Ei";

pub fn check_variable(variable: Node) {
    variable.get("name").require_format(variable_name);
    let source = variable.get("valueFrom");
    if !source.is_set() {
        return;
    }
    source.with("fieldRef", |reference| check_field_reference(reference, &VARIABLE_FIELDS));
    source.with("resourceFieldRef", check_resource_reference);
    source.with("configMapKeyRef", check_key_reference);
    source.with("secretKeyRef", check_key_reference);
    source.with("fileKeyRef", check_file_reference);
    let complaint =
        match source.count_of(&["fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef", "fileKeyRef"]) {
            0 if source.release().is_on(Gate::EnvFiles) => {
                "must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef`, `secretKeyRef` or `fileKeyRef`"
            }
            0 => "must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`",
            _ if variable.has("value") => "may not be specified when `value` is not empty",
            1 => return,
            _ => "may not have more than one field specified at a time",
        };
    source.invalid_as("".into(), complaint);
}

fn check_key_reference(reference: Node) {
    reference.get("name").text_conforms(reference.text_at("name"), subdomain);
    reference.get("key").require_format(config_key);
}

fn check_file_reference(reference: Node) {
    reference.get("key").require_format(variable_name);
    reference.get("volumeName").require_format(dns_label);
    reference.get("path").require_format(no_backsteps);
}

/// A variable's file is one that an init container has written.
pub fn check_file_volumes(spec: Node) {
    each_container(spec, &mut |container| {
        for variable in container.get("env").items().filter(|variable| variable.has("valueFrom.fileKeyRef")) {
            let name = variable.get("valueFrom.fileKeyRef.volumeName");
            match items_of(&spec.value["volumes"]).iter().find(|volume| volume["name"] == name.text()) {
                None => name.not_found(),
                Some(volume) if volume["emptyDir"].is_null() => {
                    name.invalid("referenced volume must be of type emptyDir")
                }
                Some(_) => {}
            }
        }
    });
}

pub fn check_source(source: Node) {
    source.get("prefix").conforms(variable_name);
    let kinds = ["configMapRef", "secretRef"];
    for kind in kinds {
        source.with(kind, |reference| reference.get("name").require_format(|name| subdomain(&completed(name))));
    }
    match source.count_of(&kinds) {
        0 => source.unnamed().invalid_as("".into(), "must specify one of: `configMapRef` or `secretRef`"),
        1 => {}
        _ => source.unnamed().invalid_as("".into(), "may not have more than one field specified at a time"),
    }
}

pub fn check_field_reference(reference: Node, offered: &[&str]) {
    let Some(path) = reference.get("fieldPath").require() else { return };
    let unconvertible = |reason: String| path.invalid(&format!("error converting fieldPath: {reason}"));
    let subscript = path.text().strip_suffix("']").and_then(|text| text.split_once("['"));
    let is_known =
        [&VARIABLE_FIELDS[..], &VOLUME_FIELDS, &OTHER_FIELDS].iter().any(|fields| fields.contains(&path.text()));
    match (reference.text_at("apiVersion"), subscript) {
        ("v1", Some(("metadata.labels", key))) => reference.text_conforms(key, qualified_name),
        ("v1", Some(("metadata.annotations", key))) => {
            for complaint in qualified_name(&key.to_ascii_lowercase()) {
                reference.invalid_as(key.into(), &complaint);
            }
        }
        ("v1", Some(_)) => unconvertible(format!("field label does not support subscript: {}", path.text())),
        ("v1", None) if is_known => path.one_of(offered),
        ("v1", None) if path.text() == "spec.host" => {}
        ("v1", None) => unconvertible(format!("field label not supported: {}", path.text())),
        (version, _) => unconvertible(format!("unsupported pod version: {version}")),
    }
}

pub fn check_resource_reference(reference: Node) {
    let Some(resource) = reference.get("resource").require() else { return };
    let name =
        resource.text().strip_prefix("limits.").or(resource.text().strip_prefix("requests.")).unwrap_or_default();
    let (divisors, subject) = match name {
        "cpu" => ("1m and 1", "cpu"),
        "memory" => (BYTE_DIVISORS, "memory"),
        "ephemeral-storage" => (BYTE_DIVISORS, "local ephemeral storage"),
        _ if name.starts_with("hugepages-") => (BYTE_DIVISORS, "hugepages"),
        _ => return resource.unsupported(&RESOURCE_FIELDS),
    };
    let divisor = reference.get("divisor");
    if Quantity::nanos_of(divisor.value) != 0 && !divisors.split([',', ' ']).any(|allowed| allowed == divisor.text()) {
        let rule = format!("only divisor's values {divisors} are supported with the {subject} resource");
        divisor.invalid_as(resource.value.clone(), &rule);
    }
}
