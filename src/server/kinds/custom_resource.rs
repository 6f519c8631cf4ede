//! What every custom resource has in common. Its schema adds the rest.

use super::rules::{Generation, KindRules, StatusWrites, Versioning};
use crate::server::validation::metadata::Finalizers;

pub const RULES: KindRules = KindRules {
    generation: Generation::FollowsContent,
    finalizers: Finalizers::PreferQualified,
    versioning: Versioning::Required,
    status_writes: StatusWrites::OnlyStatus,
    ..KindRules::MODELLED
};
