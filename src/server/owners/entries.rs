//! The entries of `metadata.managedFields`.

use crate::patch::FieldSet;
use crate::value::edit::{empty_map, put};
use crate::value::{Value, go_quote, items_of, sort_by, text_of, type_name};
use std::collections::HashSet;

pub const MANAGED_FIELDS: &str = "metadata.managedFields";

/// One writer, as the server tells writers apart.
#[derive(Clone, Debug, PartialEq)]
pub struct Manager {
    pub name: String,
    pub operation: Operation,
    pub subresource: Option<String>,
    pub api_version: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Apply,
    /// Any other write: a create, an update or a patch.
    Update,
}

impl Operation {
    pub fn name(self) -> &'static str {
        ["Apply", "Update"][self as usize]
    }
}

impl Manager {
    /// Equal for one manager, and in the order of the server's messages. An applier is the same in every version.
    pub fn id(&self) -> String {
        let version = if self.operation == Operation::Update { &self.api_version } else { "" };
        [&self.name, self.operation.name(), version, self.subresource.as_deref().unwrap_or("~")].join("\"")
    }
}

/// As a conflict names it: `"hpa" with subresource "scale" using apps/v1`.
impl std::fmt::Display for Manager {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&go_quote(&self.name))?;
        if let Some(subresource) = &self.subresource {
            write!(f, " with subresource {}", go_quote(subresource))?;
        }
        if self.operation == Operation::Update { write!(f, " using {}", self.api_version) } else { Ok(()) }
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub manager: Manager,
    /// When the manager last changed a value. In RFC 3339, or empty.
    pub time: String,
    pub fields: FieldSet,
}

#[derive(Clone, Debug, Default)]
pub struct Owners(pub Vec<Entry>);

impl Owners {
    /// The error is the server's.
    pub fn of(object: &Value) -> Result<Self, String> {
        let list = &object["metadata"]["managedFields"];
        if !list.is_array() && !list.is_null() {
            return Err(format!("expected a list of entries, found {}", type_name(list)));
        }
        let mut entries = Vec::new();
        for (index, entry) in items_of(list).iter().enumerate() {
            entries.push(Entry::read(entry, index)?);
        }
        // Of two entries for one manager, the later counts.
        let mut seen = HashSet::new();
        entries.reverse();
        entries.retain(|entry| seen.insert(entry.manager.id()));
        entries.reverse();
        Ok(Self(entries))
    }

    pub fn take(&mut self, manager: &Manager) -> Option<Entry> {
        let id = manager.id();
        let position = self.0.iter().position(|entry| entry.manager.id() == id)?;
        Some(self.0.remove(position))
    }

    /// The same managers own the same fields, whenever they wrote them.
    pub fn is_like(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|owners| owners.sorted(&|entry| entry.manager.id()));
        ours.len() == theirs.len()
            && ours.iter().zip(theirs).all(|(a, b)| a.manager == b.manager && a.fields == b.fields)
    }

    pub fn sorted(&self, rank: &dyn Fn(&Entry) -> String) -> Vec<&Entry> {
        let mut ranked: Vec<_> = self.0.iter().map(|entry| (rank(entry), entry)).collect();
        sort_by(&mut ranked, |a, b| a.0.cmp(&b.0));
        ranked.into_iter().map(|(_, entry)| entry).collect()
    }

    /// Appliers first, and the oldest of them first. Null if there is no entry.
    pub fn to_value(&self) -> Value {
        let rank = |Entry { manager, time, .. }: &Entry| {
            let subresource = manager.subresource.as_deref().unwrap_or_default();
            [manager.operation.name(), time, &manager.name, &manager.api_version, subresource].join("\0")
        };
        if self.0.is_empty() { Value::Null } else { self.sorted(&rank).into_iter().map(Entry::to_value).collect() }
    }
}

impl Entry {
    fn read(entry: &Value, index: usize) -> Result<Self, String> {
        let text = |field: &str| text_of(&entry[field]).to_owned();
        let operation =
            [Operation::Apply, Operation::Update].into_iter().find(|known| entry["operation"] == known.name());
        let operation = operation.ok_or("operation must be `Apply` or `Update`")?;
        match (text_of(&entry["apiVersion"]), text_of(&entry["fieldsType"])) {
            ("", _) => return Err("apiVersion must not be empty".into()),
            (_, "FieldsV1") => {}
            (_, "") => return Err(format!("missing fieldsType in managed fields entry {index}")),
            (_, other) => {
                return Err(format!("invalid fieldsType {} in managed fields entry {index}", go_quote(other)));
            }
        }
        let fields = FieldSet::read(&entry["fieldsV1"]);
        let subresource = Some(text("subresource")).filter(|name| !name.is_empty());
        Ok(Self {
            manager: Manager { name: text("manager"), operation, subresource, api_version: text("apiVersion") },
            time: text("time"),
            fields: fields.map_err(|why| format!("error decoding set in managed fields entry {index}: {why}"))?,
        })
    }

    fn to_value(&self) -> Value {
        let manager = &self.manager;
        let mut entry = empty_map();
        let text = |text: &str| if text.is_empty() { Value::Null } else { text.into() };
        put(&mut entry, "apiVersion", text(&manager.api_version));
        put(&mut entry, "fieldsType", text("FieldsV1"));
        put(&mut entry, "fieldsV1", self.fields.to_value());
        put(&mut entry, "manager", text(&manager.name));
        put(&mut entry, "operation", text(manager.operation.name()));
        put(&mut entry, "subresource", text(manager.subresource.as_deref().unwrap_or_default()));
        put(&mut entry, "time", text(&self.time));
        entry
    }
}
