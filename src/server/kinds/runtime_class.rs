//! A RuntimeClass.

use super::rules::{KindRules, Versioning};
use crate::server::validation::metadata::Finalizers;

pub const RULES: KindRules = KindRules {
    finalizers: Finalizers::Any,
    versioning: Versioning::Required,
    creates_on_update: true,
    ..KindRules::PLAIN
};
