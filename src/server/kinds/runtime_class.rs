//! A RuntimeClass.

use super::kind::{Kind, Versioning};
use crate::server::validation::metadata::Finalizers;

pub const RULES: Kind = Kind { finalizers: Finalizers::Any, versioning: Versioning::Required, ..Kind::PLAIN };
