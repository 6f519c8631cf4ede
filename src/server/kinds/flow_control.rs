//! A FlowSchema and a PriorityLevelConfiguration.

use super::kind::{Generation, Kind, StatusWrites};

pub const RULES: Kind = Kind { generation: Generation::SPEC, status_writes: StatusWrites::NO_METADATA, ..Kind::PLAIN };
