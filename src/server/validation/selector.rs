//! Label selectors.

use super::formats::names::{label_value, qualified_name};
use super::metadata::check_labels;
use super::node::Node;
use crate::value::{Value, entries_of, items_of, text_of};

pub fn check_selector(selector: Node) {
    check_labels(selector.get("matchLabels"));
    selector.each("matchExpressions", |requirement| {
        check_operator(requirement);
        requirement.get("key").conforms(qualified_name);
        requirement.each("values", |value| value.conforms(label_value));
    });
}

/// The operators that label selectors and node selectors share.
pub fn check_operator(requirement: Node) {
    let operator = requirement.get("operator");
    let values = requirement.get("values");
    match (operator.text(), values.len()) {
        ("In" | "NotIn", 0) => values.required("must be specified when `operator` is 'In' or 'NotIn'"),
        ("Exists" | "DoesNotExist", 1..) => {
            values.forbidden("may not be specified when `operator` is 'Exists' or 'DoesNotExist'");
        }
        ("In" | "NotIn" | "Exists" | "DoesNotExist", _) => {}
        _ => operator.invalid("not a valid selector operator"),
    }
}

pub fn is_empty(selector: &Value) -> bool {
    selector.is_object() && entries_of(selector).next().is_none()
}

/// An absent selector matches nothing, and an empty one everything. `Gt` and `Lt` come only from a command line.
pub fn matches(selector: &Value, labels: &Value) -> bool {
    let number = |text: Option<&Value>| text?.as_str()?.parse::<i64>().ok();
    let meets = |requirement: &Value| {
        let label = labels.get(text_of(&requirement["key"]));
        let is_listed = label.is_some_and(|label| items_of(&requirement["values"]).contains(label));
        match text_of(&requirement["operator"]) {
            "In" => is_listed,
            "NotIn" => !is_listed,
            "Exists" => label.is_some(),
            "Gt" => number(label).zip(number(requirement["values"].get(0))).is_some_and(|(own, bound)| own > bound),
            "Lt" => number(label).zip(number(requirement["values"].get(0))).is_some_and(|(own, bound)| own < bound),
            _ => label.is_none(),
        }
    };
    selector.is_object()
        && entries_of(&selector["matchLabels"]).all(|(key, value)| labels[key] == *value)
        && items_of(&selector["matchExpressions"]).iter().all(meets)
}
