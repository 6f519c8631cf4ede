//! One view of a place in a schema, whether built in or brought by the user.

use super::merge_rule::MergeRule;
use super::types::Type;
use crate::value::{Path, Step, Value, entries_of, items_of, text_of};

#[derive(Clone, Copy, Debug, Default)]
pub enum Shape<'a> {
    Builtin(&'static Type),
    /// `root` is where a `$ref` points from.
    Custom {
        node: &'a Value,
        root: &'a Value,
    },
    #[default]
    Unknown,
}

/// A field of a struct, or an entry of a map.
#[derive(Clone, Debug, Default)]
pub struct Member<'a> {
    pub shape: Shape<'a>,
    pub merge: MergeRule<'a>,
    /// The fields that together tell one entry of this list from another.
    pub identity: Vec<&'a str>,
}

/// References that lead only to references are cut off here, so that a loop of them ends.
const MAX_REFERENCE_HOPS: usize = 16;

impl<'a> Shape<'a> {
    pub(super) fn custom(mut node: &'a Value, root: &'a Value) -> Self {
        for _ in 0..MAX_REFERENCE_HOPS {
            let reference = node["$ref"].as_str().or(node["allOf"][0]["$ref"].as_str());
            match reference.and_then(|reference| root.pointer(reference.strip_prefix('#')?)) {
                Some(target) => node = target,
                None => break,
            }
        }
        Self::Custom { node, root }
    }

    pub fn is_known(self) -> bool {
        !matches!(self, Self::Unknown)
    }

    pub fn member(self, name: &str) -> Option<Member<'a>> {
        match self {
            Self::Builtin(Type::Struct(id)) => id.get().field(name).map(|field| Member {
                shape: Self::Builtin(&field.ty),
                merge: field.merge,
                identity: field.identity.clone(),
            }),
            Self::Builtin(Type::Map(entry)) => Some(Member { shape: Self::Builtin(entry), ..Member::default() }),
            Self::Custom { node, root } => {
                let field = node["properties"].get(name).or(node.get("additionalProperties"))?;
                let strategies = text_of(&field["x-kubernetes-patch-strategy"]).split([',', '|']);
                Some(Member {
                    shape: Self::custom(field, root),
                    merge: MergeRule::new(strategies, field["x-kubernetes-patch-merge-key"].as_str()),
                    identity: items_of(&field["x-kubernetes-list-map-keys"]).iter().map(text_of).collect(),
                })
            }
            _ => None,
        }
    }

    pub fn item(self) -> Self {
        match self {
            Self::Builtin(Type::List(item)) => Self::Builtin(item),
            Self::Custom { node, root } => node.get("items").map_or(Self::Unknown, |item| Self::custom(item, root)),
            _ => Self::Unknown,
        }
    }

    /// What is known of the value at `path`. The items of a list carry the list's rules.
    pub fn at(self, path: &Path) -> Member<'a> {
        let mut here = Member { shape: self, ..Member::default() };
        for step in &path.0 {
            match step {
                Step::Key(key) => here = here.shape.member(key).unwrap_or_default(),
                Step::Index(_) => here.shape = here.shape.item(),
            }
        }
        here
    }

    pub fn field_names(self) -> Vec<&'a str> {
        match self {
            Self::Builtin(Type::Struct(id)) => id.get().fields.iter().map(|field| field.name).collect(),
            Self::Custom { node, .. } => entries_of(&node["properties"]).map(|(name, _)| name.as_str()).collect(),
            _ => Vec::new(),
        }
    }

    pub fn is_list(self) -> bool {
        match self {
            Self::Builtin(ty) => matches!(ty, Type::List(_)),
            Self::Custom { node, .. } => node["type"] == "array",
            Self::Unknown => false,
        }
    }

    /// The name of a built-in struct, such as `core.v1.Probe`.
    pub fn struct_name(self) -> Option<&'static str> {
        match self {
            Self::Builtin(Type::Struct(id)) => Some(id.get().name),
            _ => None,
        }
    }
}
