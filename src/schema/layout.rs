//! How a server-side apply divides a value: which maps and lists have parts with owners of their own.

use super::shape::Shape;
use super::types::{Field, Granularity, Type};
use crate::value::{Map, Value, items_of, text_of};

/// A place in a schema, with what it inherits from the places above it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layout<'a> {
    shape: Shape<'a>,
    /// A built-in list or map has its rules on the field that holds it.
    field: Option<&'static Field>,
    /// Fields that the schema does not name are allowed here.
    is_open: bool,
    /// A whole object, whose `metadata` no custom schema describes.
    is_object: bool,
    /// The type of that `metadata`.
    object_meta: Option<&'static Type>,
}

/// What a place in a schema takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    String,
    Number,
    Boolean,
    Scalar,
    List,
    Map,
    Any,
}

impl<'a> Layout<'a> {
    /// Of a whole object.
    pub(super) fn with_metadata(shape: Shape<'a>, object_meta: &'static Type) -> Self {
        Self { is_object: true, object_meta: Some(object_meta), ..Self::default().below(shape) }
    }

    /// Of one node of a custom resource's schema.
    pub fn of_schema(node: &'a Value) -> Self {
        Self::default().below(Shape::Custom { node, root: node })
    }

    fn below(self, shape: Shape<'a>) -> Self {
        let is_marked = |mark: &str| matches!(shape, Shape::Custom { node, .. } if node[mark] == true);
        Self {
            shape,
            field: None,
            is_open: self.is_open || is_marked("x-kubernetes-preserve-unknown-fields"),
            is_object: is_marked("x-kubernetes-embedded-resource"),
            object_meta: self.object_meta,
        }
    }

    /// The layout of a map's entry, and whether the schema names it. None if the schema does not allow it.
    pub fn member(self, name: &str) -> Option<(Self, bool)> {
        let free = Self { is_open: true, ..Self::default() };
        match self.shape {
            Shape::Builtin(Type::Struct(id)) => {
                let field = id.get().field(name)?;
                Some((Self { shape: Shape::Builtin(&field.ty), field: Some(field), ..Self::default() }, true))
            }
            Shape::Builtin(Type::Map(entry)) => Some((self.below(Shape::Builtin(entry)), false)),
            _ if self.is_object && name == "metadata" => {
                Some((self.below(self.object_meta.map_or(Shape::Unknown, Shape::Builtin)), true))
            }
            _ if self.is_object && matches!(name, "apiVersion" | "kind") => Some((free, true)),
            Shape::Custom { node, root } => match (node["properties"].get(name), &node["additionalProperties"]) {
                (Some(property), _) => Some((self.below(Shape::custom(property, root)), true)),
                (None, others @ Value::Object(_)) => Some((self.below(Shape::custom(others, root)), false)),
                (None, Value::Bool(allowed)) => allowed.then_some((free, false)),
                (None, _) => (self.is_open || node.get("properties").is_none()).then_some((free, false)),
            },
            // With no schema at all, a field is taken to be named in the one that was left out.
            Shape::Unknown if !self.is_open => Some((Self::default(), true)),
            _ => Some((free, false)),
        }
    }

    pub fn shape(self) -> Shape<'a> {
        self.shape
    }

    pub fn item(self) -> Self {
        self.below(self.shape.item())
    }

    pub fn form(self) -> Form {
        match self.shape {
            Shape::Builtin(Type::String | Type::Bytes) => Form::String,
            Shape::Builtin(Type::Int32 | Type::Int64 | Type::Number) => Form::Number,
            Shape::Builtin(Type::Boolean) => Form::Boolean,
            Shape::Builtin(Type::List(_)) => Form::List,
            Shape::Builtin(Type::Map(_) | Type::Struct(_)) => Form::Map,
            Shape::Builtin(Type::Any) | Shape::Unknown => Form::Any,
            Shape::Builtin(_) => Form::Scalar,
            Shape::Custom { node, .. } => match text_of(&node["type"]) {
                "string" if matches!(text_of(&node["format"]), "" | "byte") => Form::String,
                "string" => Form::Scalar,
                "integer" | "number" => Form::Number,
                "boolean" => Form::Boolean,
                "array" => Form::List,
                "object" => Form::Map,
                _ => Form::Any,
            },
        }
    }

    /// Whether a map or a list here is owned and replaced as a whole.
    pub fn is_atomic(self) -> bool {
        let marked = self.field.and_then(|field| field.granularity);
        match self.shape {
            Shape::Builtin(Type::Struct(id)) => marked.map_or(id.get().is_atomic, |mark| mark == Granularity::Atomic),
            Shape::Builtin(Type::Map(_)) => marked == Some(Granularity::Atomic),
            Shape::Builtin(_) => marked != Some(Granularity::Granular),
            Shape::Custom { node, .. } if node["type"] == "array" => {
                !matches!(text_of(&node["x-kubernetes-list-type"]), "set" | "map")
            }
            Shape::Custom { node, .. } => node["x-kubernetes-map-type"] == "atomic",
            Shape::Unknown => false,
        }
    }

    /// Whether the parts of this value are merged and owned one by one.
    pub fn is_granular(self, value: &Value) -> bool {
        (value.is_object() || (value.is_array() && self.form() == Form::List)) && !self.is_atomic()
    }

    /// The fields that together tell this list's entries apart. A set has none.
    pub fn keys(self) -> Vec<&'a str> {
        match (self.shape, self.field) {
            (Shape::Custom { node, .. }, _) => {
                items_of(&node["x-kubernetes-list-map-keys"]).iter().map(text_of).collect()
            }
            (_, Some(field)) => field.identity.clone(),
            _ => Vec::new(),
        }
    }

    /// What tells an item of this list from the others: a map of its keys, defaults included, or in a set the item.
    pub fn identity(self, item: &Value) -> Value {
        let keys = self.keys();
        let value_of = |key: &str| item.get(key).or_else(|| self.item().default_of(key)).cloned();
        let mut identity = if keys.is_empty() {
            item.clone()
        } else {
            keys.iter().filter_map(|key| Some((key.to_string(), value_of(key)?))).collect::<Map>().into()
        };
        identity.sort_all_objects();
        identity
    }

    fn default_of(self, key: &str) -> Option<&'a Value> {
        match self.shape {
            Shape::Builtin(Type::Struct(id)) => id.get().field(key)?.key_default.as_ref(),
            Shape::Custom { node, .. } => node["properties"][key].get("default"),
            _ => None,
        }
    }
}
