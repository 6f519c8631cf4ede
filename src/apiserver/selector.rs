//! The selectors of a list: `app=web,tier in (a,b),!canary` for labels, and `status.phase!=Failed` for fields.

use crate::schema::kinds::Kind;
use crate::server::kinds::{rules_of, selectable_field};
use crate::server::validation::formats::names;
use crate::server::validation::selector::matches;
use crate::server::{Cause, Status};
use crate::text::excerpt;
use crate::value::edit::get;
use crate::value::{Value, go_format, go_quote, sort_by};
use serde_json::json;

/// In the form that objects hold one in.
pub struct LabelSelector(Value);

pub struct FieldSelector<'a>(Vec<Comparison<'a>>);

/// `key=value` or `key!=value`.
struct Comparison<'a> {
    key: &'a str,
    value: &'a str,
    is_equal: bool,
}

impl LabelSelector {
    pub fn parse(text: &str) -> Result<Self, Status> {
        let read = |term| requirement(term).ok_or_else(|| malformed(term, "`app=web`, `app in (a,b)` or `!app`"));
        let requirements = terms(text).into_iter().map(read).collect::<Result<Value, _>>()?;
        Ok(Self(json!({"matchExpressions": requirements})))
    }

    /// As a client writes it into an object, with each `key=value` under `matchLabels`. The error is a sentence.
    pub fn written(text: &str) -> Result<Value, String> {
        let mut selector = json!({});
        let mut expressions = Vec::new();
        for term in terms(text) {
            let read = requirement(term).ok_or_else(|| malformed(term, "`app=web` or `app in (a,b)`").message)?;
            match comparison(term) {
                Some(Comparison { key, value, is_equal: true }) => selector["matchLabels"][key] = value.into(),
                Some(_) => return Err(r#""!=" is not a valid label selector operator"#.into()),
                None => expressions.push(read),
            }
        }
        sort_by(&mut expressions, |a, b| a["key"].as_str().cmp(&b["key"].as_str()));
        selector["matchExpressions"] = expressions.into();
        Ok(selector)
    }

    pub fn matches(&self, labels: &Value) -> bool {
        matches(&self.0, labels)
    }
}

impl<'a> FieldSelector<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Status> {
        let read = |term| comparison(term).ok_or_else(|| malformed(term, "`status.phase=Failed`"));
        terms(text).into_iter().map(read).collect::<Result<_, _>>().map(Self)
    }

    /// The first field that the server does not select on for this kind.
    pub fn unsupported(&self, kind: &Kind) -> Option<&'a str> {
        self.0.iter().map(|comparison| comparison.key).find(|field| field_of(kind, field, &Value::Null).is_none())
    }

    pub(super) fn check(&self, kind: &Kind) -> Result<(), Status> {
        let Some(field) = self.unsupported(kind) else { return Ok(()) };
        let has_own_fields = kind.definition.is_some() || !rules_of(kind.group(), &kind.name).selectable.is_empty();
        let message = if has_own_fields {
            format!("field label not supported: {field}")
        } else {
            format!(r#"{} is not a known field selector: only "metadata.name", "metadata.namespace""#, go_quote(field))
        };
        Err(Status::new(400, message, Cause::BadOptions))
    }

    pub fn matches(&self, kind: &Kind, object: &Value) -> bool {
        self.0.iter().all(|comparison| {
            let is_same = field_of(kind, comparison.key, object).is_some_and(|value| value == comparison.value);
            is_same == comparison.is_equal
        })
    }
}

/// None if the server does not select on the field.
fn field_of(kind: &Kind, field: &str, object: &Value) -> Option<String> {
    let is_declared = kind.selectable_fields.iter().any(|declared| declared == field);
    if !is_declared && !matches!(field, "metadata.name" | "metadata.namespace") {
        return selectable_field(kind.group(), &kind.name, field, object);
    }
    match get(object, field) {
        Value::Null => Some(String::new()),
        value => Some(go_format(value)),
    }
}

fn malformed(term: &str, examples: &str) -> Status {
    let message = format!("`{}` is no valid selector. Write it like {examples}.", excerpt(term.trim()));
    Status::new(400, message, Cause::WrongShape)
}

/// Splits at the commas outside parentheses.
fn terms(selector: &str) -> Vec<&str> {
    if selector.trim().is_empty() {
        return Vec::new();
    }
    let mut is_in_set = false;
    let ends_term = |letter| {
        match letter {
            '(' => is_in_set = true,
            ')' => is_in_set = false,
            _ => {}
        }
        letter == ',' && !is_in_set
    };
    selector.split(ends_term).collect()
}

fn requirement(term: &str) -> Option<Value> {
    if let Some((head, set)) = term.split_once('(') {
        let values: Vec<_> = set.trim_end().strip_suffix(')')?.split(',').map(str::trim).collect();
        let (key, operator) = head.trim().split_once(' ')?;
        return match operator.trim() {
            "in" => expression(key, "In", &values),
            "notin" => expression(key, "NotIn", &values),
            _ => None,
        };
    }
    if let Some(Comparison { key, value, is_equal }) = comparison(term) {
        return expression(key, if is_equal { "In" } else { "NotIn" }, &[value]);
    }
    if let Some((key, bound)) = term.split_once(['>', '<']) {
        bound.trim().parse::<i64>().ok()?;
        return expression(key, if term.contains('>') { "Gt" } else { "Lt" }, &[bound.trim()]);
    }
    match term.trim().strip_prefix('!') {
        Some(key) => expression(key, "DoesNotExist", &[]),
        None => expression(term, "Exists", &[]),
    }
}

/// None if no label could have that key or one of those values.
fn expression(key: &str, operator: &str, values: &[&str]) -> Option<Value> {
    let key = key.trim();
    let are_values_valid = values.iter().all(|value| names::label_value(value).is_empty());
    let is_valid = names::qualified_name(key).is_empty() && are_values_valid;
    is_valid.then(|| json!({"key": key, "operator": operator, "values": values}))
}

fn comparison(term: &str) -> Option<Comparison<'_>> {
    let (key, value) = term.split_once('=')?;
    let value = value.strip_prefix('=').unwrap_or(value).trim();
    Some(Comparison { key: key.trim_end_matches('!').trim(), value, is_equal: !key.ends_with('!') })
}
