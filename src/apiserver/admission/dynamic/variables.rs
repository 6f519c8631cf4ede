//! What an expression sees of a request: `object`, `oldObject`, `request` and `namespaceObject`.

use super::matching::{operation_name, subresource_name};
use crate::apiserver::admission::plugin::{Attributes, Operation};
use crate::apiserver::request::User;
use crate::schema::kinds::NAMESPACE;
use crate::schema::{group_of, version_of};
use crate::server::custom::{Expressions, NOT_LOADED, engine};
use crate::value::Value;
use crate::value::edit::{set, text_at};
use serde_json::json;

/// The error is why no expression can be run, as a clause.
pub fn with_expressions(
    attributes: &Attributes,
    object: &Value,
    old: Option<&Value>,
    work: &mut dyn FnMut(&dyn Expressions),
) -> Result<(), &'static str> {
    let engine = engine().ok_or(NOT_LOADED)?;
    let old = old.unwrap_or(&Value::Null);
    let request = admission_request(attributes, if object.is_null() { old } else { object });
    let namespace = attributes.store().find_builtin(NAMESPACE, "", &attributes.identity.namespace);
    let namespace = namespace.map(|(_, namespace)| namespace.without_managed_fields()).unwrap_or_default();
    let globals = [("object", object), ("oldObject", old), ("request", &request), ("namespaceObject", &namespace)];
    (engine.with_globals)(&globals, work);
    Ok(())
}

/// Who the person is, nobody has said, so their request has no `userInfo`.
fn admission_request(attributes: &Attributes, object: &Value) -> Value {
    let Attributes { identity, request, .. } = attributes;
    let api_version = text_at(object, "apiVersion");
    let kind = json!({"group": group_of(api_version), "version": version_of(api_version), "kind": object["kind"]});
    let resource = json!({
        "group": identity.kind.group(),
        "version": version_of(request.api_version()),
        "resource": identity.kind.plural,
    });
    let options = match attributes.operation {
        Operation::Create => "CreateOptions",
        Operation::Update => "UpdateOptions",
        Operation::Delete => "DeleteOptions",
    };
    let mut value = json!({
        "uid": "",
        "kind": kind,
        "resource": resource,
        "requestKind": kind,
        "requestResource": resource,
        "operation": operation_name(attributes),
        "dryRun": request.is_dry_run(),
        "options": {"apiVersion": "meta.k8s.io/v1", "kind": options},
    });
    let namespace = if identity.kind.is(NAMESPACE) { &identity.name } else { &*identity.namespace };
    let subresource = subresource_name(attributes);
    let optional = [
        ("name", text_at(object, "metadata.name")),
        ("namespace", namespace),
        ("subResource", subresource),
        ("requestSubResource", subresource),
    ];
    for (field, text) in optional {
        if !text.is_empty() {
            set(&mut value, field, text);
        }
    }
    if let User::Controller(name) = request.user {
        set(&mut value, "userInfo", json!({"username": name, "groups": groups_of(name)}));
    }
    value
}

fn groups_of(user: &str) -> &'static [&'static str] {
    if user.starts_with("system:serviceaccount:") {
        &["system:serviceaccounts", "system:serviceaccounts:kube-system", "system:authenticated"]
    } else if user.starts_with("system:node") {
        &["system:nodes", "system:authenticated"]
    } else {
        &["system:authenticated"]
    }
}
