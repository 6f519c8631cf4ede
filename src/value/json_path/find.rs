//! What an expression finds in a value. The errors are in kubectl's words.

use super::step::Step;
use crate::value::{Value, entries_of, go_format, items_of};
use std::cmp::Ordering;

/// Unions and descents multiply what is found.
const MAX_RESULTS: usize = 5_000_000;

pub type Found<'a> = Result<Vec<&'a Value>, String>;

#[derive(Clone, Copy)]
pub struct Finder {
    pub allows_missing_keys: bool,
}

impl Finder {
    pub fn find<'a>(self, steps: &'a [Step], mut values: Vec<&'a Value>) -> Found<'a> {
        for step in steps {
            values = self.take(step, values)?;
        }
        Ok(values)
    }

    fn take<'a>(self, step: &'a Step, values: Vec<&'a Value>) -> Found<'a> {
        let mut found = Vec::new();
        match step {
            Step::Word(word) => return Err(format!("unrecognized identifier {word}")),
            Step::Literal(literal) => found.push(literal),
            Step::Field(name) => {
                found.extend(values.iter().filter_map(|&value| value.get(name)));
                if found.is_empty() && !values.is_empty() && !self.allows_missing_keys {
                    return Err(format!("{name} is not found"));
                }
            }
            Step::Wildcard => found.extend(values.into_iter().flat_map(children)),
            Step::Descent => {
                for value in values {
                    descend(value, &mut found);
                    check_count(found.len())?;
                }
            }
            Step::Union(members) => {
                for member in members {
                    found.extend(self.find(member, values.clone())?);
                    check_count(found.len())?;
                }
            }
            Step::Index(_) | Step::Slice { .. } => {
                for value in values.into_iter().filter(|value| !value.is_null()) {
                    let items = value.as_array().ok_or_else(|| format!("{} is not array or slice", go_type(value)))?;
                    found.extend(slice(items, step)?);
                }
            }
            Step::Exists(_) | Step::Comparison { .. } => {
                for value in values {
                    let misfit = || format!("{} is not array or slice and cannot be filtered", go_format(value));
                    for item in value.as_array().ok_or_else(misfit)? {
                        if self.passes(item, step)? {
                            found.push(item);
                        }
                    }
                }
            }
        }
        Ok(found)
    }

    fn passes(self, item: &Value, filter: &Step) -> Result<bool, String> {
        match filter {
            Step::Comparison { left, operator, right } => {
                match (&self.find(left, vec![item])?[..], &self.find(right, vec![item])?[..]) {
                    ([], _) | ([_], []) => Ok(false),
                    ([left], [right]) => compare(left, operator, right),
                    _ => Err("can only compare one element at a time".into()),
                }
            }
            Step::Exists(path) => Ok(self.find(path, vec![item]).is_ok_and(|found| !found.is_empty())),
            _ => Ok(true),
        }
    }
}

pub fn check_count(count: usize) -> Result<(), String> {
    if count > MAX_RESULTS { Err(format!("kubedry stops a path at {MAX_RESULTS} results")) } else { Ok(()) }
}

fn children(value: &Value) -> impl Iterator<Item = &Value> {
    entries_of(value).map(|(_, child)| child).chain(items_of(value))
}

/// The value and all below it, but for those that hold nothing.
fn descend<'a>(value: &'a Value, found: &mut Vec<&'a Value>) {
    if children(value).next().is_some() {
        found.push(value);
    }
    for child in children(value) {
        descend(child, found);
    }
}

fn slice<'a>(items: &'a [Value], step: &Step) -> Found<'a> {
    let length = items.len() as i64;
    let from_start = |index: i64| if index < 0 { index + length } else { index };
    let (start, end, stride) = match *step {
        Step::Index(index) => (from_start(index), from_start(index).saturating_add(1), 1),
        Step::Slice { start, end, stride } => {
            (start.map_or(0, from_start), end.map_or(length, from_start), stride.unwrap_or(1))
        }
        _ => (0, length, 1),
    };
    let out_of_bounds = |index: i64| Err(format!("array index out of bounds: index {index}, length {length}"));
    if start == end {
        Ok(Vec::new())
    } else if !(0..length).contains(&start) {
        out_of_bounds(start)
    } else if !(0..=length).contains(&end) {
        out_of_bounds(end.saturating_sub(1))
    } else if start > end {
        Err(format!("starting index {start} is greater than ending index {end}"))
    } else if stride <= 0 {
        Err("step must be > 0".into())
    } else {
        Ok(items[start as usize..end as usize].iter().step_by(stride.min(length) as usize).collect())
    }
}

fn compare(left: &Value, operator: &str, right: &Value) -> Result<bool, String> {
    let holds = match operator {
        "==" => Ordering::is_eq,
        "!=" => Ordering::is_ne,
        "<" => Ordering::is_lt,
        "<=" => Ordering::is_le,
        ">" => Ordering::is_gt,
        ">=" => Ordering::is_ge,
        _ => return Err(format!("unrecognized filter operator {operator}")),
    };
    let is_scalar = |value: &Value| value.is_string() || value.is_number() || value.is_boolean();
    let order = match (left, right) {
        (Value::String(left), Value::String(right)) => left.cmp(right),
        (Value::Bool(left), Value::Bool(right)) if matches!(operator, "==" | "!=") => left.cmp(right),
        (Value::Number(left), Value::Number(right)) if left.is_f64() == right.is_f64() => {
            left.as_f64().partial_cmp(&right.as_f64()).unwrap_or(Ordering::Equal)
        }
        _ if is_scalar(left) && is_scalar(right) => return Err("incompatible types for comparison".into()),
        _ => return Err("invalid type for comparison".into()),
    };
    Ok(holds(order))
}

fn go_type(value: &Value) -> &'static str {
    match value {
        Value::Bool(_) => "bool",
        Value::Number(number) if number.is_f64() => "float64",
        Value::Number(_) => "int64",
        Value::String(_) => "string",
        _ => "map[string]interface {}",
    }
}
