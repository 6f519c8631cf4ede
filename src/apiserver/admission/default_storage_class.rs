//! A new claim that names no class gets the default one, and the newest of several.

use super::lookup::default_class;
use super::plugin::{Attributes, Plugin, Review};
use crate::apiserver::store::Store;
use crate::schema::kinds::{CLAIM, STORAGE_CLASS};
use crate::server::Status;
use crate::server::validation::claim::CLASS_ANNOTATION;
use crate::value::Value;
use crate::value::edit::fill;

const DEFAULT_MARKS: &[&str] =
    &["storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class"];

pub struct DefaultStorageClass;

impl Plugin for DefaultStorageClass {
    fn name(&self) -> &'static str {
        "DefaultStorageClass"
    }

    fn handles(&self, attributes: &Attributes) -> bool {
        attributes.creates(CLAIM)
    }

    fn mutate(&self, claim: &mut Value, review: &mut Review) -> Result<(), Status> {
        if claim["metadata"]["annotations"].get(CLASS_ANNOTATION).is_none()
            && let Some(class) = default_storage_class(review.attributes.store())
        {
            fill(claim, "spec.storageClassName", class);
        }
        Ok(())
    }
}

pub fn default_storage_class(store: &Store) -> Option<&str> {
    default_class(store, STORAGE_CLASS, DEFAULT_MARKS)
}
