//! A new Ingress that names no class gets the default one, and the newest of several.

use super::lookup::default_class;
use super::plugin::{Attributes, Plugin, Review};
use crate::schema::kinds::{INGRESS, INGRESS_CLASS};
use crate::server::Status;
use crate::value::Value;
use crate::value::edit::fill;

const DEFAULT_MARK: &str = "ingressclass.kubernetes.io/is-default-class";

pub struct DefaultIngressClass;

impl Plugin for DefaultIngressClass {
    fn name(&self) -> &'static str {
        "DefaultIngressClass"
    }

    fn handles(&self, attributes: &Attributes) -> bool {
        attributes.creates(INGRESS)
    }

    fn mutate(&self, ingress: &mut Value, review: &mut Review) -> Result<(), Status> {
        if ingress["metadata"]["annotations"].get("kubernetes.io/ingress.class").is_none()
            && let Some(class) = default_class(review.attributes.store(), INGRESS_CLASS, &[DEFAULT_MARK])
        {
            fill(ingress, "spec.ingressClassName", class);
        }
        Ok(())
    }
}
