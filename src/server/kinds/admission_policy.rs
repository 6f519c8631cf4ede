//! A ValidatingAdmissionPolicy and its binding.

use super::kind::{Generation, Kind, StatusWrites, Versioning};
use crate::server::validation::metadata::Finalizers;

pub const RULES: Kind = Kind {
    generation: Generation::SPEC,
    finalizers: Finalizers::Any,
    versioning: Versioning::Required,
    status_writes: StatusWrites::NO_METADATA,
    ..Kind::PLAIN
};
