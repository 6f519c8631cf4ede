//! A ValidatingAdmissionPolicy and its binding.

use super::rules::{Generation, KindRules, StatusWrites, Versioning};
use crate::server::validation::metadata::Finalizers;

pub const RULES: KindRules = KindRules {
    generation: Generation::SPEC,
    finalizers: Finalizers::Any,
    versioning: Versioning::Required,
    status_writes: StatusWrites::NO_METADATA,
    ..KindRules::PLAIN
};
