//! The kinds that storage drivers keep.

use super::rules::{Generation, KindRules, StatusWrites, Versioning};
use crate::value::Value;
use crate::value::edit::fill;

pub const CAPACITY_RULES: KindRules = KindRules { versioning: Versioning::Required, ..KindRules::PLAIN };
pub const NODE_RULES: KindRules = KindRules { returns_deleted: true, ..CAPACITY_RULES };
pub const ATTACHMENT_RULES: KindRules = KindRules { status_writes: StatusWrites::NO_METADATA, ..NODE_RULES };
pub const DRIVER_RULES: KindRules =
    KindRules { generation: Generation::FollowsFromZero(&["spec"]), defaults: default_driver, ..NODE_RULES };

fn default_driver(driver: &mut Value) {
    fill(driver, "spec.attachRequired", true);
    for field in ["spec.podInfoOnMount", "spec.storageCapacity", "spec.requiresRepublish", "spec.seLinuxMount"] {
        fill(driver, field, false);
    }
    fill(driver, "spec.volumeLifecycleModes", &["Persistent"][..]);
    fill(driver, "spec.fsGroupPolicy", "ReadWriteOnceWithFSType");
}
