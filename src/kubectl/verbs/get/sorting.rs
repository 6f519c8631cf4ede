//! `kubectl get --sort-by`

use crate::apiserver::{Accepted, Table};
use crate::kubectl::stop::{Done, Stop};
use crate::server::validation::formats::Quantity;
use crate::value::json_path::JsonPath;
use crate::value::{Value, go_quote, sort_by};
use std::cmp::Ordering;

pub struct Order {
    /// With its braces, as errors quote it.
    text: String,
    path: JsonPath,
}

impl Order {
    pub fn read(text: &str) -> Done<Self> {
        let path = JsonPath::relaxed(text).map_err(Stop::usage)?;
        Ok(Self { text: format!("{{.{}}}", text.trim_matches(['{', '}']).trim_start_matches('.')), path })
    }

    /// kubectl prints no table in which no row has the field.
    pub fn sort_tables(&self, tables: Vec<Table>) -> Done<Vec<Table>> {
        let mut sorted = Vec::new();
        for Table { columns, rows } in tables {
            if let Some(rows) = self.sort(rows, |row| &row.item)? {
                sorted.push(Table { columns, rows });
            }
        }
        Ok(sorted)
    }

    pub fn sort_objects(&self, objects: Vec<Accepted>) -> Done<Vec<Accepted>> {
        let nowhere = || {
            Stop::refused(format!("couldn't find any field with path {} in the list of objects", go_quote(&self.text)))
        };
        self.sort(objects, |object| object)?.ok_or_else(nowhere)
    }

    /// `None` if there are items, and none has the field. Those that lack it come first.
    fn sort<T>(&self, items: Vec<T>, object_of: fn(&T) -> &Accepted) -> Done<Option<Vec<T>>> {
        let mut keyed = Vec::new();
        for item in items {
            let object = object_of(&item).object.without_managed_fields();
            let key = self.path.find(&object).map_err(Stop::refused)?.first().map(|&key| key.clone());
            if key.as_ref().is_some_and(|key| key.is_object() || key.is_array() || key.is_boolean()) {
                return Err(Stop::refused(format!("Field {} is an unsortable type", self.text)));
            }
            keyed.push((key, item));
        }
        if !keyed.is_empty() && keyed.iter().all(|(key, _)| key.is_none()) {
            return Ok(None);
        }
        sort_by(&mut keyed, |(a, _), (b, _)| {
            compare(a.as_ref().unwrap_or(&Value::Null), b.as_ref().unwrap_or(&Value::Null))
        });
        Ok(Some(keyed.into_iter().map(|(_, item)| item).collect()))
    }
}

fn compare(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::String(a), Value::String(b)) => match (Quantity::parse(a), Quantity::parse(b)) {
            (Ok(a), Ok(b)) => a.nanos.cmp(&b.nanos),
            _ => natural_key(a).cmp(&natural_key(b)),
        },
        (Value::Number(a), Value::Number(b)) => a.as_f64().partial_cmp(&b.as_f64()).unwrap_or(Ordering::Equal),
        _ => b.is_null().cmp(&a.is_null()),
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Piece<'a> {
    Number { length: usize, digits: &'a [u8] },
    Other(u8),
}

/// `web-2` comes before `web-10`.
fn natural_key(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    for run in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        let digits = &run[run.iter().take_while(|digit| **digit == b'0').count()..];
        pieces.push(if run[0].is_ascii_digit() {
            Piece::Number { length: digits.len(), digits }
        } else {
            Piece::Other(run[0])
        });
    }
    pieces
}
