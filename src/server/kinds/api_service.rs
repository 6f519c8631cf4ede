//! An APIService.

use super::rules::{KindRules, StatusWrites, Versioning};
use crate::server::validation::metadata::Finalizers;

pub const RULES: KindRules = KindRules {
    finalizers: Finalizers::Any,
    versioning: Versioning::Required,
    status_writes: StatusWrites::NO_METADATA,
    ..KindRules::PLAIN
};
