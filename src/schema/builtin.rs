//! The built-in kinds, read once from the generated table.

use super::{MergeRule, group_of, version_of};
use crate::value::edit::literal;
use crate::value::{Value, text_of};
use std::sync::LazyLock;

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    String,
    Int32,
    Int64,
    Number,
    Boolean,
    /// Base64 text.
    Bytes,
    Time,
    MicroTime,
    Quantity,
    IntOrString,
    /// Any JSON, kept as it is.
    Any,
    List(Box<Type>),
    Map(Box<Type>),
    Struct(StructId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StructId(usize);

impl StructId {
    pub fn get(self) -> &'static Struct {
        &TABLE.structs[self.0]
    }
}

#[derive(Debug)]
pub struct Struct {
    /// Such as `core.v1.PodSpec`.
    pub name: &'static str,
    /// In Go's order, which is the order that the API server writes them in.
    pub fields: Vec<Field>,
    /// An apply replaces it whole, unless the field that holds it says otherwise.
    pub is_atomic: bool,
}

impl Struct {
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// The name of the Go type, without its package.
    pub fn go_name(&self) -> &'static str {
        self.name.rsplit('.').next().unwrap_or_default()
    }
}

#[derive(Debug)]
pub struct Field {
    pub name: &'static str,
    pub ty: Type,
    /// A pointer tells an absent value from a zero one.
    pub pointer: bool,
    pub omit_empty: bool,
    pub omit_zero: bool,
    pub merge: MergeRule<'static>,
    /// The fields that together tell one entry of this list from another (`list-map-keys`).
    pub identity: Vec<&'static str>,
    /// How an apply treats this list or map, where that is not its type's own way.
    pub granularity: Option<Granularity>,
    /// What an entry's key is taken to be when the entry leaves this field out.
    pub key_default: Option<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Granularity {
    Atomic,
    Granular,
}

#[derive(Debug)]
pub struct Resource {
    pub api_version: &'static str,
    pub kind: &'static str,
    pub plural: &'static str,
    pub short_names: Vec<&'static str>,
    pub categories: Vec<&'static str>,
    pub namespaced: bool,
    pub has_status: bool,
    pub has_scale: bool,
    /// False for payloads that are never stored, such as Eviction.
    pub served: bool,
    pub root: Type,
}

impl Resource {
    pub fn group(&self) -> &'static str {
        group_of(self.api_version)
    }

    pub fn version(&self) -> &'static str {
        version_of(self.api_version)
    }
}

/// In the order in which kubectl resolves an ambiguous name.
pub fn resources() -> &'static [Resource] {
    &TABLE.resources
}

pub fn resource(api_version: &str, kind: &str) -> Option<&'static Resource> {
    resources().iter().find(|resource| resource.kind == kind && resource.api_version == api_version)
}

pub fn resource_of(object: &Value) -> Option<&'static Resource> {
    resource(text_of(&object["apiVersion"]), text_of(&object["kind"]))
}

/// The type of every object's `metadata`.
pub fn object_meta() -> &'static Type {
    &TABLE.object_meta
}

/// Whether Kubernetes itself owns the group, so that no custom resource lives in it.
pub fn is_builtin_group(group: &str) -> bool {
    group == "extensions" || resources().iter().any(|resource| resource.group() == group)
}

struct Table {
    resources: Vec<Resource>,
    structs: Vec<Struct>,
    object_meta: Type,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| Table::read(include_str!("builtin.txt")));

impl Table {
    fn read(text: &'static str) -> Self {
        let names: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("struct ")?.split(' ').next()).collect();
        let object_meta = read_type("meta.v1.ObjectMeta", &names);
        let mut table = Self { resources: Vec::new(), structs: Vec::new(), object_meta };
        for line in text.lines() {
            let words: Vec<_> = line.split([' ', '\t']).collect();
            match (&words[..], table.structs.last_mut()) {
                (["", name, ty, marks @ ..], Some(owner)) => owner.fields.push(Field {
                    name,
                    ty: read_type(ty, &names),
                    pointer: marks.contains(&"*"),
                    omit_empty: marks.contains(&"?"),
                    omit_zero: marks.contains(&"0"),
                    merge: MergeRule::new(marks.iter().copied(), listed(marks, "key=").pop()),
                    identity: listed(marks, "identity="),
                    granularity: marks.iter().find_map(|mark| match *mark {
                        "atomic" => Some(Granularity::Atomic),
                        _ => (*mark == "granular" || mark.starts_with("identity=")).then_some(Granularity::Granular),
                    }),
                    key_default: listed(marks, "default=").pop().map(literal),
                }),
                (["struct", name, marks @ ..], _) => {
                    table.structs.push(Struct { name, fields: Vec::new(), is_atomic: marks.contains(&"atomic") });
                }
                (["kind", api_version, kind, plural, root, marks @ ..], _) => table.resources.push(Resource {
                    api_version,
                    kind,
                    plural,
                    short_names: listed(marks, "short="),
                    categories: listed(marks, "categories="),
                    namespaced: marks.contains(&"namespaced"),
                    has_status: marks.contains(&"status"),
                    has_scale: marks.contains(&"scale"),
                    served: marks.contains(&"served"),
                    root: read_type(root, &names),
                }),
                _ => {}
            }
        }
        table
    }
}

fn listed(marks: &[&'static str], prefix: &str) -> Vec<&'static str> {
    marks.iter().filter_map(|mark| mark.strip_prefix(prefix)).flat_map(|list| list.split(',')).collect()
}

/// `struct_names` is sorted, as the table lists them.
fn read_type(word: &str, struct_names: &[&str]) -> Type {
    if let Some(item) = word.strip_prefix("[]") {
        return Type::List(Box::new(read_type(item, struct_names)));
    }
    if let Some(entry) = word.strip_prefix("{}") {
        return Type::Map(Box::new(read_type(entry, struct_names)));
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
        name => struct_names.binary_search(&name).map_or(Type::Any, |index| Type::Struct(StructId(index))),
    }
}
