//! Reads label and field selectors: `app=web,tier in (a,b),!canary`.

use crate::report::Problem;
use crate::server::validation::formats::names;
use crate::text::excerpt;
use crate::value::Value;
use serde_json::json;

/// `field=value` or `field!=value`.
pub struct Comparison<'a> {
    pub key: &'a str,
    pub value: &'a str,
    pub is_equal: bool,
}

/// As the `LabelSelector` that objects hold.
pub fn labels(text: &str) -> Result<Value, Problem> {
    let read = |term| requirement(term).ok_or_else(|| refuse(term, "`app=web`, `app in (a,b)` or `!app`"));
    Ok(json!({"matchExpressions": terms(text).map(read).collect::<Result<Value, _>>()?}))
}

pub fn fields(text: &str) -> Result<Vec<Comparison<'_>>, Problem> {
    terms(text).map(|term| comparison(term).ok_or_else(|| refuse(term, "`status.phase=Failed`"))).collect()
}

fn refuse(term: &str, examples: &str) -> Problem {
    let message = format!("`{}` is no valid selector. Write it like {examples}.", excerpt(term.trim()));
    Problem { code: Some(400), ..Problem::new(message) }
}

/// Splits at the commas outside parentheses.
fn terms(selector: &str) -> impl Iterator<Item = &str> {
    let mut in_set = false;
    let ends_term = move |letter| {
        in_set = (in_set || letter == '(') && letter != ')';
        letter == ',' && !in_set
    };
    selector.split(ends_term).filter(|_| !selector.trim().is_empty())
}

fn requirement(term: &str) -> Option<Value> {
    let (key, operator, values) = if let Some((head, set)) = term.split_once('(') {
        let values = set.trim_end().strip_suffix(')')?.split(',').map(str::trim).collect();
        match head.trim().split_once(' ').map(|(key, operator)| (key, operator.trim()))? {
            (key, "in") => (key, "In", values),
            (key, "notin") => (key, "NotIn", values),
            _ => return None,
        }
    } else if let Some(Comparison { key, value, is_equal }) = comparison(term) {
        (key, if is_equal { "In" } else { "NotIn" }, vec![value])
    } else if let Some((key, bound)) = term.split_once(['>', '<']) {
        bound.trim().parse::<i64>().ok()?;
        (key, if term.contains('>') { "Gt" } else { "Lt" }, vec![bound.trim()])
    } else {
        term.trim().strip_prefix('!').map_or((term, "Exists", Vec::new()), |key| (key, "DoesNotExist", Vec::new()))
    };
    let key = key.trim();
    let valid =
        names::qualified_name(key).is_empty() && values.iter().all(|value| names::label_value(value).is_empty());
    valid.then(|| json!({"key": key, "operator": operator, "values": values}))
}

fn comparison(term: &str) -> Option<Comparison<'_>> {
    let (key, value) = term.split_once('=')?;
    let value = value.strip_prefix('=').unwrap_or(value).trim();
    Some(Comparison { key: key.trim_end_matches('!').trim(), value, is_equal: !key.ends_with('!') })
}
