//! What every custom resource has in common. Its schema adds the rest.

use super::kind::{Generation, Kind, StatusWrites, Versioning};
use crate::server::validation::metadata::Finalizers;

pub const RULES: Kind = Kind {
    generation: Generation::FollowsContent,
    finalizers: Finalizers::PreferQualified,
    versioning: Versioning::Required,
    status_writes: StatusWrites::OnlyStatus,
    ..Kind::MODELLED
};
