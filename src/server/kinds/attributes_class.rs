//! A VolumeAttributesClass.

use super::rules::KindRules;
use crate::value::edit::include;

pub const RULES: KindRules = KindRules {
    prepare: |class, old| {
        if old.is_none() {
            include(class, "metadata.finalizers", "kubernetes.io/vac-protection".into());
        }
    },
    ..KindRules::PLAIN
};
