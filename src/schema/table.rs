//! Reads a generated table of built-in kinds and structs. The head of `builtin.txt` explains the marks.

use super::api_version::group_of;
use super::kinds::{Kind, Version};
use super::merge_rule::MergeRule;
use super::types::{Field, Granularity, Struct, StructId, Structs, Type};
use crate::value::edit::literal;
use std::sync::Arc;

pub struct Table {
    text: &'static str,
    /// Sorted, as the text lists them.
    struct_names: Vec<&'static str>,
    /// Where the release keeps what `structs` returns.
    home: &'static Structs,
}

impl Table {
    pub fn new(text: &'static str, home: &'static Structs) -> Self {
        let struct_names = text.lines().filter_map(|line| line.strip_prefix("struct ")?.split(' ').next()).collect();
        Self { text, struct_names, home }
    }

    pub fn structs(&self) -> Vec<Struct> {
        let mut structs: Vec<Struct> = Vec::new();
        for line in self.text.lines() {
            match &words(line)[..] {
                ["struct", name, marks @ ..] => {
                    structs.push(Struct { name, fields: Vec::new(), is_atomic: marks.contains(&"atomic") });
                }
                ["", name, ty, marks @ ..] => {
                    if let Some(owner) = structs.last_mut() {
                        owner.fields.push(self.field(name, ty, marks));
                    }
                }
                _ => {}
            }
        }
        structs
    }

    /// The table has a line for each version of a kind, the preferred one first.
    pub fn kinds(&self) -> Vec<Arc<Kind>> {
        let mut kinds: Vec<Kind> = Vec::new();
        for line in self.text.lines().filter(|line| line.starts_with("kind ")) {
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
        }
    }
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
