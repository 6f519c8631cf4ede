//! The kinds of dynamic resource allocation.

use super::kind::{Generation, Kind, Selectable, StatusWrites};

pub const CLASS_RULES: Kind = Kind { generation: Generation::SPEC, ..Kind::PLAIN };
pub const CLAIM_RULES: Kind = Kind { status_writes: StatusWrites::NO_METADATA, ..Kind::PLAIN };
pub const SLICE_RULES: Kind =
    Kind { selectable: &[Selectable::text("spec.nodeName"), Selectable::text("spec.driver")], ..CLASS_RULES };
