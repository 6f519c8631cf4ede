//! A patch as a function for the Python client. Its dynamic client sends every type of patch to every kind.

use super::request::{Address, ExportRequest, one_line};
use crate::value::Value;

pub fn python(request: &ExportRequest, object: &Address) -> String {
    let mut arguments = vec![("name", string(&object.name_in_url()))];
    if let Some(namespace) = object.namespace_or_default() {
        arguments.push(("namespace", string(namespace)));
    }
    arguments.push(("body", literal(request.patch)));
    arguments.push(("content_type", string(request.patch_type.content_type())));
    if let Some(manager) = request.required_manager() {
        arguments.push(("field_manager", string(manager)));
    }
    if request.force {
        arguments.push(("force_conflicts", "True".into()));
    }
    if request.scope.is_dry_run() {
        arguments.push(("dry_run", string("All")));
    }
    let arguments: String = arguments.iter().map(|(name, value)| format!("        {name}={value},\n")).collect();
    let subresource = request.subresource.map(|subresource| format!(".subresources[{}]", string(subresource.name())));
    format!(
        "from kubernetes import client, dynamic\n\n\n\
         {}def apply_patch(api: client.ApiClient):\n    \
             resource = dynamic.DynamicClient(api).resources.get(api_version={}, kind={})\n    \
             return resource{}.patch(\n{arguments}    )\n",
        request.connection_comment("#"),
        string(object.api_version),
        string(&object.kind.name),
        subresource.unwrap_or_default(),
    )
}

/// Python reads JSON's strings and numbers as they are.
fn literal(value: &Value) -> String {
    match value {
        Value::Null => "None".into(),
        Value::Bool(true) => "True".into(),
        Value::Bool(false) => "False".into(),
        Value::Number(_) | Value::String(_) => one_line(value, ""),
        Value::Array(items) => format!("[{}]", items.iter().map(literal).collect::<Vec<_>>().join(", ")),
        Value::Object(fields) => {
            let pairs: Vec<_> =
                fields.iter().map(|(key, field)| format!("{}: {}", string(key), literal(field))).collect();
            format!("{{{}}}", pairs.join(", "))
        }
    }
}

fn string(text: &str) -> String {
    literal(&text.into())
}
