//! A FlowSchema and a PriorityLevelConfiguration.

use super::rules::{Generation, KindRules, StatusWrites};

pub const RULES: KindRules =
    KindRules { generation: Generation::SPEC, status_writes: StatusWrites::NO_METADATA, ..KindRules::PLAIN };
