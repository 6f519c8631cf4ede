//! Custom resources: pruning, defaults and validation by the definition's schema.

mod check;
mod prune;

pub use check::check;
pub use prune::{apply_defaults, decode};

use super::kinds::{Finalizers, Generation, Kind, StatusWrites, Versioning};
use crate::schema::Definition;
use crate::value::{Value, entries_of, items_of};

pub const RULES: Kind = Kind {
    generation: Generation::FollowsContent,
    finalizers: Finalizers::PreferQualified,
    versioning: Versioning::Required,
    status_writes: StatusWrites::OnlyStatus,
    ..Kind::PLAIN
};

const CEL_RULES: &str = "x-kubernetes-validations";

pub fn unchecked(definition: Option<&Definition>) -> Vec<String> {
    let Some(Definition { root, names, .. }) = definition else {
        return vec![
            "the resource's own schema: its types, defaults and rules".into(),
            "With no CustomResourceDefinition, every field is taken to be kept, and `status` to be a subresource."
                .into(),
        ];
    };
    let gaps = [
        (uses(root, CEL_RULES), "the schema's CEL rules (`x-kubernetes-validations`)"),
        (uses(root, "pattern"), "the schema's `pattern` expressions"),
        (uses(root, "format"), "string formats other than `date-time`, `ipv4`, `ipv6` and `cidr`"),
        (uses(root, "x-kubernetes-embedded-resource"), "the metadata of embedded resources"),
        (uses(root, "$ref"), "the parts of the schema behind a `$ref`"),
        (names.is_none(), "With a bare schema, `status` is taken to be a subresource."),
    ];
    gaps.iter().filter(|(applies, _)| *applies).map(|(_, gap)| gap.to_string()).collect()
}

/// Whether a schema has this keyword at any depth.
fn uses(schema: &Value, keyword: &str) -> bool {
    let properties = entries_of(&schema["properties"]).map(|(_, property)| property);
    let alternatives = ["allOf", "anyOf", "oneOf"].into_iter().flat_map(|key| items_of(&schema[key]));
    let others = ["items", "additionalProperties", "not"].into_iter().filter_map(|key| schema.get(key));
    schema.get(keyword).is_some() || properties.chain(alternatives).chain(others).any(|child| uses(child, keyword))
}

/// The schema of one entry of a map.
fn property<'a>(schema: &'a Value, key: &str) -> Option<&'a Value> {
    schema["properties"].get(key).or(schema.get("additionalProperties").filter(|others| **others != false))
}

/// `apiVersion`, `kind` and `metadata` belong to the server in the object itself and in those that it embeds.
fn is_object_field(key: &str) -> bool {
    matches!(key, "apiVersion" | "kind" | "metadata")
}
