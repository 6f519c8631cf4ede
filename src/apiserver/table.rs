//! The form of a read that `kubectl get` prints: the server chooses the columns, and fills them in.

use super::accepted::Accepted;
use super::columns::{CUSTOM, columns_of, printer_columns};
use super::store::Store;
use crate::schema::kinds::Kind;
use crate::value::{Value, sort_by};
use serde_json::json;

const FLOW_SCHEMA: (&str, &str) = ("flowcontrol.apiserver.k8s.io", "FlowSchema");

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<TableRow>,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    /// Only `-o wide` shows it.
    pub is_wide: bool,
}

#[derive(Clone, Debug)]
pub struct TableRow {
    pub cells: Vec<String>,
    pub item: Accepted,
}

/// What was read, and when.
pub(super) struct Reading<'a> {
    pub store: &'a Store,
    pub kind: &'a Kind,
    pub api_version: &'a str,
    pub is_of_scale: bool,
    /// In seconds since 1970.
    pub now: i64,
}

/// The code that fills in a table. A request carries it, so that a page which prints no table does not load it.
#[derive(Clone, Copy, Debug)]
pub struct Printer(fn(Reading, Vec<Accepted>) -> Table);

impl Printer {
    pub(super) fn columns() -> Self {
        Self(table_of)
    }

    pub(super) fn print(self, reading: Reading, items: Vec<Accepted>) -> Table {
        (self.0)(reading, items)
    }
}

fn table_of(reading: Reading, items: Vec<Accepted>) -> Table {
    let Reading { store, kind, api_version, is_of_scale, now } = reading;
    let mut defined = Vec::new();
    let built_in = if is_of_scale {
        columns_of("Scale")
    } else if let Some((_, definition)) = store.definition_of(kind) {
        defined = printer_columns(&definition.body, api_version);
        // A definition's own columns take the place of the age.
        if defined.is_empty() { CUSTOM } else { &CUSTOM[..1] }
    } else {
        columns_of(&kind.name)
    };
    let mut columns = Vec::new();
    columns.extend(built_in.iter().map(|column| Column { name: column.heading.into(), is_wide: column.is_wide }));
    columns.extend(defined.iter().map(|column| Column { name: column.heading.into(), is_wide: column.is_wide }));
    let mut rows = Vec::new();
    for item in items {
        let object = item.object.without_managed_fields();
        let mut cells: Vec<String> = built_in.iter().map(|column| column.cell(&object, now)).collect();
        cells.extend(defined.iter().map(|column| column.cell(&object, now)));
        rows.push(TableRow { cells, item });
    }
    if kind.is(FLOW_SCHEMA) {
        let precedence = |row: &TableRow| row.item.object.body["spec"]["matchingPrecedence"].as_i64();
        sort_by(&mut rows, |a, b| precedence(a).cmp(&precedence(b)));
    }
    Table { columns, rows }
}

impl Table {
    pub(super) fn to_value(&self) -> Value {
        let definition = |column: &Column| json!({"name": column.name, "priority": u8::from(column.is_wide)});
        json!({
            "kind": "Table",
            "apiVersion": "meta.k8s.io/v1",
            "columnDefinitions": self.columns.iter().map(definition).collect::<Value>(),
            "rows": self.rows.iter().map(|row| json!({"cells": row.cells})).collect::<Value>(),
        })
    }
}
