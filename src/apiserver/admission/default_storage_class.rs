//! A new claim that names no class gets the default one, and the newest of several.

use super::plugin::{Attributes, Operation, Plugin, Review};
use crate::apiserver::store::Store;
use crate::schema::kinds::{CLAIM, STORAGE_CLASS};
use crate::server::Status;
use crate::server::validation::claim::CLASS_ANNOTATION;
use crate::value::Value;
use crate::value::edit::{fill, text_at};
use std::cmp::Reverse;

const DEFAULT_MARKS: [&str; 2] =
    ["storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class"];

pub struct DefaultStorageClass;

impl Plugin for DefaultStorageClass {
    fn name(&self) -> &'static str {
        "DefaultStorageClass"
    }

    fn handles(&self, attributes: &Attributes) -> bool {
        attributes.operation == Operation::Create && attributes.identity.kind.is(CLAIM)
    }

    fn mutate(&self, claim: &mut Value, review: &mut Review) -> Result<(), Status> {
        if claim["metadata"]["annotations"].get(CLASS_ANNOTATION).is_none()
            && let Some(class) = default_class(review.attributes.store())
        {
            fill(claim, "spec.storageClassName", class);
        }
        Ok(())
    }
}

fn default_class(store: &Store) -> Option<&str> {
    let classes = store.all_of(STORAGE_CLASS).map(|(_, class)| class);
    let defaults = classes.filter(|class| DEFAULT_MARKS.iter().any(|mark| class.annotations()[mark] == "true"));
    let newest = defaults.max_by_key(|class| {
        (text_at(&class.body, "metadata.creationTimestamp"), Reverse(text_at(&class.body, "metadata.name")))
    })?;
    Some(text_at(&newest.body, "metadata.name"))
}
