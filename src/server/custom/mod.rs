//! Custom resources: pruning, defaults and validation by the definition's schema.

mod cel;
mod defaults;
mod engine;
mod formats;
mod keywords;
mod loading;
mod prune;
mod rules;
mod schema;
mod structure;

pub use defaults::check_default;
pub use engine::{Compiler, Declaration, Expressions, Failure, LITERAL_KEY, Role, Scope, TYPE_KEY};
pub use formats::is_known_format;
pub use loading::{NOT_LOADED, engine};
pub use prune::{apply_defaults, decode, drop_unknown};
pub use rules::{check_rule, first_step};
#[cfg(any(feature = "ui", test))]
pub use {self::cel::ENGINE, engine::Engine, loading::LOADED_ENGINE};

use crate::report::{Caveat, Subresource};
use crate::schema::Definition;
use crate::server::validation::FaultKind;
use crate::server::validation::node::Node;
use std::cell::Cell;

pub const OWN_SCHEMA: &str = "the resource's own schema: its types, defaults and rules";

/// `is_stored`: the object is judged as it stands, and not as a write.
pub fn check(root: Node, definition: &Definition, subresource: Option<Subresource>, is_stored: bool) {
    let schema = &*definition.root;
    let budget = Cell::new(engine::BUDGET);
    let old = root.is_update().then(|| root.old());
    match (subresource, root.value.get("status")) {
        (None, _) => keywords::check(root, schema, old, &budget),
        (Some(_), Some(_)) => {
            keywords::check(
                root.get("status"),
                &schema["properties"]["status"],
                old.and_then(|old| old.get("status")),
                &budget,
            );
        }
        (Some(_), None) => {}
    }
    if let Some(paths) = &definition.scale {
        structure::check_scale(root, paths, subresource.is_none());
    }
    structure::check(root, schema);
    if !definition.has_rules {
        return;
    }
    use FaultKind::{Required, TooLong, TooMany, Unsupported, WrongType};
    if root.has_fault(|kind| matches!(kind, Required | TooLong | TooMany | Unsupported | WrongType)) {
        root.invalid_as(
            crate::value::Value::Null,
            "some validation rules were not checked because the object was invalid; correct the existing errors to \
             complete validation",
        );
    } else {
        rules::check(root, schema, &budget, is_stored);
    }
}

pub fn caveats(definition: Option<&Definition>) -> Vec<Caveat> {
    let assumed = |sentence: &str| Caveat::Assumed(sentence.into());
    match definition {
        None => vec![
            Caveat::Unchecked(OWN_SCHEMA.into()),
            assumed(
                "With no CustomResourceDefinition, every field is taken to be kept, and `status` to be a subresource.",
            ),
        ],
        Some(Definition { kind: None, .. }) => {
            vec![assumed("With a bare schema, `status` is taken to be a subresource.")]
        }
        Some(_) => Vec::new(),
    }
}
