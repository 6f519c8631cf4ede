//! The Go types of the built-in kinds.

use super::merge_rule::MergeRule;
use crate::value::Value;
use std::fmt;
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

/// All the structs of one release, sorted by name.
pub(super) type Structs = LazyLock<Vec<Struct>, Box<dyn FnOnce() -> Vec<Struct> + Send>>;

/// A struct as one release has it. Structs hold each other, so a type names one by its place.
#[derive(Clone, Copy)]
pub struct StructId {
    pub(super) structs: &'static Structs,
    pub(super) index: usize,
}

impl StructId {
    pub fn get(self) -> &'static Struct {
        &self.structs[self.index]
    }
}

impl PartialEq for StructId {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.get(), other.get())
    }
}

impl fmt::Debug for StructId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.get().name)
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
    /// The default release has its struct without it.
    pub is_new: bool,
    /// It is new, and its gate is still off: the server reads it, and does not store it.
    pub is_dropped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Granularity {
    Atomic,
    Granular,
}
