//! The kinds of dynamic resource allocation.

use super::rules::{Generation, KindRules, Selectable, StatusWrites};

pub const CLASS_RULES: KindRules = KindRules { generation: Generation::SPEC, ..KindRules::PLAIN };
pub const CLAIM_RULES: KindRules = KindRules { status_writes: StatusWrites::NO_METADATA, ..KindRules::PLAIN };
pub const SLICE_RULES: KindRules =
    KindRules { selectable: &[Selectable::text("spec.nodeName"), Selectable::text("spec.driver")], ..CLASS_RULES };
