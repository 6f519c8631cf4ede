//! Reads the generated tables: `builtin.txt`, and on top of it what `releases.txt` says that later releases change.
//! The head of each explains its marks.

use super::api_version::group_of;
use super::gates::Gate;
use super::kinds::{Kind, Version};
use super::merge_rule::MergeRule;
use super::types::{Field, Granularity, Struct, StructId, Structs, Type};
use crate::value::edit::literal;
use std::sync::Arc;

const BUILTIN: &str = include_str!("builtin.txt");
const RELEASES: &str = include_str!("releases.txt");

/// The sections of `releases.txt` that lead to the release at this position.
fn changes_up_to(position: usize) -> &'static str {
    let next_section = RELEASES.match_indices("\nrelease ").nth(position);
    next_section.map_or(RELEASES, |(start, _)| &RELEASES[..start])
}

pub fn gates_on(position: usize) -> Vec<Gate> {
    let mut gates = Vec::new();
    for line in changes_up_to(position).lines().filter_map(|line| line.strip_prefix("gate ")) {
        let Some((name, state)) = line.split_once(' ') else { continue };
        let Some(gate) = Gate::named(name) else { continue };
        gates.retain(|other| *other != gate);
        if state == "on" {
            gates.push(gate);
        }
    }
    gates
}

/// Whether some later release brings a field of this name. It builds no table.
pub fn is_new_field(name: &str) -> bool {
    RELEASES.contains(&format!("\t{name} "))
}

/// The same for a kind.
pub fn is_new_kind(name: &str) -> bool {
    RELEASES.lines().filter(|line| line.starts_with("kind ")).any(|line| line.split(' ').nth(2) == Some(name))
}

/// Gets the fields of a struct so far, a further one, and its marks.
type PutField = fn(&mut Vec<Field>, Field, &[&'static str]);

pub struct Table {
    changes: &'static str,
    /// Sorted.
    struct_names: Vec<&'static str>,
    /// Where the release keeps what `structs` returns.
    home: &'static Structs,
}

impl Table {
    pub fn new(position: usize, home: &'static Structs) -> Self {
        let changes = changes_up_to(position);
        let names_in =
            |text: &'static str| text.lines().filter_map(|line| line.strip_prefix("struct ")?.split(' ').next());
        let mut struct_names: Vec<_> = names_in(BUILTIN).collect();
        for name in names_in(changes) {
            if let Err(place) = struct_names.binary_search(&name) {
                struct_names.insert(place, name);
            }
        }
        Self { changes, struct_names, home }
    }

    pub fn structs(&self) -> Vec<Struct> {
        let blank = |name: &&'static str| Struct { name, fields: Vec::new(), is_atomic: false };
        let mut structs: Vec<_> = self.struct_names.iter().map(blank).collect();
        self.read_fields(BUILTIN, &mut structs, |fields, field, _| fields.push(field));
        let is_new: Vec<_> = structs.iter().map(|known| known.fields.is_empty()).collect();
        self.read_fields(self.changes, &mut structs, change_field);
        for (new, _) in structs.iter_mut().zip(is_new).filter(|(_, is_new)| *is_new) {
            for field in &mut new.fields {
                field.is_new = false;
            }
        }
        structs
    }

    fn read_fields(&self, text: &'static str, structs: &mut [Struct], put: PutField) {
        let mut owner = None;
        for line in text.lines() {
            match &words(line)[..] {
                ["struct", name, marks @ ..] => {
                    owner = self.struct_names.binary_search(name).ok();
                    if let Some(owner) = owner {
                        structs[owner].is_atomic = marks.contains(&"atomic");
                    }
                }
                ["", name, ty, marks @ ..] => match owner {
                    Some(owner) if *ty == "removed" => structs[owner].fields.retain(|field| field.name != *name),
                    Some(owner) => put(&mut structs[owner].fields, self.field(name, ty, marks), marks),
                    None => {}
                },
                _ => {}
            }
        }
    }

    /// The table has a line for each version of a kind, the preferred one first.
    pub fn kinds(&self) -> Vec<Arc<Kind>> {
        let mut kinds: Vec<Kind> = Vec::new();
        for line in BUILTIN.lines().chain(self.changes.lines()).filter(|line| line.starts_with("kind ")) {
            let [_, api_version, name, plural, root, marks @ ..] = &words(line)[..] else { continue };
            let version = Version {
                api_version: api_version.to_string(),
                is_served: marks.contains(&"served"),
                has_status: marks.contains(&"status"),
                has_scale: marks.contains(&"scale"),
                root: Some(self.type_named(root)),
            };
            match kinds.iter_mut().find(|kind| kind.is((group_of(api_version), name))) {
                Some(kind) => kind.versions.push(version),
                None => kinds.push(Kind {
                    short_names: listed(marks, "short=").into_iter().map(String::from).collect(),
                    categories: listed(marks, "categories=").into_iter().map(String::from).collect(),
                    versions: vec![version],
                    ..Kind::new(api_version, name, plural, marks.contains(&"namespaced"))
                }),
            }
        }
        kinds.into_iter().map(Arc::new).collect()
    }

    pub fn type_named(&self, word: &str) -> Type {
        if let Some(item) = word.strip_prefix("[]") {
            return Type::List(Box::new(self.type_named(item)));
        }
        if let Some(entry) = word.strip_prefix("{}") {
            return Type::Map(Box::new(self.type_named(entry)));
        }
        match word {
            "string" => Type::String,
            "int32" => Type::Int32,
            "int64" => Type::Int64,
            "number" => Type::Number,
            "boolean" => Type::Boolean,
            "bytes" => Type::Bytes,
            "time" => Type::Time,
            "microtime" => Type::MicroTime,
            "quantity" => Type::Quantity,
            "intorstring" => Type::IntOrString,
            name => match self.struct_names.binary_search(&name) {
                Ok(index) => Type::Struct(StructId { structs: self.home, index }),
                Err(_) => Type::Any,
            },
        }
    }

    fn field(&self, name: &'static str, ty: &str, marks: &[&'static str]) -> Field {
        Field {
            name,
            ty: self.type_named(ty),
            pointer: marks.contains(&"*"),
            omit_empty: marks.contains(&"?"),
            omit_zero: marks.contains(&"0"),
            merge: MergeRule::new(marks.iter().copied(), listed(marks, "key=").pop()),
            identity: listed(marks, "identity="),
            granularity: marks.iter().find_map(|mark| granularity(mark)),
            key_default: listed(marks, "default=").pop().map(literal),
            is_new: false,
            is_dropped: marks.contains(&"dropped"),
        }
    }
}

/// A later line about a field replaces the earlier one.
fn change_field(fields: &mut Vec<Field>, field: Field, marks: &[&'static str]) {
    if let Some(known) = fields.iter_mut().find(|known| known.name == field.name) {
        *known = Field { is_new: known.is_new, ..field };
        return;
    }
    let place = listed(marks, "at=").pop().and_then(|place| place.parse().ok());
    fields.insert(place.unwrap_or(usize::MAX).min(fields.len()), Field { is_new: true, ..field });
}

/// A field's line starts with a tab, so its first word is empty.
fn words(line: &str) -> Vec<&str> {
    line.split([' ', '\t']).collect()
}

/// The values of a mark such as `identity=port,protocol`.
fn listed(marks: &[&'static str], prefix: &str) -> Vec<&'static str> {
    marks.iter().filter_map(|mark| mark.strip_prefix(prefix)).flat_map(|list| list.split(',')).collect()
}

fn granularity(mark: &str) -> Option<Granularity> {
    match mark {
        "atomic" => Some(Granularity::Atomic),
        "granular" => Some(Granularity::Granular),
        _ if mark.starts_with("identity=") => Some(Granularity::Granular),
        _ => None,
    }
}
