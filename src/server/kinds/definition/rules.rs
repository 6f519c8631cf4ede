//! A schema's `x-kubernetes-validations`, as the server takes them with the definition.

use crate::server::custom::{self, Declaration};
use crate::server::validation::node::Node;
use crate::value::Value;

pub const UNCHECKED: &str = "what the schema's rules may cost, and the types of the functions that they call";
const RULES: &str = "x-kubernetes-validations";
const REASONS: [&str; 4] = ["FieldValueDuplicate", "FieldValueForbidden", "FieldValueInvalid", "FieldValueRequired"];

pub fn check_fields(schema: Node) {
    let is_blank = |text: Node| !text.text().is_empty() && text.text().trim().is_empty();
    let has_lines = |text: Node| text.text().trim().contains(['\n', '\r']);
    for entry in schema.get(RULES).items() {
        let rule = entry.get("rule");
        let message = entry.get("message");
        let path = entry.get("fieldPath");
        if rule.text().trim().is_empty() {
            rule.required("rule is not specified");
        } else if is_blank(message) {
            message.invalid("must be non-empty if specified");
        } else if has_lines(message) {
            message.invalid("must not contain line breaks");
        } else if has_lines(rule) && message.text().is_empty() {
            message.required("message must be specified if rule contains line breaks");
        }
        if is_blank(entry.get("messageExpression")) {
            entry.get("messageExpression").required("messageExpression must be non-empty if specified");
        }
        entry.get("reason").one_of(&REASONS);
        if is_blank(path) {
            path.invalid("must be non-empty if specified");
        }
        if has_lines(path) {
            path.invalid("must not contain line breaks");
        }
        if !leads_to_a_field(path.text(), schema.value) {
            path.invalid("must be a valid path");
        }
    }
}

fn leads_to_a_field(path: &str, schema: &Value) -> bool {
    let Some((name, rest)) = custom::first_step(path) else { return path.is_empty() };
    let field = schema.get("properties").map_or(&schema["additionalProperties"], |properties| &properties[name]);
    field.is_object() && leads_to_a_field(rest, field)
}

/// `uncorrelatable` is the list above, if its items have no stored counterparts.
pub fn check_expressions(schema: Node, is_resource: bool, uncorrelatable: Option<&str>) {
    let entries = schema.get(RULES);
    for entry in entries.items() {
        let rule = entry.get("rule");
        let message = entry.get("messageExpression");
        let optional = entry.get("optionalOldSelf");
        let declaration = Declaration { schema: schema.value, is_resource, is_old_self_optional: optional.is_true() };
        let Some(compiled) = custom::check_rule(rule.text(), declaration) else { continue };
        let refuse = |field: Node, why: &str| field.invalid_as(entry.value.clone(), why);
        let uses_old_self = compiled.uses_old_self && compiled.error.is_none();
        if let Some(error) = compiled.error {
            refuse(rule, &format!("compilation failed: {error}"));
        } else if compiled.result.is_some_and(|result| result != "bool") {
            refuse(rule, "cel expression must evaluate to a bool");
        } else if !message.text().is_empty()
            && let Some(compiled) = custom::check_rule(message.text(), declaration)
        {
            if let Some(error) = compiled.error {
                refuse(message, &format!("messageExpression compilation failed: {error}"));
            } else if compiled.result.is_some_and(|result| result != "string") {
                refuse(message, "messageExpression must evaluate to a string");
            }
        }
        if uses_old_self && let Some(list) = uncorrelatable {
            rule.invalid(&format!("oldSelf cannot be used on the uncorrelatable portion of the schema within {list}"));
        } else if !uses_old_self && optional.is_set() {
            optional.invalid("may not be set if oldSelf is not used in rule");
        }
    }
    if entries.is_set() {
        entries.doubt(UNCHECKED);
    }
}
