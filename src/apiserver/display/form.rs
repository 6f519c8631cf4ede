//! A form is the text to print, with a blank in braces for each field of an object.
//!
//! | Blank | Gives |
//! |---|---|
//! | `{spec.replicas}` | The field, or nothing. A list is joined with commas |
//! | `{containers[].name}` | That field of each item |
//! | `{status.startTime:time}` | The field in one of the styles of [`styled`] |
//! | `{spec.nodeName\|<none>}` | The text after the bar, if the field gives nothing |
//! | `{status.reason?}` | No line at all, if the field gives nothing |

use super::phrases::{access_modes, age, long_time, sorted_entries};
use crate::server::selector_text;
use crate::value::edit::get;
use crate::value::{Value, entries_of, go_format, items_of, text_of};

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
const LONGEST_ANNOTATION: usize = 140;
/// How Go prints a time that was never set.
const ZERO_TIME: &str = "Mon, 01 Jan 0001 00:00:00 +0000";

/// `now` is in seconds since 1970.
pub fn fill(form: &str, object: &Value, now: i64) -> String {
    form.split_inclusive('\n').filter_map(|line| fill_line(line, object, now)).collect()
}

fn fill_line(mut rest: &str, object: &Value, now: i64) -> Option<String> {
    let mut line = String::new();
    while let Some((before, opened)) = rest.split_once('{')
        && let Some((blank, after)) = opened.split_once('}')
    {
        line.push_str(before);
        line.push_str(&fill_blank(blank, object, now)?);
        rest = after;
    }
    Some(line + rest)
}

fn fill_blank(blank: &str, object: &Value, now: i64) -> Option<String> {
    let (field, fallback) = blank.split_once('|').unwrap_or((blank, ""));
    let (path, style) = field.split_once(':').unwrap_or((field, ""));
    let style = style.trim_end_matches('?');
    let values = values_at(object, path.trim_end_matches('?'));
    let texts: Vec<String> = values.into_iter().map(|value| styled(value, style, now)).collect();
    match texts.join(",") {
        text if !text.is_empty() => Some(text),
        _ if field.ends_with('?') => None,
        _ if style == "time" && fallback.is_empty() => Some(ZERO_TIME.into()),
        _ => Some(fallback.into()),
    }
}

/// The values at a path such as `spec.containers[].name`, without the absent ones. An empty path is the value itself.
pub fn values_at<'a>(value: &'a Value, path: &str) -> Vec<&'a Value> {
    let field = |path: &str| if path.is_empty() { value } else { get(value, path) };
    match path.split_once("[]") {
        Some((list, rest)) => {
            items_of(field(list)).iter().flat_map(|item| values_at(item, rest.trim_start_matches('.'))).collect()
        }
        None if field(path).is_null() => Vec::new(),
        None => vec![field(path)],
    }
}

/// Whether a field is there and not empty.
pub fn is_set(value: &Value) -> bool {
    !text_of(value).is_empty() || !items_of(value).is_empty() || entries_of(value).next().is_some()
}

fn styled(value: &Value, style: &str, now: i64) -> String {
    let pairs = || sorted_entries(value).into_iter().map(|(key, value)| format!("{key}={}", text_of(value)));
    match style {
        "time" => long_time(value).unwrap_or_default(),
        "age" => age(value, now).unwrap_or_default(),
        "selector" => selector_text(value),
        "pairs" => pairs().collect::<Vec<_>>().join(","),
        "labels" => pairs().collect::<Vec<_>>().join("\n\t"),
        "annotations" => annotations(value),
        "modes" => access_modes(value),
        "count" => (items_of(value).len() + entries_of(value).count()).to_string(),
        "title" if *value == true => "True".into(),
        "title" => "False".into(),
        "seconds" => format!("{value}s"),
        "go" => go_format(value),
        "spaced" => items_of(value).iter().map(go_format).collect::<Vec<_>>().join(", "),
        _ if value.is_array() => items_of(value).iter().map(go_format).collect::<Vec<_>>().join(","),
        _ => go_format(value),
    }
}

fn annotations(annotations: &Value) -> String {
    let mut lines = Vec::new();
    for (key, value) in sorted_entries(annotations).into_iter().filter(|(key, _)| *key != LAST_APPLIED) {
        let text = text_of(value);
        let text = text.strip_suffix('\n').unwrap_or(text);
        if key.len() + 2 + text.len() <= LONGEST_ANNOTATION && !text.contains('\n') {
            lines.push(format!("{key}: {text}"));
            continue;
        }
        lines.push(format!("{key}:"));
        for line in text.split('\n') {
            let shown: String = line.chars().take(LONGEST_ANNOTATION - 2).collect();
            let dots = if shown.len() < line.len() { "..." } else { "" };
            lines.push(format!("  {shown}{dots}"));
        }
    }
    lines.join("\n\t")
}
