//! The form of a read that `kubectl get` prints: the server chooses the columns, and fills them in.

use super::accepted::Accepted;
use crate::server::kinds::{age, columns};
use crate::value::Value;
use serde_json::json;

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// The first is the name. A table without rows has none.
    pub columns: Vec<Column>,
    pub rows: Vec<TableRow>,
    /// False if the kind's own columns are not modelled, so that it has only the name and the age.
    pub is_complete: bool,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    /// Above 0, only `-o wide` shows it.
    pub priority: u8,
}

#[derive(Clone, Debug)]
pub struct TableRow {
    pub cells: Vec<String>,
    pub item: Accepted,
}

/// The code that fills in a table. A request carries it, so that a page which prints no table does not load it.
#[derive(Clone, Copy, Debug)]
pub struct Printer(fn(Vec<Accepted>, i64) -> Table);

impl Printer {
    pub(super) fn columns() -> Self {
        Self(table_of)
    }

    pub(super) fn print(self, items: Vec<Accepted>, now: i64) -> Table {
        (self.0)(items, now)
    }
}

fn table_of(items: Vec<Accepted>, now: i64) -> Table {
    let mut table = Table { is_complete: true, ..Table::default() };
    for item in items {
        let object = item.object.without_managed_fields();
        let kind = &item.identity.kind;
        let mut row = vec![("NAME", item.identity.name.clone())];
        match columns(kind.group(), &kind.name, &object, now) {
            Some(own) => row.extend(own),
            None => table.is_complete = false,
        }
        row.push(age(&object, now));
        if table.columns.is_empty() {
            table.columns = row.iter().map(|(name, _)| Column { name: name.to_string(), priority: 0 }).collect();
        }
        let cells = row.into_iter().map(|(_, cell)| cell).collect();
        table.rows.push(TableRow { cells, item });
    }
    table
}

impl Table {
    pub(super) fn to_value(&self) -> Value {
        let definition = |column: &Column| json!({"name": column.name, "priority": column.priority});
        json!({
            "kind": "Table",
            "apiVersion": "meta.k8s.io/v1",
            "columnDefinitions": self.columns.iter().map(definition).collect::<Value>(),
            "rows": self.rows.iter().map(|row| json!({"cells": row.cells})).collect::<Value>(),
        })
    }
}
