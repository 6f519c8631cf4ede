//! An APIService.

use super::kind::{Kind, StatusWrites, Versioning};
use crate::server::validation::metadata::Finalizers;

pub const RULES: Kind = Kind {
    finalizers: Finalizers::Any,
    versioning: Versioning::Required,
    status_writes: StatusWrites::NO_METADATA,
    ..Kind::PLAIN
};
