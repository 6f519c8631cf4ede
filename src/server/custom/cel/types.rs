//! The type of an expression, as far as it can be told before any value is seen.

use super::names::{escaped, unreserved};
use crate::value::{Value, entries_of, text_of};

#[derive(Clone)]
pub enum Type<'a> {
    Declared {
        schema: &'a Value,
        is_resource: bool,
    },
    Scalar(&'static str),
    /// To the server too it may be anything, as a policy's `object` is.
    Dyn,
    /// Of `object.?field`.
    OptionalDyn,
    List(Box<Self>),
    /// The key is a scalar.
    Map(&'static str, Box<Self>),
    /// Such as `Object.spec`.
    Struct(String),
    /// Of the items of `[]`: whatever they are used with.
    Free,
    /// kubedry has not followed it, so anything goes.
    Unknown,
}

pub const BOOL: Type = Type::Scalar("bool");
pub const STRING: Type = Type::Scalar("string");
pub const REQUEST: &str = "kubernetes.AdmissionRequest";
pub const NAMESPACE: &str = "kubernetes.Namespace";

impl<'a> Type<'a> {
    fn of(schema: &'a Value) -> Self {
        Self::Declared { schema, is_resource: schema["x-kubernetes-embedded-resource"] == true }
    }

    /// CEL's name for it, if it is known to be a scalar.
    pub fn scalar(&self) -> Option<&'static str> {
        match self {
            Self::Scalar(name) => Some(name),
            Self::Declared { schema, .. } if schema["x-kubernetes-int-or-string"] != true => {
                let is_text = !matches!(text_of(&schema["format"]), "byte" | "date" | "date-time" | "duration");
                match text_of(&schema["type"]) {
                    "boolean" => Some("bool"),
                    "integer" => Some("int"),
                    "number" => Some("double"),
                    "string" if is_text => Some("string"),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// CEL's name for it, if all of it is known.
    pub fn name(&self) -> Option<String> {
        match self {
            Self::Dyn => Some("dyn".into()),
            Self::OptionalDyn => Some("optional_type(dyn)".into()),
            Self::List(item) => Some(format!("list({})", item.name()?)),
            Self::Map(key, value) => Some(format!("map({key}, {})", value.name()?)),
            Self::Struct(name) => Some(name.clone()),
            _ => self.scalar().map(String::from),
        }
    }

    /// What an index gives.
    pub fn item(&self) -> Self {
        match self {
            Self::Declared { schema, .. } if schema["type"] == "array" => Self::of(&schema["items"]),
            Self::List(item) | Self::Map(_, item) => Self::clone(item),
            Self::Dyn => Self::Dyn,
            _ => Self::Unknown,
        }
    }

    /// What a loop with one variable runs over.
    pub fn element(&self) -> Self {
        match self {
            Self::Map(key, _) => Self::Scalar(key),
            _ => self.item(),
        }
    }

    pub fn field(&self, name: &str) -> Result<Self, String> {
        if let Some(scalar) = self.scalar() {
            return Err(format!("type '{scalar}' does not support field selection"));
        }
        let (schema, is_resource) = match self {
            Self::Declared { schema, is_resource } => (*schema, *is_resource),
            Self::Dyn | Self::Map(..) => return Ok(self.item()),
            Self::OptionalDyn => return Ok(Self::OptionalDyn),
            Self::Struct(owner) => {
                return admission_field(owner, name).ok_or_else(|| format!("undefined field '{name}'"));
            }
            _ => return Ok(Self::Unknown),
        };
        let is_implied = is_resource && matches!(name, "apiVersion" | "kind" | "metadata");
        if is_implied || schema["type"] != "object" || schema.get("additionalProperties").is_some() {
            return Ok(Self::Unknown);
        }
        let found = entries_of(&schema["properties"]).find(|(property, _)| escaped(property) == unreserved(name));
        found.map(|(_, schema)| Self::of(schema)).ok_or_else(|| format!("undefined field '{name}'"))
    }

    /// The type of what may be either. None if the two are sure not to go together.
    pub fn joined(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Free, known) | (known, Self::Free) => Some(known.clone()),
            (Self::Unknown, _) | (_, Self::Unknown) => Some(Self::Unknown),
            (Self::Dyn, _) | (_, Self::Dyn) => Some(Self::Dyn),
            (Self::List(own), Self::List(other)) => Some(Self::List(Box::new(own.joined(other)?))),
            (Self::Map(..), Self::Map(..)) if self.name() != other.name() => Some(Self::Unknown),
            _ => match (self.name(), other.name()) {
                (Some(own), Some(other)) if own == other => Some(self.clone()),
                (Some(_), Some(_)) => None,
                _ => Some(Self::Unknown),
            },
        }
    }
}

/// The types that admission declares for `request` and `namespaceObject`. None if there is sure to be no such field.
fn admission_field(owner: &str, field: &str) -> Option<Type<'static>> {
    let named = |name: &str| Type::Struct(format!("kubernetes.{name}"));
    Some(match (owner.trim_start_matches("kubernetes."), field) {
        ("AdmissionRequest", "name" | "namespace" | "operation" | "subResource" | "requestSubResource") => STRING,
        ("AdmissionRequest", "kind" | "requestKind") => named("GroupVersionKind"),
        ("AdmissionRequest", "resource" | "requestResource") => named("GroupVersionResource"),
        ("AdmissionRequest", "userInfo") => named("UserInfo"),
        ("AdmissionRequest", "dryRun") => BOOL,
        ("AdmissionRequest", "options") => Type::Dyn,
        ("AdmissionRequest", _) if unreserved(field) == field => return None,
        ("GroupVersionKind" | "GroupVersionResource", _) | ("UserInfo", "username" | "uid") => STRING,
        ("Namespace", "metadata") => named("NamespaceMetadata"),
        ("NamespaceMetadata", "name") => STRING,
        ("NamespaceMetadata", "labels" | "annotations") => Type::Map("string", Box::new(STRING)),
        _ => Type::Unknown,
    })
}
